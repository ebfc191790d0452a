#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <ergm/estimation/search.hpp>

namespace ergm::detail {

/// Chains that start at the data can stay near them for longer than any run, while nearly all the probability lies on
/// far denser graphs. This looks for such a graph directly. Graphs about as dense as the data number at most
/// exp(dyads * entropy(density)), so one graph that is more probable than the data by that factor outweighs them all.
inline void check_for_dense_rival(const Problem& problem, const Fit& fit, double expected_ties, Monitor& monitor) {
  if (problem.rules()->fixes_tie_count() || reach_of(problem) <= Reach::reciprocal) return;
  const auto dyads = static_cast<double>(problem.free_dyads());
  const double ties = std::max(expected_ties, static_cast<double>(problem.network().graph().tie_count()));
  const double density = std::clamp(ties / static_cast<double>(fit.observed_dyads), 1 / (dyads + 1), 0.5);
  double enough = 10 - dyads * (density * std::log(density) + (1 - density) * std::log1p(-density));
  // The rival is measured from the network's graph, which is not typical if dyads are missing or targets are given.
  State state = problem.state();
  state.set_coefficients(to_list(fit.coefficients));
  Vector start(problem.size());
  state.statistics(as_span(start));
  const std::vector<Index> free = free_coefficients(problem, fit.coefficients, false);
  for (const Index k : free) enough += fit.coefficients[k] * (fit.sample_target[k] - start[k]);
  const Rival rival = densest_rival(problem, fit.coefficients, enough, monitor);
  if (rival.log_odds <= enough || free.empty()) return;
  const Index culprit = *std::max_element(free.begin(), free.end(), [&](Index a, Index b) {
    return fit.coefficients[a] * rival.gain[a] < fit.coefficients[b] * rival.gain[b];
  });
  throw degenerate_verdict(
      concat("the chains match the data only because they have not yet left it. At these coefficients ",
             "one graph with a clique of ", rival.clique, " nodes, in which ", fit.names[as_size(culprit)], " is ",
             number_text(start[culprit] + rival.gain[culprit], 6), " (observed ", number_text(fit.observed[culprit], 6),
             "), is more probable than all graphs like the data together"));
}

/// The one statistic of a boundary's direction, if it has only one.
inline std::optional<Index> lone_statistic(const Vector& direction) {
  const std::span<const double> values = as_span(direction);
  const auto used = [](double value) { return value != 0; };
  if (std::count_if(values.begin(), values.end(), used) != 1) return std::nullopt;
  return std::find_if(values.begin(), values.end(), used) - values.begin();
}

/// A whole fit by chains, from the null coefficients in `fit`.
inline void fit_by_chains(const Problem& problem, const FitOptions& options, const Search::Strategy& strategy, Fit& fit,
                          Monitor& monitor) {
  StartingPoint start = find_starting_point(problem, options, fit, monitor);
  const double expected_ties = start.expected_ties;
  if (free_coefficients(problem, fit.coefficients).empty()) {
    return accept_estimate(problem, fit.coefficients, zeros(problem.size(), 0), fit);
  }
  const Fit prepared = fit;
  try {
    Search(problem, options, std::move(start), fit, monitor).run(strategy);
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
    return fit_by_chains(problem, options, strategy, fit, monitor);
  }
  check_for_dense_rival(problem, fit, expected_ties, monitor);
  const double precision = precision_of(problem, options);
  if (!options.precision && precision > 0.04) {
    fit.notes.push_back(concat("The network is large, so the Monte Carlo errors may be up to ",
                               number_text(precision, 2),
                               " standard errors, not 0.04. Set the precision to change that."));
  }
}

}  // namespace ergm::detail
