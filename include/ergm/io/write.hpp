#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/io/csv_field.hpp>
#include <ergm/io/write_file.hpp>

namespace ergm {

namespace detail {

inline std::string edge_list_text(std::span<const Dyad> dyads, const AnyNetwork& network) {
  std::vector<Dyad> sorted(dyads.begin(), dyads.end());
  std::sort(sorted.begin(), sorted.end());
  std::string text = "from,to\n";
  for (const Dyad dyad : sorted) {
    text += concat(csv_field(network.label(dyad.tail)), ',', csv_field(network.label(dyad.head)), '\n');
  }
  return text;
}

/// A level's name has 15 digits, which some numbers outrun.
inline std::string exact_text(const Attribute& attribute, Node node) {
  std::string text = attribute.text(node);
  const std::optional<double> shown = attribute.numeric() ? parse_number(text) : std::nullopt;
  if (!shown) return text;
  const double number = attribute.level_numbers()[attribute.codes()[node]];
  return number == *shown ? text : number_text(number, 17);
}

inline std::string node_table_text(const AnyNetwork& network) {
  const Shape& shape = network.shape();
  const auto& attributes = network.attributes();
  const bool add_mode = shape.bipartite() && !attributes.contains("mode");
  std::string text = concat(attributes.contains("id") ? "node" : "id", add_mode ? ",mode" : "");
  for (const auto& attribute : attributes) text += ',' + csv_field(attribute.first);
  for (Node node = 0; node < network.node_count(); ++node) {
    text += '\n' + csv_field(network.label(node));
    if (add_mode) text += node < shape.first_mode ? ",1" : ",2";
    for (const auto& attribute : attributes) text += ',' + csv_field(exact_text(attribute.second, node));
  }
  return text + '\n';
}

}  // namespace detail

/// The files to write beside an edge list.
struct WriteOptions {
  std::string nodes{};    ///< The node table, which keeps the isolates, the node order and the attributes.
  std::string missing{};  ///< The unobserved dyads. Required if there are any.
};

/// Writes the ties as CSV, sorted, with the nodes' labels.
inline void write_edge_list(const std::string& path, const AnyNetwork& network, const WriteOptions& options = {}) {
  if (options.missing.empty() && !network.missing().empty()) {
    detail::fail("the network has missing dyads, which an edge list would show as absent ties: name a file for them");
  }
  detail::write_file(path, detail::edge_list_text(network.graph().ties(), network));
  if (!options.nodes.empty()) detail::write_file(options.nodes, detail::node_table_text(network));
  if (!options.missing.empty()) detail::write_file(options.missing, detail::edge_list_text(network.missing(), network));
}

/// Writes a graph on the nodes of `network`, such as a simulated one.
inline void write_edge_list(const std::string& path, const Graph& graph, const AnyNetwork& network) {
  network.graph().check_same_shape(graph);
  detail::write_file(path, detail::edge_list_text(graph.ties(), network));
}

inline void write_node_table(const std::string& path, const AnyNetwork& network) {
  detail::write_file(path, detail::node_table_text(network));
}

}  // namespace ergm
