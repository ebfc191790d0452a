#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include <ergm/estimation/fit.hpp>
#include <ergm/numeric/orthogonal.hpp>
#include <ergm/sampling/problem.hpp>

// What every estimator does first and last, and its words when there is no answer.
namespace ergm::detail {

/// Ends an estimator without an estimate. `run_estimator` catches it.
struct Verdict {
  Status status;
  std::string message;
  Vector direction{};  ///< For `no_mle`: a combination of statistics that is as large as it can be.
};

/// "edges - 0.5 * kstar1", scaled so that the first factor is 1.
inline std::string combination_text(const Problem& problem, const Vector& combination) {
  std::string text;
  double unit = 0;
  for (Index k = 0; k < problem.size(); ++k) {
    if (combination[k] == 0) continue;
    if (unit != 0) text += combination[k] / unit < 0 ? " - " : " + ";
    if (unit == 0) unit = combination[k];
    const std::string factor = number_text(std::abs(combination[k] / unit), 4);
    text += (factor == "1" ? "" : factor + " * ") + problem.parameter(k).name;
  }
  return text;
}

inline Verdict not_identified(const Problem& problem, const Vector& relation) {
  std::string proviso;
  for (Index k = 1; k < problem.size(); ++k) {
    const Parameter& decay = problem.parameter(k);
    if (decay.initial_decay && (relation[k] != 0 || relation[k - 1] != 0))
      proviso = concat(" That is at the last value of ", decay.name, "; fixing the decay may help.");
  }
  return {Status::not_identified,
          concat("The model is not identified: ", combination_text(problem, relation),
                 " has the same value in every graph that the model allows, so the data cannot tell its coefficients "
                 "apart from others. Drop a term or a level that appears in it.",
                 proviso)};
}

/// `estimate` is "MLE" or "MPLE".
inline Verdict on_boundary(const Problem& problem, const Vector& direction, const char* estimate = "MLE") {
  const double* const first =
      std::find_if(direction.data(), direction.data() + problem.size() - 1, [](double x) { return x != 0; });
  const bool pseudo = std::string_view(estimate) == "MPLE";
  const char* const where = pseudo ? " among the graphs one toggle away" : " among the graphs that the model allows";
  return {Status::no_mle,
          concat("The ", estimate, " does not exist: ", problem.has_targets() ? "the target for " : "the network's ",
                 combination_text(problem, direction), problem.has_targets() ? " is at or past the " : " is the ",
                 *first > 0 ? "greatest" : "least", " possible", where,
                 ", so the fit improves without end as the coefficients move that way. ",
                 pseudo ? "The MLE may still exist: try it."
                        : "Drop or merge one of these terms, or fix it with an offset."),
          direction};
}

inline Verdict degenerate_verdict(const std::string& evidence) {
  return {Status::degenerate,
          concat("The model is degenerate: ", evidence,
                 ". Replace triangle and star terms by gwesp and gwdegree, lower a fixed decay, add terms for the "
                 "attributes that group the nodes, or constrain the degrees.")};
}

/// The coefficients that are left to estimate. A decay means nothing once its statistic is held at a bound.
inline std::vector<Index> free_coefficients(const Problem& problem, const Vector& coefficients,
                                            bool with_decays = true) {
  std::vector<Index> free;
  for (Index k = 0; k < problem.size(); ++k) {
    const Parameter& parameter = problem.parameter(k);
    if (parameter.offset || std::isinf(coefficients[k])) continue;
    if (!parameter.initial_decay || (with_decays && std::isfinite(coefficients[k - 1]))) free.push_back(k);
  }
  return free;
}

/// Gives statistic k, which is observed at a bound, its infinite coefficient.
inline void fix_at_infinity(const Problem& problem, Index k, double sign, Fit& fit) {
  fit.coefficients[k] = std::copysign(std::numeric_limits<double>::infinity(), sign);
  fit.notes.push_back(concat(problem.parameter(k).name, " is ", fit.observed[k], ", its ",
                             sign < 0 ? "least" : "greatest", " possible value, so its coefficient is ",
                             fit.coefficients[k], " and the rest are fitted given that."));
}

/// `root` R has R R' as the covariance of the coefficients of the statistics. The statistic of a decay is a derivative,
/// whose coefficient is the change in the decay times the coefficient before it.
inline Matrix in_decay_units(const Problem& problem, const Vector& coefficients, const Matrix& root) {
  Vector factors(problem.size());
  for (Index k = 0; k < problem.size(); ++k)
    factors[k] = problem.parameter(k).initial_decay ? 1 / coefficients[k - 1] : 1;
  return scale_rows(root, factors);
}

/// The coefficients after a step in those of the statistics.
inline Vector after_step(const Problem& problem, const Vector& coefficients, const Vector& step) {
  Vector moved = coefficients;
  for (Index k = 0; k < problem.size(); ++k) {
    if (step[k] != 0) moved[k] += problem.parameter(k).initial_decay ? step[k] / coefficients[k - 1] : step[k];
  }
  return moved;
}

/// The step, with no decay moving by more than 0.4, beyond which its derivatives say little. The other coefficients
/// make up for that as well as they can: `axes` is a root of their covariance.
inline Vector with_safe_decays(const Problem& problem, const Vector& coefficients, const Matrix& axes, Vector step) {
  for (const bool compensate : {true, false}) {
    for (Index k = 0; k < problem.size(); ++k) {
      if (!problem.parameter(k).initial_decay || step[k] == 0) continue;
      const double limit = 0.4 * std::abs(coefficients[k - 1]);
      const double safe = std::clamp(step[k], -limit, limit);
      const Vector covariances = times(axes, column(transposed(axes), k));
      if (compensate && covariances[k] > 0) step = plus(step, (safe - step[k]) / covariances[k], covariances);
      step[k] = safe;
    }
  }
  return step;
}

/// Throws the verdict on a decay that is running off.
inline void check_decays(const Problem& problem, const Vector& coefficients) {
  for (const Index k : free_coefficients(problem, coefficients)) {
    if (!problem.parameter(k).initial_decay) continue;
    const double moved = coefficients[k] - *problem.parameter(k).initial_decay;
    if (moved < 8 && moved > -8) continue;
    throw Verdict{Status::no_mle,
                  concat("The MLE does not exist: the fit improves without end as ", problem.parameter(k).name,
                         moved > 0 ? " grows" : " falls", ". Fix the decay, or drop the term.")};
  }
}

inline void accept_estimate(const Problem& problem, const Vector& coefficients, const Matrix& covariance_root,
                            Fit& fit) {
  fit.status = Status::converged;
  fit.coefficients = coefficients;
  fit.observed = problem.observed(coefficients);
  fit.covariance = gram(transposed(in_decay_units(problem, coefficients, covariance_root)));
  fit.standard_errors = root_diagonal(fit.covariance);
  fit.mc_errors = zeros(problem.size());
}

/// The largest Monte Carlo error that a fit may have, in standard errors. The cost of a draw grows with the ties, while
/// the standard errors shrink, so very large networks get a looser default.
inline double precision_of(const Problem& problem, const FitOptions& options) {
  const auto ties = static_cast<double>(problem.network().graph().tie_count());
  return options.precision.value_or(std::clamp(0.04 * std::pow(ties / 50'000, 0.4), 0.04, 0.2));
}

inline void check_options(const Problem& problem, const FitOptions& options) {
  if (options.initial.size() > 0) problem.check_coefficients(options.initial);
  if (options.precision && !(*options.precision >= 0.001 && *options.precision <= 1)) {
    fail("the precision is ", *options.precision, "; it must be from 0.001 to 1");
  }
  if (problem.free_dyads() == problem.missing_dyads()) {
    fail("there is nothing to fit: the network has no dyad that is both observed and free to change");
  }
}

inline void end_without_estimate(const Verdict& verdict, Fit& fit) {
  fit.status = verdict.status;
  fit.message = verdict.message;
  fit.standard_errors = fit.mc_errors = Vector();
  fit.covariance = Matrix();
  if (fit.history.empty()) fit.coefficients = Vector();
}

inline double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Calls `estimate` with a fit whose coefficients are the null ones, and turns a verdict or a cancellation into a
/// status.
inline Fit run_estimator(const Problem& problem, const FitOptions& options, Method method,
                         const std::function<void(Fit&, Monitor&)>& estimate) {
  const auto start = std::chrono::steady_clock::now();
  check_options(problem, options);
  Fit fit;
  fit.method = method;
  fit.names = problem.names();
  fit.coefficients = problem.null_coefficients();
  for (Index k = 0; k < problem.size(); ++k) {
    const Parameter& parameter = problem.parameter(k);
    fit.offsets.push_back(parameter.offset);
    if (parameter.initial_decay && !parameter.offset && options.initial.size() > 0)
      fit.coefficients[k] = options.initial[k];
  }
  fit.observed = problem.observed(fit.coefficients);
  fit.observed_dyads = problem.free_dyads() - problem.missing_dyads();
  fit.notes = problem.network().notes();
  Monitor monitor(options.progress);
  try {
    estimate(fit, monitor);
  } catch (const Verdict& verdict) {
    end_without_estimate(verdict, fit);
  } catch (const Cancelled&) {
    end_without_estimate(
        {Status::cancelled, concat("The fit was cancelled after ", fit.history.size(), " iterations.")}, fit);
    if (fit.history.empty()) fit.coefficients = to_vector(monitor.latest().coefficients);
  }
  fit.seconds = seconds_since(start);
  return fit;
}

}  // namespace ergm::detail
