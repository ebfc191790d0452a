#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <ergm/terms/triangle.hpp>

namespace ergm {

namespace detail {

/// The ties that have a partner, in the graph of the ties within classes.
struct ClosedTieWithinChange {
  static constexpr Reach reach = Reach::partners;
  Side side;  // A partner is on this side of a tie's tail, and on the opposite side of its head.
  NodeClasses classes;

  [[nodiscard]] double change(const Graph& graph, Node tail, Node head) const {
    if (classes[tail] != classes[head]) return 0;
    double gain = partners(graph, tail, head) > 0 ? 1 : 0;
    const std::uint32_t through_tie = graph.has_tie(tail, head) ? 1 : 0;
    const auto close = [&](Node a, Node b) {
      if (classes[a] == classes[b] && partners(graph, a, b) == through_tie) ++gain;
    };
    // The tie is the leg from `near` to the partner `far` of a tie that starts at `near`, or the other way round.
    const Node near = side == Side::out ? tail : head;
    const Node far = side == Side::out ? head : tail;
    graph.for_each_common(near, Side::out, far, side, [&](Node end) { close(near, end); });
    graph.for_each_common(far, Side::in, near, opposite(side), [&](Node start) { close(start, far); });
    return gain;
  }

 private:
  [[nodiscard]] std::uint32_t partners(const Graph& graph, Node tail, Node head) const {
    return count_common_within(graph, classes, tail, side, head, opposite(side));
  }
};

inline void declare_closed_ties(TermBuilder& builder, const std::string& stem, bool cyclic, NodeGroups groups) {
  builder.statistics({groups.total_name(stem)}, {0, static_cast<double>(builder.shape().dyad_count())});
  if (!groups.classes.empty()) {
    return builder.changes(ClosedTieWithinChange{cyclic ? Side::in : Side::out, std::move(groups.classes)});
  }
  builder.sum_over_tie_partners(cyclic ? PartnerType::itp : PartnerType::otp,
                                [](Count count, Emit emit) { emit(0, count.value > 0 ? 1 : 0); });
}

/// The number of ties i -> j with a path i -> k -> j or, if cyclic, j -> k -> i.
template <bool Cyclic>
struct ClosedTies {
  static constexpr std::string_view name = Cyclic ? "cyclicalties" : "transitiveties";
  static constexpr Kind kinds = Kind::undirected | Kind::directed;
  Attr attr{};      ///< The three nodes must agree on this.
  Levels levels{};  ///< As in statnet, the levels that are left out form one more level.

  void declare(TermBuilder& builder) const {
    declare_closed_ties(builder, std::string(name), Cyclic, {builder.network(), attr, levels});
  }
};

}  // namespace detail

namespace terms {

using TransitiveTies = detail::ClosedTies<false>;
using CyclicalTies = detail::ClosedTies<true>;

}  // namespace terms
}  // namespace ergm
