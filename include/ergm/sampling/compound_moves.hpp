#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <vector>

#include <ergm/sampling/walk.hpp>

namespace ergm::detail {

inline Node random_end(Walk& walk, Side side) {
  const Shape& shape = walk.graph().shape();
  const Node first = DegreeRules::first_end(shape, side);
  return first + walk.random.below(DegreeRules::last_end(shape, side) - first);
}

/// Where the end on `side` of a tie may go, while the tie is out of the graph and its other end stays at `anchor`.
/// That is any node or, if `nearby`, a third of the time one that is two steps on and a sixth of the time one that
/// would make the tie mutual.
struct EndProposal {
  Walk& walk;
  Node anchor;
  Side side;
  bool nearby;

  /// The anchor stands for none.
  [[nodiscard]] Node draw() const {
    const std::uint32_t way = nearby ? walk.random.below(6) : 0;
    if (way < 3) return random_end(walk, side);
    if (way == 3) return neighbour(anchor, side);
    const Node middle = neighbour(anchor, opposite(side));
    return middle == anchor ? anchor : neighbour(middle, opposite(side));
  }

  /// In proportion to the probability of drawing this node.
  [[nodiscard]] double weight(Node end) const {
    if (!nearby) return 1;
    const Graph& graph = walk.graph();
    const Side onward = opposite(side);
    double sum = 3.0 / graph.node_count();
    if (side == Side::in ? graph.has_tie(end, anchor) : graph.has_tie(anchor, end))
      sum += 1.0 / graph.degree(anchor, side);
    graph.for_each_common(anchor, onward, end, side, [&](Node middle) {
      sum += 2.0 / graph.degree(anchor, onward) / graph.degree(middle, onward);
    });
    return sum;
  }

 private:
  [[nodiscard]] Node neighbour(Node node, Side which) const {
    return walk.graph().degree(node, which) == 0 ? anchor : walk.random_neighbour(node, which);
  }
};

/// Takes the next free tie out, lets its end on `side` wander for a few Metropolis-Hastings steps, and puts it back in
/// its place. A step costs no change to the graph. This alone reaches every graph if the other side's degrees are all
/// that is constrained.
[[gnu::noinline, gnu::flatten]] inline void rewire(Walk& walk, Side side, bool nearby) {
  constexpr int tries = 5;
  if (walk.free_ties() == 0) return;
  std::uint32_t& cursor = walk.turnover.cursor;
  cursor = cursor + 1 < walk.free_ties() ? cursor + 1 : 0;
  const Toggle removal = walk.state.removal_of(walk.fixed_ties + cursor);
  Dyad tie = removal.dyad;
  double log_odds = walk.state.log_odds(removal);
  walk.state.apply(removal);
  const EndProposal proposal{walk, side == Side::in ? tie.tail : tie.head, side, nearby};
  double weight = proposal.weight(side == Side::in ? tie.head : tie.tail);
  for (int attempt = 0; attempt < tries; ++attempt) {
    Dyad other = tie;
    const Node end = (side == Side::in ? other.head : other.tail) = proposal.draw();
    const Toggle addition = walk.state.toggle_of(other);
    if (addition.present || !walk.rules->space.contains(other)) continue;
    const double other_log_odds = walk.state.log_odds(addition, Inlined<>{});
    const double other_weight = proposal.weight(end);
    if (!walk.accepts(other_log_odds - log_odds, weight / other_weight)) continue;
    tie = other;
    log_odds = other_log_odds;
    weight = other_weight;
  }
  walk.state.toggle(tie, removal.number);
}

/// Moves along a trail whose dyads are in turn ties to remove and ties to add, so that only its two ends change
/// degree. Any two graphs within degree limits differ by such trails, each of which keeps within the limits. Every
/// trail has some probability, so the moves reach the whole space whatever dyads are fixed.
///
/// The removed ties (a1, b1) .. (ak, bk) are uniform, and (a2, b1) .. (ak, bk-1) are added. A cycle also adds (a1, bk):
/// k = 2 is the usual swap, and k = 3 can reverse a triangle. An open trail may add (a1, new head) and (new tail, bk).
class AlternatingTrail {
 public:
  explicit AlternatingTrail(Walk& walk) : walk_(walk), shape_(walk.graph().shape()), rules_(walk.rules->degrees) {}

