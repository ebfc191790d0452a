#pragma once

#include <cstdint>
#include <span>

#include <ergm/core/random.hpp>
#include <ergm/graph/graph.hpp>

// Draws the dyad that closes a two-path, from a uniform tie and a neighbour of one of its ends. With direction, the
// three would form a transitive triple.
namespace ergm::detail {

/// `fraction` is what is left of a random word. A dyad with equal ends stands for none.
[[gnu::always_inline]] inline Dyad close_two_path(const Graph& graph, Dyad tie, std::uint64_t fraction) {
  if (!graph.directed()) {
    const Node turn = (tie.tail ^ tie.head) & (0U - Random::take(fraction, 2));
    const Node near = tie.head ^ turn;
    const std::span<const Node> others = graph.neighbours(tie.tail ^ turn);
    const Node chosen = others[Random::take(fraction, others.size() - 1)];
    return Shape{}.dyad(near, chosen == near ? others.back() : chosen);
  }
  // From the tie's tail through its head, out or in, or from its head out through its tail.
  const std::uint32_t way = Random::take(fraction, 3);
  const Node turn = (tie.tail ^ tie.head) & (0U - (way >> 1U));
  const Node near = tie.tail ^ turn;
  const Node middle = tie.head ^ turn;
  const std::span<const Node> others = graph.neighbours(middle, static_cast<Side>(way & 1U));
  if (others.empty()) return {};
  const Node far = others[Random::take(fraction, others.size())];
  return near == middle || far == middle ? Dyad{} : Dyad{near, far};  // Through a self-tie is no path.
}

/// The probability of drawing this dyad, times the number of ties. Toggling the dyad leaves it alone.
[[gnu::always_inline]] inline double two_path_weight(const Graph& graph, Dyad dyad) {
  double sum = 0;
  if (!graph.directed()) {
    graph.for_each_common(dyad.tail, Side::out, dyad.head, Side::out,
                          [&](Node middle) { sum += 1.0 / (graph.degree(middle) - 1); });
    return sum;
  }
  const auto add = [&](Side from_tail, Side from_head) {
    graph.for_each_common(dyad.tail, from_tail, dyad.head, from_head, [&](Node middle) {
      if (middle != dyad.tail && middle != dyad.head) sum += 1.0 / graph.degree(middle, opposite(from_head));
    });
  };
  add(Side::out, Side::in);
  add(Side::out, Side::out);
  add(Side::in, Side::in);
  return sum / 3;
}

}  // namespace ergm::detail
