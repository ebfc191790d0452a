#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <ergm/core/matrix.hpp>

namespace ergm::detail {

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

  /// Running sums of fractions drift a little, even if the statistic is constant.
  [[nodiscard]] bool varies() const { return std::sqrt(variance()) > 1e-10 * std::abs(mean_); }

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
