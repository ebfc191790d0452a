#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <ergm/terms/groups.hpp>

namespace ergm {

namespace detail {

/// Transitive triples i -> j -> k <- i, cyclic triples i -> j -> k -> i, or both.
enum class Triples { both, transitive, cyclic };

/// The triples that a tie closes. count(side of the tail, side of the head) gives the common neighbours.
template <class CountCommon>
[[gnu::always_inline]] inline std::uint32_t closed_triples(Triples triples, bool directed, CountCommon count) {
  if (!directed) return count(Side::out, Side::out);
  const std::uint32_t cyclic = triples == Triples::transitive ? 0 : count(Side::in, Side::out);
  if (triples == Triples::cyclic) return cyclic;
  return cyclic + count(Side::out, Side::out) + count(Side::out, Side::in) + count(Side::in, Side::in);
}

/// The common neighbours of two nodes that are of the first one's class.
inline std::uint32_t count_common_within(const Graph& graph, const NodeClasses& classes, Node a, Side side_a, Node b,
                                         Side side_b) {
  std::uint32_t count = 0;
  graph.for_each_common(a, side_a, b, side_b, [&](Node node) { count += classes[node] == classes[a] ? 1U : 0U; });
  return count;
}

struct TripleChange {
  static constexpr Reach reach = Reach::partners;
  Triples triples;

  [[nodiscard]] double change(const Graph& graph, Node tail, Node head) const {
    return closed_triples(triples, graph.directed(),
                          [&](Side a, Side b) { return graph.count_common(tail, a, head, b); });
  }
};

struct TripleWithinChange {
  static constexpr Reach reach = Reach::partners;
  Triples triples;
  NodeGroups groups;
  bool diff;

  void change(const Graph& graph, Node tail, Node head, std::span<double> out) const {
    const std::uint32_t group = groups.shared(tail, head);
    if (group == NodeGroups::none) return;
    out[diff ? group : 0] = closed_triples(triples, graph.directed(), [&](Side a, Side b) {
      return count_common_within(graph, groups.classes, tail, a, head, b);
    });
  }
};

inline void declare_triples(TermBuilder& builder, const std::string& stem, Triples triples, NodeGroups groups,
                            bool diff) {
  const double directed_ways = (triples != Triples::cyclic ? 6 : 0) + (triples != Triples::transitive ? 2 : 0);
  declare_match_counts(builder, groups, stem, diff, 3, builder.shape().directed() ? directed_ways : 1);
  if (groups.classes.empty() && !diff) return builder.changes(TripleChange{triples});
  builder.changes(TripleWithinChange{triples, std::move(groups), diff});
}

/// The number of triangles or, with direction, of triples.
template <Triples T>
struct TripleOf {
  static constexpr std::string_view name = T == Triples::both     ? "triangle"
                                           : T == Triples::cyclic ? "ctriple"
                                                                  : "ttriple";
  static constexpr Kind kinds = T == Triples::both ? Kind::undirected | Kind::directed : Kind::directed;
  Attr attr{};        ///< Only those whose three nodes agree on this.
  bool diff = false;  ///< A statistic for each level.
  Levels levels{};

  void declare(TermBuilder& builder) const {
    // statnet ignores the levels there.
    if (T != Triples::both && !diff && !levels.is_all()) fail("levels can be chosen only with diff=TRUE");
    declare_triples(builder, std::string(name), T, {builder.network(), attr, levels}, diff);
  }
};

}  // namespace detail

namespace terms {

using Triangle = detail::TripleOf<detail::Triples::both>;
using TTriple = detail::TripleOf<detail::Triples::transitive>;
using CTriple = detail::TripleOf<detail::Triples::cyclic>;

}  // namespace terms
}  // namespace ergm
