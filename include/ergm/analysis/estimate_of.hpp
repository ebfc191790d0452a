#pragma once

#include <ergm/estimation/fit.hpp>
#include <ergm/sampling/problem.hpp>

namespace ergm::detail {

/// The fit's coefficients. Throws unless they are an estimate, and of this problem's model.
inline const Vector& estimate_of(const Problem& problem, const Fit& fit) {
  if (!fit.converged()) fail("the fit gave no estimate (", status_name(fit.status), "). ", fit.message);
  if (fit.names != problem.names()) fail("the fit is of ", join(fit.names), ", not of ", join(problem.names()));
  return fit.coefficients;
}

}  // namespace ergm::detail
