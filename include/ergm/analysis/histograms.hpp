#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <ergm/graph/graph.hpp>

namespace ergm::detail {

/// Entry k counts the items whose value is k. It ends at the greatest value.
using Histogram = std::vector<double>;

inline void tally(Histogram& histogram, std::size_t value, double items = 1) {
  if (value >= histogram.size()) histogram.resize(value + 1);
  histogram[value] += items;
}

/// Of the nodes from `first` up to `last`.
inline Histogram degree_histogram(const Graph& graph, Side side, Node first, Node last) {
  Histogram histogram(1);
  for (Node node = first; node < last; ++node) tally(histogram, graph.degree(node, side));
  return histogram;
}

/// Ties i -> j by their number of paths i -> k -> j through a third node. Self-ties are left out, here and below.
inline Histogram edgewise_partner_histogram(const Graph& graph) {
  Histogram histogram(1);
  const auto loops = [&](Node node) { return graph.shape().self_ties && graph.has_tie(node, node) ? 1U : 0U; };
  for (const Dyad tie : graph.ties()) {
    if (tie.tail == tie.head) continue;
    tally(histogram, graph.count_common(tie.tail, Side::out, tie.head, Side::in) - loops(tie.tail) - loops(tie.head));
  }
  return histogram;
}

/// The same for all pairs of nodes, which are ordered if the graph is directed. As in statnet, those of a bipartite
/// graph include the pairs across its modes, which share no partner.
inline Histogram dyadwise_partner_histogram(const Graph& graph) {
  const Shape& shape = graph.shape();
  Histogram histogram{static_cast<double>(Shape{.nodes = shape.nodes}.dyad_count()) * (shape.directed() ? 2 : 1)};
  std::vector<std::uint32_t> paths(shape.nodes);
  std::vector<Node> reached;
  for (Node tail = 0; tail < shape.nodes; ++tail) {
    for (const Node partner : graph.neighbours(tail)) {
      if (partner == tail) continue;
      for (const Node head : graph.neighbours(partner)) {
        const bool counted = shape.directed() ? head != tail && head != partner : head > tail;
        if (counted && paths[head]++ == 0) reached.push_back(head);
      }
    }
    for (const Node head : reached) {
      tally(histogram, paths[head]);
      paths[head] = 0;
    }
    histogram[0] -= static_cast<double>(reached.size());
    reached.clear();
  }
  return histogram;
}

}  // namespace ergm::detail
