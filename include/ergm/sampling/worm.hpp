#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <ergm/sampling/walk.hpp>

namespace ergm::detail {

/// Keeps every degree by way of graphs that lack one tie. Taking out (a, b) leaves a gap at its tail. A shift gives
/// that node another's tie, (a, j) for (d, j), which moves the gap to d. In the end the gap is closed by a tie to b.
/// A swap must find two good ties at once, and a shift only one, so far more are accepted.
///
/// On the wider space a gap has the weight of a tie with `Walk::gap_log_odds`. The chain is watched only when there is
/// none, so it is exact whatever that weight, which sets the mean number of shifts.
class Worm {
 public:
  /// The mean length that the weight aims at, in steps.
  static constexpr std::uint64_t length = 12;

  /// If `nearby`, half the shifts take a j that is two steps on from a. That is not for bipartite graphs.
  Worm(Walk& walk, bool nearby) : walk_(walk), graph_(walk.graph()), nearby_(nearby) {}

  /// Graphs with a gap outweigh those without by the mean over ties of the gap's odds over the tie's.
  [[gnu::noinline]] void fit_weight() {
    constexpr std::uint32_t most_ties = 256;
    double sum = 1e-100;
    double count = 1e-100;
    for (std::uint32_t k = 0; k < walk_.free_ties(); k += 1 + walk_.free_ties() / most_ties) {
      sum += std::exp(std::min(-walk_.state.log_odds(walk_.state.removal_of(walk_.fixed_ties + k)), 200.0));
      ++count;
    }
    walk_.gap_log_odds = std::log(length * count / sum);
  }

  [[gnu::noinline]] void run() {
    if (walk_.free_ties() < 2) return;
    auto [gap, anchor] = walk_.random_free_tie();
    const Toggle opening = toggle_of(gap, anchor);
    if (!walk_.accepts(walk_.gap_log_odds - walk_.state.log_odds(opening), 1)) return;
    walk_.state.apply(opening);
    trail_.assign(1, opening.dyad);
    double closing = closing_log_gain(gap, anchor);
    for (int step = 0; step < longest; ++step) {
      if (shift(gap)) closing = closing_log_gain(gap, anchor);
      if (walk_.accepts(closing, 1)) return walk_.state.toggle(toggle_of(gap, anchor).dyad);
    }
    // A gap can be far more probable than any way to close it. The way back is as long as the way there, so refusing
    // all long ones keeps the balance.
    for (const Dyad dyad : trail_) walk_.state.toggle(dyad);
  }

 private:
  static constexpr int longest = 256;

  [[nodiscard]] Toggle toggle_of(Node tail, Node head) const {
    return walk_.state.toggle_of(graph_.shape().dyad(tail, head));
  }

  double closing_log_gain(Node gap, Node anchor) {
    const Toggle closing = toggle_of(gap, anchor);
    if (closing.present || !walk_.rules->space.contains(closing.dyad)) return -std::numeric_limits<double>::infinity();
    return walk_.state.log_odds(closing) - walk_.gap_log_odds;
  }

  /// Trying a shift means changing the graph and perhaps changing it back. So it must first pass on a guess, the two
  /// toggles each taken alone; the second test then makes up for the guess (delayed acceptance).
  bool shift(Node& gap) {
    const Node a = gap;
    const auto [d, j] = nearby_ && walk_.random.below(2) == 0 ? tie_near(a) : walk_.random_free_tie();
    if (d == a || graph_.has_tie(a, j)) return false;
    dyads_ = {graph_.shape().dyad(d, j), graph_.shape().dyad(a, j)};
    if (!walk_.rules->space.contains(dyads_[0]) || !walk_.rules->space.contains(dyads_[1])) return false;
    const double ratio = nearby_ ? weight(d, graph_.degree(d) - 1, j, a) / weight(a, graph_.degree(a), j, d) : 1;
    const double forward = guess();
    if (!walk_.accepts(forward, ratio)) return false;
    const double log_gain = walk_.toggle_all(dyads_);
    const double log_ratio = std::log(ratio);
    if (!walk_.accepts(log_gain + std::min(0.0, guess() - log_ratio) - std::min(0.0, forward + log_ratio), ratio)) {
      walk_.toggle_all(dyads_);
      return false;
    }
    trail_.insert(trail_.end(), dyads_.begin(), dyads_.end());
    gap = d;
    return true;
  }

  /// A tie (d, j) with a -> k -> j, where k is not d; or else (a, a).
  Dyad tie_near(Node a) {
    if (graph_.degree(a) == 0) return {a, a};
    const Node k = walk_.random_neighbour(a, Side::out);
    if (graph_.degree(k) == 0) return {a, a};
    const Node j = walk_.random_neighbour(k, Side::out);
    const Node d = walk_.random_neighbour(j, Side::in);
    return d == k ? Dyad{a, a} : Dyad{d, j};
  }

  /// Twice the probability of drawing the tie (other, head) for a gap at a node of this degree.
  [[nodiscard]] double weight(Node gap, std::uint32_t degree, Node head, Node other) const {
    double paths = 0;
    graph_.for_each_common(gap, Side::out, head, Side::in, [&](Node k) {
      if (k != other) paths += 1.0 / graph_.degree(k);
    });
    return (graph_.directed() ? 1.0 : 0.5) / walk_.free_ties() +
           paths / std::max(degree, 1U) / graph_.degree(head, Side::in);
  }

  double guess() {
    return walk_.log_gain(walk_.state.toggle_of(dyads_[0])) + walk_.log_gain(walk_.state.toggle_of(dyads_[1]));
  }

  Walk& walk_;
  const Graph& graph_;
  bool nearby_;
  std::array<Dyad, 2> dyads_{};
  std::vector<Dyad> trail_;  // All that was toggled since the gap opened.
};

}  // namespace ergm::detail
