#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include <ergm/core/error.hpp>

namespace ergm::detail {

/// A number of a formula as R writes it in a statistic's name: with an exponent if that is shorter, as in 1e-04.
inline std::string r_number(double value) {
  std::string plain = number_text(value);
  std::array<char, 40> buffer{};
  char* const first = buffer.data();
  const std::string scientific(first,
                               std::to_chars(first, first + buffer.size(), value, std::chars_format::scientific).ptr);
  return std::isfinite(value) && scientific.size() < plain.size() ? scientific : plain;
}

}  // namespace ergm::detail
