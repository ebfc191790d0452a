#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include <ergm/estimation/pseudolikelihood.hpp>
#include <ergm/estimation/verdicts.hpp>

// Fits that need no chain: the steps that the MPLE and the exact MLE share.
namespace ergm::detail {

/// Finds the statistics that are at a bound, and checks the network against its infinite offsets. `groups` decides for
/// statistics within `exact_reach`, of which it is the true likelihood; the bounds that terms declare decide the rest.
inline void settle_infinities(const Problem& problem, const Groups& groups, Reach exact_reach, Fit& fit) {
  const Extremes extremes = find_extremes(groups, problem.size() + 1);
  for (Index k = 0; k < problem.size(); ++k) {
    const Parameter& parameter = problem.parameter(k);
    if (parameter.initial_decay || (!parameter.offset && std::isinf(fit.coefficients[k]))) continue;
    const double value = fit.observed[k];
    const double slack = 1e-10 * (1 + std::abs(value));
    const bool decided = parameter.reach <= exact_reach;
    const bool least = decided ? extremes.least[as_size(k)] : value <= parameter.bounds.lower + slack;
    const bool greatest = decided ? extremes.greatest[as_size(k)] : value >= parameter.bounds.upper - slack;
    if (parameter.offset) {
      const double offset = fit.coefficients[k];
      const bool known = decided || std::isfinite(offset < 0 ? parameter.bounds.lower : parameter.bounds.upper);
      if (!std::isinf(offset) || !known || (offset < 0 ? least : greatest)) continue;
      fail("the network is impossible under its offset: the coefficient ", offset, " holds ", parameter.name,
           " at its ", offset < 0 ? "least" : "greatest", " value, but the network has ", value);
    }
    const bool beyond = decided ? extremes.beyond[as_size(k)]
                                : value < parameter.bounds.lower - slack || value > parameter.bounds.upper + slack;
    if (beyond) throw on_boundary(problem, scaled(least ? -1 : 1, column(identity(problem.size()), k)));
    // A statistic that cannot vary is not identified, unless it is a count of something that cannot happen.
    if (least != greatest || (least && value == 0)) fix_at_infinity(problem, k, least ? -1 : 1, fit);
  }
}

/// The same from a pseudo-likelihood, which decides for the dyad-independent statistics. If it is a sample of the
/// dyads, or leaves out those at a degree limit, it can only clear a statistic: a bound must be confirmed on all dyads.
inline void settle_infinities(const Problem& problem, const Likelihood& likelihood, Fit& fit, Monitor& monitor) {
  bool doubtful = false;
  if (likelihood.sampled || problem.rules()->degrees.any()) {
    const Extremes extremes = find_extremes(likelihood.groups, problem.size() + 1);
    for (std::size_t k = 0; k < problem.parameters().size(); ++k) {
      doubtful =
          doubtful || (problem.parameters()[k].reach == Reach::dyad && (extremes.least[k] || extremes.greatest[k]));
    }
  }
  const Composition all{.reach = Reach::dyad, .ignore_limits = true};
  settle_infinities(problem,
                    doubtful ? pseudo_likelihood(problem, fit.coefficients, all, monitor).groups : likelihood.groups,
                    Reach::dyad, fit);
}

/// The groups of a likelihood at the decays in the coefficients.
using GroupsAt = std::function<Groups(const Vector& coefficients)>;

/// Coefficients as the groups take them: a decay shapes its statistics, and its own "statistic" has no weight.
inline Vector without_decays(const Problem& problem, Vector coefficients) {
  for (Index k = 0; k < problem.size(); ++k) {
    if (problem.parameter(k).initial_decay) coefficients[k] = 0;
  }
  return coefficients;
}

/// The maximum over the free coefficients other than decays.
inline FiniteFit fit_at_decays(const Problem& problem, const Groups& groups, const Vector& start) {
  FiniteFit fit = fit_finite(groups, without_decays(problem, start), free_coefficients(problem, start, false));
  for (Index k = 0; k < problem.size(); ++k) {
    if (problem.parameter(k).initial_decay) fit.coefficients[k] = start[k];
  }
  return fit;
}

/// Decays climb the profile likelihood by scoring steps, each stretched or shrunk by what the last one did to the
/// slope. `groups` is `groups_at(start)`.
inline FiniteFit climb_decays(const Problem& problem, Groups groups, const GroupsAt& groups_at, const Vector& start) {
  constexpr int most_iterations = 200;
  FiniteFit best = fit_at_decays(problem, groups, start);
  const std::vector<Index> free = free_coefficients(problem, start);
  if (free == free_coefficients(problem, start, false)) return best;
  const Matrix axes = select_columns(identity(problem.size()), free);
  double stretch = 1;
  Vector last_move;
  for (int iteration = 0; iteration < most_iterations && best.exists && best.relations.empty(); ++iteration) {
    const Evaluation here = evaluate(groups, without_decays(problem, best.coefficients), axes);
    const Orthogonalised factor(here.information, 1e-10);
    if (!factor.full_rank()) {
      best.relations.push_back(
          times(axes, without_dust(factor.residual(factor.dependent()[0]), root_diagonal(here.information), 1e-6)));
      break;
    }
    best.covariance_root = times(axes, factor.whitening());
    const Vector step = times(axes, factor.solve(here.gradient));
    Vector move = zeros(problem.size());
    for (const Index k : free) move[k] = problem.parameter(k).initial_decay ? step[k] / best.coefficients[k - 1] : 0;
    if (length(move) < 1e-6) return best;
    if (last_move.size() > 0)
      stretch =
          std::clamp(stretch / std::max(0.1, 1 - inner(move, last_move) / inner(last_move, last_move)), 1e-3, 30.0);
    last_move = move;
    stretch = std::min(stretch, 0.5 / length(move));
    for (int halving = 0; halving < 30; ++halving, stretch /= 2) {
      const Vector trial = plus(best.coefficients, stretch, move);
      check_decays(problem, trial);
      Groups trial_groups = groups_at(trial);
      FiniteFit next = fit_at_decays(problem, trial_groups, trial);
      if (!(next.log_likelihood >= best.log_likelihood - 1e-9)) continue;
      best = std::move(next);
      groups = std::move(trial_groups);
      break;
    }
  }
  if (!best.exists || !best.relations.empty()) return best;
  throw Verdict{Status::iteration_limit, "The decays did not settle: the data say little about them. Fix them."};
}

/// A second start. From the usual 0.5 it is past 0, where a decay's statistic can be constant.
inline Vector with_lower_decays(const Problem& problem, Vector start) {
  for (const Index k : free_coefficients(problem, start)) start[k] -= problem.parameter(k).initial_decay ? 0.7 : 0;
  return start;
}

/// The maximum over all free coefficients. A climb can end where a decay has no effect of its own, short of a sound
/// maximum, so then it is tried again from lower decays.
inline FiniteFit fit_with_decays(const Problem& problem, const Groups& groups, const GroupsAt& groups_at,
                                 const Vector& start) {
  FiniteFit first = climb_decays(problem, groups, groups_at, start);
  if (first.relations.empty()) return first;
  const Vector lower = with_lower_decays(problem, start);
  if (lower == start) return first;
  try {
    FiniteFit second = climb_decays(problem, groups_at(lower), groups_at, lower);
    if (second.exists && second.relations.empty() && second.log_likelihood > first.log_likelihood) return second;
  } catch (const Verdict&) {
    return first;
  }
  return first;
}

/// Throws the verdict if the fit is no estimate.
inline void require_estimate(const Problem& problem, const FiniteFit& fit, const char* estimate = "MLE") {
  if (!fit.relations.empty()) throw not_identified(problem, fit.relations.front());
  if (!fit.exists) throw on_boundary(problem, fit.direction, estimate);
}

/// Fits the whole pseudo-likelihood, or with `composition.pairs` the likelihood of a model of independent pairs.
inline FiniteFit fit_composition(const Problem& problem, Composition composition, Fit& fit, Monitor& monitor) {
  const GroupsAt groups_at = [&](const Vector& coefficients) {
    return pseudo_likelihood(problem, coefficients, composition, monitor).groups;
  };
  const Likelihood likelihood = pseudo_likelihood(problem, fit.coefficients, composition, monitor);
  if (composition.pairs) {
    settle_infinities(problem, likelihood.groups, Reach::reciprocal, fit);
  } else {
    settle_infinities(problem, likelihood, fit, monitor);
  }
  Vector start = fit.coefficients;
  if (likelihood.streamed) {
    // Each pass is slow, so start near the answer.
    const Composition quick{.reach = composition.reach, .pairs = composition.pairs, .sampled = true};
    const FiniteFit rough = fit_at_decays(problem, pseudo_likelihood(problem, start, quick, monitor).groups, start);
    if (rough.exists) start = rough.coefficients;
  }
  return fit_with_decays(problem, likelihood.groups, groups_at, start);
}

/// Whether the likelihood is a product over dyads or over pairs of opposite dyads.
inline bool factorises(const Problem& problem, Reach up_to = Reach::reciprocal) {
  return problem.rules()->dyad_independent() && reach_of(problem) <= up_to;
}

inline void accept_exact(const Problem& problem, const FiniteFit& exact, Fit& fit) {
  require_estimate(problem, exact);
  accept_estimate(problem, exact.coefficients, exact.covariance_root, fit);
  fit.log_likelihood = LogLikelihood{.value = exact.log_likelihood};
}

inline void fit_factorised(const Problem& problem, Fit& fit, Monitor& monitor) {
  fit.method = Method::exact;
  monitor.report({.stage = "exact fit"});
  accept_exact(problem, fit_composition(problem, {.pairs = true}, fit, monitor), fit);
}

}  // namespace ergm::detail
