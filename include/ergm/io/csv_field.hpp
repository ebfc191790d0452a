#pragma once

#include <string>
#include <string_view>

namespace ergm::detail {

/// The text as one field of a CSV file, in quotes if a reader could take it for anything else.
inline std::string csv_field(std::string_view text) {
  const bool plain = text.empty() || (text.find_first_of(",;|\t\r\n\"") == std::string_view::npos &&
                                      std::string_view(" #%`/").find(text.front()) == std::string_view::npos &&
                                      text.back() != ' ' && text.find("---") == std::string_view::npos);
  if (plain) return std::string(text);
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace ergm::detail
