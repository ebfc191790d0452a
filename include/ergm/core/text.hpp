#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ergm::detail {

/// A number as R shows it in a coefficient's name: 0.25, 3, Inf. The result does not depend on the locale.
inline std::string number_text(double value, int digits = 15) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  std::array<char, 40> buffer{};
  char* const first = buffer.data();
  return {first, std::to_chars(first, first + buffer.size(), value + 0.0, std::chars_format::general, digits).ptr};
}

template <class Part>
void append_text(std::string& text, const Part& part) {
  if constexpr (std::is_floating_point_v<Part>) {
    text += number_text(part);
  } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
    text += std::to_string(part);
  } else {
    text += part;
  }
}

/// Text and numbers, run together.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (append_text(text, parts), ...);
  return text;
}

inline std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ") {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

}  // namespace ergm::detail
