#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <ergm/io/draft.hpp>
#include <ergm/io/text/edge_rows.hpp>
#include <ergm/io/text/matrix_layout.hpp>
#include <ergm/io/text/table.hpp>

namespace ergm::detail {

/// Reads the body of a matrix into a draft. Rows are matched with columns by label, so their orders may differ.
class MatrixRows {
 public:
  [[gnu::cold]] MatrixRows(TextTable& table, Draft& draft, MatrixLayout layout)
      : table_(table), draft_(draft), layout_(layout), first_(layout.row_labels ? 1 : 0) {
    if (layout.column_labels && !table.has_header()) table.take_header();
    const Row& header = table.header();
    if (layout.row_labels && table.has_header() && header.written + 1 == table.width()) table.shift_header();
    Row row;
    std::size_t width = header.size();
    for (table.rewind(); table.next(row); ++rows_) {
      if (!layout.column_labels && row.size() > width) width = row.size();
    }
    if (table.has_totals() && totals_are_a_node()) {
      if (!layout.column_labels && table.totals().size() > width) width = table.totals().size();
      table.keep_totals();
      ++rows_;
    }
    if (!layout.column_labels && !draft.two_mode && width + 1 == first_ + rows_) ++width;  // A blank last column.
    has_totals_ = layout.column_labels && width > 2 && names_totals(header[width - 1]) && table.has_totals();
    columns_ = width - first_ - (has_totals_ ? 1 : 0);
  }

  [[gnu::cold]] void read() {
    if (rows_ == 0) table_.fail(0, {"the matrix has no rows"});
    if (!draft_.two_mode && rows_ != columns_) {
      table_.fail(0, {"the matrix has ", counted(rows_, "row"), " and ", counted(columns_, "column"),
                      ". If its rows and columns are two modes, read it with --bipartite (in C++, Bipartite)"});
    }
    list_nodes();
    take_census();
    std::string seen(draft_.two_mode ? 0 : rows_, '\0');
    Row row;
    Node place = 0;
    for (table_.rewind(); table_.next(row); ++place) {
      const Node tail = row_node(row, place);
      if (!draft_.two_mode && seen[tail]++ != 0) table_.fail(row.line, {"two rows have the label ", Quoted{row[0]}});
      read_row(row, tail);
    }
  }

 private:
  /// A node may be called "Total", and one of its ties is then likely to equal a column's sum by chance.
  [[nodiscard, gnu::cold]] bool totals_are_a_node() const {
    const Row& header = table_.header();
    const bool has_corner = table_.has_header() && names_totals(header.cells.back());  // It is often left blank.
    return !starts_like(table_.totals()[0], "grand") &&
           table_.beside_sums(table_.totals()).falls_short(has_corner ? header.size() - 1 : no_column);
  }

  [[nodiscard]] Node column_node(std::size_t column) const {
    return static_cast<Node>((draft_.two_mode ? rows_ : 0) + column);
  }

  [[nodiscard, gnu::cold]] Node row_node(const Row& row, Node place) const {
    if (draft_.two_mode || !layout_.row_labels || !layout_.column_labels) return place;
    const Node node = draft_.labels.find(row[0]);
    if (node != no_node) return node;
    if (rows_are_counted_) return place;
    table_.fail(row.line, {"the row ", Quoted{row[0]},
                           " has no column of that label. If rows and columns are two "
                           "modes, read the matrix with --bipartite (in C++, Bipartite)"});
  }

  /// Whether `column` is what R's read.csv makes of `row` as a column's name: "X12" for "12", "Ann.Lee" for "Ann Lee".
  [[gnu::cold]] static bool is_mangled(std::string_view column, std::string_view row) {
    return bare_name(column) == bare_name(row) || bare_name(column) == message({"x", bare_name(row)});
  }

  /// A square matrix takes its labels from the columns, unless R made those up from the rows' or from nothing.
  [[gnu::cold]] void list_nodes() {
    const Row& header = table_.header();
    bool mangled = layout_.row_labels && layout_.column_labels;
    bool numbered_columns = layout_.column_labels;
    rows_are_counted_ = layout_.row_labels;
    Row row;
    std::size_t place = 0;
    const std::size_t origin = table_.sample()[0][0] == "0" ? 0 : 1;
    for (table_.rewind(); table_.next(row); ++place) {
      mangled = mangled && is_mangled(header[first_ + place], row[0]);
      rows_are_counted_ = rows_are_counted_ && row[0] == message({place + origin});
    }
    for (std::size_t column = 0; column < columns_ && numbered_columns; ++column) {
      numbered_columns = header[first_ + column] == message({"V", column + 1});
    }
    if (!draft_.two_mode && (mangled || numbered_columns)) layout_.column_labels = false;
    draft_.unlabelled = !layout_.column_labels && (!layout_.row_labels || (numbered_columns && rows_are_counted_));
    if (draft_.two_mode || !layout_.column_labels) {
      place = 0;
      for (table_.rewind(); table_.next(row); ++place) {
        draft_.list_node(layout_.row_labels ? message({row[0]}) : message({place + 1}), 0, row.line);
      }
      if (!draft_.two_mode) return;
    }
    for (std::size_t column = 0; column < columns_; ++column) {
      const std::size_t number = (layout_.row_labels ? 0 : rows_) + column + 1;
      draft_.list_node(layout_.column_labels ? message({header[first_ + column]}) : message({number}),
                       draft_.two_mode ? 1 : 0, header.line);
    }
  }

