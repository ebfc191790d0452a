#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <ergm/estimation/verdicts.hpp>

namespace ergm::detail {

inline double relative_excess(const Fit& fit, const Vector& mean, Index k) {
  return std::abs(mean[k] - fit.observed[k]) / (std::abs(fit.observed[k]) + 30);
}

inline bool far_from_data(const Fit& fit, const Vector& statistics, const std::vector<Index>& free) {
  return std::any_of(free.begin(), free.end(), [&](Index k) { return relative_excess(fit, statistics, k) > 0.25; });
}

/// Names the statistics of a sample that were furthest from the data.
inline std::string furthest_text(const Problem& problem, const Fit& fit, const Iteration& sample) {
  std::vector<Index> left = free_coefficients(problem, sample.coefficients, false);
  std::vector<std::string> parts;
  while (parts.size() < 3 && !left.empty()) {
    const auto worst = std::max_element(left.begin(), left.end(), [&](Index a, Index b) {
      return relative_excess(fit, sample.mean, a) < relative_excess(fit, sample.mean, b);
    });
    parts.push_back(concat(problem.parameter(*worst).name, " went to ", number_text(sample.mean[*worst], 6),
                           " (observed ", number_text(fit.observed[*worst], 6), ')'));
    left.erase(worst);
  }
  return join(parts);
}

/// On a large network, only coefficients very near a settled warm start can keep graphs like the data. If free chains
/// do not mix or go far from the data even there, any search would take long to find what its first sample shows.
inline void check_decisive_start(const Problem& problem, const Fit& fit, bool too_slow) {
  const Iteration& first = fit.history.back();
  const bool far = far_from_data(fit, first.mean, free_coefficients(problem, first.coefficients, false));
  if (!too_slow && !(far && first.distance > 100)) return;
  throw degenerate_verdict(concat(
      "at the only coefficients that balance graphs like the data, ",
      far ? "simulated graphs leave them: " : "chains drift and do not mix: ", furthest_text(problem, fit, first)));
}

inline Verdict flat_in_decay(const Problem& problem, Index decay) {
  return {Status::not_identified, concat("The model is not identified: the likelihood is nearly flat in ",
                                         problem.parameter(decay).name, ". Fix that decay.")};
}

/// For a search that kept having to back off. If its chains mixed and matched the data all the while, it was not lost
/// among degenerate models, but on a ridge where a decay and its coefficient trade off.
inline Verdict failed_search(const Problem& problem, const Fit& fit, bool too_slow) {
  const Iteration& last = fit.history.back();
  for (const Index k : free_coefficients(problem, last.coefficients)) {
    const bool moved =
        problem.parameter(k).initial_decay && last.coefficients[k] != fit.history.front().coefficients[k];
    if (moved && last.distance < 1 && !too_slow) return flat_in_decay(problem, k);
  }
  const auto rejected = std::find_if(fit.history.rbegin(), fit.history.rend(), [](auto& one) { return one.rejected; });
  return degenerate_verdict(concat(
      "as the fit nears the data, its ",
      too_slow ? "chains stop mixing: " : "simulated graphs run away: ", furthest_text(problem, fit, *rejected)));
}

inline Verdict unfinished_search(const Problem& problem, const Fit& fit) {
  return {Status::iteration_limit,
          concat("The fit had not converged after ", fit.history.size(), " iterations; ",
                 fit.history.empty() ? "no sample was drawn" : furthest_text(problem, fit, fit.history.back()),
                 ". Go on from these coefficients, or try a simpler model.")};
}

}  // namespace ergm::detail
