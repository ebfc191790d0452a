#pragma once

#include <cstddef>
#include <string_view>

#include <ergm/graph/collation.hpp>

// Tests on ASCII characters which, unlike those of <cctype>, do not depend on the locale.
namespace ergm::detail {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || c == '\t'; }
constexpr bool ends_line(char c) { return c == '\n' || c == '\r' || c == '\0'; }

constexpr bool is_letter(char c) { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }

inline constexpr std::string_view no_break_space = "\xC2\xA0";

/// Without spaces, tabs and no-break spaces at either end, nor the byte-order mark that joining files leaves.
[[gnu::noinline]] inline std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size() && !text.empty();) {
    before = text.size();
    if (is_space(text.front())) text.remove_prefix(1);
    if (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    if (text.starts_with(no_break_space)) text.remove_prefix(2);
    if (text.ends_with(no_break_space)) text.remove_suffix(2);
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  }
  return text;
}

/// Whether the text starts with these lower-case letters, in any case.
[[gnu::noinline]] inline bool starts_like(std::string_view text, std::string_view start) {
  for (std::size_t place = 0; place < start.size(); ++place) {
    if (place == text.size() || lower_case(text[place]) != start[place]) return false;
  }
  return true;
}

/// Takes the text up to `end` off the front of `list`, with the `end` itself.
[[gnu::noinline]] inline std::string_view take_until(std::string_view& list, char end) {
  const std::string_view first = list.substr(0, list.find(end));
  list.remove_prefix(first.size() < list.size() ? first.size() + 1 : first.size());
  return first;
}

/// Takes the first line off the text, with its line end.
[[gnu::noinline]] inline std::string_view take_line(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && !ends_line(text[size])) ++size;
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(size);
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

/// Whether `word`, in any case, is in a lower-case list such as "from source sender".
[[gnu::noinline]] inline bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::string_view entry = take_until(list, ' ');
    if (entry.size() == word.size() && starts_like(word, entry)) return true;
  }
  return false;
}

}  // namespace ergm::detail
