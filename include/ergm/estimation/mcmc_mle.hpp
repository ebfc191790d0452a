#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

#include <ergm/estimation/chain_fit.hpp>
#include <ergm/estimation/exact.hpp>

namespace ergm {

namespace detail {

/// Partial stepping (Hummel, Hunter and Handcock): aim at a point on the way to the data that the sample surrounds.
class PartialStepping {
 public:
  Step step(Search& search, double radius) {
    const Cloud& cloud = search.cloud();
    const Approximation approximation = search.options().approximation;
    const double inside = std::min(1.0, hull_margin * search.hull_step());
    Step step{Orthogonalised(cloud.safe_information()).solve(scaled(inside, cloud.target)), inside};
    if (approximation != Approximation::lognormal) {
      const Matrix aim = centred(cloud.data, scaled(1 - inside, cloud.target));
      if (approximation == Approximation::automatic) {
        step = shortened(step, overshoot_correction(cloud, aim, step.move));
      } else if (const Maximum best = maximise_by_reweighting(cloud.points, aim, cloud.bend, zeros(aim.cols()));
                 best.exists) {
        step.move = best.point;
      }
    }
    const double size = length(step.move);
    if (size > 0) step = shortened(step, std::min({stride(search), 1 / inside, radius / size}));

    return step;
  }

  /// Enlarges a sample for as long as that is the quickest way to the precision, and returns the estimate once there.
  static std::optional<Correction> finish(Search& search) {
    const double precision = precision_of(search.problem(), search.options());
    const double needed = 1 / (precision * precision);
    const bool reweight = search.options().approximation != Approximation::lognormal;
    const auto size = static_cast<double>(search.cloud().target.size());
    const double least_effective = least_sample(search, needed);
    while (search.cloud().relations.empty() && search.cloud().distance < 2 && !search.decays_wait()) {
      const Cloud& cloud = search.cloud();
      const double have = search.samples().all().effective_size();
      const std::span<const double> variances = as_span(cloud.noise);
      // A short sample hides part of its own error, here and in the estimate.
      const double noise = std::accumulate(variances.begin(), variances.end(), 0.0) * (1 + 2 * size / have);
      const double done =
          std::min(have / least_effective, 1 / (needed * *std::max_element(variances.begin(), variances.end())));
      // A sample at a squared distance d loses the fraction d of its worth to reweighting; the lognormal step is biased
      // by d times the skewness. Moving would cut d to this sample's noise, and lose the fraction that is `done`.
      const double furthest =
          reweight ? std::min(std::max(0.5, 12 * precision), noise + done + 4 * precision) : std::max(0.04, precision);
      if (cloud.distance * cloud.distance > noise + furthest) {
        if (noise < 1.5 * done || cloud.distance > 1.2 || !search.grow(std::min(3.0, std::sqrt(noise / done)), 1))
          break;
        continue;
      }
      Correction estimate(cloud, reweight, search.options().chains);
      if (!estimate.exists || estimate.size > 1.2 || !decays_settled(search, estimate)) break;
      estimate.sample_variances = scaled(1 + (8 + size) / have, estimate.sample_variances);
      const double imprecision =
          needed * std::max(estimate.worst(estimate.mc_variances()), 1.5 * estimate.error_variance);
      const double shortfall = std::max({imprecision, least_effective / have, decay_shortfall(search, estimate)});
      if (shortfall <= 1) {
        if (search.hull_step() > 1 / hull_margin) return estimate;
        // In many dimensions it takes more draws to surround the data than to locate the mean.
        if (have < needed && search.grow(1.5, 1)) continue;
        break;
      }
      if (have > 50 * needed) break;
      const double factor = shortfall > 6 ? 3 : std::max(shortfall > 2 ? 0.85 * shortfall : 1.02 * shortfall, 1.04);
      // Draws of the missing dyads are the cheaper kind, so they get the smaller share of the error.
      const double given_share = estimate.worst(estimate.data_variances) * needed / shortfall;
      if (!search.grow(given_share < 0.6 ? factor : 1, given_share > 0.08 ? 1.3 * factor : 1)) break;
    }
    return std::nullopt;
  }

 private:
  static constexpr double hull_margin = 0.95;

  /// So many independent draws take a few hundredths of a second.
  static double cheap_sample(Search& search) { return std::min(500'000 / search.samples().all().time(), 20'000.0); }

