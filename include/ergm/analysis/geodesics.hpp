#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <ergm/analysis/histograms.hpp>
#include <ergm/graph/graph.hpp>

namespace ergm::detail {

/// Counts shortest paths by breadth-first search from 64 sources at once, one bit each, in O(nodes + ties) memory.
///
/// The nodes are renumbered in the order of one search. Sources that are searched together are then near each other,
/// so they reach most nodes in the same few rounds, and a batch touches only its own components.
class GeodesicCounter {
 public:
  explicit GeodesicCounter(const Graph& graph)
      : number_(graph.node_count(), unnumbered), seen_(graph.node_count()), arriving_(graph.node_count()) {
    std::vector<Node> order;
    const auto enqueue = [&](Node node) {
      if (number_[node] != unnumbered) return;
      number_[node] = static_cast<Node>(order.size());
      order.push_back(node);
    };
    starts_.push_back(0);
    for (Node root = 0; root < graph.node_count(); ++root) {
      enqueue(root);
      while (starts_.size() <= order.size()) {
        for (const Node head : graph.neighbours(order[starts_.size() - 1])) {
          enqueue(head);
          heads_.push_back(number_[head]);
        }
        starts_.push_back(heads_.size());
      }
    }
    reached_.resize(order.size() + 1);
  }

  /// Entry d counts the pairs of a source and another node at distance d. Entry 0 counts those with no path.
  Histogram count(std::vector<Node> sources) {
    Histogram histogram{static_cast<double>(sources.size()) * (static_cast<double>(number_.size()) - 1)};
    for (Node& source : sources) source = number_[source];
    std::sort(sources.begin(), sources.end());
    for (std::size_t first = 0; first < sources.size(); first += batch) {
      search(std::span(sources).subspan(first, std::min(batch, sources.size() - first)), histogram);
    }
    return histogram;
  }

 private:
  static constexpr Node unnumbered = ~Node{0};
  static constexpr std::size_t batch = 64;

  /// A node, and the sources that have just reached it.
  struct Arrival {
    Node node;
    std::uint64_t sources;
  };

  void search(std::span<const Node> sources, Histogram& histogram) {
    arrivals_.clear();
    for (const Node source : sources) {
      seen_[source] = std::uint64_t{1} << arrivals_.size();
      arrivals_.push_back({source, seen_[source]});
    }
    visited_.assign(sources.begin(), sources.end());
    for (std::size_t distance = 1; !arrivals_.empty(); ++distance) {
      const auto pairs = static_cast<double>(advance());
      if (pairs > 0) tally(histogram, distance, pairs);
      histogram[0] -= pairs;
    }
    for (const Node node : visited_) seen_[node] = 0;
  }

  /// One round. Returns the number of pairs that it joins.
  std::uint64_t advance() {
    std::size_t count = 0;
    for (const Arrival& from : arrivals_) {
      for (std::size_t place = starts_[from.node]; place < starts_[from.node + 1]; ++place) {
        // Without branches, which would be mispredicted: the slot is kept only on the round's first arrival.
        const Node head = heads_[place];
        const std::uint64_t fresh = from.sources & ~seen_[head];
        reached_[count] = head;
        count += static_cast<std::size_t>(fresh != 0) & static_cast<std::size_t>(arriving_[head] == 0);
        arriving_[head] |= fresh;
      }
    }
    arrivals_.resize(count);
    std::uint64_t pairs = 0;
    for (std::size_t k = 0; k < count; ++k) {
      const Node node = reached_[k];
      if (seen_[node] == 0) visited_.push_back(node);
      arrivals_[k] = {node, std::exchange(arriving_[node], 0)};
      seen_[node] |= arrivals_[k].sources;
      pairs += static_cast<std::uint64_t>(std::popcount(arrivals_[k].sources));
    }
    return pairs;
  }

  std::vector<Node> number_;
  std::vector<std::size_t> starts_;  // Of each node's neighbours in `heads_`.
  std::vector<Node> heads_;
  std::vector<std::uint64_t> seen_;
  std::vector<std::uint64_t> arriving_;
  std::vector<Arrival> arrivals_;
  std::vector<Node> reached_;
  std::vector<Node> visited_;
};

/// Pairs of nodes, which are ordered if the graph is directed, by distance; entry 0 counts those with no path.
/// If the sources, which must be distinct, are not all the nodes, their counts are scaled up to estimate the whole.
inline Histogram distance_histogram(const Graph& graph, const std::vector<Node>& sources) {
  Histogram histogram = GeodesicCounter(graph).count(sources);
  if (sources.empty()) return {0};
  const double scale = graph.node_count() / static_cast<double>(sources.size()) / (graph.directed() ? 1 : 2);
  for (double& pairs : histogram) pairs *= scale;
  return histogram;
}

}  // namespace ergm::detail
