#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/io/text/numbers.hpp>
#include <ergm/io/text/rows.hpp>
#include <ergm/io/text/table.hpp>

// Evidence on whether the first of some rows is a header or data.
namespace ergm::detail {

/// Whether a column holds text in the first row, and numbers in all the others that fill it.
[[gnu::cold, gnu::noinline]] inline bool heads_numbers(std::span<const Row> rows, std::size_t column) {
  const auto is_value = [](std::string_view cell) { return is_number(cell) || truth_value(cell); };
  const auto is_void = [](std::string_view cell) { return cell.empty() || is_not_available(cell); };
  if (is_void(rows[0][column]) || is_value(rows[0][column])) return false;
  std::size_t numbers = 0;
  for (const Row& row : rows.subspan(1)) {
    if (is_void(row[column]) || (&row == &rows.back() && numbers > 0)) continue;  // The last may hold totals.
    if (!is_value(row[column])) return false;
    ++numbers;
  }
  return numbers > 0;
}

/// "n12" and "n7" both give "n0", and "A" and "Q" both give "A".
[[gnu::cold, gnu::noinline]] inline std::string id_pattern(std::string_view id) {
  if (id.size() == 1 && is_letter(id[0])) return id[0] == lower_case(id[0]) ? "a" : "A";
  std::string pattern;
  for (const char c : id) {
    if (!is_digit(c) || !pattern.ends_with('0')) pattern += is_digit(c) ? '0' : c;
  }
  return pattern;
}

/// Whether the column holds, further down, the first row's value or an id of the same pattern.
[[gnu::cold, gnu::noinline]] inline bool looks_like_rest(std::span<const Row> rows, std::size_t column) {
  const std::string pattern = id_pattern(rows[0][column]);
  for (const Row& row : rows.subspan(1)) {
    if (!pattern.empty() && id_pattern(row[column]) == pattern) return true;
  }
  return false;
}

/// Takes a row as the header that is unlike the others, though it has none of the usual names.
[[gnu::cold]] inline void presume_header(TextTable& table, std::vector<std::string>& notes) {
  table.take_header();
  add_note(notes, {table.source(), ": read ", Quoted{table.header().whole_line()}, " as the header"});
}

/// Whether the rows have one cell more than the header because they start with R's row names. Those are quoted or
/// count up; a surplus cell for any other reason is a fault in the file.
[[gnu::cold]] inline bool has_unnamed_row_names(const TextTable& table) {
  if (!table.has_header() || table.header().written + 1 != table.width()) return false;
  bool quoted = *table.header().start == '"';
  bool counting = table.sample().size() >= 10 && is_space(table.separator());
  double count = 0;
  for (const Row& row : table.sample()) {
    if (row.written != table.width()) return false;
    quoted &= *row.start == '"';
    counting &= parse_number(row[0]).value_or(0) == ++count;
  }
  return quoted || counting;
}

}  // namespace ergm::detail
