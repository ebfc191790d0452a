#pragma once

#include <cstddef>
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
    } else {
      const double number = local_number(cell, shown_decimal(cell) == ',' ? ',' : '.').value_or(2);
      if (number != 1) ++(number == 0 ? empty : valued);
    }
  }

  /// Adds these columns of the rows, or of a wide table enough of them.
  [[gnu::cold, gnu::noinline]] CellCensus& add(std::span<const Row> rows, std::size_t first, std::size_t end) {
    for (const Row& row : rows) {
      for (std::size_t column = first; column < end && column < 200; ++column) add(row[column]);
    }
    return *this;
  }

  [[nodiscard]] bool binary() const { return valued + text == 0; }
  [[nodiscard]] bool sparse() const { return 4 * empty >= cells; }
  [[nodiscard]] bool mostly_text() const { return 2 * text > cells; }
};

/// The top row of a table without its corner, or the first column without it.
struct Margin {
  CellCensus census;
  LabelIndex labels;
  bool counts_up = true;
  double last = -1;

  [[gnu::cold, gnu::noinline]] void add(std::string_view cell) {
    census.add(cell);
    if (!cell.empty()) labels.add(cell);
    const double number = parse_number(cell).value_or(-1);
    counts_up &= number > last;
    last = number;
  }

  [[nodiscard]] bool distinct() const { return labels.size() == census.cells; }

  /// Whether these are labels, though perhaps numbers, beside the entries `inner`.
  [[nodiscard, gnu::cold]] bool like_labels(const CellCensus& inner) const {
    if (census.mostly_text()) return true;
    return distinct() && census.valued > 0 && (inner.binary() || (counts_up && census.cells > 2));
  }
};

/// Works out the layout that a table would have as a matrix, and then whether that makes sense of it.
class MatrixDetector {
 public:
  [[gnu::cold]] MatrixDetector(TextTable& table, bool two_mode)
      : table_(table),
        two_mode_(two_mode),
        top_(table.has_header() ? table.header() : table.sample()[0]),
        rest_(table.sample().subspan(table.has_header() ? 0 : 1)),
        width_(top_.size() > table.width() ? top_.size() : table.width()),
        short_top_(top_.written + 1 == table.width()),
        rows_(table.has_header() ? 1 : 0) {
    Row row;
    for (table.rewind(); rows_ <= width_ + 2 && table.next(row);) ++rows_;
    table.rewind();
    if (!rest_.empty() && rest_.back().line == table.totals().line) rest_ = rest_.first(rest_.size() - 1);
    if (table.has_totals() && names_totals(top_[width_ - 1])) --width_;
    for (std::size_t column = short_top_ ? 0 : 1; column + (short_top_ ? 1 : 0) < width_; ++column)
      above_.add(top_[column]);
    for (const Row& other : rest_) beside_.add(other[0]);
    inner_.add(rest_, 1, width_);
    find_layout();
  }

  [[nodiscard]] MatrixLayout layout() const { return layout_; }

  /// Throws if the table could as well be an edge list.
  [[nodiscard, gnu::cold]] bool is_matrix() const {
    const Verdict verdict = judge();
    if (verdict == Verdict::either)
      table_.ask(0, {"the table could be an edge list or a matrix"}, "layout", "edge-list or matrix");
    return verdict == Verdict::matrix;
  }

 private:
  enum class Verdict { edge_list, matrix, either };

  [[gnu::cold]] void find_layout() {
    const std::string_view corner = top_[0];
    const bool titled = names_row_numbers(corner) || short_top_ || names_nodes(corner);
    const bool odd_corner = CellCensus().add({&top_, 1}, 0, 1).text > 0 && !beside_.census.mostly_text();
    const bool both = labels_match() || (above_.distinct() && (titled || (odd_corner && !above_.census.mostly_text())));
    layout_.column_labels = table_.format().header.value_or(both || above_.like_labels(inner_));
    layout_.row_labels = (both && layout_.column_labels) || beside_.like_labels(inner_);
    if (two_mode_ || both || rows_ + 1 < width_ || rows_ > width_ + 1) return;
    // A square shows whether just one side has labels, and which.
    if (!above_.census.mostly_text() && !table_.format().header)
      layout_.column_labels = rows_ > width_ && above_.distinct() && !above_.census.binary();
    if (!beside_.census.mostly_text()) {
      layout_.row_labels = rows_ - (layout_.column_labels ? 1 : 0) < width_ && beside_.distinct();
    }
  }

