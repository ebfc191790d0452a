#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <ergm/io/draft.hpp>
#include <ergm/io/look_alikes.hpp>
#include <ergm/io/text/edge_columns.hpp>
#include <ergm/io/text/table.hpp>

namespace ergm::detail {

/// The weight in a cell that is not blank, or `unobserved`.
[[gnu::noinline]] inline std::optional<double> weight_in(TextTable& table, std::string_view cell, std::size_t line) {
  if (const std::optional<double> number = table.number(cell, line)) return number;
  if (is_not_available(cell)) return unobserved;
  if (is_among(cell, "true yes false no")) return is_among(cell, "true yes") ? 1 : 0;
  return std::nullopt;
}

/// Reads the body of an edge list into a draft.
class EdgeRows {
 public:
  [[gnu::cold]] EdgeRows(TextTable& table, Draft& draft, KnownIds known) : table_(table), draft_(draft), known_(known) {
    const std::size_t given = table.format().columns.size();
    if (given != 0 && given != 2) table.fail(0, {"an edge list has 2 columns of ids, not ", given});
    settle_edge_header(table, known, draft.notes);
    check_names_with_spaces();
    if (has_unnamed_row_names(table)) table.shift_header();
    ends_ = choose_ends(table);
    check_single_header(table, ends_, known);
    width_ = table.has_header() ? table.header().written : table.width();
    type_ = draft.use == Draft::Use::network ? find_column(table.header(), "type") : no_column;
    choose_weights();
  }

  [[gnu::cold]] void read() {
    table_.rewind();
    read_rows();
    if (const std::string_view id = table_.totals()[0];
        table_.has_totals() && (known_.contain(id) || draft_.labels.find(id) != no_node)) {
      table_.keep_totals();
      read_rows();
    }
    finish();
  }

 private:
  [[gnu::noinline]] void read_rows() {
    const unsigned head_mode = draft_.two_mode ? 1 : 0;
    const bool bare = weight_ == no_column && type_ == no_column && suspects_.empty();
    Row row;
    for (; table_.next(row); ++rows_) {
      const std::string_view tail = row[ends_.tail];
      const std::string_view head = row[ends_.head];
      if (row.size() != width_ || tail.empty() || head.empty()) check_cells(row);
      const Dyad tie{draft_.node(tail, 0, row.line), draft_.node(head, head_mode, row.line)};
      bare ? draft_.add(tie) : add_with_details(tie, row);
    }
  }

  [[gnu::cold]] void check_names_with_spaces() const {
    if (table_.separator() != ' ' || table_.format().separator != 0 || table_.has_header() || table_.width() < 3)
      return;
    const Row& row = table_.sample().back();
    const bool word = !row[2].empty() && is_letter(row[2][0]) && !is_not_available(row[2]) && !truth_value(row[2]);
    if (!word || is_number(row[1]) || *row.start == '"' || !table_.format().columns.empty()) return;
    table_.ask(row.line,
               {"spaces separate the cells, so ", Quoted{row[2]},
                " could be a third column or part of a "
                "name. Put names that hold spaces in quotes"},
               "separator", "space if it is a third column");
  }

  /// Where no column is called the weight, any further one may be, and is watched for a 0.
  [[gnu::cold]] void choose_weights() {
    const std::string& given = table_.format().weight;
    if (given == "none") return;
    if (!given.empty()) weight_ = table_.column(given);
    const Row& header = table_.header();
    const bool covariate = draft_.use == Draft::Use::covariate;
    if (draft_.use == Draft::Use::dyads) return;
    for (std::string_view names = column_names::weights; weight_ == no_column && !names.empty();) {
      weight_ = find_column(header, take_until(names, ' '));
      if (weight_ == ends_.tail || weight_ == ends_.head) weight_ = no_column;
    }
    for (Node column = 0; column < width_ && weight_ == no_column; ++column) {
      if (column == ends_.tail || column == ends_.head) continue;
      if (table_.has_header() && (column >= header.size() || (column == 0 && names_row_numbers(header[0])))) continue;
      if (covariate || !is_named(header[column], column_names::never_weights)) suspects_.push_back(column);
    }
    const bool needed = covariate || draft_.min_weight;
    if (weight_ != no_column || !needed || (covariate && suspects_.empty())) return;
    if (suspects_.size() != 1) table_.ask(0, {"it is not clear which column has the values"}, "weight", "that column");
    weight_ = suspects_[0];
    suspects_.clear();
  }

