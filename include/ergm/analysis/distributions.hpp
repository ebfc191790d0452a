#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

#include <ergm/core/matrix.hpp>

namespace ergm::detail {

/// P(|Z| > |z|) for a standard normal Z.
inline double normal_p_value(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

/// P(X > x) for a chi-squared X, by Q(a + 1, y) = Q(a, y) + y^a e^-y / Gamma(a + 1) with y = x / 2.
inline double chi_squared_p_value(double x, int degrees_of_freedom) {
  if (x <= 0) return 1;
  const double y = x / 2;
  const bool odd = degrees_of_freedom % 2 == 1;
  double sum = odd ? std::erfc(std::sqrt(y)) : 0;
  double log_term = odd ? std::log(2 * std::sqrt(y) * std::numbers::inv_sqrtpi) - y : -y;
  for (int twice_a = odd ? 1 : 0; twice_a < degrees_of_freedom; twice_a += 2) {
    sum += std::exp(log_term);
    log_term += std::log(x / (twice_a + 2));
  }
  return std::min(1.0, sum);
}

/// The values of one statistic in a sample.
class Draws {
 public:
  explicit Draws(std::vector<double> values) : sorted_(std::move(values)) {
    std::sort(sorted_.begin(), sorted_.end());
    // Summing the excess over the least value gives a constant exactly its own mean.
    for (const double value : sorted_) mean_ += value - sorted_[0];
    if (!sorted_.empty()) mean_ = sorted_[0] + mean_ / size();
  }

  Draws(const Matrix& sample, Index column)
      : Draws({sample.data() + column * sample.rows(), sample.data() + (column + 1) * sample.rows()}) {}

  [[nodiscard]] const std::vector<double>& sorted() const { return sorted_; }
  [[nodiscard]] double size() const { return static_cast<double>(sorted_.size()); }
  [[nodiscard]] double mean() const { return mean_; }

  /// NaN for one draw.
  [[nodiscard]] double variance() const {
    double sum = 0;
    for (const double value : sorted_) sum += (value - mean_) * (value - mean_);
    return sum / (size() - 1);
  }

  /// Interpolated, as R does by default.
  [[nodiscard]] double quantile(double fraction) const {
    const double place = fraction * (size() - 1);
    const double below = sorted_[static_cast<std::size_t>(place)];
    return below + (place - std::floor(place)) * (sorted_[static_cast<std::size_t>(std::ceil(place))] - below);
  }

 private:
  std::vector<double> sorted_;
  double mean_ = 0;
};

}  // namespace ergm::detail
