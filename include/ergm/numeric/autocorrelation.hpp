#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace ergm::detail {

inline double inner_product(const double* a, const double* b, std::size_t size) {
  std::array<double, 4> sums{};  // Independent sums do not wait for each other.
  std::size_t k = 0;
  for (; k + 4 <= size; k += 4) {
    sums[0] += a[k] * b[k];
    sums[1] += a[k + 1] * b[k + 1];
    sums[2] += a[k + 2] * b[k + 2];
    sums[3] += a[k + 3] * b[k + 3];
  }
  for (; k < size; ++k) sums[0] += a[k] * b[k];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/// How many draws are worth one independent draw, at least 1, by Geyer's initial monotone sequence. The series holds
/// `chains` chains of one length, end to end. All are centred on their common mean, so chains that disagree count as
/// correlated.
inline double autocorrelation_time(std::span<const double> series, std::size_t chains) {
  const std::size_t length = series.size() / chains;
  if (length < 2) return 1;
  std::vector<double> centred(series.begin(), series.end());
  double mean = 0;
  for (double& value : centred) mean += (value -= series[0]);
  mean /= static_cast<double>(series.size());
  for (double& value : centred) value -= mean;
  const auto covariance = [&](std::size_t lag) {
    double sum = 0;
    for (std::size_t first = 0; first < chains * length; first += length) {
      sum += inner_product(&centred[first], &centred[first + lag], length - lag);
    }
    return sum;
  };
  const double variance = covariance(0);
  if (!(variance > 0)) return 1;
  double pair = 2 * variance;
  double sum = 0;
  for (std::size_t lag = 0; lag + 1 < length; lag += 2) {
    pair = std::min(pair, (lag == 0 ? variance : covariance(lag)) + covariance(lag + 1));
    if (pair <= 0) break;
    sum += pair;
  }
  return std::max(1.0, 2 * sum / variance - 1);
}

}  // namespace ergm::detail
