#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/formula/expression.hpp>

namespace ergm::detail {

/// The number of letters to add, drop or replace to turn one word into the other, whatever their case.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t replace = diagonal + (lower(letter) == lower(b[k - 1]) ? 0 : 1);
      diagonal = std::exchange(row[k], std::min({replace, row[k] + 1, row[k - 1] + 1}));
    }
  }
  return row.back();
}

/// "; did you mean ...?" with the nearest of the known words, or nothing if none is near.
inline std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  std::size_t least = std::clamp<std::size_t>(word.size() / 2, 1, 3);
  std::vector<std::string> nearest;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(word, candidate);
    if (distance < least) nearest.clear();
    if (distance <= least) nearest.push_back(candidate);
    least = std::min(least, distance);
  }
  return nearest.empty() ? "" : "; did you mean " + join(nearest, " or ") + '?';
}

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