  /// Whether most rows start with one of the top row's cells, each with another.
  [[nodiscard, gnu::cold]] bool labels_match() const {
    if (rest_.size() < 2 || !above_.distinct() || !beside_.distinct() || rows_ > width_ + 1) return false;
    // The first row of any symmetric matrix is its first column.
    if (is_number(top_[0]) && !short_top_ && (width_ < 5 || !inner_.binary())) return false;
    std::size_t matches = 0;
    for (const Row& row : rest_) matches += above_.labels.find(row[0]) != no_node ? 1U : 0U;
    return 4 * matches > 3 * rest_.size() && rows_ + 1 >= width_;
  }

  [[nodiscard, gnu::cold]] Verdict judge() const {
    if (rest_.empty() || width_ < 2) return Verdict::edge_list;
    const std::size_t first = layout_.row_labels ? 1 : 0;
    CellCensus entries;
    entries.add(rest_, first, width_).add({&top_, layout_.column_labels ? 0U : 1U}, first, width_);
    const CellCensus second = CellCensus().add(rest_, 1, 2);  // In an edge list, these are ids.
    if (width_ == 2)
      return first == 0 && !layout_.column_labels && entries.binary() ? Verdict::either : Verdict::edge_list;
    if (labels_match() && !second.mostly_text()) return Verdict::matrix;
    if (second.mostly_text() || 8 * entries.text > entries.cells) return Verdict::edge_list;
    if (layout_.column_labels && has_names_of_edge_list()) return Verdict::edge_list;
    const bool square = rows_ + first == width_ + (layout_.column_labels ? 1 : 0);
    if (layout_.row_labels && !beside_.distinct())
      return width_ > 3 && second.binary() ? Verdict::matrix : Verdict::edge_list;
    if (entries.valued > 0)
      return two_mode_ ? judge_valued_two_mode(entries, second) : judge_valued(entries, second, square);
    if (width_ > 3 || names_row_numbers(top_[0]) || (first == 0 && (square || two_mode_))) return Verdict::matrix;
    return square || two_mode_ ? Verdict::either : Verdict::edge_list;
  }

  [[nodiscard, gnu::cold]] bool has_names_of_edge_list() const {
    const std::size_t first = names_row_numbers(top_[0]) ? 1 : 0;
    if (width_ <= 6 && find_column(top_, "weight weights value") != no_column) return true;
    if (names_nodes(top_[first]) && names_nodes(top_[first + 1])) return true;
    if (short_top_ || first == 1) {  // R's and pandas' own names for two columns.
      return width_ == 3 && is_among(top_[first], "v1 x1") && !inner_.binary();
    }
    return names_count_off(top_[0], top_[1]) && !names_count_off(top_[1], top_[2]) && rows_ != width_ + 1 &&
           !inner_.binary();
  }

  [[nodiscard, gnu::cold]] Verdict judge_valued(const CellCensus& entries, const CellCensus& second,
                                                bool square) const {
    if (square && has_empty_diagonal()) return width_ > 3 ? Verdict::matrix : Verdict::either;
    if (square) return entries.sparse() || width_ > 5 ? Verdict::either : Verdict::edge_list;
    const bool labelled = above_.census.mostly_text() && beside_.census.mostly_text();
    return labelled || (width_ > 3 && entries.sparse() && second.sparse()) ? Verdict::either : Verdict::edge_list;
  }

  [[nodiscard, gnu::cold]] Verdict judge_valued_two_mode(const CellCensus& entries, const CellCensus& second) const {
    const bool named = CellCensus().add({&top_, 1}, 0, width_).text > 0 || names_row_numbers(top_[0]);
    if (named && layout_.column_labels && layout_.row_labels) {
      return entries.sparse() && width_ > 3 ? Verdict::matrix : Verdict::either;
    }
    if (named && beside_.distinct() && names_nodes(top_[0])) return Verdict::either;
    return width_ > 5 || (entries.sparse() && second.empty > 0) ? Verdict::either : Verdict::edge_list;
  }

  [[nodiscard, gnu::cold]] bool has_empty_diagonal() const {
    const std::size_t start = (layout_.row_labels ? 1U : 0U) + (layout_.column_labels ? 0U : 1U);
    CellCensus diagonal;
    if (!layout_.column_labels) diagonal.add(top_[start - 1]);
    for (std::size_t row = 0; row < rest_.size(); ++row) diagonal.add(rest_[row][start + row]);
    return diagonal.empty == diagonal.cells;
  }

  TextTable& table_;
  bool two_mode_;
  const Row& top_;
  std::span<const Row> rest_;
  std::size_t width_;
  bool short_top_;    // As R writes it above row names.
  std::size_t rows_;  // With the top one. Counting stops once there are too many for a square.
  Margin above_;
  Margin beside_;
  CellCensus inner_;
  MatrixLayout layout_;
};

}  // namespace ergm::detail
