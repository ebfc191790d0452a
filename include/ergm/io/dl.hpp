#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <ergm/io/draft.hpp>
#include <ergm/io/text/numbers.hpp>

namespace ergm::detail {

/// Reads UCINET's DL format into a draft. igraph 0.10 has a reader too, but it refuses UCINET's own exports, valued
/// matrices, two modes and isolates, and takes a matrix that is cut short for a whole one.
class DlReader {
 public:
  DlReader(Draft& draft, std::string_view text) : draft_(draft), rest_(text) {}

  void read() {
    read_header();
    const bool lists = format_ == Format::edge_list || format_ == Format::node_list;
    if (draft_.two_mode && !two_mode_) fail({"the network has one mode, so it cannot be read as bipartite"});
    if (!lists && sizes_[0] * (sizes_[1] - 1) / 2 > rest_.size() + line_.size()) fail({"the matrix is cut short"});
    draft_.two_mode = two_mode_;
    draft_.lists_nodes = true;
    draft_.unlabelled = labels_[0].empty() && labels_[1].empty() && !embedded_[0] && !embedded_[1] && !lists;
    for (unsigned mode = 0; mode < modes(); ++mode) {
      for (const std::string_view label : labels_[mode]) draft_.list_node(label, mode, 0);
      if (labels_[mode].empty() && !embedded_[0] && !embedded_[1]) draft_.list_numbered_nodes(sizes_[mode], mode);
    }
    lists ? read_lists() : read_matrix();
    complete_nodes();
    if (two_mode_ || format_ == Format::lower_half || format_ == Format::upper_half) {
      draft_.stated_kind = two_mode_ ? Kind::bipartite : Kind::undirected;
    } else {
      draft_.state_direction_unless_symmetric();
    }
  }

 private:
  enum class Format { full_matrix, lower_half, upper_half, edge_list, node_list };

  [[noreturn]] void fail(Pieces pieces) const { refuse(draft_.source, line_number_, pieces); }
  [[nodiscard]] unsigned modes() const { return two_mode_ ? 2 : 1; }

  /// The next word of this line, or an empty one. It ends at one of `ends`, unless it is in quotes.
  std::string_view word_in_line(std::string_view ends = " \t,") {
    line_.remove_prefix(std::min(line_.find_first_not_of(ends), line_.size()));
    if (line_.starts_with('"')) {
      line_.remove_prefix(1);
      return take_until(line_, '"');
    }
    const std::string_view word = line_.substr(0, line_.find_first_of(ends));
    line_.remove_prefix(word.size());
    return word;
  }

  std::string_view word(std::string_view ends = " \t,") {
    std::string_view found = word_in_line(ends);
    for (; found.empty() && !rest_.empty(); found = word_in_line(ends)) {
      line_ = take_line(rest_);
      ++line_number_;
    }
    return found;
  }

  std::string_view keyword() { return word(" \t,=:"); }

  std::size_t count() {
    const std::string_view text = keyword();
    const double number = parse_number(text).value_or(-1);
    if (number < 1 || number != std::floor(number)) fail({Quoted{text}, " is not a number of nodes"});
    draft_.check_node_count(number, line_number_);
    return static_cast<std::size_t>(number);
  }

  void read_header() {
    for (std::string_view key = keyword(); !is_among(key, "data"); key = keyword()) {
      if (is_among(key, "n")) {
        sizes_.fill(count());
      } else if (is_among(key, "nr nc")) {
        sizes_[is_among(key, "nr") ? 0 : 1] = count();
        two_mode_ = true;
      } else if (is_among(key, "nm")) {
        if (count() > 1) fail({"the file holds several networks. Export the one that you want"});
      } else if (is_among(key, "format")) {
        read_format(keyword());
      } else if (is_among(key, "diagonal")) {
        diagonal_ = !is_among(keyword(), "absent");
      } else if (is_among(key, "labels")) {
        read_labels(0, 2);
      } else if (is_among(key, "row col column") && is_among(keyword(), "labels")) {
        is_among(key, "row") ? read_labels(0, 1) : read_labels(1, 2);
      } else if (is_among(key, "level matrix") && is_among(keyword(), "labels")) {
        keyword();
        line_ = {};
      } else if (!is_among(key, "dl")) {
        fail({key.empty() ? "there is no \"data:\"" : message({Quoted{key}, " is not a keyword of DL"})});
      }
    }
    if (line_.starts_with(':')) line_.remove_prefix(1);
    if (sizes_[0] == 0 || sizes_[1] == 0) fail({"the header does not give the number of nodes"});
    if (!labels_[0].empty() && labels_[0] == labels_[1]) two_mode_ = false;
    if (labels_[0].empty() && !two_mode_) labels_[0] = labels_[1];
    if (!two_mode_ && !labels_[1].empty() && labels_[0] != labels_[1])
      fail({"the rows and columns differ in their labels"});
    if (two_mode_ && (!diagonal_ || format_ == Format::lower_half || format_ == Format::upper_half)) {
      fail({"a matrix of two modes has no diagonal or halves"});
    }
  }

