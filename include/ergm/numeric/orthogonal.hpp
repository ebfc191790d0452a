#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include <ergm/numeric/linear_algebra.hpp>

namespace ergm::detail {

/// Gram-Schmidt in the order of the variables, from their Gram matrix. Keeping the order names each collinear variable
/// in terms of those before it. No decision depends on the scale of a variable.
class Orthogonalised {
 public:
  Orthogonalised() = default;

  /// A variable is dependent if the earlier ones leave less than `tolerance` of its square unexplained, or less than
  /// its entry in `floors`.
  explicit Orthogonalised(const Matrix& gram_matrix, double tolerance = 1e-12, const Vector& floors = {})
      : residuals_(identity(gram_matrix.rows())), squares_(gram_matrix.rows()) {
    for (Index k = 0; k < gram_matrix.rows(); ++k) {
      double square = gram_matrix(k, k);
      for (const Index j : independent_) {
        const double overlap = inner_product(column_of(residuals_, j), column_of(gram_matrix, k), j + 1);
        add_multiple(column_of(residuals_, k), -overlap / squares_[j], column_of(residuals_, j), j + 1);
        square -= overlap * overlap / squares_[j];
      }
      squares_[k] = square;
      const double least = std::max(tolerance * std::abs(gram_matrix(k, k)), floors.size() > 0 ? floors[k] : 0);
      (square > least ? independent_ : dependent_).push_back(k);
    }
  }

  [[nodiscard]] bool full_rank() const { return dependent_.empty(); }
  [[nodiscard]] const std::vector<Index>& independent() const { return independent_; }
  [[nodiscard]] const std::vector<Index>& dependent() const { return dependent_; }

  /// The combination that is variable k less its regression on the earlier independent ones.
  [[nodiscard]] Vector residual(Index k) const { return column(residuals_, k); }

  /// W with W' G W = I, one column for each independent variable. At full rank W W' is the inverse of G.
  [[nodiscard]] Matrix whitening() const {
    Matrix basis = zeros(residuals_.rows(), as_index(independent_.size()));
    Index next = 0;
    for (const Index k : independent_) {
      add_multiple(column_of(basis, next++), 1 / std::sqrt(squares_[k]), column_of(residuals_, k), k + 1);
    }
    return basis;
  }

  /// x with G x = b, within the span of the independent variables.
  [[nodiscard]] Vector solve(const Vector& b) const {
    Vector x = zeros(b.size());
    for (const Index k : independent_) {
      const double* const residual = column_of(residuals_, k);
      add_multiple(x.data(), inner_product(residual, b.data(), k + 1) / squares_[k], residual, k + 1);
    }
    return x;
  }

 private:
  Matrix residuals_;
  Vector squares_;
  std::vector<Index> independent_;
  std::vector<Index> dependent_;
};

/// Variables made safe to compute with, and the linear relations among them.
struct Conditioned {
  /// The identity, but for the columns of variables that are nearly a combination of earlier ones, as a covariate with
  /// a large shift is nearly a multiple of the edges. Those hold what is left of the variable.
  Matrix shear;
  Matrix gram_matrix;             ///< Of the sheared variables.
  Orthogonalised factor;          ///< Of that matrix.
  std::vector<Vector> relations;  ///< Combinations of the original variables that are zero up to rounding.
};

/// Leaves out the parts of a combination that add less than `fraction` of what its largest part does.
inline Vector without_dust(Vector combination, const Vector& scales, double fraction) {
  double largest = 0;
  for (Index k = 0; k < scales.size(); ++k) largest = std::max(largest, std::abs(combination[k]) * scales[k]);
  for (Index k = 0; k < scales.size(); ++k) {
    if (std::abs(combination[k]) * scales[k] < fraction * largest) combination[k] = 0;
  }
  return combination;
}

inline Vector root_diagonal(const Matrix& matrix) {
  Vector roots(matrix.rows());
  for (Index k = 0; k < roots.size(); ++k) roots[k] = std::sqrt(std::max(matrix(k, k), 0.0));
  return roots;
}

/// A Gram matrix squares the condition number, so it cannot tell a relation from a covariate shifted by 10^8. This goes
/// back to the data with the doubtful columns replaced by their residuals, which can.
/// `gram_of(S)` is the Gram matrix of the data times S; `centres` is what was subtracted from the data, if anything.
inline Conditioned condition(const Vector& centres, const std::function<Matrix(const Matrix&)>& gram_of) {
  constexpr double rounding = 1e-11;
  constexpr int most_passes = 3;
  const Index size = centres.size();
  Conditioned result{identity(size), {}, {}, {}};
  Vector spreads;
  for (int pass = 1;; ++pass) {
    result.gram_matrix = gram_of(result.shear);
    if (pass == 1) spreads = root_diagonal(result.gram_matrix);
    Vector floors = zeros(size);
    for (Index k = 0; k < size; ++k) {
      for (Index j = 0; j <= k; ++j)
        floors[k] += rounding * std::abs(result.shear(j, k)) * (spreads[j] + std::abs(centres[j]));
      floors[k] *= floors[k];
    }
    result.factor = Orthogonalised(result.gram_matrix, 1e-7, floors);
    Matrix next = result.shear;
    bool settled = true;
    result.relations.clear();
    for (const Index k : result.factor.dependent()) {
      const bool vanished = result.gram_matrix(k, k) <= floors[k];
      const Vector residual = vanished ? column(result.shear, k) : times(result.shear, result.factor.residual(k));
      std::copy_n(residual.data(), size, column_of(next, k));
      result.relations.push_back(without_dust(residual, spreads, 1e-9));
      settled = settled && vanished;
    }
    if (settled || pass == most_passes) return result;
    result.shear = next;
  }
}

}  // namespace ergm::detail
