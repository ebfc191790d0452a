#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include <ergm/estimation/chain_fit.hpp>

namespace ergm {

namespace detail {

/// Stochastic approximation in three phases, repeated until the third passes: a sample gives the covariance; every
/// chain nudges its own coefficients against each draw, with a falling gain, and they are averaged; a fresh sample
/// checks the average.
class StochasticApproximation {
 public:
  Step step(Search& search, double radius) {
    const Cloud& cloud = search.cloud();
    search.hull_step();
    const double precision = precision_of(search.problem(), search.options());
    const std::size_t chains = search.options().chains;
    const bool last = cloud.distance < 1 && !search.decays_wait();
    // Of the autocorrelation times that all chains together spend on the last, averaged subphase.
    const double times = last ? effort_ / (precision * precision) : 40;
    const Plan plan{Orthogonalised(cloud.safe_information()), std::min(radius, 2 + cloud.distance / 3),
                    last ? std::vector<double>{0.01} : std::vector<double>{0.2, 0.1, 0.05},
                    static_cast<std::size_t>(std::ceil(draws_per_time * times / static_cast<double>(chains)))};
    std::vector<Vector> moves(chains);
    Ensemble& ensemble = search.samples().all();
    ensemble.for_each_chain(times * ensemble.time(), [&](std::size_t index, Chain& chain) {
      moves[index] = run_chain(search, plan, chain, rounds_ * chains + index);
    });
    ++rounds_;
    Vector move = zeros(cloud.target.size());
    for (const Vector& one : moves) move = plus(move, 1 / static_cast<double>(chains), one);
    averaged_steps_ = last ? times * ensemble.time() : 0;
    move = within(move, plan.radius);
    return {move, std::min(1.0, length(move) / cloud.distance)};
  }

  /// The estimate is the average itself. It has converged if its own error is within the precision, and a fresh sample
  /// of about the same worth would move no coefficient by more than the two errors explain.
  std::optional<Correction> finish(Search& search) {
    const double precision = precision_of(search.problem(), search.options());
    if (averaged_steps_ == 0 || search.cloud().distance > 1.5) return std::nullopt;
    const double worth = search.samples().all().gauged() ? 0.25 : 1;
    if (!search.collect(worth / (precision * precision)) || !search.cloud().relations.empty()) return std::nullopt;
    Correction estimate(search.cloud(), false, search.options().chains);
    if (!estimate.exists || search.hull_step() < 1.05) return std::nullopt;
    const double sample_steps =
        static_cast<double>(search.cloud().points.rows()) * static_cast<double>(search.samples().all().interval());
    const Vector sample_variances = estimate.mc_variances();
    // The average had no control variates.
    Cloud plain = search.cloud();
    plain.controls = Matrix();
    estimate.sample_variances =
        scaled(sample_steps / averaged_steps_, Correction(plain, false, search.options().chains).mc_variances());
    estimate.data_variances = zeros(estimate.step.size());
    const double shortfall = estimate.worst(estimate.sample_variances) / (precision * precision);
    if (shortfall > 1) {
      effort_ *= std::min(1.2 * shortfall, 4.0);
      return std::nullopt;
    }
    for (Index k = 0; k < estimate.step.size(); ++k) {
      if (estimate.step[k] * estimate.step[k] > 9 * (sample_variances[k] + estimate.sample_variances[k]))
        return std::nullopt;
    }
    estimate.step = zeros(estimate.step.size());
    return estimate;
  }

 private:
  static constexpr double draws_per_time = 3;

  struct Plan {
    Orthogonalised information;
    double radius;
    std::vector<double> gains;  // One for each subphase.
    std::size_t draws;          // In each subphase, for each chain.
  };

  static Vector within(const Vector& move, double radius) { return scaled(std::min(1.0, radius / length(move)), move); }

  static Vector run_chain(Search& search, const Plan& plan, Chain& chain, std::uint64_t stream) {
    const Problem& problem = search.problem();
    const Cloud& cloud = search.cloud();
    Ensemble& ensemble = search.samples().all();
    const auto interval = static_cast<std::uint64_t>(std::ceil(ensemble.time() / draws_per_time));
    const auto given_interval = static_cast<std::uint64_t>(std::ceil(search.samples().given_time()));
    // The data's statistics move too if dyads are missing, or with a decay.
    std::optional<Chain> data;
    if (problem.missing_dyads() > 0 || problem.curved()) {
      data.emplace(problem, search.coefficients(), ChainOptions{search.options().seed, stream, true});
      ensemble.step(*data, 3 * given_interval);
    }
    Vector move = zeros(cloud.target.size());
    Vector average = move;
    for (const double gain : plan.gains) {
      average = zeros(move.size());
      for (std::size_t draw = 0; draw < plan.draws; ++draw) {
        const Vector step = times(cloud.axes, move);
        const Vector coefficients = after_step(problem, search.coefficients(),
                                               with_safe_decays(problem, search.coefficients(), cloud.axes, step));
        chain.nudge_coefficients(coefficients);
        if (!ensemble.step(chain, interval)) {
          chain.reset();
          return scaled(0.5, move);
        }
        if (data) {
          data->nudge_coefficients(coefficients);
          ensemble.step(*data, given_interval);
        }
        const Vector gap = plus(data ? data->statistics() : cloud.data_mean, -1, chain.statistics());
        const Vector pull = plan.information.solve(transposed_times(cloud.axes, gap));
        // With the last gain the mean pull is small, and adding it removes what is left of the start.
        const double share = 1 / static_cast<double>(plan.draws);
        average = plus(plus(average, share, move), plan.gains.size() == 1 ? share : 0, pull);
        move = within(plus(move, 1, within(scaled(gain, pull), 0.5)), plan.radius);
      }
      move = average;
    }
    return average;
  }

  double effort_ = 1.4;
  double averaged_steps_ = 0;
  std::uint64_t rounds_ = 0;
};

}  // namespace detail

/// The maximum likelihood estimate by stochastic approximation. `mcmc_mle` gets the same answer sooner.
inline Fit robbins_monro(const Problem& problem, const FitOptions& options = {}) {
  return detail::run_estimator(problem, options, Method::robbins_monro, [&](Fit& fit, detail::Monitor& monitor) {
    if (detail::factorises(problem)) return detail::fit_factorised(problem, fit, monitor);
    detail::StochasticApproximation method;
    detail::fit_by_chains(problem, options,
                          {[&](detail::Search& search) { return method.finish(search); },
                           [&](detail::Search& search, double radius) { return method.step(search, radius); }},
                          fit, monitor);
  });
}

template <Term ModelType, class NetworkType>
Fit robbins_monro(const ModelType& model, const NetworkType& network, const FitOptions& options = {}) {
  return robbins_monro(Problem(model, network), options);
}

}  // namespace ergm
