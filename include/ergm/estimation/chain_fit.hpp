#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <ergm/estimation/dense_rival.hpp>
#include <ergm/estimation/search.hpp>

namespace ergm::detail {

/// The one statistic of a boundary's direction, if it has only one.
inline std::optional<Index> lone_statistic(const Vector& direction) {
  const std::span<const double> values = as_span(direction);
  const auto used = [](double value) { return value != 0; };
  if (std::count_if(values.begin(), values.end(), used) != 1) return std::nullopt;
  return std::find_if(values.begin(), values.end(), used) - values.begin();
}

/// From the null coefficients and the decays in `fit`.
inline void search_by_chains(const Problem& problem, const FitOptions& options, const Search::Strategy& strategy,
                             Fit& fit, Monitor& monitor) {
  const StartingPoint start = find_starting_point(problem, options, fit, monitor);

  if (free_coefficients(problem, fit.coefficients).empty()) {
    return accept_estimate(problem, fit.coefficients, zeros(problem.size(), 0), fit);
  }
  const Fit prepared = fit;
  try {
    Search(problem, options, start, fit, monitor).run(strategy);
  } catch (const Verdict& verdict) {
    // A bound that no term declared, found while nothing else was held, gets an infinite coefficient like any other.
    const std::optional<Index> lone = lone_statistic(verdict.direction);
    const std::span<const double> held = as_span(prepared.coefficients);
    if (!lone || problem.has_targets() || problem.missing_dyads() > 0 || problem.parameter(*lone).initial_decay ||
        std::any_of(held.begin(), held.end(), [](double value) { return std::isinf(value); })) {
      throw;
    }
    fit = prepared;
    fix_at_infinity(problem, *lone, verdict.direction[*lone], fit);
    return search_by_chains(problem, options, strategy, fit, monitor);
  }
  for (Index k = 0; k < problem.size(); ++k) {
    if (problem.parameter(k).initial_decay && !(fit.standard_errors[k] < 10 && fit.standard_errors[k - 1] < 100))
      throw flat_in_decay(problem, k);
  }
  check_for_dense_rival(problem, fit, start.expected_ties, monitor);
  const double precision = precision_of(problem, options);
  if (!options.precision && precision > 0.04) {
    fit.notes.push_back(concat("The network is large, so the Monte Carlo errors may be up to ",
                               number_text(precision, 2),
                               " standard errors, not 0.04. Set the precision to change that."));
  }
}

/// A whole fit by chains. A search can end where a decay has no effect of its own, so then it is tried from lower
/// decays.
inline void fit_by_chains(const Problem& problem, const FitOptions& options, const Search::Strategy& strategy, Fit& fit,
                          Monitor& monitor) {
  Fit second = fit;
  second.coefficients = with_lower_decays(problem, fit.coefficients);
  const bool can_retry = second.coefficients != fit.coefficients && options.initial.size() == 0;
  try {
    search_by_chains(problem, options, strategy, fit, monitor);
  } catch (const Verdict& verdict) {
    if (!can_retry || verdict.status != Status::not_identified || fit.history.empty()) throw;
    try {
      search_by_chains(problem, options, strategy, second, monitor);
    } catch (const Verdict&) {
      throw Verdict(verdict);
    }
    fit = second;
  }
}

}  // namespace ergm::detail
