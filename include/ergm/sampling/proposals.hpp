#pragma once

#include <concepts>
#include <cstdint>

#include <ergm/core/random.hpp>
#include <ergm/graph/graph.hpp>
#include <ergm/sampling/two_paths.hpp>
#include <ergm/sampling/walk.hpp>

namespace ergm {

/// A proposal to toggle one dyad. The chain rejects one that its constraints forbid.
struct Move {
  Dyad dyad{};
  /// The probability of proposing the way back, from the toggled graph, over that of this move. 0 stays put.
  double ratio = 0;
};

namespace detail {

/// A user's proposal: `Move propose(const Graph&, Random&) const`.
template <class T>
concept Proposal = requires(const T proposal, const Graph graph, Random random) {
  { proposal.propose(graph, random) } -> std::same_as<Move>;
};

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
    const bool any_dyad = Random::take(fraction, 2) != 0;
    const std::uint32_t free_ties = walk.free_ties();
    if (!any_dyad && free_ties == 0) return {};
    const detail::Toggle toggle = any_dyad ? walk.state.toggle_of(walk.picker.draw(fraction, walk.random))
                                           : walk.state.removal_of(walk.fixed_ties + Random::take(fraction, free_ties));
    // With m free ties, this one among them, its removal has probability (1 / m + 1 / rarity) / 2 and its addition
    // (1 / rarity) / 2.
    const double ties = free_ties + (toggle.present ? 0U : 1U);
    const double rarity = 1 / walk.picker.chance(toggle.row);
    const auto present = static_cast<double>(toggle.present);
    return {toggle, (ties + (1 - present) * rarity) / (ties + present * rarity)};
  }
};

/// Toggles the dyad that closes a two-path: with direction, a transitive triple. Most such dyads are not tied, so a
/// quarter of the time it takes a uniform tie instead, as `TieNoTie` does. It never adds a tie between strangers, so it
/// serves only beside another proposal.
struct TwoPath {
  [[gnu::always_inline]] static detail::Candidate candidate(detail::Walk& walk) {
    const Graph& graph = walk.graph();
    if (graph.tie_count() == 0) return {};
    std::uint64_t fraction = walk.random.bits();
    const Dyad tie = graph.ties()[Random::take(fraction, graph.tie_count())];
    const Dyad dyad = Random::take(fraction, 4) == 0 ? tie : detail::close_two_path(graph, tie, fraction);
    if (dyad.tail == dyad.head) return {};
    const double paths = detail::two_path_weight(graph, dyad);
    if (paths == 0) return {};
    const detail::Toggle toggle = walk.state.toggle_of(dyad);
    // With m ties, this one among them, its removal has probability (1 + 3 paths) / 4 m, and its addition 3 paths / 4
    // (m - 1).
    const auto present = static_cast<double>(toggle.present);
    const double ties = static_cast<double>(graph.tie_count()) + 1 - present;
    const double removal = (1 + 3 * paths) * (ties - 1);
    const double addition = 3 * paths * ties;
    return {toggle, (present * addition + (1 - present) * removal) / (present * removal + (1 - present) * addition)};
  }
};

/// The reverse of a uniform tie, in a directed graph. Like `TwoPath`, it serves only beside another proposal.
struct Reciprocation {
  [[gnu::always_inline]] static detail::Candidate candidate(detail::Walk& walk) {
    const Graph& graph = walk.graph();
    if (graph.tie_count() == 0 || !graph.directed()) return {};
    const Dyad tie = graph.ties()[walk.random.below(graph.tie_count())];
    if (tie.tail == tie.head) return {};
    const detail::Toggle toggle = walk.state.toggle_of({tie.head, tie.tail});
    const auto ties = static_cast<double>(graph.tie_count());
    return {toggle, ties / (ties + (toggle.present ? -1 : 1))};
  }
};

}  // namespace ergm