  void read_format(std::string_view name) {
    if (is_among(name, "lowerhalf lh upperhalf uh")) {
      format_ = starts_like(name, "l") ? Format::lower_half : Format::upper_half;
    } else if (is_among(name, "edgelist1 el1 edgelist2 el2 nodelist1 nl1 nodelist2 nl2")) {
      format_ = starts_like(name, "e") ? Format::edge_list : Format::node_list;
      two_mode_ |= name.ends_with('2');
    } else if (!is_among(name, "fullmatrix fm")) {
      fail({"the DL format ", Quoted{name}, " is not supported"});
    }
  }

  /// Reads the labels of the rows (side 0), of the columns (side 1) or of both.
  void read_labels(unsigned first_side, unsigned end_side) {
    line_ = trimmed(line_);
    const bool embedded = starts_like(line_, "embedded");
    if (embedded) keyword();
    if (line_.starts_with(':')) line_.remove_prefix(1);
    for (unsigned side = first_side; side < end_side; ++side) {
      embedded_[side] |= embedded;
      if (embedded || (side > first_side && !two_mode_)) continue;
      while (labels_[side].size() < sizes_[side]) {
        labels_[side].push_back(word());
        if (labels_[side].back().empty()) fail({"there are fewer labels than nodes"});
      }
    }
  }

  /// The node that a label or a number from 1 stands for, as the tail (side 0) or the head (side 1) of a tie.
  Node node(std::string_view text, unsigned side) {
    const unsigned mode = two_mode_ ? side : 0;
    if (text.empty()) fail({"a node is missing"});
    if (embedded_[side]) return draft_.node(text, mode, line_number_);
    const double number = parse_number(text).value_or(0);
    if (number < 1 || number > static_cast<double>(sizes_[side]) || number != std::floor(number)) {
      fail({Quoted{text}, " is not a node's number, from 1 to ", sizes_[side]});
    }
    return numbered_node(static_cast<std::size_t>(number) - 1, side);
  }

  [[nodiscard]] Node numbered_node(std::size_t place, unsigned side) const {
    if (embedded_[0] != embedded_[1]) fail({"labels must be embedded for both rows and columns, or for neither"});
    return static_cast<Node>((two_mode_ && side == 1 ? sizes_[0] : 0) + place);
  }

  /// UCINET writes a missing value as a number above 1e37.
  [[nodiscard]] double weight(std::string_view text) const {
    if (text.empty()) fail({"the matrix is cut short"});
    const std::optional<double> number = parse_number(text);
    if (!number && !is_not_available(text)) fail({Quoted{text}, " is not a number"});
    return number && *number < 1e37 ? *number : unobserved;
  }

  void read_lists() {
    for (std::string_view first = word(); !first.empty() && first != "!"; first = word()) {
      const Node tail = node(first, 0);
      for (std::string_view other = word_in_line(); !other.empty(); other = word_in_line()) {
        const Node head = node(other, 1);
        const std::string_view value = format_ == Format::edge_list ? word_in_line() : "";
        draft_.add({tail, head}, value.empty() ? 1 : weight(value), line_number_);
        if (format_ == Format::edge_list && !word_in_line().empty())
          fail({"a tie has more than two nodes and a value"});
      }
    }
  }

  void read_matrix() {
    std::vector<Node> heads;
    while (heads.size() < sizes_[1]) heads.push_back(embedded_[1] ? node(word(), 1) : numbered_node(heads.size(), 1));
    for (std::size_t row = 0; row < sizes_[0]; ++row) {
      const Node tail = embedded_[0] ? node(word(), 0) : numbered_node(row, 0);
      const std::size_t end = format_ == Format::lower_half ? row + 1 : sizes_[1];
      for (std::size_t column = format_ == Format::upper_half ? row : 0; column < end; ++column) {
        if (column == row && !diagonal_) continue;
        const double value = weight(word());
        if (value != 0 || draft_.zero_is_tie()) draft_.add({tail, heads[column]}, value, line_number_);
      }
    }
    if (const std::string_view more = word(); !more.empty() && more != "!") fail({"the matrix has too many values"});
  }

  /// Where the labels are embedded in a list, nodes without ties have none.
  void complete_nodes() {
    for (unsigned mode = 0; mode < modes(); ++mode) {
      std::size_t count = 0;
      for (Node node = 0; node < draft_.labels.size(); ++node) count += draft_.labels.mode(node) == mode ? 1U : 0U;
      if (count > sizes_[mode]) fail({"the header has ", counted(sizes_[mode], "node"), " but the data has ", count});
      for (; count < sizes_[mode]; ++count) draft_.list_node(message({"unnamed ", count + 1}), mode, 0);
    }
  }

  Draft& draft_;
  std::string_view rest_;
  std::string_view line_;
  std::size_t line_number_ = 0;
  Format format_ = Format::full_matrix;
  bool two_mode_ = false;
  bool diagonal_ = true;
  std::array<std::size_t, 2> sizes_{};  // Of the rows and of the columns, as are the next two.
  std::array<bool, 2> embedded_{};
  std::array<std::vector<std::string_view>, 2> labels_;
};

}  // namespace ergm::detail
