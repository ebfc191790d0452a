#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include <ergm/io/label_index.hpp>
#include <ergm/io/text/column_names.hpp>
#include <ergm/io/text/numbers.hpp>
#include <ergm/io/text/table.hpp>

// Whether a table is a matrix, and which of its sides have labels.
namespace ergm::detail {

struct MatrixLayout {
  bool column_labels = false;
  bool row_labels = false;
};

/// Whether the cell is one that people put on a diagonal.
[[gnu::cold]] inline bool is_filler(std::string_view cell) {
  return is_among(cell, "- -- x * \xE2\x80\x93 \xE2\x80\x94");
}

/// What some cells of a table hold.
struct CellCensus {
  std::size_t cells = 0;
  std::size_t empty = 0;   ///< 0, blank or not available.
  std::size_t valued = 0;  ///< Numbers other than 0 and 1.
  std::size_t text = 0;

  [[gnu::cold, gnu::noinline]] void add(std::string_view cell) {
    ++cells;
    if (cell == "1" || is_among(cell, "true yes")) return;
    if (cell.empty() || cell == "0" || is_among(cell, "false no") || is_not_available(cell) || is_filler(cell)) {
      ++empty;
    } else if (!is_number(cell)) {
      ++text;
    } else if (const double number = local_number(cell, shown_decimal(cell) == ',' ? ',' : '.').value_or(2);
               number != 1) {
      ++(number == 0 ? empty : valued);
    }
  }

  [[gnu::cold, gnu::noinline]] CellCensus(std::span<const Row> rows, std::size_t first_column, std::size_t end_column) {
    for (const Row& row : rows) {
      for (std::size_t column = first_column; column < end_column && column < 200; ++column) add(row[column]);
    }
  }

  [[nodiscard]] bool binary() const { return valued + text == 0; }
};

/// Tells a matrix from an edge list by its first rows and its number of rows.
class MatrixDetector {
 public:
  [[gnu::cold]] MatrixDetector(Table& table, bool two_mode) : table_(table), two_mode_(two_mode) {
    top_ = table.has_header() ? &table.header() : table.sample().data();
    rest_ = table.sample().subspan(table.has_header() ? 0 : 1);
    width_ = top_->size() > table.width() ? top_->size() : table.width();
    Row row;
    for (table.rewind(); rows_ <= width_ + 1 && table.next(row);) ++rows_;
    rows_ += table.has_header() ? 1U : 0U;
    if (!rest_.empty() && table.is_totals(rest_.back())) rest_ = rest_.first(rest_.size() - 1);
    table.rewind();
  }

  /// Throws if the table could be either.
  [[nodiscard, gnu::cold]] bool is_matrix() const {
    if (rest_.empty() || width_ < 2) return false;
    const CellCensus body(rest_, 1, width_);
    const bool numbers_only = CellCensus({top_, 1}, 0, width_).text + CellCensus(rest_, 0, 1).text == 0;
    if (labels_match() && (width_ > 3 || (!is_number((*top_)[0]) && body.text == 0))) return true;
    if (CellCensus(rest_, 1, 2).text > (width_ > 3 ? rest_.size() / 2 : 0)) return false;
    // In an edge list the second column holds ids, which are not mostly 0.
    const CellCensus second(rest_, 1, 2);
    const bool square = rows_ + 1 >= width_ && rows_ <= width_ + 1;
    if (width_ > 3) {
      if (second.binary() ? second.empty > 0 || body.binary()
                          : 3 * second.empty >= second.cells && 3 * body.empty >= body.cells)
        return true;
      if (body.text > 0) return false;
      if (square && !two_mode_ && has_empty_diagonal()) return true;
      if (two_mode_ ? !has_distinct_row_labels() : !square || numbers_only != is_number((*top_)[1])) return false;
      if (find_column(*top_, column_names::weights) != no_column) return false;
    } else if (width_ == 3) {
      if (body.text > 0) return false;
      if (body.binary() && (square || two_mode_) && (names_row_numbers((*top_)[0]) || CellCensus(rest_, 0, 1).binary()))
        return true;
      const bool could_be = two_mode_ ? body.binary() && second.empty > 0 : square && has_empty_diagonal();
      if (!could_be) return false;
    } else if (rows_ != 2 || !CellCensus(table_.sample(), 0, 2).binary() || table_.has_header()) {
      return false;
    }
    table_.ask(0, {"the table could be an edge list or a matrix"}, "layout", "edge-list or matrix");
  }

