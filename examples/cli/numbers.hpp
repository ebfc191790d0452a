#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/graph/attribute.hpp>

namespace cli {

/// Numbers between commas, such as `-5.1, 0.3, -Inf`; absent if the text is anything else.
inline std::optional<std::vector<double>> parse_list(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t first = 0; first <= text.size();) {
    std::string_view item = text.substr(first, text.find(',', first) - first);
    first += item.size() + 1;
    item.remove_prefix(std::min(item.find_first_not_of(" \t\n"), item.size()));
    const std::optional<double> number = ergm::detail::parse_number(item.substr(0, item.find_last_not_of(" \t\n") + 1));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

inline std::vector<double> list_of(const std::string& option, const std::string& text) {
  const auto numbers = parse_list(text);
  if (!numbers) ergm::detail::fail(option, " takes numbers between commas, such as -5.1,0.3,-Inf, not \"", text, '"');
  return *numbers;
}

/// A whole number from 0 up, which may be written 1e6.
inline std::uint64_t count_of(const std::string& option, const std::string& text) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error == std::errc{} && end == text.data() + text.size()) return count;
  const double number = ergm::detail::parse_number(text).value_or(-1);
  if (number < 0 || number > 1e18 || number != std::floor(number)) {
    ergm::detail::fail(option, " takes a whole number from 0 to 1e18, not \"", text, '"');
  }
  return static_cast<std::uint64_t>(number);
}

}  // namespace cli
