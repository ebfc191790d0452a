#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/graph/collation.hpp>

namespace ergm::detail {

/// The number of letters to add, drop or replace to turn one word into the other, whatever their case.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t replace = diagonal + (lower_case(letter) == lower_case(b[k - 1]) ? 0 : 1);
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

}  // namespace ergm::detail
