#pragma once

#include <string>

#include <ergm/estimation/fit.hpp>
#include <ergm/sampling/problem.hpp>

namespace ergm::detail {

/// `name` is the model's, if it has one.
inline void require_converged(const Fit& fit, const std::string& name = {}) {
  if (fit.converged()) return;
  fail(name.empty() ? "the fit" : "the model \"" + name + '"', " gave no estimate (", status_name(fit.status), "). ",
       fit.message);
}

/// The fit's coefficients. Throws unless they are an estimate, and of this problem's model.
inline const Vector& estimate_of(const Problem& problem, const Fit& fit, const std::string& name = {}) {
  require_converged(fit, name);
  if (fit.names != problem.names()) fail("the fit is of ", join(fit.names), ", not of ", join(problem.names()));
  return fit.coefficients;
}

}  // namespace ergm::detail
