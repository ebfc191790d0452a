#pragma once

#include <igraph.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/interop/igraph_scope.hpp>
#include <ergm/io/draft.hpp>
#include <ergm/io/text/numbers.hpp>

// Copies the nodes, attributes and ties of an igraph graph into a draft.
namespace ergm::detail {

inline constexpr std::string_view igraph_weight_names = "weight weights value";

/// The values of a vertex or an edge attribute as text, with "" for a blank.
inline std::vector<std::string> igraph_values(const igraph_t* graph, const char* name, std::int64_t type,
                                              bool of_edges) {
  std::vector<std::string> values;
  const std::int64_t count = of_edges ? igraph_ecount(graph) : igraph_vcount(graph);
  for (std::int64_t item = 0; item < count; ++item) {
    if (type == IGRAPH_ATTRIBUTE_NUMERIC) {
      const double number = of_edges ? EAN(graph, name, item) : VAN(graph, name, item);
      values.push_back(std::isnan(number) ? "" : number_text(number, 17));
    } else if (type == IGRAPH_ATTRIBUTE_BOOLEAN) {
      values.emplace_back((of_edges ? EAB(graph, name, item) : VAB(graph, name, item)) ? "TRUE" : "FALSE");
    } else {
      values.emplace_back(trimmed(of_edges ? EAS(graph, name, item) : VAS(graph, name, item)));
    }
  }
  if (std::all_of(values.begin(), values.end(),
                  [](const auto& value) { return value.empty() || truth_value(value); })) {
    for (std::string& value : values) value = value.empty() ? "" : *truth_value(value) ? "TRUE" : "FALSE";
  }
  return values;
}

/// All vertex attributes, or those edge attributes that could be weights.
inline std::vector<TextColumn> igraph_attributes(const IgraphScope& scope, const igraph_t* graph, bool of_edges) {
  OwnedStrings names(scope, [](igraph_strvector_t* empty) { return igraph_strvector_init(empty, 0); });
  OwnedIntegers types(scope, [](igraph_vector_int_t* empty) { return igraph_vector_int_init(empty, 0); });
  scope.check(of_edges ? igraph_cattribute_list(graph, nullptr, nullptr, nullptr, nullptr, names.get(), types.get())
                       : igraph_cattribute_list(graph, nullptr, nullptr, names.get(), types.get(), nullptr, nullptr));
  std::vector<TextColumn> columns;
  for (std::int64_t place = 0; place < igraph_strvector_size(names.get()); ++place) {
    const char* const name = igraph_strvector_get(names.get(), place);
    if (of_edges && !is_among(name, igraph_weight_names)) continue;
    columns.push_back({name, igraph_values(graph, name, VECTOR(*types.get())[place], of_edges)});
  }
  return columns;
}

inline const TextColumn* find_attribute(const std::vector<TextColumn>& columns, std::string_view names) {
  while (!names.empty()) {
    const std::string_view name = take_until(names, ' ');
    for (const TextColumn& column : columns) {
      if (is_among(column.name, name)) return &column;
    }
  }
  return nullptr;
}

/// Each node's mode, 0 or 1, from igraph's attribute "type", NetworkX's "bipartite" or our "mode".
inline std::vector<unsigned> modes_from_attribute(const Draft& draft) {
  const TextColumn* const column = find_attribute(draft.attributes, "mode bipartite type");
  if (column != nullptr) {
    const Attribute levels(column->values);
    const bool complete = std::count(levels.codes().begin(), levels.codes().end(), Attribute::blank) == 0;
    if (levels.levels().size() == 2 && complete) {
      if (levels.numeric()) return {levels.codes().begin(), levels.codes().end()};
      std::vector<unsigned> modes;  // Of two words, the first node's is the first mode.
      for (const std::uint32_t code : levels.codes()) modes.push_back(code == levels.codes()[0] ? 0 : 1);
      return modes;
    }
  }
  refuse(draft.source, 0,
         {"to be read as bipartite, every node needs one of two values in an attribute \"mode\", "
          "\"bipartite\" or \"type\""});
}

/// Labels the nodes by the first of the attributes `label_names` that tells all of them apart, or else from 1.
inline void list_attributed_nodes(Draft& draft, std::size_t count, std::string_view label_names) {
  draft.check_node_count(static_cast<double>(count), 0);
  const std::vector<unsigned> modes = draft.two_mode ? modes_from_attribute(draft) : std::vector<unsigned>(count);
  std::string unfit;
  while (!label_names.empty() && draft.labels.size() < count) {
    const TextColumn* const column = find_attribute(draft.attributes, take_until(label_names, ' '));
    if (column == nullptr) continue;
    const auto label = [&](std::size_t node) {
      return column->values[node].empty() ? message({node + 1}) : column->values[node];
    };
    LabelIndex labels;
    for (std::size_t node = 0; node < count; ++node) labels.add(label(node), modes[node]);
    if (labels.size() < count && unfit.empty()) unfit = column->name;
    for (std::size_t node = 0; node < count && labels.size() == count; ++node)
      draft.list_node(label(node), modes[node], 0);
  }
  for (std::size_t node = draft.labels.size(); node < count; ++node)
    draft.list_node(message({node + 1}), modes[node], 0);
  if (!unfit.empty())
    add_note(draft.notes, {draft.source, ": nodes share a ", Quoted{unfit}, ", so they go by their ids"});
  for (TextColumn& column : draft.attributes) {
    for (std::string& value : column.values) value = value == "NA" ? "" : std::move(value);
  }
}

/// An edge that lacks the weight that others have has the weight 1.
inline void add_igraph_ties(Draft& draft, const igraph_t* graph, const std::vector<TextColumn>& edge_attributes,
                            bool both_ways = false) {
  const TextColumn* const weights = find_attribute(edge_attributes, igraph_weight_names);
  for (std::int64_t edge = 0; edge < igraph_ecount(graph); ++edge) {
    const Dyad tie{static_cast<Node>(IGRAPH_FROM(graph, edge)), static_cast<Node>(IGRAPH_TO(graph, edge))};
    const std::string_view text =
        weights == nullptr ? std::string_view() : weights->values[static_cast<std::size_t>(edge)];
    const std::optional<bool> truth = text.empty() ? true : truth_value(text);
    const std::optional<double> weight = truth ? (*truth ? 1 : 0) : text == "NA" ? unobserved : parse_number(text);
    if (!weight)
      refuse(draft.source, 0, {"the weight of ", draft.describe(tie), " is ", Quoted{text}, ", not a number"});
    draft.add(tie, *weight);
    if (both_ways && tie.tail != tie.head) draft.add({tie.head, tie.tail}, *weight);
  }
}

}  // namespace ergm::detail
