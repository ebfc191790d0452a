#pragma once

#include <string_view>

#include <ergm/formula/constraints.hpp>
#include <ergm/formula/standard_terms.hpp>

namespace ergm {

/// The model of a statnet formula such as `edges + degree(2:5) + gwdegree(0.25, fixed=TRUE)`. A leading `network ~` is
/// skipped. Throws if it cannot be read; what depends on the network is checked when the model meets one.
inline TermList parse_formula(std::string_view formula, const Registry& registry = standard_terms()) {
  detail::Calculator calculator;
  return registry.make(detail::Parser::parse_sum(formula), calculator);
}

}  // namespace ergm