  /// Settles what blanks are: the half of a symmetric matrix that was left out, or zeros where none is written.
  [[gnu::cold]] void take_census() {
    std::array<std::size_t, 2> blanks{};  // Below and above the diagonal.
    std::array<std::size_t, 2> blank_lines{};
    std::array<std::size_t, 2> filled{};
    bool zeros = false;
    Row row;
    Node place = 0;
    for (table_.rewind(); table_.next(row); ++place) {
      const Node tail = row_node(row, place);
      for (std::size_t column = 0; column < columns_; ++column) {
        if (column_node(column) == tail) continue;
        const std::string_view cell = row[first_ + column];
        const std::size_t side = column_node(column) > tail ? 1 : 0;
        ++(cell.empty() ? blanks : filled)[side];
        if (cell.empty() && blank_lines[side] == 0) blank_lines[side] = row.line;
        zeros = zeros || (!cell.empty() && cell != "1" && weight_in(table_, cell, row.line) == 0);
      }
    }
    const std::size_t given = filled[0] > 0 ? 0 : 1;
    const bool half = !draft_.two_mode && filled[1 - given] == 0 && blanks[given] == 0 && filled[given] > 0;
    draft_.both_ways = !draft_.two_mode && !half;
    const Blanks meaning = table_.format().blanks;
    if (half && meaning != Blanks::zero) draft_.stated_kind = Kind::undirected;
    blanks_missing_ = meaning == Blanks::missing && !half;
    if (half || meaning != Blanks::detect || blanks[0] + blanks[1] == 0) return;
    if (zeros) {
      table_.ask(blank_lines[blanks[0] > 0 ? 0 : 1], {"the matrix has both zeros and blank cells"}, "blanks",
                 "zero or missing");
    }
    add_note(draft_.notes, {table_.source(), ": read ", counted(blanks[0] + blanks[1], "blank cell"), " as 0"});
  }

  void read_row(const Row& row, Node tail) {
    if (row.size() > first_ + columns_ + (has_totals_ ? 1 : 0)) {
      table_.fail(row.line,
                  {"the row has ", counted(row.size() - first_, "value"), " for ", counted(columns_, "column")});
    }
    // Only the rows of a half matrix may stop short. In any other, the cells could belong to any of the columns.
    if (row.written < first_ + columns_ && (draft_.both_ways || draft_.two_mode)) {
      table_.fail(row.line,
                  {"the row has ", counted(row.written - first_, "value"), " for ", counted(columns_, "column")});
    }
    const bool zero_counts = draft_.zero_is_tie();
    for (std::size_t column = 0; column < columns_; ++column) {
      const std::string_view cell = row[first_ + column];
      if (cell == "0" && !zero_counts) continue;
      const Dyad dyad{tail, column_node(column)};
      const bool diagonal = dyad.head == tail;
      if ((cell.empty() && (diagonal || !blanks_missing_)) || (diagonal && is_filler(cell))) continue;
      const std::optional<double> weight = cell.empty() ? unobserved : weight_in(table_, cell, row.line);
      if (!weight) {
        table_.fail(row.line, {"the cell for ", draft_.describe(dyad), " has ", Quoted{cell}, ", not a number or NA"});
      }
      const bool void_diagonal = diagonal && draft_.use == Draft::Use::covariate && !std::isfinite(*weight);
      if ((*weight != 0 || zero_counts) && !void_diagonal) draft_.add(dyad, *weight, row.line);
    }
  }

  TextTable& table_;
  Draft& draft_;
  MatrixLayout layout_;
  std::size_t first_;  // The first column of values.
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  bool has_totals_ = false;        // In a last column, as in a pivot table.
  bool rows_are_counted_ = false;  // The row labels are 1, 2, 3 or 0, 1, 2.
  bool blanks_missing_ = false;
};

}  // namespace ergm::detail
