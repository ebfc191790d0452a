#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include <ergm/sampling/walk.hpp>

namespace ergm::detail {

/// Two ties trade heads, which keeps every degree: (a, b) and (d, j) become (a, j) and (d, b). The first is uniform. So
/// is the second, except that if `nearby`, half the time j is two steps on from a.
///
/// Most swaps are refused, and trying one means changing the graph and changing it back. So a swap must first pass on
/// a guess, the four toggles each taken alone; the second test then makes up for the guess (delayed acceptance).
class Swap {
 public:
  Swap(Walk& walk, bool nearby) : walk_(walk), graph_(walk.graph()), nearby_(nearby) {}

  [[gnu::noinline]] void step() {
    if (walk_.free_ties() < 2) return;
    const auto [a, b] = walk_.random_free_tie();
    const auto [d, j] = nearby_ && walk_.random.below(2) == 0 ? tie_near(a, b) : walk_.random_free_tie();
    if (a == d || b == j || graph_.has_tie(a, j) || graph_.has_tie(d, b)) return;
    const Shape& shape = graph_.shape();
    dyads_ = {shape.dyad(a, b), shape.dyad(d, j), shape.dyad(a, j), shape.dyad(d, b)};
    if (!std::all_of(dyads_.begin() + 1, dyads_.end(), [&](Dyad dyad) { return walk_.rules->space.contains(dyad); }))
      return;
    const double ratio = nearby_ ? weight(a, b, j, d) / weight(a, j, b, d) : 1;
    const double forward = guess();
    if (!walk_.accepts(forward, ratio)) return;
    const double log_gain = walk_.toggle_all(dyads_);
    const double log_ratio = std::log(ratio);
    if (walk_.accepts(log_gain + std::min(0.0, guess() - log_ratio) - std::min(0.0, forward + log_ratio), ratio))
      return;
    walk_.toggle_all(dyads_);
  }

 private:
  /// A tie (d, j) with a -> k -> j, where k is neither b nor d; or else (a, b).
  Dyad tie_near(Node a, Node b) {
    const Node k = walk_.random_neighbour(a, Side::out);
    if (k == b || graph_.degree(k) == 0) return {a, b};
    const Node j = walk_.random_neighbour(k, Side::out);
    const Node d = walk_.random_neighbour(j, Side::in);
    return d == k ? Dyad{a, b} : Dyad{d, j};
  }

  /// Twice the probability of drawing (d, head) second, after (a, other). It is the same before and after the swap.
  [[nodiscard]] double weight(Node a, Node head, Node other, Node d) const {
    double paths = 0;
    graph_.for_each_common(a, Side::out, head, Side::in, [&](Node k) {
      if (k != other && k != d) paths += 1.0 / graph_.degree(k);
    });
    return (graph_.directed() ? 1.0 : 0.5) / walk_.free_ties() +
           paths / graph_.degree(a) / graph_.degree(head, Side::in);
  }

  double guess() {
    double sum = 0;
    for (const Dyad dyad : dyads_) sum += walk_.log_gain(walk_.state.toggle_of(dyad));
    return sum;
  }

  Walk& walk_;
  const Graph& graph_;
  bool nearby_;  // Not for bipartite graphs, nor with self-ties.
  std::array<Dyad, 4> dyads_{};
};

}  // namespace ergm::detail
