#pragma once

#include <concepts>
#include <cstdint>

#include <ergm/core/random.hpp>
#include <ergm/graph/graph.hpp>
#include <ergm/sampling/walk.hpp>

namespace ergm {

/// A proposal to toggle one dyad. The chain rejects one that its constraints forbid.
struct Move {
  Dyad dyad{};
  /// The probability of proposing the way back, from the toggled graph, over that of this move. 0 stays put.
  double ratio = 0;
};

/// A user's proposal: `Move propose(const Graph&, Random&) const`.
template <class T>
concept Proposal = requires(const T proposal, const Graph graph, Random random) {
  { proposal.propose(graph, random) } -> std::same_as<Move>;
};

namespace detail {

/// The library's proposals see the whole walk, and pass on what they know of the dyad.
struct Candidate {
  Toggle toggle{};
  double ratio = 0;
};

template <class T>
concept BuiltInProposal = requires(Walk walk) {
  { T::candidate(walk) } -> std::same_as<Candidate>;
};

template <class T>
[[gnu::always_inline]] inline Candidate candidate_of(const T& proposal, Walk& walk) {
  if constexpr (BuiltInProposal<T>) {
    return T::candidate(walk);
  } else {
    const Move move = proposal.propose(walk.graph(), walk.random);
    const Shape& shape = walk.graph().shape();
    if (!shape.has_dyad(move.dyad.tail, move.dyad.head)) return {};
    return {walk.state.toggle_of(shape.dyad(move.dyad.tail, move.dyad.head)), move.ratio};
  }
}

/// For a move that starts from a uniform tie which it leaves alone: the ties before over the ties after.
[[gnu::always_inline]] inline Candidate candidate_via_tie(const Walk& walk, Dyad dyad) {
  const Toggle toggle = walk.state.toggle_of(dyad);
  const auto ties = static_cast<std::int64_t>(walk.graph().tie_count());
  const std::int64_t after = ties + 1 - 2 * static_cast<std::int64_t>(toggle.present);
  return {toggle, static_cast<double>(ties) / static_cast<double>(after)};
}

}  // namespace detail

/// Any free dyad, each as likely as the next.
struct UniformDyad {
  [[gnu::always_inline]] static detail::Candidate candidate(detail::Walk& walk) {
    std::uint64_t fraction = walk.random.bits();
    // Resting now and then keeps a chain that accepts every move from alternating between odd and even tie counts.
    if (Random::take(fraction, 32) == 0) return {};
    return {walk.state.toggle_of(walk.picker.draw(fraction, walk.random)), 1};
  }
};

/// Half the time a free tie; otherwise a dyad, weighted by its probability under the dyad-independent terms.
struct TieNoTie {
  [[gnu::always_inline]] static detail::Candidate candidate(detail::Walk& walk) {
    std::uint64_t fraction = walk.random.bits();
    const std::uint32_t free_ties = walk.free_ties();
    detail::Toggle toggle;
    if (Random::take(fraction, 2) == 0) {
      if (free_ties == 0) return {};
      const std::uint32_t number = walk.fixed_ties + Random::take(fraction, free_ties);
      const Dyad tie = walk.graph().ties()[number];
      toggle = {tie, true, walk.state.tie_sums().table().row_of(tie), number};
    } else {
      toggle = walk.state.toggle_of(walk.picker.draw(fraction, walk.random));
    }
    // With m free ties, this one among them, its removal has probability (1 / m + 1 / rarity) / 2 and its addition
    // (1 / rarity) / 2.
    const double ties = free_ties + (toggle.present ? 0U : 1U);
    const double rarity = walk.picker.rarity(toggle.row);
    const auto present = static_cast<double>(toggle.present);
    return {toggle, (ties + (1 - present) * rarity) / (ties + present * rarity)};
  }
};

/// A uniform tie, one of its ends k, and another tie of k: toggles the dyad that closes the two-path. It never adds a
/// tie between strangers, so it serves only beside another proposal.
struct TwoPath {
  [[gnu::always_inline]] static detail::Candidate candidate(detail::Walk& walk) {
    const Graph& graph = walk.graph();
    if (graph.tie_count() == 0) return {};
    std::uint64_t fraction = walk.random.bits();
    const Dyad tie = graph.ties()[Random::take(fraction, graph.tie_count())];
    const Node turn = (tie.tail ^ tie.head) & (0U - Random::take(fraction, 2));
    const Node middle = tie.tail ^ turn;
    const Node near = tie.head ^ turn;
    if (graph.directed()) return directed_candidate(walk, near, middle, fraction);
    const std::span<const Node> others = graph.neighbours(middle);
    if (others.size() < 2) return {};
    const Node chosen = others[Random::take(fraction, others.size() - 1)];
    return detail::candidate_via_tie(walk, graph.shape().dyad(near, chosen == near ? others.back() : chosen));
  }

 private:
  [[gnu::always_inline]] static detail::Candidate directed_candidate(const detail::Walk& walk, Node near, Node middle,
                                                                     std::uint64_t fraction) {
    const Graph& graph = walk.graph();
    const std::uint32_t out_degree = graph.degree(middle);
    const std::uint32_t place = Random::take(fraction, graph.total_degree(middle));
    const auto incoming = static_cast<std::uint32_t>(place >= out_degree);
    const Node far = graph.neighbours(middle, static_cast<Side>(incoming))[place - incoming * out_degree];
    if (near == middle || far == middle) return {};  // Through a self-tie, the move would change its own odds.
    return detail::candidate_via_tie(walk, {near, far});
  }
};

/// The reverse of a uniform tie, in a directed graph. Like `TwoPath`, it serves only beside another proposal.
struct Reciprocation {
  [[gnu::always_inline]] static detail::Candidate candidate(detail::Walk& walk) {
    const Graph& graph = walk.graph();
    if (graph.tie_count() == 0 || !graph.directed()) return {};
    const Dyad tie = graph.ties()[walk.random.below(graph.tie_count())];
    if (tie.tail == tie.head) return {};
    return detail::candidate_via_tie(walk, {tie.head, tie.tail});
  }
};

}  // namespace ergm
