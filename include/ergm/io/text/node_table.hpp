#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/io/draft.hpp>
#include <ergm/io/text/attribute_values.hpp>
#include <ergm/io/text/column_names.hpp>
#include <ergm/io/text/first_row.hpp>
#include <ergm/io/text/table.hpp>
#include <ergm/io/text_file.hpp>

namespace ergm::detail {

/// A table of nodes. Its ids help to tell the network file's header from its data, and the network's labels then show
/// which column here has the ids and whether there is a header; so it is opened first and read last.
class NodeTable {
 public:
  [[gnu::cold]] NodeTable(const std::string& path, const TextFormat& format)
      : table_(path, read_file(path), format, nodes_option_names) {
    table_.find_start(is_header);
    if (table_.sample().empty()) table_.fail(0, {"the node table has no rows"});
  }

  /// Whether a column that could hold the ids has this one.
  [[nodiscard, gnu::cold]] bool mentions(std::string_view id) {
    const std::vector<Node> columns = id_columns();
    Row row;
    table_.rewind();
    for (bool may_be_header = !table_.has_header(); table_.next(row); may_be_header = false) {
      for (const Node column : columns) {
        if (row[column] == id && !may_be_header) return true;
      }
      if (table_.separator() == ' ' && row.whole_line() == id) return true;
    }
    return false;
  }

  /// The ids and attributes, a value a row. `ties` is what the network's file says.
  struct Contents {
    std::vector<std::string_view> ids;
    std::vector<Node> lines;
    std::vector<TextColumn> attributes;
  };

  [[gnu::cold]] Contents read(Draft& ties) {
    if (is_list_of_names(ties.labels)) {
      table_.use_separator(',');
      table_.find_start(is_header);
      if (table_.sample().empty()) table_.fail(0, {"the node table has no rows"});
    }
    if (!table_.has_header() && !table_.format().header) settle_header(ties);
    if (has_unnamed_row_names(table_) || is_header_of_row_names()) table_.shift_header();
    width_ = table_.has_header() ? table_.header().size() : table_.width();
    Contents contents;
    table_.rewind();
    read_cells(contents.lines, ties.labels);
    if (table_.has_totals() && ties.labels.find_in_any_mode(table_.totals()[0], 0) != no_node) {
      table_.keep_totals();
      read_cells(contents.lines, ties.labels);
    }
    if (contents.lines.empty()) table_.fail(0, {"the node table has no rows"});
    const std::size_t id_column = choose_id_column(ties.labels);
    for (std::size_t row = 0; row < contents.lines.size(); ++row) {
      const std::string_view id = cell(row, id_column);
      if (id.empty()) table_.fail(contents.lines[row], {"the row has no id in ", table_.describe_column(id_column)});
      contents.ids.push_back(id);
    }
    contents.attributes = std::vector<TextColumn>(width_);
    for (std::size_t column = 0; column < width_; ++column) {
      if (column != id_column) read_attribute(column, contents, ties.notes);
    }
    table_.finish(ties.labels, ties.notes);
    return contents;
  }

  [[nodiscard]] const TextTable& table() const { return table_; }

 private:
  [[gnu::cold]] static bool is_header(const TextTable& table, const Row& row) {
    if (row.size() + 1 < table.width() || (row.size() == 1 && table.width() > 1)) return false;
    if (table.separator() == ' ' && row.size() > table.width()) return false;
    if (is_named(row[0], column_names::ids)) return true;
    const bool may_start_table = row.after_gap || &row == table.sample().data();
    return may_start_table && find_column(row, "id nodeid") != no_column && !is_number(row[0]);
  }

  /// Whether the spaces that seemed to separate columns are within the names of a single one.
  [[nodiscard, gnu::cold]] bool is_list_of_names(const LabelIndex& labels) const {
    if (table_.separator() != ' ' || table_.format().separator != 0) return false;
    for (const Row& row : table_.sample()) {
      if (row.size() > 1 && labels.find_in_any_mode(row.whole_line(), 0) != no_node) return true;
    }
    return table_.top_row().size() == 1 && is_named(table_.top_row()[0], column_names::ids);
  }

  /// Takes the first row as the header if it is one. Throws if that is unclear.
  [[gnu::cold]] void settle_header(Draft& ties) {
    const std::span<const Row> rows = table_.sample();
    const Row& first = rows[0];
    const std::size_t id = table_.format().columns.empty() ? 0 : given_position();
    if (id == no_column || names_row_numbers(first[id]) || first.written + 1 == table_.width())
      return table_.take_header();
    if (ties.labels.find_in_any_mode(first[id], 0) != no_node) return;
    std::size_t like_data = 0;
    for (std::size_t column = 0; column < first.size(); ++column) {
      if (heads_numbers(rows, column) && rows.size() > 2) return table_.take_header();
      like_data += looks_like_rest(rows, column) ? 1U : 0U;
    }
    if (like_data == 0 && names_nodes(first[id])) return table_.take_header();
    if (like_data == 0 && first.size() > 1) return presume_header(table_, ties.notes);
    if (like_data > 0 && !names_nodes(first[id]) && (first.size() <= 2 || like_data > 1)) return;
    table_.ask(first.line, {"the row that starts with ", Quoted{first[0]}, " could be a header or a node without ties"},
               "header", "yes or no");
  }

