#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/io/draft.hpp>
#include <ergm/io/look_alikes.hpp>
#include <ergm/io/options.hpp>
#include <ergm/io/text/node_table.hpp>

// Which node of the network each label of a draft becomes.
namespace ergm::detail {

struct NodeOrder {
  std::vector<Node> places;  ///< For each label of the draft.
  std::vector<std::string> labels;
  Node first_mode = 0;
  std::vector<TextColumn> attributes;  ///< In the order of `labels`. One without a name is to be left out.

  [[gnu::cold, gnu::noinline]] ~NodeOrder() = default;

  /// Takes the column's values, each of which belongs to the node at the same place of `nodes`.
  [[gnu::cold]] void add_attribute(TextColumn& column, const std::vector<Node>& nodes) {
    std::vector<std::string> values(labels.size());
    for (std::size_t row = 0; row < column.values.size(); ++row) values[nodes[row]].swap(column.values[row]);
    column.values.swap(values);
    attributes.push_back(std::move(column));
  }
};

/// Without a node table: the source's own order or else, as in R, the first column's ids and then the second's.
[[gnu::cold]] inline void order_nodes(Draft& draft, const ReadOptions& options, NodeOrder& order) {
  LabelIndex& labels = draft.labels;
  order.places = std::vector<Node>(labels.size(), no_node);
  Node next = 0;
  const auto place = [&](Node node) {
    if (order.places[node] == no_node) order.places[node] = next++;
  };
  if (!draft.lists_nodes && !draft.two_mode) {
    for (const Dyad tie : draft.ties) place(tie.tail);
    for (const Dyad tie : draft.ties) place(tie.head);
  }
  for (Node node = 0; node < labels.size(); ++node) {
    if (labels.mode(node) == 0) place(node);
  }
  order.first_mode = draft.two_mode ? next : 0;
  for (Node node = 0; node < labels.size() && draft.two_mode; ++node) {
    if (labels.mode(node) == 0) continue;
    place(node);
    if (draft.lists_nodes || options.separate_ids || labels.find(labels.label(node), 0) == no_node) continue;
    refuse(
        draft.source, draft.lines[node],
        {Quoted{labels.label(node)},
         " is in both columns, so in both modes. If each mode has its own ids, set "
         "--separate-ids (in C++, separate_ids); if some rows are reversed, give a node table with a column \"mode\""});
  }
  order.labels = std::vector<std::string>(labels.size());
  for (Node node = 0; node < labels.size(); ++node) order.labels[order.places[node]] = labels.take_label(node);
}

/// Joins a draft with a node table, whose order holds but for putting the first mode first.
class NodeJoin {
 public:
  [[gnu::cold]] NodeJoin(Draft& draft, NodeTable& table)
      : draft_(draft),
        table_(table.table()),
        contents_(table.read(draft)),
        ids_(2 * contents_.ids.size()),
        modes_(contents_.ids.size(), '0') {
    if (draft.two_mode) find_modes();
    for (Node row = 0; row < contents_.ids.size(); ++row) {
      const Node first = ids_.add(contents_.ids[row], mode(row));
      if (first == row) continue;
      table_.fail(contents_.lines[row],
                  {"the id ", Quoted{contents_.ids[row]}, " is in line ", contents_.lines[first], " too"});
    }
  }

  [[gnu::cold]] void order_nodes(NodeOrder& order) {
    std::vector<Node> nodes(ids_.size());
    Node next = 0;
    for (const unsigned wanted : {0U, 1U}) {
      if (draft_.two_mode) order.first_mode = next;
      for (Node row = 0; row < ids_.size(); ++row) {
        if (mode(row) == wanted) nodes[row] = next++;
      }
    }
    order.places = std::vector<Node>(draft_.labels.size());
    const bool by_position = matches_by_position(order.first_mode);
    for (Node node = 0; node < draft_.labels.size(); ++node)
      order.places[node] = by_position ? node : nodes[row_of(node)];
    if (draft_.lists_nodes && ids_.size() > draft_.labels.size()) {
      add_note(draft_.notes, {table_.source(), " adds ", counted(ids_.size() - draft_.labels.size(), "node"),
                              " without ties to those of ", draft_.source});
    }
    order.labels = std::vector<std::string>(ids_.size());
    for (Node row = 0; row < ids_.size(); ++row) order.labels[nodes[row]] = ids_.take_label(row);
    for (TextColumn& column : contents_.attributes) order.add_attribute(column, nodes);
  }

