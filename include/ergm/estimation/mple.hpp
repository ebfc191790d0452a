#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <ergm/estimation/direct_fit.hpp>
#include <ergm/estimation/samples.hpp>

namespace ergm {

namespace detail {

/// The slope of the pseudo-likelihood of a chain's graph, along `axes`.
inline Vector pseudo_score(const Problem& problem, Chain& chain, const Matrix& axes, Monitor& monitor) {
  std::optional<State> masked;
  if (problem.missing_dyads() > 0) {
    masked = chain.state();
    for (const Dyad dyad : problem.network().missing()) {
      if (masked->graph().has_tie(dyad.tail, dyad.head)) masked->toggle(dyad);
    }
  }
  PseudoLikelihood source(problem, masked ? *masked : chain.state(), {}, monitor);
  const Groups groups = [&](const GroupVisitor& visit) { source.for_each(visit); };
  return evaluate(merged(groups).value_or(groups), without_decays(problem, chain.coefficients()), axes).gradient;
}

/// Replaces the logistic regression's covariance H^-1, which is too small under dependence, by Godambe's H^-1 V H^-1,
/// where V is the covariance of the score over graphs drawn at the MPLE. Returns why not, if those are unlike the data.
inline std::optional<std::string> use_godambe_errors(const Problem& problem, const FitOptions& options,
                                                     const FiniteFit& mple, Fit& fit, Monitor& monitor) {
  monitor.report({.stage = "standard errors"});
  const std::vector<Index> free = free_coefficients(problem, mple.coefficients);
  const auto count = static_cast<double>(free.size());
  Ensemble ensemble(
      problem, {options.seed, Purpose::standard_errors, options.chains, options.threads, false, runaway_limit(problem)},
      monitor);
  ensemble.set_coefficients(mple.coefficients, 3);
  const double longest_time = 100 * (ensemble.sweep() + problem.network().node_count()) + 100'000;
  const Ensemble::Outcome outcome = ensemble.collect(24 + 4 * count, longest_time);
  if (outcome == Ensemble::Outcome::ran_away)
    return "graphs simulated there run away to far more ties than the network has";
  if (outcome == Ensemble::Outcome::too_slow) return "chains there do not mix";
  const Cloud cloud(ensemble.draws(), as_row(fit.observed), free, options.chains);
  if (!cloud.relations.empty())
    return concat(combination_text(problem, cloud.relations[0]), " never varies in graphs simulated there");
  // A sound MPLE of a large network can be several standard deviations off, and still give graphs much like the data.
  for (const Index k : free) {
    const double gap = std::abs(cloud.gap[k]);
    const double missing_share =
        static_cast<double>(problem.missing_dyads()) / static_cast<double>(problem.free_dyads());
    if (gap > 8 * cloud.spreads[k] &&
        gap > (0.25 + 4 * missing_share) * std::max(std::abs(fit.observed[k]), std::abs(cloud.mean[k]))) {
      return concat("graphs simulated there have ", fit.names[as_size(k)], " near ", number_text(cloud.mean[k], 4),
                    ", and the network has ", number_text(fit.observed[k], 6));
    }
  }
  // The errors are good to about 1 / sqrt(2 draws): 4% by default, and less on very large networks.
  const double precision = precision_of(problem, options);
  const auto chains = as_index(options.chains);
  const auto each = static_cast<Index>(std::ceil((0.5 / (precision * precision) + 12) / static_cast<double>(chains)));
  const Matrix& axes = mple.covariance_root;
  Matrix scores(axes.cols(), each * chains);
  std::atomic<bool> ran_away = false;
  ensemble.for_each_chain(1e6, [&](std::size_t index, Chain& chain) {
    for (Index draw = 0; draw < each && !ran_away; ++draw) {
      if (!ensemble.step(chain, static_cast<std::uint64_t>(ensemble.time() / 2) + 1)) ran_away = true;
      const Vector score = pseudo_score(problem, chain, axes, monitor);
      std::copy_n(score.data(), score.size(), column_of(scores, as_index(index) * each + draw));
    }
  });
  if (ran_away) return "graphs simulated there run away to far more ties than the network has";
  const Matrix draws = transposed(scores);
  const Matrix spread = transposed(centred(draws, column_means(draws)));
  const double scale = 1 / std::sqrt(static_cast<double>(draws.rows() - 1));
  accept_estimate(problem, mple.coefficients, times(scaled(scale, axes), spread), fit);
  return std::nullopt;
}

}  // namespace detail

/// The maximum pseudo-likelihood estimate: a logistic regression of each dyad on its change statistics. It is the exact
/// MLE if the dyads are independent. Otherwise its standard errors are Godambe's, from simulation.
inline Fit mple(const Problem& problem, const FitOptions& options = {}) {
  return detail::run_estimator(problem, options, Method::mple, [&](Fit& fit, detail::Monitor& monitor) {
    if (detail::factorises(problem, Reach::dyad)) return detail::fit_factorised(problem, fit, monitor);
    if (problem.has_targets())
      detail::fail("the MPLE of a model with dependence needs a network, not target statistics");
    if (problem.rules()->fixes_tie_count()) {
      detail::fail(
          "there is no MPLE under the constraints edges, degrees, odegrees or idegrees, since no dyad can change "
          "alone");
    }
    monitor.report({.stage = "mple"});
    const detail::FiniteFit best = detail::fit_composition(problem, {}, fit, monitor);
    detail::require_estimate(problem, best, "MPLE");
    detail::accept_estimate(problem, best.coefficients, best.covariance_root, fit);
    if (problem.missing_dyads() > 0)
      fit.notes.emplace_back("In the MPLE's change statistics, a missing dyad counts as no tie.");
    if (best.covariance_root.cols() == 0) return;
    fit.standard_errors = Vector();
    fit.covariance = Matrix();
    if (!options.mple_standard_errors) return;
    if (const auto reason = detail::use_godambe_errors(problem, options, best, fit, monitor)) {
      fit.notes.push_back("The MPLE has no valid standard errors, because the model is degenerate at it: " + *reason +
                          ". Use the MLE.");
    } else {
      fit.notes.emplace_back("The standard errors are Godambe's, from graphs simulated at the MPLE.");
    }
  });
}

template <Term ModelType, class NetworkType>
Fit mple(const ModelType& model, const NetworkType& network, const FitOptions& options = {}) {
  return mple(Problem(model, network), options);
}

}  // namespace ergm
