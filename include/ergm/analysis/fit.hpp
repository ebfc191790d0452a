#pragma once

#include <chrono>
#include <optional>

#include <ergm/analysis/log_likelihood.hpp>
#include <ergm/estimation/mcmc_mle.hpp>

namespace ergm {

/// Gives a converged fit its log-likelihood, and adds the time to its `seconds`. If that is cancelled, or its long runs
/// show the model to be degenerate, the fit's status says so.
inline void add_log_likelihood(const Problem& problem, Fit& fit, const LogLikelihoodOptions& options = {}) {
  if (!fit.converged() || fit.log_likelihood) return;
  const auto start = std::chrono::steady_clock::now();
  try {
    fit.log_likelihood = detail::log_likelihood_at(problem, detail::estimate_of(problem, fit), options);
    const double aim = options.error.value_or(detail::default_log_likelihood_error);
    if (fit.log_likelihood->mc_error > aim) {
      fit.notes.push_back(detail::concat(
          "The log-likelihood's error is ", detail::number_text(fit.log_likelihood->mc_error, 2), ", not ", aim,
          options.error ? ": longer runs did not bring it down."
                        : ", which would take too long on this network. Set the error to change that."));
    }
  } catch (const detail::Verdict& verdict) {
    detail::end_without_estimate(verdict, fit);
  } catch (const Cancelled&) {
    fit.status = Status::cancelled;
    fit.message = "The log-likelihood was cancelled. The coefficients had converged.";
  }
  fit.seconds += detail::seconds_since(start);
}

/// The MLE with its log-likelihood.
inline Fit fit(const Problem& problem, const FitOptions& options = {}) {
  Fit result = mcmc_mle(problem, options);
  add_log_likelihood(problem, result, {options.seed, options.threads, options.chains, std::nullopt, options.progress});
  return result;
}

template <Term ModelType, class NetworkType>
Fit fit(const ModelType& model, const NetworkType& network, const FitOptions& options = {}) {
  return fit(Problem(model, network), options);
}

}  // namespace ergm
