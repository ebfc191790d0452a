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

/// Whether the row holds a column's sum or the number of rows, or no more than its first cell. `body` gives the rows.
[[gnu::cold]] inline bool holds_totals(const Row& totals, RowReader body, std::size_t width, char decimal) {
  const auto number = [decimal](std::string_view cell) {
    return local_number(cell, decimal == ',' ? ',' : '.').value_or(0);
  };
  std::vector<double> sums(totals.size());
  double rows = 0;
  for (Row row; body.next(row) && row.start != totals.start; ++rows) {
    for (std::size_t column = 1; column < totals.size(); ++column) sums[column] += number(row[column]);
  }
  for (std::size_t column = 1; column < totals.size(); ++column) {
    const double total = number(totals[column]);
    if (total != 0 && (total == rows || std::abs(total - sums[column]) < 1e-4 * std::abs(total))) return true;
  }
  return totals.size() == 1 && width > 1;
}

}  // namespace ergm::detail
