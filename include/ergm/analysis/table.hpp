#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/core/error.hpp>

namespace ergm {

/// One entry of a table: text, a number, or nothing.
struct Cell {
  std::string text{};              ///< What a reader sees.
  std::optional<double> number{};  ///< What a program gets, unrounded.
  std::string stars{};             ///< Shown after the text, to readers only.
};

struct Column {
  std::string key{};  ///< Its name in JSON.
  std::string heading{};
  std::vector<Cell> cells{};
};

/// What every result is shown as. `std::cout << table` gives aligned text; io/table_formats.hpp has the other forms.
struct Table {
  std::string key{};  ///< Its name in JSON.
  std::string title{};
  std::vector<Column> columns{};  ///< All of one length.
  std::vector<std::string> notes{};

  [[nodiscard]] std::size_t row_count() const { return columns.empty() ? 0 : columns[0].cells.size(); }

  /// Columns that get no cell get a blank.
  void add_row(std::vector<Cell> cells) {
    if (cells.size() > columns.size()) detail::fail("a row of ", cells.size(), " cells is wider than its table");
    cells.resize(columns.size());
    for (std::size_t k = 0; k < cells.size(); ++k) columns[k].cells.push_back(std::move(cells[k]));
  }
};

namespace detail {

inline std::string fixed_text(double value, int decimals) {
  if (!(std::abs(value) < 1e15)) return number_text(value, 6);
  std::array<char, 40> buffer{};
  char* const first = buffer.data();
  std::string text(first, std::to_chars(first, first + buffer.size(), value, std::chars_format::fixed, decimals).ptr);
  if (text.find_first_not_of("-0.") == std::string::npos && text[0] == '-') text.erase(0, 1);
  return text;
}

/// NaN gives a blank, here and below.
inline Cell fixed_cell(double value, int decimals) {
  return std::isnan(value) ? Cell{} : Cell{fixed_text(value, decimals), value};
}

/// For a quantity of any scale: one that the decimals would hide gets three significant digits.
inline Cell scaled_cell(double value, int decimals) {
  const bool hidden = value != 0 && std::abs(value) < 10 * std::pow(0.1, decimals);
  return hidden ? Cell{number_text(value, 3), value} : fixed_cell(value, decimals);
}

/// Whole numbers in full.
inline Cell statistic_cell(double value) {
  return value == std::round(value) ? fixed_cell(value, 0) : scaled_cell(value, 3);
}

inline Cell p_value_cell(double p) { return p < 1e-4 ? Cell{"<0.0001", p} : fixed_cell(p, 4); }

inline bool is_numeric(const Column& column) {
  return std::any_of(column.cells.begin(), column.cells.end(), [](const Cell& cell) { return cell.number; });
}

/// Control characters, which would break a line or command a terminal, become spaces.
inline std::string on_one_line(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

/// In UTF-8 code points.
inline std::size_t text_width(std::string_view text) {
  const auto starts_character = [](unsigned char c) { return (c & 0xc0U) != 0x80; };
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

/// Pads to one width.
inline void align(std::vector<std::string>& texts, bool to_right) {
  std::size_t width = 0;
  for (const std::string& text : texts) width = std::max(width, text_width(text));
  for (std::string& text : texts) text.insert(to_right ? 0 : text.size(), width - text_width(text), ' ');
}

/// The heading and then the cells, each passed through `escape` and padded to one width.
template <class Escape>
std::vector<std::string> aligned_column(const Column& column, Escape escape) {
  std::vector<std::string> texts{escape(Cell{column.heading})};
  std::vector<std::string> stars{""};
  for (const Cell& cell : column.cells) {
    texts.push_back(escape(Cell{cell.text, cell.number}));
    stars.push_back(escape(Cell{cell.stars}));
  }
  align(texts, is_numeric(column));
  align(stars, false);
  for (std::size_t row = 0; row < texts.size(); ++row) texts[row] += stars[row];
  return texts;
}

/// The line of headings and then one for each row.
template <class Escape>
std::vector<std::string> aligned_lines(const Table& table, std::string_view separator, Escape escape) {
  std::vector<std::string> lines(table.row_count() + 1);
  for (const Column& column : table.columns) {
    if (column.cells.size() != table.row_count()) fail("the columns of a table differ in length");
    const std::vector<std::string> texts = aligned_column(column, escape);
    for (std::size_t row = 0; row < lines.size(); ++row) {
      if (&column != table.columns.data()) lines[row] += separator;
      lines[row] += texts[row];
    }
  }
  return lines;
}

}  // namespace detail

inline std::string to_text(const Table& table) {
  using detail::on_one_line;
  std::string text = table.title.empty() ? "" : on_one_line(table.title) + '\n';
  if (table.row_count() > 0) {
    if (!text.empty()) text += '\n';
    for (std::string& line : detail::aligned_lines(table, "  ", [](const Cell& c) { return on_one_line(c.text); })) {
      text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
  }
  if (!table.notes.empty() && !text.empty()) text += '\n';
  for (const std::string& note : table.notes) text += on_one_line(note) + '\n';
  return text;
}

inline std::ostream& operator<<(std::ostream& out, const Table& table) { return out << to_text(table); }

}  // namespace ergm
