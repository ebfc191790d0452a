#pragma once

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/pending/property.hpp>

#include <ergm/graph/network.hpp>
#include <ergm/interop/import.hpp>

// Graphs of the Boost Graph Library. A node's number is its vertex_index.
namespace ergm {

namespace detail {

template <class BoostGraph>
concept HasEdgeWeights =
    static_cast<bool>(boost::lookup_one_property<typename BoostGraph::edge_property_type, boost::edge_weight_t>::found);

}  // namespace detail

/// Takes any vertex-and-edge-list graph. An interior edge_weight property is a weight, so that 0 is no tie.
template <class KindTag, class BoostGraph>
Network<KindTag> from_boost(const BoostGraph& graph, const ImportOptions& options = {}) {
  detail::Import taken("the Boost graph", KindTag::kind, options);
  taken.draft.stated_kind = boost::is_directed_graph<BoostGraph>::value ? Kind::directed : Kind::undirected;
  taken.list_nodes(num_vertices(graph), options.first_mode);
  const auto index = get(boost::vertex_index, graph);
  const auto node = [&](auto vertex) {
    const auto number = static_cast<Node>(get(index, vertex));
    if (number >= taken.draft.labels.size()) detail::fail("the Boost graph's vertex_index has gaps: renumber it");
    return number;
  };
  for (auto [edge, end] = edges(graph); edge != end; ++edge) {
    double weight = 1;
    if constexpr (detail::HasEdgeWeights<BoostGraph>)
      weight = static_cast<double>(get(boost::edge_weight, graph, *edge));
    taken.draft.add({node(source(*edge, graph)), node(target(*edge, graph))}, weight);
  }
  return Network<KindTag>(taken.finish());
}

/// Makes a boost::adjacency_list, say, which must be directed if and only if the network is. Any edge_weight is 1.
template <class BoostGraph>
BoostGraph to_boost(const AnyNetwork& network) {
  detail::check_fully_observed(network, "a Boost graph");
  if (boost::is_directed_graph<BoostGraph>::value != network.shape().directed()) {
    detail::fail("the network is ", kind_name(network.shape().kind), ", but the Boost graph's type is not");
  }
  BoostGraph graph(network.node_count());
  for (const Dyad tie : network.graph().ties()) {
    [[maybe_unused]] const auto edge = add_edge(vertex(tie.tail, graph), vertex(tie.head, graph), graph).first;
    if constexpr (detail::HasEdgeWeights<BoostGraph>) put(boost::edge_weight, graph, edge, 1);
  }
  return graph;
}

}  // namespace ergm
