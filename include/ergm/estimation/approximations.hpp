#pragma once

#include <algorithm>
#include <cmath>

#include <ergm/core/error.hpp>
#include <ergm/estimation/fit.hpp>
#include <ergm/numeric/newton.hpp>

namespace ergm {

namespace detail {

/// A sample reweighted by exp(step . row), as if drawn at coefficients moved by `step`.
struct Reweighted {
  Reweighted(const Matrix& sample, const Vector& step) : weights(times(sample, step)) {
    const double highest = *std::max_element(weights.data(), weights.data() + weights.size());
    double total = 0;
    for (double& weight : as_span(weights)) total += weight = std::exp(weight - highest);
    for (double& weight : as_span(weights)) weight /= total;
    log_mean_factor = highest + std::log(total / static_cast<double>(weights.size()));
    mean = transposed_times(sample, weights);
  }

  [[nodiscard]] Matrix covariance(const Matrix& sample) const {
    Vector roots = weights;
    for (double& root : as_span(roots)) root = std::sqrt(root);
    return gram(scale_rows(centred(sample, mean), roots));
  }

  Vector weights;  ///< They sum to 1.
  double log_mean_factor = 0;
  Vector mean;
};

/// The step that maximises the importance-sampling approximation of the log-likelihood ratio. `data` has one row, the
/// target, or else draws given the observed dyads. The sample's covariance must be near the identity.
/// `bend` is added to the Hessian.
inline Maximum maximise_by_reweighting(const Matrix& sample, const Matrix& data, const Matrix& bend,
                                       const Vector& start) {
  const auto evaluate = [&](const Vector& step) {
    const Reweighted all(sample, step);
    const Reweighted agreeing(data, step);
    Evaluation ratio{
        agreeing.log_mean_factor - all.log_mean_factor, plus(agreeing.mean, -1, all.mean), all.covariance(sample), {}};
    ratio.complete_information = ratio.information;
    if (data.rows() > 1) ratio.information = plus(ratio.information, -1, agreeing.covariance(data));
    const Vector pull = times(bend, step);
    return Evaluation{ratio.value + inner(pull, step) / 2, plus(ratio.gradient, 1, pull),
                      plus(ratio.information, -1, bend), ratio.complete_information};
  };
  return maximise(evaluate, start, identity(start.size()), 0.01);
}

}  // namespace detail

/// Approximates l(coefficients + step) - l(coefficients) from statistics drawn at `coefficients`, one draw a row:
///   by importance sampling,  step . observed - log mean exp(step . draw);
///   if lognormal,            step . (observed - mean) - step' covariance step / 2.
inline double log_likelihood_ratio(const Matrix& sample, const Vector& observed, const Vector& step,
                                   Approximation approximation) {
  if (sample.rows() == 0 || sample.cols() != observed.size() || step.size() != observed.size()) {
    detail::fail("the sample must have a draw, and as many columns as there are statistics and steps");
  }
  const Matrix excess = detail::centred(sample, observed);
  if (approximation == Approximation::importance_sampling) return -detail::Reweighted(excess, step).log_mean_factor;
  return -detail::inner(step, detail::column_means(excess)) -
         detail::inner(step, detail::times(detail::covariance_of(excess), step)) / 2;
}

}  // namespace ergm