  [[gnu::cold, gnu::noinline]] void check_cells(const Row& row) const {
    if (row[ends_.tail].empty() || row[ends_.head].empty()) {
      table_.fail(row.line,
                  {"a tie needs two ids, but the row has ", Quoted{row[ends_.tail]}, " and ", Quoted{row[ends_.head]},
                   ". Nodes without ties go in a node table, and a remark needs \"# \" before it"});
    }
    const bool padded = table_.has_header() || row.written >= width_;
    if (!table_.format().columns.empty() || (row.size() < width_ && padded)) return;
    table_.ask(row.line,
               {"the row has ", counted(row.size(), "cell"), " but the table has ", counted(width_, "column"),
                ". An edge list has one tie a row, and a cell that holds the separator needs quotes"},
               "columns", "the two that hold a tie's ends if the other cells do not matter");
  }

  [[gnu::noinline]] void add_with_details(Dyad tie, const Row& row) {
    double weight = weight_ == no_column ? 1 : weight_of(row);
    for (const Node column : suspects_) {
      const std::string_view cell = row[column];
      if (cell.starts_with('{')) {
        weight = weight_in_dictionary(cell);
      } else if (cell != "1") {
        watch(cell, column, row.line);
      }
    }
    draft_.add(tie, weight, row.line);
    if (is_among(row[type_], "directed")) ++directed_rows_;
    if (is_among(row[type_], "undirected")) {
      ++undirected_rows_;
      const Dyad reverse{tie.head, tie.tail};
      if (!draft_.ties.empty() && draft_.ties.back() == tie) reverses_.push_back(reverse);
    }
  }

  double weight_of(const Row& row) {
    const std::string_view cell = row[weight_];
    if (cell.starts_with('{')) return weight_in_dictionary(cell);
    const Blanks blanks = table_.format().blanks;
    if (cell.empty() && blanks != Blanks::detect) return blanks == Blanks::zero ? 0 : unobserved;
    if (const std::optional<double> weight = weight_in(table_, cell, row.line)) return *weight;
    if (cell.empty()) {
      table_.ask(row.line, {table_.describe_column(weight_), " is blank"}, "blanks",
                 "zero or missing, or set the weight column to none if every row is a tie");
    }
    table_.ask(row.line, {table_.describe_column(weight_), " has ", Quoted{cell}, ", which is not a number"}, "weight",
               "another column, or to none if every row is a tie");
  }

  /// NetworkX writes {'weight': 2}.
  [[gnu::cold]] static double weight_in_dictionary(std::string_view cell) {
    constexpr std::string_view key = "'weight': ";
    if (cell.find(key) == std::string_view::npos) return 1;
    cell.remove_prefix(cell.find(key) + key.size());
    cell = cell.substr(0, cell.find_first_of(",})"));
    return parse_number(cell.substr(cell.find('(') + 1)).value_or(unobserved);  // As in np.float64(2.0) too.
  }

  void watch(std::string_view cell, Node column, std::size_t line) {
    if (cell.empty()) return;
    const std::optional<double> plain = parse_number(cell);
    const std::optional<double> number = plain || is_letter(cell[0]) ? plain : local_number(cell, ',');
    if (number ? *number <= 0 : is_among(cell, "false no")) {
      table_.ask(line, {table_.describe_column(column), " has ", Quoted{cell}, ", so the row may be no tie"}, "weight",
                 "that column if it holds weights, or to none if every row is a tie");
    }
    if (number && *number != 1 && ignored_ == no_column) ignored_ = column;
  }

