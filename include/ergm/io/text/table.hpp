#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/io/label_index.hpp>
#include <ergm/io/message.hpp>
#include <ergm/io/options.hpp>
#include <ergm/io/text/numbers.hpp>
#include <ergm/io/text/rows.hpp>
#include <ergm/io/text/sample.hpp>
#include <ergm/io/text/separator.hpp>
#include <ergm/io/text/totals.hpp>

namespace ergm::detail {

/// How the options of one of a network's files are spelled: for the program, and in C++.
struct OptionNames {
  const char* flag;
  const char* field;
};
inline constexpr OptionNames network_option_names{"--", "format."};
inline constexpr OptionNames nodes_option_names{"--nodes-", "nodes_format."};
inline constexpr OptionNames missing_option_names{"--missing-", "missing_format."};
inline constexpr OptionNames covariate_option_names{"--covariate-", "the covariate's format."};

/// A file of delimited text, seen as titles, a header, a body and perhaps a row of totals.
/// Readers make up their minds on sample(), and then go through the body with next().
class TextTable {
 public:
  /// `format` must outlive the table.
  [[gnu::cold]] TextTable(const std::string& source, std::string text, const TextFormat& format, OptionNames names)
      : bytes_(std::move(text)), format_(format), names_(names), body_(text_, "", 0) {
    text_.source = source;
    text_.comments = format.comments;
    std::string_view rest = bytes_;
    std::size_t line = 1;
    for (; line <= format.skip && !rest.empty(); ++line) take_line(rest);
    text_.separator = format.separator;
    if (rest.size() > 4 && starts_like(rest, "sep=") && ends_line(rest.data()[5])) {  // A hint for Excel.
      text_.separator = take_line(rest).back();
      ++line;
    }
    if (text_.separator == 0) text_.separator = SeparatorCensus(rest, format.comments).separator();
    if (text_.separator == 0 || text_.separator == '"' || ends_line(text_.separator)) {
      ask(0, {"commas or another mark could separate the cells"}, "separator", "the one that does");
    }
    top_ = rest.data();
    top_line_ = line;
    take_sample();
  }

  TextTable(const TextTable&) = delete;
  TextTable& operator=(const TextTable&) = delete;
  [[gnu::cold, gnu::noinline]] ~TextTable() = default;

  [[nodiscard]] const std::string& source() const { return text_.source; }
  [[nodiscard]] const TextFormat& format() const { return format_; }
  [[nodiscard]] char separator() const { return text_.separator; }
  [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }
  /// The number of columns that most rows have.
  [[nodiscard]] std::size_t width() const { return widths_.filled; }
  /// The first rows below the titles and the header.
  [[nodiscard]] std::span<const Row> sample() const { return {sample_.data() + first_, sample_.size() - first_}; }
  /// Without a header, a row of no cells.
  [[nodiscard]] const Row& header() const { return header_; }
  [[nodiscard]] bool has_header() const { return header_.size() > 0; }

  [[noreturn, gnu::cold]] void fail(std::size_t line, Pieces pieces) const { refuse(source(), line, pieces); }

  /// Throws for a file that could be read two ways, and names the field of TextFormat that settles it.
  [[noreturn, gnu::cold, gnu::noinline]] void ask(std::size_t line, Pieces doubt, const char* field,
                                                  const char* values) const {
    fail(line, {message(doubt), ". Set ", names_.flag, field, " (in C++, ", names_.field, field, ") to ", values});
  }

  /// Passes over the titles, and over the header if a row that `is_header` shows where that is.
  [[gnu::cold]] void find_start(bool (*is_header)(const TextTable&, const Row&)) {
    std::size_t header = no_column;
    for (std::size_t row = 0; row < sample_.size() && row < most_titles && format_.header != false; ++row) {
      const bool first = header == no_column;
      // The details of an export may look like a header, but a gap sets the table off from them.
      if ((first || (sample_[row].after_gap && sample_[row].cells != sample_[header].cells)) &&
          is_header(*this, sample_[row])) {
        header = row;
      }
    }
    titles_ = first_ = header != no_column ? header : count_titles(sample_, widths_, separator());
    if (header != no_column || (format_.header == true && !sample().empty())) {
      take_header();
    } else if (!format_.header && !sample().empty()) {
      take_header_from_comment(is_header);
    }
    rewind();
  }