  [[gnu::noinline]] void step() {
    const bool closed = walk_.random.below(3) == 0 || (rules_.fixed(Side::out) && rules_.fixed(Side::in));
    const auto coin = [&] { return walk_.random.below(2) == 0; };
    const bool new_head = !closed && (rules_.fixed(Side::out) || (!rules_.fixed(Side::in) && coin()));
    const bool new_tail = !closed && (rules_.fixed(Side::in) || (!rules_.fixed(Side::out) && coin()));
    std::size_t removals = new_head || new_tail ? 1 : 2;
    while (walk_.random.below(8) == 0) ++removals;
    if (removals > walk_.free_ties()) return;

    dyads_.clear();
    for (std::size_t k = 0; k < removals; ++k) dyads_.push_back(walk_.random_free_tie());
    for (std::size_t k = 1; k < removals; ++k) dyads_.push_back({dyads_[k].tail, dyads_[k - 1].head});
    const Dyad ends{dyads_[0].tail, dyads_[removals - 1].head};
    if (closed) {
      dyads_.push_back(ends);
    } else if (!open_ends(ends, new_head, new_tail)) {
      return;
    }
    if (valid(removals)) decide(proposal_ratio(removals));
  }

 private:
  struct End {
    Node node;
    Side side;
    int change;
  };

  /// Extends the trail as asked, and says whether the degrees of its two ends stay within their limits.
  bool open_ends(Dyad ends, bool new_head, bool new_tail) {
    End first{ends.tail, Side::out, -1};
    End last{ends.head, Side::in, -1};
    if (new_head) {
      first = {random_end(walk_, Side::in), Side::in, 1};
      dyads_.push_back({ends.tail, first.node});
    }
    if (new_tail) {
      last = {random_end(walk_, Side::out), Side::out, 1};
      dyads_.push_back({last.node, ends.head});
    }
    if (first.node == last.node && (first.side == last.side || !shape_.directed())) {
      first.change = last.change = first.change + last.change;
    }
    return rules_.allows(walk_.graph(), first.node, first.side, first.change) &&
           rules_.allows(walk_.graph(), last.node, last.side, last.change);
  }

  bool valid(std::size_t removals) {
    for (std::size_t k = 0; k < dyads_.size(); ++k) {
      const Dyad dyad = dyads_[k] = shape_.dyad(dyads_[k].tail, dyads_[k].head);
      if (k >= removals && (!walk_.rules->space.contains(dyad) || walk_.graph().has_tie(dyad.tail, dyad.head))) {
        return false;
      }
      if (std::find(dyads_.data(), &dyads_[k], dyad) != &dyads_[k]) return false;
    }
    return true;
  }

  /// The way back is the same trail, drawn from the ties that this move adds.
  [[nodiscard]] double proposal_ratio(std::size_t removals) const {
    const auto removed = static_cast<double>(removals);
    const double added = static_cast<double>(dyads_.size()) - removed;
    if (added == removed) return 1;
    const double spellings = shape_.kind == Kind::undirected ? 2 : 1;
    const double ties = walk_.free_ties();
    const double end_pairs = 1.0 * DegreeRules::last_end(shape_, Side::out) * (shape_.nodes - shape_.first_mode);
    return std::exp(removed * std::log(spellings * ties) - added * std::log(spellings * (ties + added - removed)) +
                    (added - removed) * std::log(end_pairs));
  }

  void decide(double ratio) {
    double log_gain = 0;
    for (const Dyad& dyad : dyads_) {
      const Toggle toggle = walk_.state.toggle_of(dyad);
      log_gain += walk_.log_gain(toggle);
      if (&dyad == &dyads_.back() && !walk_.accepts(log_gain, ratio)) {
        for (std::size_t k = dyads_.size() - 1; k-- > 0;) walk_.state.toggle(dyads_[k]);
        return;
      }
      walk_.state.apply(toggle);
    }
  }

  Walk& walk_;
  Shape shape_;
  const DegreeRules& rules_;
  std::vector<Dyad> dyads_;  // The removals, then the additions.
};

}  // namespace ergm::detail