  /// In independent draws. Control variates reach the precision before a chain has seen much, but a short chain is weak
  /// evidence. On a tiny graph much of a statistic's variance can come from graphs rarer than one in a thousand.
  static double least_sample(Search& search, double needed) {
    const double time = search.samples().all().time();
    const double usual =
        std::min(needed, std::max(30 + 2 * static_cast<double>(search.cloud().target.size()), 20'000 / time));
    const bool tiny = is_tiny(search.problem().network().shape());
    return tiny ? std::max(usual, std::min(cheap_sample(search), 16 * needed)) : usual;
  }

  static Step shortened(const Step& step, double factor) { return {scaled(factor, step.move), factor * step.fraction}; }

  /// Where the sample is skewed, as the count of something rare is, the lognormal step is too long. This is the
  /// fraction of it at which the reweighted sample gets to the aim.
  static double overshoot_correction(const Cloud& cloud, const Matrix& aim, const Vector& move) {
    const auto overshoots = [&](double fraction) {
      const Vector part = scaled(fraction, move);
      return inner(move, plus(Reweighted(cloud.points, part).mean, -1, Reweighted(aim, part).mean)) > 0;
    };
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < 6 && (halving > 0 || overshoots(1)); ++halving) {
      (overshoots((low + high) / 2) ? high : low) = (low + high) / 2;
    }
    return high;
  }

  /// A hull is only a few standard deviations wide, and on a large network the data can be hundreds away. There the
  /// step doubles, as a multiple of the hull's, each time the last one brought about as much as it promised.
  double stride(const Search& search) {
    const double distance = search.cloud().distance;
    const bool kept_promise = search.progress() > 0.3 && search.progress() < 1.7;
    return stride_ =
               std::min(kept_promise && distance > 4 ? 2 * stride_ : std::max(1.0, stride_ / 2), distance / 3 + 1);
  }

  /// A step in a decay is right only to second order, so the last one must be short, or lost in the noise.
  static bool decays_settled(const Search& search, const Correction& estimate) {
    for (Index k = 0; k < estimate.step.size(); ++k) {
      if (!search.problem().parameter(k).initial_decay) continue;
      const double allowed =
          0.03 * std::abs(search.coefficients()[k - 1]) + 1.5 * std::sqrt(estimate.mc_variances()[k]);
      if (std::abs(estimate.step[k]) > allowed) return false;
    }
    return true;
  }

  /// Where the data say little about a decay, a small part of its standard error is enough to change that error itself.
  /// So while the sample is cheap, it grows until each decay is known to within 0.01.
  static double decay_shortfall(Search& search, const Correction& estimate) {
    double shortfall = 0;
    for (Index k = 0; k < estimate.step.size(); ++k) {
      if (!search.problem().parameter(k).initial_decay || estimate.standard_errors[k] == 0) continue;
      shortfall = std::max(shortfall, estimate.mc_variances()[k] / std::pow(0.01 * search.coefficients()[k - 1], 2));
    }
    return std::min(shortfall, cheap_sample(search) / search.samples().all().effective_size());
  }

  double stride_ = 1;
};

}  // namespace detail

/// The maximum likelihood estimate. It runs chains only where it must: models of independent dyads or pairs of dyads,
/// and tiny networks, are fitted exactly.
inline Fit mcmc_mle(const Problem& problem, const FitOptions& options = {}) {
  const bool can_sum = options.enumerate_tiny && problem.free_dyads() <= detail::summable_dyads;
  // A curved model needs the sum at many decays.
  const bool quick_to_sum = can_sum && (!problem.curved() || problem.free_dyads() <= 15);
  Fit fit = detail::run_estimator(problem, options, Method::mcmc_mle, [&](Fit& result, detail::Monitor& monitor) {
    if (detail::factorises(problem)) return detail::fit_factorised(problem, result, monitor);
    if (quick_to_sum) return detail::fit_by_enumeration(problem, result, monitor);
    detail::PartialStepping stepping;
    const auto step = [&](detail::Search& search, double radius) { return stepping.step(search, radius); };
    detail::fit_by_chains(problem, options, {detail::PartialStepping::finish, step}, result, monitor);
  });
  if (fit.converged() || fit.status == Status::cancelled || fit.method == Method::exact || !can_sum) return fit;
  Fit exact = exact_mle(problem, options);
  exact.seconds += fit.seconds;
  return exact;
}

template <Term ModelType, class NetworkType>
Fit mcmc_mle(const ModelType& model, const NetworkType& network, const FitOptions& options = {}) {
  return mcmc_mle(Problem(model, network), options);
}

}  // namespace ergm