  /// Starts again, as before find_start(), with another separator.
  [[gnu::cold]] void use_separator(char separator) {
    text_.separator = separator;
    take_sample();
  }

  /// The first row of all, which may be a title.
  [[nodiscard]] const Row& top_row() const { return titles_ == 0 && has_header() ? header_ : sample_[0]; }

  /// Takes the first row of the sample as the header.
  [[gnu::cold]] void take_header() {
    header_ = std::move(sample_[first_++]);
    rewind();
  }

  /// Gives a header that is one cell short, as R writes it above row names, a blank first cell.
  [[gnu::cold]] void shift_header() {
    header_.cells.push_back(header_.cells.back());
    for (std::size_t column = header_.size() - 1; column > 0; --column) header_.cells[column] = header_[column - 1];
    header_.cells[0] = "";
    ++header_.written;
  }

  /// Goes back to the first row of the body.
  [[gnu::cold, gnu::noinline]] void rewind() {
    body_ = sample().empty() ? after_sample_ : RowReader(text_, sample()[0].start, sample()[0].line);
  }

  /// The next row of the body, or false at its end.
  bool next(Row& row) {
    while (body_.next(row)) {
      const bool usual = !row.marked && row.cells[0] != header_[0] && !may_start_totals(row.cells[0]);
      if (usual || belongs_to_body(row)) return true;
    }
    return false;
  }

  /// These hold once next() has come to the end of the body.
  [[nodiscard]] bool has_totals() const { return totals_.line > 0; }
  [[nodiscard]] const Row& totals() const { return totals_; }

  [[nodiscard, gnu::cold]] TotalsRow beside_sums(const Row& last) {
    return {last, RowReader(text_, sample()[0].start, sample()[0].line), decimal_};
  }

  /// Has next() give the row that it took for totals after all.
  [[gnu::cold]] void keep_totals() {
    body_ = RowReader(text_, totals_.start, totals_.line);
    totals_.line = 0;
    keeps_totals_ = true;
  }

  /// The column that an option names, by its name or by its position from 1.
  [[nodiscard, gnu::cold]] std::size_t column(std::string_view name) const {
    for (std::size_t column = 0; column < header_.size(); ++column) {
      if (header_[column] == name) return column;
    }
    const double position = parse_number(name).value_or(0);
    if (position < 1 || position != std::floor(position) ||
        position > static_cast<double>(width() > header_.size() ? width() : header_.size())) {
      fail(0, {"there is no column ", Quoted{name}});
    }
    return static_cast<std::size_t>(position) - 1;
  }

  [[nodiscard, gnu::cold, gnu::noinline]] std::string describe_column(std::size_t column) const {
    return header_[column].empty() ? message({"column ", column + 1}) : message({"column ", Quoted{header_[column]}});
  }

  /// The number in a cell, if it holds one. Throws if that depends on a decimal mark that the file does not show.
  [[nodiscard, gnu::noinline]] std::optional<double> number(std::string_view cell, std::size_t line) {
    if (cell.size() == 1 && is_digit(cell[0])) return cell[0] - '0';
    const std::optional<double> plain = parse_number(cell);
    return plain && (decimal_ == '.' || cell.find('.') == std::string_view::npos) ? plain : marked_number(cell, line);
  }

  /// Notes what was passed over. Throws if a title may be data, as one that starts with a node's id may.
  [[gnu::cold]] void finish(const LabelIndex& labels, std::vector<std::string>& notes) const {
    std::size_t titles = 0;
    for (const Row& title : std::span(sample_.data(), titles_)) {
      if (title.marked) continue;
      ++titles;
      const bool like_data = title.size() > 1 && (is_number(title[0]) || sample().empty());
      if (!like_data && labels.find_in_any_mode(title[0], 0) == no_node) continue;
      ask(title.line,
          {"the row that starts with ", Quoted{title[0]},
           " looks like data, but is above the header or shorter than the others"},
          "skip", "the number of lines above the table, or mend the row");
    }
    if (titles > 0) add_note(notes, {source(), ": skipped ", counted(titles, "row"), " above the table"});
    if (repeated_header_line_ > 0)
      add_note(notes, {source(), ": skipped the header again in line ", repeated_header_line_});
    if (totals_.line > 0) add_note(notes, {source(), ": skipped the totals in line ", totals_.line});
  }

