#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/analysis/table.hpp>
#include <ergm/graph/attribute.hpp>
#include <ergm/io/csv_field.hpp>
#include <ergm/io/write_file.hpp>

namespace ergm {

namespace detail {

/// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
inline std::string inert_csv_field(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool formula = first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos;
  return csv_field(formula && !parse_number(text) ? '\'' + text : text);
}

inline std::string markdown_text(const Cell& cell) {
  std::string text;
  for (const char c : on_one_line(cell.text)) {
    if (std::string_view("\\`*_[]<>|~&$#!").find(c) != std::string_view::npos) text += '\\';
    text += c;
  }
  return text;
}

inline std::string latex_text(const Cell& cell) {
  std::string text;
  for (const char c : on_one_line(cell.text)) {
    const auto among = [c](std::string_view characters) { return characters.find(c) != std::string_view::npos; };
    if (among("#$%&_{}")) {
      text += concat('\\', c);
    } else if (among("<>|") || (c == '-' && cell.number)) {
      text += concat('$', c, '$');
    } else if (among("[*") ? text.find_first_not_of(' ') == std::string::npos
                           : among("`") || (c == '-' && text.ends_with('-'))) {
      text += concat("{}", c);  // Bare, it would extend the \\ before it, or join the character before it.
    } else if (among("~^")) {
      text += c == '~' ? "\\textasciitilde{}" : "\\textasciicircum{}";
    } else {
      text += c == '\\' ? "\\textbackslash{}" : std::string(1, c);
    }
  }
  return text;
}

}  // namespace detail

/// The headings and the rows, with unrounded numbers, and without title, stars or notes.
inline std::string to_csv(const Table& table) {
  std::string text;
  for (std::size_t line = 0; line <= table.row_count(); ++line) {
    for (const Column& column : table.columns) {
      const Cell cell = line == 0 ? Cell{column.heading} : column.cells.at(line - 1);
      text += cell.number ? detail::number_text(*cell.number) : detail::inert_csv_field(cell.text);
      text += &column == &table.columns.back() ? '\n' : ',';
    }
  }
  return text;
}

inline std::string to_markdown(const Table& table) {
  using detail::markdown_text;
  std::vector<std::string> blocks;
  if (!table.title.empty()) blocks.push_back("**" + markdown_text({table.title}) + "**\n");
  if (table.row_count() > 0) {
    std::vector<std::string> lines = detail::aligned_lines(table, " | ", markdown_text);
    std::vector<std::string> rule;
    for (const Column& column : table.columns) rule.emplace_back(detail::is_numeric(column) ? "--:" : ":--");
    lines.insert(lines.begin() + 1, detail::join(rule, " | "));
    blocks.push_back("| " + detail::join(lines, " |\n| ") + " |\n");
  }
  for (const std::string& note : table.notes) blocks.push_back(markdown_text({note}) + '\n');
  return detail::join(blocks, "\n");
}

/// A `table` environment that needs no package.
inline std::string to_latex(const Table& table) {
  using detail::latex_text;
  std::string text = "\\begin{table}\n\\centering\n";
  if (!table.title.empty()) text += "\\caption{" + latex_text({table.title}) + "}\n";
  if (table.row_count() > 0) {
    text += "\\begin{tabular}{";
    for (const Column& column : table.columns) {
      text += detail::is_numeric(column) ? 'r' : 'l';
      const auto starred = [](const Cell& cell) { return !cell.stars.empty(); };
      if (std::any_of(column.cells.begin(), column.cells.end(), starred)) text += "@{\\hspace{2em}}";
    }
    text += "}\n\\hline\n";
    const auto cell_text = [](const Cell& cell) {
      // Stars hang outside their column, so that the digits stay aligned.
      const std::size_t star = cell.text.find_first_not_of(' ');
      const bool stars = star != std::string::npos && cell.text.find_first_not_of('*', star) == std::string::npos;
      return stars ? "\\rlap{$^{" + cell.text.substr(star) + "}$}" : latex_text(cell);
    };
    const std::vector<std::string> lines = detail::aligned_lines(table, " & ", cell_text);
    for (const std::string& line : lines) text += line + (&line == lines.data() ? " \\\\\n\\hline\n" : " \\\\\n");
    text += "\\hline\n\\end{tabular}\n";
  }
  for (const std::string& note : table.notes) text += "\\par{\\footnotesize " + latex_text({note}) + "}\n";
  return text + "\\end{table}\n";
}

namespace detail {

enum class TableFormat { text, csv, markdown, latex };

inline std::string format_table(const Table& table, TableFormat format) {
  switch (format) {
    case TableFormat::csv:
      return to_csv(table);
    case TableFormat::markdown:
      return to_markdown(table);
    case TableFormat::latex:
      return to_latex(table);
    default:
      return to_text(table);
  }
}

inline TableFormat table_format_of(std::string_view path) {
  if (path.ends_with(".csv")) return TableFormat::csv;
  if (path.ends_with(".md")) return TableFormat::markdown;
  return path.ends_with(".tex") ? TableFormat::latex : TableFormat::text;
}

}  // namespace detail

/// By the ending of the path: .csv, .md or .tex, and text for any other.
inline void write_table(const std::string& path, const Table& table) {
  detail::write_file(path, detail::format_table(table, detail::table_format_of(path)));
}

}  // namespace ergm
