#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/model/term_builder.hpp>
#include <ergm/terms/levels.hpp>

namespace ergm {

namespace detail {

/// Each tie (j, k) is the middle of (degree(j) - 1) (degree(k) - 1) trails.
struct UndirectedTrailChange {
  [[nodiscard]] double change(const Graph& graph, Node tail, Node head) const {
    const std::int64_t present = graph.has_tie(tail, head) ? 1 : 0;
    std::int64_t trails = (graph.degree(tail) - present) * (graph.degree(head) - present);
    for (const Dyad ends : {Dyad{tail, head}, Dyad{head, tail}}) {
      for (const Node next : graph.neighbours(ends.tail)) trails += graph.degree(next) - 1;
      trails -= present * (graph.degree(ends.head) - present);
    }
    return static_cast<double>(trails);
  }
};

/// A trail's middle tie points right. The ties before and after it point right (R) or left (L).
struct DirectedTrailChange {
  std::vector<std::uint32_t> types;  // Places in RRR, RRL, LRR, LRL.

  void change(const Graph& graph, Node tail, Node head, std::span<double> out) const {
    const std::int64_t present = graph.has_tie(tail, head) ? 1 : 0;
    const auto out_degree = [&](Node node) { return graph.degree(node, Side::out) - (node == tail ? present : 0); };
    const auto in_degree = [&](Node node) { return graph.degree(node, Side::in) - (node == head ? present : 0); };
    // The tie in the middle.
    std::array<std::int64_t, 4> trails = {in_degree(tail) * out_degree(head), in_degree(tail) * in_degree(head),
                                          out_degree(tail) * out_degree(head), out_degree(tail) * in_degree(head)};
    for (const bool left : {false, true}) {
      // The tie first, with the middle one leaving its head (R) or its tail (L).
      for (const Node end : graph.neighbours(left ? tail : head, Side::out)) {
        if (end == head) continue;
        trails[left ? 2 : 0] += out_degree(end);
        trails[left ? 3 : 1] += in_degree(end) - 1;
      }
      // The tie last, with the middle one entering its tail (R) or its head (L).
      for (const Node start : graph.neighbours(left ? head : tail, Side::in)) {
        if (start == tail) continue;
        trails[left ? 1 : 0] += in_degree(start);
        trails[left ? 3 : 2] += out_degree(start) - 1;
      }
    }
    if (graph.has_tie(head, tail)) --trails[0];  // The reverse tie cannot be both first and last.
    for (std::size_t k = 0; k < types.size(); ++k) out[k] = static_cast<double>(trails[types[k]]);
  }
};

}  // namespace detail

namespace terms {

/// The number of walks along three distinct ties. With direction, one statistic for each of RRR, RRL, LRR and LRL.
struct ThreeTrail {
  static constexpr std::string_view name = "threetrail";
  Levels levels{};  ///< Of the four directed types.

  void declare(TermBuilder& builder) const {
    if (!builder.shape().directed()) {
      if (!levels.is_all()) detail::fail("only a directed network has types of trail to choose from");
      builder.statistics({"threetrail"}, {.lower = 0});
      return builder.changes(detail::UndirectedTrailChange{});
    }
    const std::vector<std::string> labels = {"RRR", "RRL", "LRR", "LRL"};
    detail::DirectedTrailChange trails{levels.choose(labels)};
    std::vector<std::string> names;
    for (const std::uint32_t type : trails.types) names.push_back("threetrail." + labels[type]);
    builder.statistics(std::move(names), {.lower = 0});
    builder.changes(std::move(trails));
  }
};

}  // namespace terms
}  // namespace ergm
