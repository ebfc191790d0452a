#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include <ergm/estimation/direct_fit.hpp>

namespace ergm::detail {

/// What the pseudo-likelihood tells a chain-based estimator before any chain runs.
struct StartingPoint {
  Vector start;      ///< The user's, or the MPLE, or else the anchor.
  Vector anchor;     ///< The fit of the dyad-independent terms alone. No chain runs away from there.
  Matrix mple_axes;  ///< If it starts at the MPLE, a root of the logistic regression's covariance.
  /// Single toggles move the statistics both ways in every direction, so they are interior and not collinear.
  bool mle_exists = false;
  std::vector<Vector> suspects;  ///< Combinations of statistics that single toggles move one way or not at all.
  double expected_ties = 0;      ///< At the anchor, if the fit is to targets.
};

/// The same values and one more, or one fewer.
inline Vector resized(const Vector& values, Index size) {
  Vector result = zeros(size);
  std::copy_n(values.data(), std::min(size, values.size()), result.data());
  return result;
}

/// Also settles the infinite coefficients in `fit`, and throws any verdict that the dyad-independent terms alone
/// justify.
inline StartingPoint find_starting_point(const Problem& problem, const FitOptions& options, Fit& fit,
                                         Monitor& monitor) {
  monitor.report({.stage = "starting values"});
  const Index size = problem.size();
  const Rules& rules = *problem.rules();
  const Reach reach = problem.has_targets() ? Reach::dyad : Reach::global;
  const Likelihood whole =
      pseudo_likelihood(problem, fit.coefficients, {.reach = reach, .intercept = true, .sampled = true}, monitor);
  settle_infinities(problem, whole, fit, monitor);

  const auto fit_over = [&](const Groups& groups, const Vector& start, std::vector<Index> free) {
    if (rules.fixes_tie_count() && !problem.has_targets()) free.push_back(size);
    return fit_finite(groups, resized(without_decays(problem, start), size + 1), free);
  };
  const std::vector<Index> free = free_coefficients(problem, fit.coefficients, false);
  const auto with_estimates = [&](Vector coefficients, const Vector& estimates) {
    for (const Index k : free) coefficients[k] = std::isinf(estimates[k]) ? coefficients[k] : estimates[k];
    return coefficients;
  };
  std::vector<Index> independent;
  Vector null = fit.coefficients;
  bool holds_dependent = false;  // Then a single toggle may lead to a graph that is ruled out.
  for (Index k = 0; k < size; ++k) {
    if (problem.parameter(k).reach == Reach::dyad) {
      if (std::find(free.begin(), free.end(), k) != free.end()) independent.push_back(k);
    } else if (std::isinf(null[k])) {
      holds_dependent = true;
      null[k] = 0;
    }
  }
  FiniteFit anchor = fit_over(whole.groups, null, independent);
  if (rules.dyad_independent()) {
    // A sample of the dyads may miss the few that break a relation or a separation.
    if (whole.sampled && (!anchor.exists || !anchor.relations.empty())) {
      anchor = fit_over(pseudo_likelihood(problem, null, {.reach = Reach::dyad}, monitor).groups, null, independent);
    }
    // With missing dyads, the dependent terms can let the unobserved ones settle what the observed ones do not.
    if (problem.missing_dyads() == 0 || !anchor.exists) require_estimate(problem, anchor);
  }
  StartingPoint point;
  point.anchor = point.start = anchor.exists ? with_estimates(fit.coefficients, anchor.coefficients) : fit.coefficients;
  if (problem.has_targets()) {
    const Matrix intercept = select_columns(identity(size + 1), {size});
    point.expected_ties = std::abs(evaluate(whole.groups, anchor.coefficients, intercept).gradient[0]);
    point.expected_ties = std::max(point.expected_ties, 2.0 * problem.network().node_count());
  } else {
    const FiniteFit mple = fit_over(whole.groups, point.anchor, free);
    if (mple.exists) point.start = with_estimates(point.anchor, mple.coefficients);
    for (const Vector& relation : mple.relations) point.suspects.push_back(resized(relation, size));
    if (!mple.exists) point.suspects.push_back(resized(mple.direction, size));
    if (point.suspects.empty() && options.initial.size() == 0) point.mple_axes = mple.covariance_root.topRows(size);
    point.mle_exists = point.suspects.empty() && !rules.fixes_tie_count() && problem.missing_dyads() == 0 &&
                       !problem.curved() && !holds_dependent;
  }
  if (options.initial.size() > 0) point.start = with_estimates(point.start, options.initial);
  return point;
}

}  // namespace ergm::detail