  [[nodiscard, gnu::cold]] MatrixLayout layout() const {
    const std::optional<bool> header = table_.format().header;
    const bool short_header = top_->written + 1 == table_.width();
    const bool blank_corner = names_row_numbers((*top_)[0]) && has_distinct_cells(*top_);
    const bool text_above = 2 * CellCensus({top_, 1}, 1, width_).text >= (width_ < 200 ? width_ : 200) - 1;
    const bool text_beside = 2 * CellCensus(rest_, 0, 1).text > rest_.size();
    if (header != false && (labels_match() || blank_corner || short_header)) return {true, true};
    // Labels that are numbers are all different, where the entries beside them are not.
    const bool few_values = CellCensus(rest_, 2, width_).binary();
    const bool numbers_above = few_values && has_distinct_cells(*top_) && !CellCensus({top_, 1}, 0, width_).binary();
    const bool numbers_beside = few_values && has_distinct_row_labels() && !CellCensus(rest_, 0, 1).binary();
    MatrixLayout layout{header.value_or(text_above || numbers_above), text_beside || numbers_beside};
    if (!two_mode_) {
      if (!layout.column_labels && !header && rows_ == width_ + 1 && has_distinct_cells(*top_))
        layout.column_labels = true;
      const std::size_t body_rows = rows_ - (layout.column_labels ? 1 : 0);
      if (body_rows + 1 == width_ && has_distinct_row_labels()) layout.row_labels = true;
    } else if (!layout.row_labels && layout.column_labels && has_distinct_row_labels() && rest_.size() > 2) {
      layout.row_labels = true;
    }
    return layout;
  }

 private:
  /// Whether most rows start with one of the first row's cells, each with another.
  [[nodiscard, gnu::cold]] bool labels_match() const {
    if (rest_.size() < 2 || !has_distinct_cells(*top_) || !has_distinct_row_labels() || rows_ > width_ + 1)
      return false;
    LabelIndex labels;
    const std::size_t first = top_->written + 1 == table_.width() ? 0 : 1;
    for (std::size_t column = first; column < top_->size(); ++column) labels.add((*top_)[column]);
    std::size_t matches = 0;
    for (const Row& row : rest_) matches += labels.find(row[0]) != no_node ? 1U : 0U;
    return 4 * matches > 3 * rest_.size() && rows_ + 1 >= width_;
  }

  [[gnu::cold]] static bool has_distinct_cells(const Row& row) {
    LabelIndex labels;
    for (std::size_t column = 1; column < row.size(); ++column) {
      if (row[column].empty() || labels.add(row[column]) + 1 != column) return false;
    }
    return row.size() > 2 || !is_number(row[1]);
  }

  [[nodiscard, gnu::cold]] bool has_distinct_row_labels() const {
    LabelIndex labels;
    for (const Row& row : rest_) labels.add(row[0]);
    return labels.size() == rest_.size();
  }

  [[nodiscard, gnu::cold]] bool has_empty_diagonal() const {
    // Below the first row, the diagonal starts in column 0 if only the columns have labels, and in 2 if only the rows
    // do.
    const std::size_t start = width_ + 1 - rows_;
    CellCensus diagonal({}, 0, 0);
    for (std::size_t row = 0; row < rest_.size(); ++row) diagonal.add(rest_[row][start + row]);
    return diagonal.empty == diagonal.cells;
  }

  Table& table_;
  bool two_mode_;
  const Row* top_;
  std::span<const Row> rest_;
  std::size_t width_;
  std::size_t rows_ = 0;  // With the first. Counting stops soon after there are too many for a square.
};

}  // namespace ergm::detail