  /// The id column that the options give, or `no_column` if they give a name, which implies a header.
  [[nodiscard, gnu::cold]] std::size_t given_position() const {
    const std::string& name = table_.format().columns[0];
    return is_number(name) ? table_.column(name) : no_column;
  }

  /// R's write.table(quote = FALSE) on a table whose row names are the ids.
  [[nodiscard, gnu::cold]] bool is_header_of_row_names() const {
    return table_.has_header() && table_.separator() == '\t' && table_.header().written + 1 == table_.width() &&
           !names_nodes(table_.header()[0]);
  }

  [[gnu::cold]] void read_cells(std::vector<Node>& lines, const LabelIndex& labels) {
    for (Row row; table_.next(row);) {
      if (row.size() > width_ || row.written < width_) {
        table_.fail(row.line, {"the row that starts with ", Quoted{row[0]}, " has ", counted(row.written, "cell"),
                               " but the table has ", counted(width_, "column"),
                               ". A cell that holds the separator needs quotes, and a remark needs \"# \" before it"});
      }
      const bool remark = row.after_gap && row.size() == 1 && width_ > 1;
      if ((remark || (lines.empty() && is_second_header())) && labels.find_in_any_mode(row[0], 0) == no_node) {
        table_.fail(row.line, {"the row that starts with ", Quoted{row[0]},
                               " looks like a remark or a second header, "
                               "not like a node. Put \"# \" before it or, if it is a node, move it among the others"});
      }
      if (lines.size() == limits::nodes) table_.fail(row.line, {"more nodes than the limit of ", limits::nodes});
      const auto line = static_cast<Node>(row.line);
      lines.push_back(line);
      for (std::size_t column = 0; column < width_; ++column) {
        const std::string_view text = row[column];
        cells_.push_back(text);
      }
    }
  }

  /// Whether the first row has text above numbers, as a row of units has, and no number itself.
  [[nodiscard, gnu::cold]] bool is_second_header() const {
    bool above_numbers = false;
    for (std::size_t column = 0; column < width_ && table_.sample().size() > 5; ++column) {
      if (is_number(table_.sample()[0][column])) return false;
      above_numbers |= heads_numbers(table_.sample(), column);
    }
    return above_numbers && table_.format().header != false;
  }

  [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
    return cells_[row * width_ + column];
  }

  /// The columns that could hold the ids, the likeliest first.
  [[nodiscard, gnu::cold]] std::vector<Node> id_columns() const {
    std::vector<Node> columns;
    const auto add = [&columns](std::size_t column) {
      const auto number = static_cast<Node>(column);
      if (column != no_column) columns.push_back(number);
    };
    const Row& header = table_.header();
    if (!table_.format().columns.empty()) {
      add(table_.has_header() ? table_.column(table_.format().columns[0]) : given_position());
      return columns;
    }
    const std::size_t first = header.size() > 1 && names_row_numbers(header[0]) ? 1 : 0;
    if (names_nodes(header[first]) && !is_named(header[first], "index")) add(first);
    add(find_column(header, "id nodeid"));
    if (first == 0) add(0);
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (is_named(header[column], column_names::ids)) add(column);
    }
    if (first == 1) {  // Row names that only count the rows are less likely to be the ids than the next column is.
      const bool counting = !table_.sample().empty() && is_among(table_.sample()[0][0], "0 1");
      add(counting ? 1 : 0);
      add(counting ? 0 : 1);
    }
    return columns;
  }

  /// The likeliest column that has all of the network's labels, or else the one that has most.
  [[nodiscard, gnu::cold]] std::size_t choose_id_column(const LabelIndex& labels) const {
    const std::vector<Node> columns = id_columns();
    std::size_t best = columns[0];
    std::size_t most = 0;
    for (const Node column : columns) {
      if (column >= width_) table_.fail(0, {"the header has no name for ", table_.describe_column(column)});
      if (most == labels.size() || columns.size() == 1) break;
      std::string found(labels.size(), '\0');
      std::size_t count = 0;
      for (std::size_t place = column; place < cells_.size(); place += width_) {
        for (const unsigned mode : {0U, 1U}) {
          const Node node = labels.find(cells_[place], mode);
          if (node == no_node || found[node] != 0) continue;
          found[node] = 1;
          ++count;
        }
      }
      if (count <= most) continue;
      most = count;
      best = column;
    }
    return best;
  }

  /// Columns without a name are called V2, V3 and so on if there is no header, as in R, and are left out otherwise.
  [[gnu::cold]] void read_attribute(std::size_t column, Contents& contents, std::vector<std::string>& notes) {
    const std::string name = table_.has_header() ? message({table_.header()[column]}) : message({"V", column + 1});
    if (name.empty()) return;
    for (const TextColumn& other : contents.attributes) {
      if (other.name == name) table_.fail(table_.header().line, {"two columns are called ", Quoted{name}});
    }
    TextColumn& attribute = contents.attributes[column];
    attribute.name = name;
    attribute.values = std::vector<std::string>(contents.ids.size());
    for (std::size_t row = 0; row < contents.ids.size(); ++row) attribute.values[row] = cell(row, column);
    standardise_attribute(attribute, contents.lines, table_, notes);
  }

  TextTable table_;
  std::size_t width_ = 0;
  std::vector<std::string_view> cells_;
};

}  // namespace ergm::detail
