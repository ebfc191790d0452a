#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <ergm/analysis/estimate_of.hpp>
#include <ergm/analysis/path_integral.hpp>
#include <ergm/estimation/exact.hpp>

namespace ergm {

struct LogLikelihoodOptions {
  std::uint64_t seed = 1;
  std::size_t threads = 0;  ///< 0 for all cores. It never changes the result.
  std::size_t chains = 4;
  /// The error to aim for. By default 0.25, or what a few minutes achieve if that would take longer.
  std::optional<double> error{};
  ProgressCallback progress{};  ///< If it cancels, `log_likelihood` throws `Cancelled`.
};

namespace detail {

inline constexpr double default_log_likelihood_error = 0.25;

/// Coefficients at which the log-likelihood is known, as near to the given ones as that allows.
struct Reference {
  Vector coefficients;
  double log_likelihood = 0;
};

/// The exact fit of the terms that leave pairs of dyads independent. Under constraints on ties or degrees only the null
/// model will do, and the log-likelihood is measured from it.
inline Reference reference_for(const Problem& problem, const Vector& coefficients, Monitor& monitor) {
  const bool independent = problem.rules()->dyad_independent();
  Reference reference{coefficients};
  std::vector<Index> free;
  for (Index k = 0; k < problem.size(); ++k) {
    const Parameter& parameter = problem.parameter(k);
    if (parameter.initial_decay) continue;
    if (!independent || parameter.reach > Reach::reciprocal) {
      reference.coefficients[k] = 0;
    } else if (!parameter.offset && std::isfinite(coefficients[k]) && !factorises(problem)) {
      free.push_back(k);
    }
  }
  if (!independent) return reference;
  const Groups groups =
      pseudo_likelihood(problem, coefficients, {.reach = Reach::reciprocal, .pairs = true}, monitor).groups;
  const FiniteFit best = fit_finite(groups, without_decays(problem, reference.coefficients), free);
  for (const Index k : free) reference.coefficients[k] = best.exists ? best.coefficients[k] : coefficients[k];
  reference.log_likelihood =
      evaluate(groups, without_decays(problem, reference.coefficients), zeros(problem.size(), 0)).value;
  return reference;
}

/// The sum of legs that have been surveyed: to within `error`, unless that would take over `most_steps`.
inline LogLikelihood integrate(std::vector<PathIntegral>& legs, double error, double most_steps) {
  const auto total = [&](auto part) {
    double sum = 0;
    for (const PathIntegral& leg : legs) sum += part(leg);
    return sum;
  };
  LogLikelihood result;
  for (int attempt = 0; attempt < 30; ++attempt) {
    // The work is (difficulty / error)^2 steps. An easy case is given a few milliseconds' worth, which buys a sound
    // estimate of the error as well as a smaller one.
    const double difficulty = total([](auto& leg) { return leg.difficulty(); });
    const double accepted = std::max(error, difficulty / std::sqrt(most_steps));
    const double aim = std::min(0.95 * accepted, difficulty / std::sqrt(1e5));
    for (PathIntegral& leg : legs)
      leg.split_panels(0.4 * std::max(aim, 0.1 * accepted) / static_cast<double>(legs.size()), most_steps);
    const double rule_error = total([](auto& leg) { return leg.rule_error(); });
    const double room = aim * aim - std::min(rule_error * rule_error, 0.2 * aim * aim);
    // Knots that are precise enough already leave more of the room to the others.
    double rate = room / (difficulty + 1e-300);
    for (int round = 0; round < 12; ++round)
      rate *= std::min(2.0, room / (total([&](auto& leg) { return leg.variance(rate); }) + 1e-300));
    for (PathIntegral& leg : legs) leg.refine(rate);
    result.value = total([](auto& leg) { return leg.value(); });
    result.mc_error = std::hypot(std::sqrt(total([](auto& leg) { return leg.variance(); })),
                                 total([](auto& leg) { return leg.rule_error(); }));
    if (result.mc_error <= (accepted > error ? 1.5 * accepted : error)) break;
  }
  return result;
}

/// Path sampling from the reference: first out to any infinite coefficients, then straight to the others.
inline LogLikelihood log_likelihood_at(const Problem& problem, const Vector& coefficients,
                                       const LogLikelihoodOptions& options) {
  problem.check_coefficients(coefficients);
  if (options.error && !(*options.error >= 1e-4))
    fail("the error of the log-likelihood is ", *options.error, "; it must be at least 0.0001");
  Monitor monitor(options.progress);
  const Reference reference = reference_for(problem, coefficients, monitor);
  Vector outward = zeros(problem.size());
  Vector onward = outward;
  Vector corner = reference.coefficients;
  for (Index k = 0; k < problem.size(); ++k) {
    if (coefficients[k] == corner[k]) continue;
    if (std::isinf(coefficients[k])) {
      corner[k] = coefficients[k];
      outward[k] = std::copysign(1.0, coefficients[k]);
    } else {
      onward[k] = coefficients[k] - corner[k];
    }
  }

  Samples samples(problem,
                  {options.seed, Purpose::log_likelihood, options.chains, options.threads, false,
                   problem.has_targets() ? limits::ties / 40 : runaway_limit(problem)},
                  monitor);
  samples.all().set_gauge(score_gauge(problem, coefficients, monitor));
  const double error = options.error.value_or(default_log_likelihood_error);
  std::vector<PathIntegral> legs;
  legs.reserve(2);
  if (length(outward) > 0)
    legs.emplace_back(samples, monitor, reference.coefficients, outward, error).survey_to_infinity();
  if (length(onward) > 0) legs.emplace_back(samples, monitor, corner, onward, error).survey();
  const double most_steps = problem.network().node_count() <= 5'000 ? 4e9 : 4e8;
  const LogLikelihood result =
      integrate(legs, error, options.error ? std::numeric_limits<double>::infinity() : most_steps);
  if (result.mc_error > error && problem.free_dyads() <= summable_dyads) {
    const EnumeratedLikelihood exact(problem, coefficients, monitor);
    return exact.reported(
        evaluate(exact.groups, without_decays(problem, coefficients), zeros(problem.size(), 0)).value);
  }
  return {reference.log_likelihood + result.value, result.mc_error, !problem.rules()->dyad_independent()};
}

}  // namespace detail

/// At any coefficients. It is exact if pairs of dyads are independent, and otherwise from path sampling.
inline LogLikelihood log_likelihood(const Problem& problem, const Vector& coefficients,
                                    const LogLikelihoodOptions& options = {}) {
  try {
    return detail::log_likelihood_at(problem, coefficients, options);
  } catch (const detail::Verdict& verdict) {
    detail::fail(verdict.message);
  }
}

inline LogLikelihood log_likelihood(const Problem& problem, const Fit& fit, const LogLikelihoodOptions& options = {}) {
  const Vector& coefficients = detail::estimate_of(problem, fit);
  if (fit.method == Method::exact && fit.log_likelihood) return *fit.log_likelihood;
  return log_likelihood(problem, coefficients, options);
}

}  // namespace ergm
