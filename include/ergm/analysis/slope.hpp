#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <ergm/estimation/samples.hpp>

// The slope of the log-likelihood along a direction is the mean of direction . (data - statistics).
namespace ergm::detail {

/// What one sample says of it.
struct Slope {
  double value = 0;
  double variance = 0;          ///< Of `value`.
  double spread = 0;            ///< The standard deviation of direction . statistics.
  double share_at_extreme = 0;  ///< Of the draws, how many have the data's direction . statistics.
};

inline Matrix as_column(const Vector& vector) { return transposed(as_row(vector)); }

/// A short series hides part of its own error.
inline double variance_of_mean(const Matrix& series, const Ensemble& ensemble) {
  const auto count = static_cast<double>(series.rows());
  return variances_of_sums(centred(series, column_means(series)), ensemble.chains())[0] / (count * count) *
         (1 + 12 / ensemble.effective_size());
}

/// The score has mean 0, so taking any combination of it from the heights keeps their mean. The best weights are
/// H^-1 cov(statistics, heights), as in `Cloud::sharpen`. Weights that were fitted to the draws they correct would
/// bias every sample of a path the same way, so each quarter of the draws gets those of the other three.
inline Matrix with_controls(const Samples& samples, const Matrix& draws, Matrix heights) {
  constexpr Index parts = 4;
  const Orthogonalised information(samples.score_information(), 1e-7);
  const Matrix scores = samples.all().readings();
  const Matrix plain = heights;
  for (Index part = 0; part < parts; ++part) {
    const Index first = part * draws.rows() / parts;
    const Index last = (part + 1) * draws.rows() / parts;
    const auto others = static_cast<double>(draws.rows() - (last - first));
    Vector weights(draws.rows());
    for (Index row = 0; row < draws.rows(); ++row) weights[row] = row < first || row >= last ? 1 / others : 0;
    const Matrix deviations = scale_rows(centred(plain, transposed_times(plain, weights)), weights);
    const Vector controls = times(scores, information.solve(transposed_times(draws, column(deviations, 0))));
    for (Index row = first; row < last; ++row) heights(row, 0) -= controls[row];
  }
  return heights;
}

/// With `to_infinity`, the value is the slope's whole integral from here on. That needs data with the greatest
/// direction . statistics of any graph, and is then minus the log of the share of graphs that have it too.
inline Slope measure_slope(const Samples& samples, const Vector& direction, bool to_infinity) {
  Slope slope;
  for (const double sign : {-1, 1}) {
    const Matrix draws = centred(sign < 0 ? samples.all().draws() : samples.data_draws(), samples.observed());
    Matrix heights = as_column(times(draws, direction));
    Matrix at_extreme = heights;
    for (Index row = 0; row < heights.rows(); ++row) at_extreme(row, 0) = std::abs(heights(row, 0)) < 1e-8 ? 1 : 0;
    const double share = std::max(column_means(at_extreme)[0], 0.5 / static_cast<double>(heights.rows()));
    if (sign < 0) {
      slope.share_at_extreme = share;
      slope.spread = std::sqrt(covariance_of(heights)(0, 0));
    }
    // To first order, the error of log(share) is that of the mean of these.
    if (to_infinity) heights = scaled(1 / share, at_extreme);
    if (sign < 0 && !to_infinity && samples.all().gauged()) {
      const Matrix controlled = with_controls(samples, draws, heights);
      if (variance_of_mean(controlled, samples.all()) < 0.8 * variance_of_mean(heights, samples.all()))
        heights = controlled;
    }
    slope.value += sign * (to_infinity ? std::log(share) : column_means(heights)[0]);
    slope.variance += variance_of_mean(heights, samples.all());
  }
  return slope;
}

}  // namespace ergm::detail
