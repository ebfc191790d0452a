#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <ergm/formula/expression.hpp>

namespace ergm::detail {

/// The parameter that has this name, or else the only one that starts with it.
inline std::size_t find_parameter(const std::string& keyword, const std::vector<std::string>& parameters) {
  auto found = std::find(parameters.begin(), parameters.end(), keyword);
  const auto starts = [&](const std::string& parameter) { return parameter.starts_with(keyword); };
  if (found == parameters.end() && std::count_if(parameters.begin(), parameters.end(), starts) == 1) {
    found = std::find_if(parameters.begin(), parameters.end(), starts);
  }
  if (found != parameters.end()) return static_cast<std::size_t>(found - parameters.begin());
  fail("there is no argument \"", keyword, "\"; it takes ", parameters.empty() ? "none" : join(parameters));
}

/// The argument of each parameter, or null. As in R, those with a keyword go first, and the others fill the gaps.
inline std::vector<const Expression*> match_arguments(const Expression& call,
                                                      const std::vector<std::string>& parameters) {
  std::vector<const Expression*> matched(parameters.size());
  for (const Expression& argument : call.operands) {
    if (argument.keyword.empty()) continue;
    const std::size_t place = find_parameter(argument.keyword, parameters);
    if (matched[place] != nullptr) fail("the argument ", parameters[place], " is given twice");
    matched[place] = &argument;
  }
  for (const Expression& argument : call.operands) {
    if (!argument.keyword.empty()) continue;
    const auto gap = std::find(matched.begin(), matched.end(), nullptr);
    if (gap == matched.end()) fail("too many arguments; it takes ", parameters.empty() ? "none" : join(parameters));
    *gap = &argument;
  }
  return matched;
}

}  // namespace ergm::detail
