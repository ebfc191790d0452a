#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/terms/match.hpp>
#include <ergm/terms/triangle.hpp>

namespace ergm {

namespace detail {

/// A tie lies on one cycle for each path that leads back from its head to its tail.
struct CycleChange {
  std::size_t length;  // At least 4.

  [[nodiscard]] double change(const Graph& graph, Node tail, Node head) const {
    Path path{tail, head};
    return count_paths(graph, head, tail, path, 2);
  }

 private:
  using Path = std::array<Node, limits::cycle_length>;

  /// The paths that complete the cycle and avoid the `used` nodes that it has. They grow from the end with fewer ties,
  /// and their last node is a common neighbour, so a hub's list is rarely walked.
  double count_paths(const Graph& graph, Node from, Node to, Path& path, std::size_t used) const {
    const std::span<const Node> taken(path.data(), used);
    if (used + 1 == length) {
      double count = graph.count_common(from, Side::out, to, Side::in);
      for (const Node node : taken) {
        if (count > 0 && node != from && node != to && graph.has_tie(from, node) && graph.has_tie(node, to)) --count;
      }
      return count;
    }
    const bool forward = graph.degree(from, Side::out) <= graph.degree(to, Side::in);
    double count = 0;
    for (const Node next : forward ? graph.neighbours(from, Side::out) : graph.neighbours(to, Side::in)) {
      if (std::find(taken.begin(), taken.end(), next) != taken.end()) continue;
      path[used] = next;
      count += count_paths(graph, forward ? next : from, forward ? to : next, path, used + 1);
    }
    return count;
  }
};

}  // namespace detail

namespace terms {

/// The number of cycles of each of these lengths: `Cycle{4}`. With direction they follow it.
struct Cycle {
  static constexpr std::string_view name = "cycle";

  Cycle(std::initializer_list<int> k) : lengths(k) {}
  explicit Cycle(std::vector<int> k) : lengths(std::move(k)) {}

  void declare(TermBuilder& builder) const {
    detail::check_counts(lengths, "length", builder.shape().directed() ? 2 : 3);
    const detail::NodeGroups everyone(builder.network(), {});
    for (const int length : lengths) {
      const auto size = static_cast<std::size_t>(length);
      if (size > limits::cycle_length) {
        detail::fail("the length ", size, " is past the limit of ", limits::cycle_length);
      }
      double orders = builder.shape().directed() ? 1 : 0.5;  // Of one set of nodes round a cycle.
      for (int k = 2; k < length; ++k) orders *= k;
      detail::declare_match_counts(builder, everyone, detail::concat(name, length), false, length, orders);
      if (length == 2) {
        builder.sum_over_mutual_pairs({}, detail::match_function(everyone, false));
      } else if (length == 3) {
        builder.changes(detail::TripleChange{detail::Triples::cyclic});
      } else {
        builder.changes(detail::CycleChange{size});
      }
    }
  }

  std::vector<int> lengths;
};

}  // namespace terms
}  // namespace ergm