 private:
  [[nodiscard]] unsigned mode(Node row) const { return modes_[row] == '1' ? 1 : 0; }

  /// A column "mode" of 1 and 2 says it all. Otherwise a node's mode is the column of the edge list that it stands
  /// in, and a node without ties has the mode of those that share its mode, type or the like.
  [[gnu::cold]] void find_modes() {
    const TextColumn* kinds = nullptr;
    for (std::string_view names = "mode type bipartite"; kinds == nullptr && !names.empty();) {
      const std::string_view name = take_until(names, ' ');
      for (const TextColumn& column : contents_.attributes) kinds = is_named(column.name, name) ? &column : kinds;
    }
    bool numbered = kinds != nullptr && is_named(kinds->name, "mode");
    for (Node row = 0; row < modes_.size() && numbered; ++row) {
      const double number = parse_number(kinds->values[row]).value_or(0);
      numbered = number == 1 || number == 2;
      modes_[row] = number == 2 ? '1' : '0';
    }
    if (numbered) return;
    LabelIndex seen;  // Each kind of node, in the modes that it was seen in.
    for (Node row = 0; row < modes_.size(); ++row) {
      modes_[row] = only_mode(draft_.labels, contents_.ids[row]);
      if (kinds != nullptr && modes_[row] != '?' && !kinds->values[row].empty())
        seen.add(kinds->values[row], mode(row));
    }
    for (Node row = 0; row < modes_.size(); ++row) {
      if (modes_[row] == '?' && kinds != nullptr) modes_[row] = only_mode(seen, kinds->values[row]);
      if (modes_[row] != '?') continue;
      table_.fail(contents_.lines[row], {"the ties do not show the mode of ", Quoted{contents_.ids[row]},
                                         ". Give the node table a column \"mode\" with 1 or 2 for every node"});
    }
  }

  /// '0' or '1', or '?' if the label is in both modes or in neither.
  [[gnu::cold]] static char only_mode(const LabelIndex& labels, std::string_view label) {
    const bool first = labels.find(label, 0) != no_node;
    return first == (labels.find(label, 1) != no_node) ? '?' : first ? '0' : '1';
  }

  /// The rows of a matrix without labels are those of the node table, in turn.
  [[nodiscard, gnu::cold]] bool matches_by_position(Node first_mode) const {
    if (!draft_.unlabelled) return false;
    Node rows = 0;
    Node numbered = 0;
    Node in_order = 0;
    for (Node node = 0; node < draft_.labels.size(); ++node) {
      rows += draft_.labels.mode(node) == 0 ? 1U : 0U;
      const Node row = ids_.find_in_any_mode(draft_.labels.label(node), draft_.labels.mode(node));
      numbered += row != no_node ? 1U : 0U;
      in_order += row == node ? 1U : 0U;
    }
    if (ids_.size() != draft_.labels.size() || (draft_.two_mode && rows != first_mode)) {
      table_.fail(0, {"there are ", counted(ids_.size(), "node"), ", which do not match the ", draft_.labels.size(),
                      " without labels in ", draft_.source});
    }
    if (numbered == ids_.size() && in_order < numbered) {
      table_.fail(0, {"the nodes of ", draft_.source,
                      " have no labels, and could go with these rows by position or by "
                      "id. Sort the rows by id, or label the nodes"});
    }
    return true;
  }

  [[nodiscard, gnu::cold]] Node row_of(Node node) const {
    const std::string& label = draft_.labels.label(node);
    const Node row = ids_.find_in_any_mode(label, draft_.labels.mode(node));
    if (row != no_node) return row;
    const std::string fold = folded(label);
    const double number = parse_number(label).value_or(unobserved);
    std::string hint;
    for (const std::string_view id : contents_.ids) {
      if (folded(id) == fold || parse_number(id) == number)
        hint = message({", which has ", Quoted{id}, "; ids are text"});
    }
    refuse(draft_.source, draft_.lines[node], {Quoted{label}, " is not in the node table ", table_.source(), hint});
  }

  Draft& draft_;
  const TextTable& table_;
  NodeTable::Contents contents_;
  LabelIndex ids_;
  std::string modes_;  // '0' or '1' for each row.
};

}  // namespace ergm::detail