 private:
  [[gnu::cold]] void take_sample() {
    RowReader reader(text_, top_, top_line_);
    header_.cells.clear();
    first_ = 0;
    sample_ = std::vector<Row>(sample_size);
    std::size_t size = 0;
    while (size < sample_size && reader.next(sample_[size])) ++size;
    after_sample_ = reader;
    widths_ = usual_widths({sample_.data(), size});
    std::size_t kept = 0;
    for (std::size_t row = 0; row < size; ++row) {
      if (!is_tight_comment(sample_[row])) std::swap(sample_[kept++], sample_[row]);
    }
    while (sample_.size() > kept) sample_.pop_back();
    decimal_ = format_.decimal != 0 ? format_.decimal : shown_decimal(sample_);
  }

  [[nodiscard]] bool is_tight_comment(const Row& row) const { return row.marked && row.written != widths_.written; }

  /// NumPy and SNAP write the header as the last comment above the data.
  [[gnu::cold]] void take_header_from_comment(bool (*is_header)(const TextTable&, const Row&)) {
    std::string_view above(top_, static_cast<std::size_t>(sample()[0].start - top_));
    std::string_view last;
    while (!above.empty()) last = take_line(above);
    if (!last.starts_with("# ") || last.find('"') != std::string_view::npos) return;
    Row row;
    RowReader reader(text_, text_.unescaped.emplace_front(last.substr(2)).c_str(), sample()[0].line - 1);
    if (reader.next(row) && row.size() == width() && is_header(*this, row)) header_ = std::move(row);
  }

  [[gnu::cold]] bool belongs_to_body(const Row& row) {
    if (is_tight_comment(row)) return false;
    if (row.size() > 1 && row.cells == header_.cells && !is_number(row[1])) {  // As where files were joined.
      repeated_header_line_ = row.line;
      return false;
    }
    if (row.marked) {
      ask(row.line, {Quoted{row[0]}, " could start a comment or be an id"}, "comments", "yes or no");
    }
    Row later;
    if (keeps_totals_ || !may_start_totals(row[0]) || RowReader(body_).next(later)) return true;
    if ((row.size() > 1 || width() == 1) && !beside_sums(row).adds_up()) return true;
    totals_ = row;
    return false;
  }

  [[nodiscard, gnu::cold]] std::optional<double> marked_number(std::string_view cell, std::size_t line) {
    if (format_.decimal != 0) return local_number(cell, format_.decimal);
    const std::optional<double> with_point = local_number(cell, '.');
    const std::optional<double> with_comma = local_number(cell, ',');
    if (!with_point || !with_comma || *with_point == *with_comma) return with_point ? with_point : with_comma;
    // The cell is like 1,234 or 1.234. Semicolons separate cells where the comma is the decimal mark.
    const char usual = separator() == ';' ? ',' : '.';
    const bool has_usual = cell.find(usual) != std::string_view::npos;
    if (decimal_ == 0 && has_usual) decimal_ = usual;
    if (decimal_ == 0 || (decimal_ != usual && has_usual && separator() == ',')) {
      ask(line, {Quoted{cell}, " could be ", number_text(*with_point), " or ", number_text(*with_comma)}, "decimal",
          "point or comma");
    }
    return decimal_ == '.' ? with_point : with_comma;
  }

  std::string bytes_;
  const TextFormat& format_;
  OptionNames names_;
  RowReader::Text text_;
  const char* top_ = nullptr;
  std::size_t top_line_ = 0;
  std::vector<Row> sample_;
  std::size_t titles_ = 0;
  std::size_t first_ = 0;  // The body's first row, in the sample.
  Row header_;
  Widths widths_;
  char decimal_ = 0;  // 0 while the file has not shown it.
  RowReader body_;
  RowReader after_sample_ = body_;
  Row totals_;
  bool keeps_totals_ = false;
  std::size_t repeated_header_line_ = 0;
};

}  // namespace ergm::detail
