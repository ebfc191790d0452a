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

/// Uniform on 0 .. count - 1. If `steady`, the same bits nearly always give the same number after a small change in the
/// count, so that a look ahead finds the ties that the steps will.
[[gnu::always_inline]] inline std::uint32_t take_tie(std::uint64_t& fraction, std::uint32_t count, bool steady) {
  const std::uint32_t number = Random::take(fraction, std::uint64_t{(count - 1) | (steady ? 1023U : 0U)} + 1);
  return number < count ? number : Random::take(fraction, count);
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
  /// The dyad and, if it is drawn as a tie, its number; that is 0 with `present` unset if there is no tie to draw.
  [[gnu::always_inline]] static detail::Toggle draw(const detail::Walk& walk, Random& random) {
    std::uint64_t fraction = random.bits();
    if (Random::take(fraction, 2) != 0) return {walk.picker.draw(fraction, random)};
    if (walk.free_ties() == 0) return {.number = 0};
    const std::uint32_t number =
        walk.fixed_ties + detail::take_tie(fraction, walk.free_ties(), walk.graph().worth_prefetching());
    return {walk.graph().ties()[number], true, 0, number};
  }

  [[gnu::always_inline]] static detail::Candidate candidate(detail::Walk& walk) {
    detail::Toggle toggle = draw(walk, walk.random);
    if (toggle.number == Graph::no_tie) {
      toggle = walk.state.toggle_of(toggle.dyad);
    } else if (toggle.present) {
      toggle.row = walk.state.tie_sums().table().row_of(toggle.dyad);
    } else {
      return {};
    }
    const std::uint32_t free_ties = walk.free_ties();
    // With m free ties, this one among them, its removal has probability (1 / m + 1 / rarity) / 2 and its addition
    // (1 / rarity) / 2.
    const double ties = free_ties + (toggle.present ? 0U : 1U);
    const double rarity = walk.picker.rarity(toggle.row);
    const auto present = static_cast<double>(toggle.present);
    return {toggle, (ties + (1 - present) * rarity) / (ties + present * rarity)};
  }
};

/// Toggles the dyad that closes a two-path, drawn as a uniform tie and a neighbour of one of its ends. With direction,
/// the three would form a transitive triple. Most such dyads are not tied, so a quarter of the time it takes a uniform
/// tie instead, as `TieNoTie` does. It never adds a tie between strangers, so it serves only beside another proposal.
struct TwoPath {
  /// Only the dyad is set. One with equal ends stands for none.
  [[gnu::always_inline]] static detail::Toggle draw(const detail::Walk& walk, Random& random) {
    const Graph& graph = walk.graph();
    if (graph.tie_count() == 0) return {};
    std::uint64_t fraction = random.bits();
    const bool tie_itself = Random::take(fraction, 4) == 0;
    const Dyad tie = graph.ties()[detail::take_tie(fraction, static_cast<std::uint32_t>(graph.tie_count()),
                                                   graph.worth_prefetching())];
    if (tie_itself) return {tie};
    return {graph.directed() ? directed_closure(graph, tie, fraction) : closure(graph, tie, fraction)};
  }

  [[gnu::always_inline]] static detail::Candidate candidate(detail::Walk& walk) {
    const Graph& graph = walk.graph();
    const Dyad dyad = draw(walk, walk.random).dyad;
    if (dyad.tail == dyad.head) return {};
    const double paths = path_weight(graph, dyad);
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

 private:
  [[gnu::always_inline]] static Dyad closure(const Graph& graph, Dyad tie, std::uint64_t fraction) {
    const Node turn = (tie.tail ^ tie.head) & (0U - Random::take(fraction, 2));
    const Node near = tie.head ^ turn;
    const std::span<const Node> others = graph.neighbours(tie.tail ^ turn);
    const Node chosen = others[Random::take(fraction, others.size() - 1)];
    return graph.shape().dyad(near, chosen == near ? others.back() : chosen);
  }

  /// From the tie's tail through its head, out or in, or from its head out through its tail.
  [[gnu::always_inline]] static Dyad directed_closure(const Graph& graph, Dyad tie, std::uint64_t fraction) {
    const std::uint32_t way = Random::take(fraction, 3);
    const Node turn = (tie.tail ^ tie.head) & (0U - (way >> 1U));
    const Node near = tie.tail ^ turn;
    const Node middle = tie.head ^ turn;
    const std::span<const Node> others = graph.neighbours(middle, static_cast<Side>(way & 1U));
    if (others.empty()) return {};
    const Node far = others[Random::take(fraction, others.size())];
    return near == middle || far == middle ? Dyad{} : Dyad{near, far};  // Through a self-tie is no path.
  }

  /// The probability that the functions above give this dyad, times the number of ties. A toggle leaves it alone.
  [[gnu::always_inline]] static double path_weight(const Graph& graph, Dyad dyad) {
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
