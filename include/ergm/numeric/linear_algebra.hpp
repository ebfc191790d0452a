#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <ergm/core/matrix.hpp>

// Eigen holds the numbers, but its general products and decompositions would each add seconds to every user's compile,
// and are no faster at a few dozen columns. All that the estimators need is built on two loops.
namespace ergm::detail {

[[gnu::noinline]] inline double inner_product(const double* a, const double* b, Index size) {
  return Eigen::Map<const Vector>(a, size).dot(Eigen::Map<const Vector>(b, size));
}

/// sum += scale * values
[[gnu::noinline]] inline void add_multiple(double* sum, double scale, const double* values, Index size) {
  Eigen::Map<Vector>(sum, size) += scale * Eigen::Map<const Vector>(values, size);
}

inline const double* column_of(const Matrix& matrix, Index column) { return matrix.data() + column * matrix.rows(); }
inline double* column_of(Matrix& matrix, Index column) { return matrix.data() + column * matrix.rows(); }

[[gnu::noinline]] inline Vector zeros(Index size) { return Vector::Zero(size); }
[[gnu::noinline]] inline Matrix zeros(Index rows, Index columns) { return Matrix::Zero(rows, columns); }

inline Matrix identity(Index size) {
  Matrix matrix = zeros(size, size);
  for (Index k = 0; k < size; ++k) matrix(k, k) = 1;
  return matrix;
}

inline double inner(const Vector& a, const Vector& b) { return inner_product(a.data(), b.data(), a.size()); }
inline double length(const Vector& vector) { return std::sqrt(inner(vector, vector)); }

/// a + scale * b
template <class Dense>
Dense plus(Dense a, double scale, const Dense& b) {
  add_multiple(a.data(), scale, b.data(), a.size());
  return a;
}

inline Vector scaled(double scale, const Vector& vector) { return plus(zeros(vector.size()), scale, vector); }

inline Matrix scaled(double scale, const Matrix& matrix) {
  return plus(zeros(matrix.rows(), matrix.cols()), scale, matrix);
}

inline Matrix as_row(const Vector& vector) {
  Matrix row(1, vector.size());
  std::copy_n(vector.data(), vector.size(), row.data());
  return row;
}

inline Vector column(const Matrix& matrix, Index k) {
  return to_vector({column_of(matrix, k), as_size(matrix.rows())});
}

/// a b
inline Vector times(const Matrix& a, const Vector& b) {
  Vector product = zeros(a.rows());
  for (Index k = 0; k < a.cols(); ++k) add_multiple(product.data(), b[k], column_of(a, k), a.rows());
  return product;
}

/// a b. Zeros in b cost nothing.
inline Matrix times(const Matrix& a, const Matrix& b) {
  Matrix product = zeros(a.rows(), b.cols());
  for (Index j = 0; j < b.cols(); ++j) {
    for (Index k = 0; k < a.cols(); ++k) {
      if (b(k, j) != 0) add_multiple(column_of(product, j), b(k, j), column_of(a, k), a.rows());
    }
  }
  return product;
}

/// a' b
inline Vector transposed_times(const Matrix& a, const Vector& b) {
  Vector product(a.cols());
  for (Index k = 0; k < a.cols(); ++k) product[k] = inner_product(column_of(a, k), b.data(), a.rows());
  return product;
}

inline Matrix transposed_times(const Matrix& a, const Matrix& b) {
  Matrix product(a.cols(), b.cols());
  for (Index j = 0; j < a.cols(); ++j) {
    for (Index k = 0; k < b.cols(); ++k) product(j, k) = inner_product(column_of(a, j), column_of(b, k), a.rows());
  }
  return product;
}

inline Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.cols(), matrix.rows());
  for (Index j = 0; j < matrix.cols(); ++j) {
    for (Index i = 0; i < matrix.rows(); ++i) result(j, i) = matrix(i, j);
  }
  return result;
}

/// scale * a' a
inline Matrix gram(const Matrix& a, double scale = 1) {
  Matrix product(a.cols(), a.cols());
  for (Index j = 0; j < a.cols(); ++j) {
    for (Index k = 0; k <= j; ++k) {
      product(j, k) = product(k, j) = scale * inner_product(column_of(a, j), column_of(a, k), a.rows());
    }
  }
  return product;
}

inline Matrix select_columns(const Matrix& matrix, const std::vector<Index>& columns) {
  Matrix selected(matrix.rows(), as_index(columns.size()));
  Index next = 0;
  for (const Index k : columns) std::copy_n(column_of(matrix, k), matrix.rows(), column_of(selected, next++));
  return selected;
}

inline Vector column_means(const Matrix& matrix) {
  Vector means(matrix.cols());
  for (Index k = 0; k < matrix.cols(); ++k) {
    // Summing differences keeps the mean of a constant column exact.
    double sum = 0;
    for (Index row = 0; row < matrix.rows(); ++row) sum += matrix(row, k) - matrix(0, k);
    means[k] = matrix(0, k) + sum / static_cast<double>(matrix.rows());
  }
  return means;
}

/// Each row less `centre`.
inline Matrix centred(Matrix matrix, const Vector& centre) {
  for (Index k = 0; k < matrix.cols(); ++k) {
    for (Index row = 0; row < matrix.rows(); ++row) matrix(row, k) -= centre[k];
  }
  return matrix;
}

/// Each row times its factor.
inline Matrix scale_rows(Matrix matrix, const Vector& factors) {
  for (Index k = 0; k < matrix.cols(); ++k) {
    for (Index row = 0; row < matrix.rows(); ++row) matrix(row, k) *= factors[row];
  }
  return matrix;
}

/// Of the columns.
inline Matrix covariance_of(const Matrix& sample) {
  return gram(centred(sample, column_means(sample)), 1 / static_cast<double>(sample.rows()));
}

}  // namespace ergm::detail
