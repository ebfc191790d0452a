#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/io/label_index.hpp>
#include <ergm/io/text/column_names.hpp>
#include <ergm/io/text/first_row.hpp>
#include <ergm/io/text/node_table.hpp>
#include <ergm/io/text/table.hpp>

// Whether an edge list has a header, and which of its columns hold the two ends of a tie.
namespace ergm::detail {

/// The ids that are known from elsewhere, if any are.
struct KnownIds {
  NodeTable* table = nullptr;
  const LabelIndex* labels = nullptr;

  [[nodiscard]] bool any() const { return table != nullptr || labels != nullptr; }
  [[nodiscard, gnu::cold]] bool contain(std::string_view id) const {
    return table != nullptr ? table->mentions(id) : labels != nullptr && labels->find_in_any_mode(id, 0) != no_node;
  }
};

[[gnu::cold]] inline bool is_edge_header(const TextTable& table, const Row& row) {
  // Where spaces separate, a title such as "Ties from person to person" has the words of a header.
  return named_ends(row).tail != no_column && (table.separator() != ' ' || row.size() <= table.width());
}

/// Whether one of the first row's ids stands in a later row too.
[[gnu::cold]] inline bool comes_again(TextTable& table, const Row& first, EndColumns ends) {
  bool found = false;
  Row row;
  for (table.rewind(); !found && table.next(row);) {
    if (row.line <= first.line || row.cells == first.cells) continue;
    for (const std::string_view id : {row[ends.tail], row[ends.head]}) {
      found |= id == first[ends.tail] || id == first[ends.head];
    }
  }
  table.rewind();
  return found;
}

/// A row of `no_nodes` has two ids that are not among the known ones, and so is likely a header.
enum class RowKind { data, header, no_nodes, unclear };

/// What the first of these rows is, when it has none of the usual pairs of column names.
[[gnu::cold]] inline RowKind judge_row(TextTable& table, std::span<const Row> rows, EndColumns ends, KnownIds known) {
  const Row& first = rows[0];
  const std::string_view tail = first[ends.tail];
  const std::string_view head = first[ends.head];
  if (names_row_numbers(first[0]) && first.size() > 2) return RowKind::header;
  if (is_number(tail) && is_number(head) && (rows.size() == 1 || is_number(rows[1][ends.head]))) return RowKind::data;
  bool has_value = false;
  for (std::size_t column = 0; column < first.size(); ++column) {
    if (column == ends.tail || column == ends.head) continue;
    if (heads_numbers(rows, column) && is_named(first[column], column_names::weights)) return RowKind::header;
    has_value |= is_number(first[column]);
  }
  if (known.contain(tail) || known.contain(head) || comes_again(table, first, ends)) return RowKind::data;
  const bool heads_ids = heads_numbers(rows, ends.tail) || heads_numbers(rows, ends.head);
  if (looks_like_rest(rows, ends.tail) || looks_like_rest(rows, ends.head) || (has_value && !is_number(tail))) {
    return heads_ids ? RowKind::unclear : RowKind::data;  // A title such as "Friends, 2020" is half like the rest.
  }
  for (std::size_t column = 0; column < first.size(); ++column) {
    if (heads_numbers(rows, column)) return RowKind::header;
  }
  const bool counts_off = names_count_off(tail, head) && tail.size() > 1;
  if (rows.size() == 1 && id_pattern(tail) == id_pattern(head) && !counts_off) return RowKind::data;
  if (names_count_off(tail, head) || (names_nodes(tail) && names_nodes(head)) ||
      names_count_off(head, first[ends.head + 1]))
    return RowKind::header;
  return known.any() && rows.size() > 1 ? RowKind::no_nodes : RowKind::unclear;
}

/// Takes the first row as the header if it is one. Throws if that is unclear.
[[gnu::cold]] inline void settle_edge_header(TextTable& table, KnownIds known, std::vector<std::string>& notes) {
  if (table.has_header() || table.format().header || table.sample().empty()) return;
  EndColumns ends{0, 1};
  if (const auto& given = table.format().columns; !given.empty()) {
    if (!is_number(given[0]) || !is_number(given[1])) return table.take_header();
    ends = {table.column(given[0]), table.column(given[1])};
  }
  const Row& first = table.sample()[0];
  const RowKind kind = judge_row(table, table.sample(), ends, known);
  if (kind == RowKind::unclear) {
    table.ask(first.line,
              {Quoted{first[ends.tail]}, " and ", Quoted{first[ends.head]},
               " could name two columns or be "
               "a tie, since neither comes again"},
              "header", "yes or no");
  }
  if (kind == RowKind::header) table.take_header();
  if (kind == RowKind::no_nodes) presume_header(table, notes);
}

/// Throws if the header is followed by what looks like another: a row of units, or the true header below a title.
[[gnu::cold]] inline void check_single_header(TextTable& table, EndColumns ends, KnownIds known) {
  const std::span<const Row> rows = table.sample();
  if (!table.has_header() || known.any() || table.format().header == true) return;
  const bool sure = named_ends(table.header()).tail != no_column;
  for (std::size_t row = 0; row < (sure ? 1 : 6) && row + 3 < rows.size(); ++row) {
    if (row > 0 && !rows[row].after_gap) continue;
    const RowKind kind = judge_row(table, rows.subspan(row), ends, known);
    const bool bracketed = rows[row][ends.tail].starts_with('(') && rows[row][ends.head].starts_with('(');
    if (kind == RowKind::data || (kind == RowKind::unclear && !bracketed && (sure || !rows[row].after_gap))) continue;
    table.ask(rows[row].line,
              {Quoted{rows[row][ends.tail]}, " and ", Quoted{rows[row][ends.head]},
               " look like a second header. If they are, put \"# \" before the row that is not needed"},
              "header", "yes if they are a tie");
  }
}

/// Whether the first column counts the rows.
[[gnu::cold]] inline bool counts_rows(std::span<const Row> rows) {
  double next = rows.size() < 8 ? -1 : parse_number(rows[0][0]).value_or(-1);
  if (next != 0 && next != 1) return false;
  for (const Row& row : rows) {
    if (parse_number(row[0]).value_or(-1) != next++) return false;
  }
  return true;
}

/// Whether the second column joins the first with the third, as in "a -> b" or Cytoscape's "a pp b".
[[gnu::cold]] inline bool joins_neighbours(std::span<const Row> rows) {
  LabelIndex tails;
  for (const Row& row : rows) tails.add(row[0]);
  bool third_has_tails = false;
  for (const Row& row : rows) {
    if (is_number(row[1]) || tails.find(row[1]) != no_node) return false;
    third_has_tails |=
        tails.find(row[2]) != no_node && (!is_number(row[2]) || !is_letter(row[1].empty() ? 'x' : row[1][0]));
  }
  return third_has_tails;
}

/// The columns that the options give, or those with the usual names, or the first two.
[[gnu::cold]] inline EndColumns choose_ends(const TextTable& table) {
  if (const auto& given = table.format().columns; !given.empty()) {
    const EndColumns ends{table.column(given[0]), table.column(given[1])};
    if (ends.tail == ends.head) table.fail(0, {"the two ends of a tie cannot be in the same column"});
    return ends;
  }
  const Row& header = table.header();
  const std::size_t first = header.size() > 2 && names_row_numbers(header[0]) ? 1 : 0;
  const auto holds_no_nodes = [&header](std::size_t column) {
    return is_named(header[column], column_names::never_weights) || is_named(header[column], column_names::weights);
  };
  const auto ask = [&](Pieces doubt) { table.ask(header.line, doubt, "columns", "the two that hold a tie's ends"); };
  if (const EndColumns named = named_ends(header); named.tail != no_column) {
    // In "person,club,from,to" the last two are dates.
    if (named.tail > first + 1 && named.head > first + 1 && !holds_no_nodes(first) && !holds_no_nodes(first + 1)) {
      ask({"the ties could be in the first two columns, or in ", Quoted{header[named.tail]}, " and ",
           Quoted{header[named.head]}});
    }
    return named;
  }
  if (names_count_off(header[first + 1], header[first + 2])) {
    ask({Quoted{header[first + 1]}, " and ", Quoted{header[first + 2]}, " both seem to hold nodes, and so may ",
         Quoted{header[first]}, ", but an edge list has one tie a row"});
  }
  for (const std::size_t column : {first, first + 1}) {
    if (header.size() > first + 2 && holds_no_nodes(column) && !is_named(header[column], "id label start end")) {
      ask({table.describe_column(column), " does not seem to hold nodes"});
    }
  }
  if (first == 0 && table.width() > 2 && !holds_no_nodes(2) && counts_rows(table.sample())) {
    ask({"the first column could hold nodes or count the rows"});
  }
  if (first == 0 && joins_neighbours(table.sample())) ask({"the third column seems to hold nodes, and the second not"});
  return {first, first + 1};
}

}  // namespace ergm::detail
