#pragma once

#include <cmath>
#include <cstddef>
#include <string_view>
#include <vector>

#include <ergm/io/text/numbers.hpp>
#include <ergm/io/text/rows.hpp>

// The row of totals that a spreadsheet has below its data.
namespace ergm::detail {

[[gnu::noinline]] inline bool names_totals(std::string_view cell) {
  const char first = cell.empty() ? ' ' : lower_case(cell[0]);
  if (first == 'g') return starts_like(cell, "grand total");
  return (first == 't' || first == 's') && is_among(cell, "total totals total: sum");
}

/// The same, and quick for the ids that start most rows.
inline bool may_start_totals(std::string_view cell) {
  return cell.size() >= 3 && cell.size() <= 11 && cell[0] > '9' && names_totals(cell);
}

/// A last row that names totals, beside the sums of the rows above it.
class TotalsRow {
 public:
  /// `body` gives the rows.
  [[gnu::cold]] TotalsRow(const Row& totals, RowReader body, char decimal)
      : written_(totals.written), sums_(totals.written) {
    const auto number = [decimal](std::string_view cell) {
      return local_number(cell, decimal == ',' ? ',' : '.').value_or(0);
    };
    for (std::size_t column = 1; column < totals.size(); ++column) written_[column] = number(totals[column]);
    for (Row row; body.next(row) && row.start != totals.start; ++rows_) {
      for (std::size_t column = 1; column < sums_.size(); ++column) sums_[column] += number(row[column]);
    }
  }

  /// Whether it holds a column's sum or the number of rows.
  [[nodiscard, gnu::cold]] bool adds_up() const {
    for (std::size_t column = 1; column < sums_.size(); ++column) {
      const double total = written_[column];
      if (total != 0 && (total == rows_ || std::abs(total - sums_[column]) < 1e-4 * std::abs(total))) return true;
    }
    return false;
  }

  /// Whether, before column `end`, it holds at most half of some column's sum: too little for a slip or for rounding.
  [[nodiscard, gnu::cold]] bool falls_short(std::size_t end) const {
    for (std::size_t column = 1; column < end && column < sums_.size(); ++column) {
      if (sums_[column] >= 1 && 2 * written_[column] <= sums_[column]) return true;
    }
    return false;
  }

 private:
  std::vector<double> written_;
  std::vector<double> sums_;
  double rows_ = 0;
};

}  // namespace ergm::detail
