#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <ergm/io/text/numbers.hpp>
#include <ergm/io/text/rows.hpp>

// What the first rows of a file show about the whole.
namespace ergm::detail {

inline constexpr std::size_t sample_size = 100;
inline constexpr std::size_t most_titles = 20;

/// Numbers of cells in a row.
struct Widths {
  std::size_t written = 0;
  std::size_t filled = 0;  ///< Without the columns at the end that are blank throughout.
};

/// The widths that most rows have. Rows that may be comments count only against each other.
[[gnu::cold]] inline Widths usual_widths(std::span<const Row> rows) {
  Widths widths;
  std::size_t most = 0;
  for (const Row& row : rows) {
    std::size_t alike = 0;
    for (const Row& other : rows) {
      if (other.written == row.written) alike += other.marked ? 1 : sample_size;
    }
    if (alike < most || (alike == most && row.size() < widths.filled)) continue;
    most = alike;
    widths = {row.written, row.size()};
  }
  return widths;
}

/// Titles hold one cell, or a sentence, or are narrower than the table and set off from it by a gap.
[[gnu::cold]] inline std::size_t count_titles(std::span<const Row> rows, Widths widths, char separator) {
  std::size_t titles = 0;
  for (std::size_t row = 0; row + 1 < rows.size() && row < most_titles && widths.filled > 1; ++row) {
    const Row& title = rows[row];
    const bool before_gap = rows[row + 1].after_gap;
    const bool one_short = title.size() + 1 == widths.filled;  // As R's header above row names is.
    if (title.size() == widths.filled || (separator != ' ' && title.written > widths.written)) break;
    if (one_short && row == 0 && widths.filled > 3 && !before_gap) break;
    const bool sentence = separator == ' ' && !one_short && !is_number(title.cells.back());
    if (before_gap || (titles == row && (title.size() == 1 || sentence))) titles = row + 1;
  }
  return titles;
}

/// The decimal mark that the rows show, or 0 if they show neither or both.
[[gnu::cold]] inline char shown_decimal(std::span<const Row> rows) {
  bool point = false;
  bool comma = false;
  for (const Row& row : rows) {
    for (const std::string_view cell : row.cells) {
      const char shown = shown_decimal(cell);
      point |= shown == '.';
      comma |= shown == ',';
    }
  }
  if (point == comma) return 0;
  return point ? '.' : ',';
}

}  // namespace ergm::detail
