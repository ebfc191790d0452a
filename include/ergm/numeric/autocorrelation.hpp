#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <ergm/numeric/linear_algebra.hpp>

namespace ergm::detail {

/// How many draws are worth one independent draw, at least 1, by Geyer's initial monotone sequence. The series holds
/// `chains` chains of one length, end to end. All are centred on their common mean, so chains that disagree count as
/// correlated.
inline double autocorrelation_time(std::span<const double> series, std::size_t chains) {
  const std::size_t length = series.size() / chains;
  if (length < 2) return 1;
  std::vector<double> deviations(series.begin(), series.end());
  double mean = 0;
  for (double& value : deviations) mean += (value -= series[0]);
  mean /= static_cast<double>(series.size());
  for (double& value : deviations) value -= mean;
  const auto covariance = [&](std::size_t lag) {
    double sum = 0;
    for (std::size_t first = 0; first < chains * length; first += length) {
      sum += inner_product(&deviations[first], &deviations[first + lag], as_index(length - lag));
    }
    return sum;
  };
  const double variance = covariance(0);
  // The rounding errors of a constant statistic drift, and would look like a very slow chain.
  if (!(variance > 1e-22 * series[0] * series[0] * static_cast<double>(series.size()))) return 1;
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
