#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <ergm/graph/attribute.hpp>
#include <ergm/io/text/characters.hpp>

namespace ergm::detail {

/// Whether the cell says that a number is not known, in the words of R, pandas, Stata, SQL or a spreadsheet.
[[gnu::noinline]] inline bool is_not_available(std::string_view cell) {
  return is_among(cell, "na n/a nan <na> null . ? #n/a #div/0! #value! #ref! #num! #name? #null!");
}

[[gnu::noinline]] inline std::optional<bool> truth_value(std::string_view cell) {
  return is_among(cell, "true false") ? std::optional(cell.size() == 4) : std::nullopt;
}

/// The length of the mark between thousands that starts the text, or 0.
[[gnu::cold]] inline std::size_t thousands_mark(std::string_view text, char decimal) {
  if (text.starts_with(no_break_space)) return 2;
  if (text.starts_with("\xE2\x80\xAF")) return 3;  // A narrow no-break space.
  return text[0] == ' ' || text[0] == '\'' || text[0] == (decimal == '.' ? ',' : '.') ? 1 : 0;
}

/// The number that a cell spells if `decimal` is the decimal mark. Thousands may be grouped: 1,234.5 or 1 234,5.
[[gnu::cold, gnu::noinline]] inline std::optional<double> local_number(std::string_view cell, char decimal) {
  std::string plain;
  const std::size_t sign = cell.starts_with("\xE2\x88\x92") ? 3 : cell.starts_with('-') ? 1 : 0;  // U+2212 is minus.
  if (sign > 0) plain += '-';
  cell.remove_prefix(sign);
  const bool leading_zero = cell.starts_with('0');
  bool grouped = false;
  for (std::size_t digits = 0;; digits = 0, grouped = true) {
    for (; !cell.empty() && is_digit(cell[0]); cell.remove_prefix(1), ++digits) plain += cell[0];
    if (grouped && digits != 3) return std::nullopt;
    const std::size_t mark = cell.empty() ? 0 : thousands_mark(cell, decimal);
    if (mark == 0) break;
    if (digits == 0 || digits > 3 || leading_zero) return std::nullopt;
    cell.remove_prefix(mark);
  }
  if (cell.find(decimal == '.' ? ',' : '.') != std::string_view::npos) return std::nullopt;
  for (const char c : cell) plain += c == decimal ? '.' : c;
  return parse_number(plain);
}

/// Whether the cell is a number with either decimal mark.
[[gnu::noinline]] inline bool is_number(std::string_view cell) {
  if (cell.empty() || is_letter(cell[0])) return false;
  return parse_number(cell) || local_number(cell, '.') || local_number(cell, ',');
}

/// The decimal mark that the cell shows beyond doubt, as 0,5 and 1,234.5 do and 1,234 does not; or 0.
[[gnu::cold, gnu::noinline]] inline char shown_decimal(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) return 0;
  const bool point = local_number(cell, '.').has_value();
  if (point == local_number(cell, ',').has_value()) return 0;
  const char decimal = point ? '.' : ',';
  return cell.find(decimal) == std::string_view::npos ? '\0' : decimal;
}

}  // namespace ergm::detail
