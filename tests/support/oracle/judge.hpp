#pragma once

// Whether a fit is what enumeration says. Each function returns what is wrong, or `right`.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <ergm/estimation/fit.hpp>

#include "support/oracle/likelihood.hpp"

namespace oracle {

using ergm::detail::concat;

inline const std::string right = "right";

/// `own_errors` are the exact standard errors at the fit's own coefficients. In a curved model they can differ by half
/// from those at the MLE, a few hundredths of a standard error away.
inline std::string compare_estimates(const ergm::Fit& fit, const Estimate& truth, const Vector& own_errors = {}) {
  // A chain's Monte Carlo error is at most 0.04 standard errors, so this allows five of them.
  const bool exact = fit.method == ergm::Method::exact;
  const double allowed_shift = exact ? 1e-3 : 0.2;
  const double allowed_ratio = exact ? 1e-3 : 0.25;
  for (Index k = 0; k < truth.coefficients.size(); ++k) {
    const double error = truth.standard_errors[k];
    if (error == 0 && fit.standard_errors[k] == 0) continue;
    const double own = own_errors.size() > 0 ? own_errors[k] : error;
    const double nearest = std::clamp(fit.standard_errors[k], std::min(own, error), std::max(own, error));
    if (std::abs(fit.coefficients[k] - truth.coefficients[k]) <= allowed_shift * error &&
        std::abs(std::log(fit.standard_errors[k] / nearest)) <= allowed_ratio) {
      continue;
    }
    return concat(fit.names[static_cast<std::size_t>(k)], " is ", fit.coefficients[k], " (", fit.standard_errors[k],
                  "), and should be ", truth.coefficients[k], " (", error, ")");
  }
  return right;
}

/// The reported value is that at the fit's own coefficients.
inline std::string compare_log_likelihood(const Likelihood& likelihood, const Vector& theta,
                                          const ergm::LogLikelihood& reported) {
  const double truth = likelihood.log_likelihood(theta) - (reported.relative ? likelihood.uniform_log_likelihood() : 0);
  if (std::abs(reported.value - truth) <= 5 * reported.mc_error + 1e-6 && reported.mc_error <= 0.25) return right;
  return concat("the log-likelihood is ", reported.value, " (", reported.mc_error, "), and should be ", truth);
}

inline std::string judge_converged(Likelihood likelihood, const ergm::Fit& fit) {
  Vector theta = fit.coefficients;
  std::vector<Index> infinite = likelihood.setting().estimated();
  std::erase_if(infinite, [&](Index k) { return std::isfinite(theta[k]); });
  // One statistic may be at its bound only given another.
  while (!infinite.empty()) {
    const auto justified = std::erase_if(infinite, [&](Index k) {
      if (!likelihood.at_bound(k, theta[k])) return false;
      likelihood.condition_on(k);
      theta[k] = 0;
      return true;
    });
    if (justified == 0) return concat(fit.names[static_cast<std::size_t>(infinite[0])], " is infinite, off its bound");
  }
  const std::optional<Estimate> truth = likelihood.maximise(theta);
  if (!truth) return "it converged, and there is no unique MLE";
  std::string wrong =
      compare_estimates(fit, *truth, likelihood.setting().curved() ? likelihood.standard_errors(theta) : Vector());
  if (wrong != right || !fit.log_likelihood) return wrong;
  return compare_log_likelihood(likelihood, theta, *fit.log_likelihood);
}

/// A curved likelihood can have a sound maximum in one place and a ridge to infinity in another. A fit that did not
/// converge is right about such a ridge if the exact climb from its last coefficients fails too. Otherwise it can be
/// right only if the model is not curved and no dyad is missing.
inline std::string judge(const Likelihood& likelihood, const ergm::Fit& fit) {
  if (fit.converged()) return judge_converged(likelihood, fit);
  const std::string said = concat("it ended as ", ergm::status_name(fit.status), " (", fit.message, "), but ");
  const bool blames_decay = fit.message.find(".decay") != std::string::npos && fit.coefficients.size() > 0 &&
                            (fit.status == ergm::Status::no_mle || fit.status == ergm::Status::not_identified);
  if (likelihood.setting().curved() && blames_decay && !likelihood.maximise(fit.coefficients)) return right;
  if (likelihood.maximise()) return said + "the MLE exists";
  Likelihood reduced = likelihood;
  const bool collinear = reduced.drop_collinear();
  if (collinear && fit.status == ergm::Status::not_identified) return right;
  if (reduced.maximise()) return said + "the statistics are collinear";

  Likelihood rest = likelihood;
  for (const Index k : likelihood.setting().estimated()) {
    if (likelihood.at_bound(k, -1) || likelihood.at_bound(k, 1)) rest.condition_on(k);
  }
  if (!collinear && rest.maximise()) return said + "the MLE exists once statistics at their bounds are held there";
  if (fit.status == ergm::Status::no_mle) return right;
  if (fit.status == ergm::Status::not_identified && rest.drop_collinear()) return right;
  return said + "the statistics are on the boundary";
}

}  // namespace oracle
