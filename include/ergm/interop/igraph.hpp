#pragma once

#include <igraph.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/interop/igraph_draft.hpp>
#include <ergm/interop/import.hpp>

// Graphs of igraph's C library. Attributes go along if the program has turned on igraph's C attribute table.
namespace ergm {

/// The vertex attribute "name" gives the labels, "type" the modes, and the edge attribute "weight" the weights.
template <class KindTag>
Network<KindTag> from_igraph(const igraph_t& graph, const ImportOptions& options = {}) {
  detail::Import taken("the igraph graph", KindTag::kind, options);
  detail::Draft& draft = taken.draft;
  const detail::IgraphScope scope(draft.source);
  const bool attributed = scope.caller_has_attributes() && graph.attr != nullptr;
  const auto count = static_cast<std::size_t>(igraph_vcount(&graph));
  draft.stated_kind = igraph_is_directed(&graph) ? Kind::directed : Kind::undirected;
  if (attributed) draft.attributes = detail::igraph_attributes(scope, &graph, false);
  if (attributed && options.labels.empty() && options.first_mode == 0) {
    detail::list_attributed_nodes(draft, count, "name");
  } else {
    taken.list_nodes(count, options.first_mode);
  }
  detail::add_igraph_ties(
      draft, &graph, attributed ? detail::igraph_attributes(scope, &graph, true) : std::vector<detail::TextColumn>{});
  return Network<KindTag>(taken.finish());
}

namespace detail {

inline void set_igraph_attributes(const IgraphScope& scope, igraph_t* graph, const AnyNetwork& network) {
  const Shape& shape = network.shape();
  for (Node node = 0; node < shape.nodes; ++node) {
    scope.check(SETVAS(graph, "name", node, network.label(node).c_str()));
    if (shape.bipartite()) scope.check(SETVAB(graph, "type", node, node >= shape.first_mode));
    for (const auto& [name, attribute] : network.attributes()) {
      if (name == "name" || (name == "type" && shape.bipartite())) continue;
      const std::uint32_t code = attribute.codes()[node];
      const bool numbers = attribute.numeric() && !attribute.logical();
      scope.check(numbers ? SETVAN(graph, name.c_str(), node,
                                   code == Attribute::blank ? unobserved : attribute.level_numbers()[code])
                          : SETVAS(graph, name.c_str(), node, attribute.text(node).c_str()));
    }
  }
}

}  // namespace detail

/// The caller must igraph_destroy() the result. The labels become the attribute "name", and any modes "type".
inline igraph_t to_igraph(const AnyNetwork& network) {
  detail::check_fully_observed(network, "an igraph graph");
  const detail::IgraphScope scope("the igraph graph");
  scope.use_callers_attributes();
  const auto size = static_cast<std::int64_t>(2 * network.graph().tie_count());
  detail::OwnedIntegers ends(scope, [size](igraph_vector_int_t* list) { return igraph_vector_int_init(list, size); });
  auto* end = VECTOR(*ends.get());
  for (const Dyad tie : network.graph().ties()) {
    *end++ = tie.tail;
    *end++ = tie.head;
  }
  igraph_t graph;
  scope.check(igraph_create(&graph, ends.get(), network.node_count(), network.shape().directed()));
  try {
    if (scope.caller_has_attributes()) detail::set_igraph_attributes(scope, &graph, network);
  } catch (...) {
    igraph_destroy(&graph);
    throw;
  }
  return graph;
}

}  // namespace ergm