  [[gnu::cold]] void finish() {
    const std::string& source = table_.source();
    if (ignored_ != no_column)
      add_note(draft_.notes, {source, ": ignored the numbers in ", table_.describe_column(ignored_)});
    if (ends_.tail > ends_.head && table_.format().columns.empty()) {
      add_note(draft_.notes, {source, ": ties run from ", table_.describe_column(ends_.tail), " to ",
                              table_.describe_column(ends_.head)});
    }
    if (rows_ > 0 && directed_rows_ + undirected_rows_ == rows_ && !draft_.two_mode) {  // Gephi's column "Type".
      draft_.stated_kind = directed_rows_ > 0 ? Kind::directed : Kind::undirected;
      if (directed_rows_ > 0 && undirected_rows_ > 0) {
        for (const Dyad& tie : reverses_) draft_.ties.push_back(tie);
        add_note(draft_.notes, {source, ": read ", counted(undirected_rows_, "undirected row"), " as ties both ways"});
      }
    }
    if (!known_.any()) check_ids();
  }

  /// With nothing to hold the ids against, looks for the ones that are no node's.
  [[gnu::cold]] void check_ids() {
    const LabelIndex& labels = draft_.labels;
    for (const char* id : {"NA", "NaN", "nan", "NULL", "#N/A", "N/A", "n/a", "<NA>"}) {
      if (const Node node = labels.find_in_any_mode(id, 0); node != no_node) {
        table_.fail(draft_.lines[node], {Quoted{id},
                                         " could be an id or stand for an unknown one. Remove the row or, "
                                         "if it is an id, list the nodes with --nodes (in C++, nodes)"});
      }
    }
    const Dyad alike = find_look_alikes(labels);
    if (alike.tail != no_node) {
      const Quoted first{labels.label(alike.tail)};
      const Quoted second{labels.label(alike.head)};
      if (differ_by_accident(first.text, second.text)) {
        table_.fail(draft_.lines[alike.head], {first, " and ", second,
                                               " could be one node or two. Write them alike or, "
                                               "if they are two, list the nodes with --nodes (in C++, nodes)"});
      }
      add_note(draft_.notes, {table_.source(), ": ", first, " and ", second, " are different nodes"});
    }
    if (!table_.has_header() && !table_.format().header && rows_ > 0) check_for_stray_header();
  }

  /// Sorting a file moves its header among the ties, and some programs start with the numbers of nodes and ties.
  [[gnu::cold]] void check_for_stray_header() const {
    const LabelIndex& labels = draft_.labels;
    for (std::string_view pairs = "from:to From:To source:target Source:Target"; !pairs.empty();) {
      std::string_view second = take_until(pairs, ' ');
      const Node tail = labels.find(take_until(second, ':'));
      const Node head = labels.find_in_any_mode(second, 0);
      if (tail == no_node || head == no_node || draft_.lines[tail] != draft_.lines[head]) continue;
      table_.ask(draft_.lines[tail], {"this row looks like a header, and would belong at the top"}, "header",
                 "no if it is a tie");
    }
    const Row& first = table_.sample()[0];
    const double nodes = parse_number(first[0]).value_or(0);
    const double ties = parse_number(first[1]).value_or(0);
    if (rows_ < 8 || ties + 1 != static_cast<double>(rows_) || nodes + 2 < labels.size() || nodes >= ties) return;
    table_.ask(first.line, {"this row could be a tie, or give the numbers of nodes and ties"}, "header", "yes or no");
  }

  TextTable& table_;
  Draft& draft_;
  KnownIds known_;
  EndColumns ends_;
  std::size_t width_ = 0;
  std::size_t weight_ = no_column;
  std::vector<Node> suspects_;
  std::size_t ignored_ = no_column;  // The first suspect with a number other than 1.
  std::size_t type_ = no_column;
  std::size_t rows_ = 0;
  std::size_t directed_rows_ = 0;
  std::size_t undirected_rows_ = 0;
  std::vector<Dyad> reverses_;  // Of the undirected rows.
};

}  // namespace ergm::detail
