#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/terms/groups.hpp>

namespace ergm {

namespace detail {

inline constexpr std::array<std::string_view, 16> triad_names = {"003",  "012",  "102",  "021D", "021U", "021C",
                                                                 "111D", "111U", "030T", "030C", "201",  "120D",
                                                                 "120U", "120C", "210",  "300"};

/// The place in `triad_names` of the triad (a, b, c). From the lowest, the bits of `ties` are a -> b, b -> a, a -> c,
/// c -> a, b -> c and c -> b.
constexpr std::uint8_t triad_type(unsigned ties) {
  constexpr std::array<std::array<std::size_t, 2>, 3> pairs = {{{0, 1}, {0, 2}, {1, 2}}};
  std::array<int, 3> sent{};  // These two count one-way ties only.
  std::array<int, 3> received{};
  int mutual = 0;
  int one_way = 0;
  std::size_t outsider = 0;  // Of a mutual pair.
  for (std::size_t pair = 0; pair < 3; ++pair) {
    const unsigned state = (ties >> (2 * pair)) & 3U;
    if (state == 3) {
      ++mutual;
      outsider = 2 - pair;
    } else if (state != 0) {
      ++one_way;
      ++sent[pairs[pair][state - 1]];
      ++received[pairs[pair][2 - state]];
    }
  }
  const bool down = std::max({sent[0], sent[1], sent[2]}) == 2;
  const bool up = std::max({received[0], received[1], received[2]}) == 2;
  const int shape = down ? 0 : up ? 1 : 2;  // D, U or C.
  const std::array<std::array<int, 4>, 4> types = {
      {{0, 1, 3 + shape, down ? 8 : 9}, {2, sent[outsider] == 1 ? 6 : 7, 11 + shape}, {10, 14}, {15}}};
  return static_cast<std::uint8_t>(types[static_cast<std::size_t>(mutual)][static_cast<std::size_t>(one_way)]);
}

inline constexpr std::array<std::uint8_t, 64> triad_types = [] {
  std::array<std::uint8_t, 64> types{};
  for (unsigned ties = 0; ties < types.size(); ++ties) types[ties] = triad_type(ties);
  return types;
}();

/// Adds triads of each type to the statistic that counts them, if any.
struct TriadCounter {
  std::vector<std::uint32_t> statistic_of;

  void add(std::size_t type, double triads, std::span<double> out) const {
    if (statistic_of[type] != NodeGroups::none) out[statistic_of[type]] += triads;
  }

  void empty_value(const Shape& shape, std::span<double> out) const { add(0, binomial(shape.nodes, 3), out); }
};

/// The type of an undirected triad is its number of ties.
struct UndirectedTriadChange : TriadCounter {
  static constexpr Reach reach = Reach::partners;

  void change(const Graph& graph, Node tail, Node head, std::span<double> out) const {
    const double both = graph.count_common(tail, Side::out, head, Side::out);
    const double one = graph.degree(tail) + graph.degree(head) - 2 * both - (graph.has_tie(tail, head) ? 2 : 0);
    const double neither = graph.node_count() - 2 - one - both;
    add(0, -neither, out);
    add(1, neither - one, out);
    add(2, one - both, out);
    add(3, both, out);
  }
};

struct DirectedTriadChange : TriadCounter {
  /// Sorts the third nodes by their ties with the two ends. Only common neighbours are visited: the numbers of the
  /// others follow from the degrees.
  void change(const Graph& graph, Node tail, Node head, std::span<double> out) const {
    const unsigned own = state(graph, tail, head);
    const std::array<std::int64_t, 4> of_tail = neighbour_states(graph, tail, own);
    const std::array<std::int64_t, 4> of_head = neighbour_states(graph, head, (own >> 1U) | (own & 1U) << 1U);
    std::array<std::int64_t, 16> thirds{};  // By the state with the tail, plus 4 times that with the head.
    for (unsigned with = 1; with < 4; ++with) {
      thirds[with] = of_tail[with];
      thirds[4 * with] = of_head[with];
    }
    thirds[0] = of_tail[0] + of_head[0] - (graph.node_count() - 2);
    for (const Side a : {Side::out, Side::in}) {
      for (const Side b : {Side::out, Side::in}) {
        graph.for_each_common(tail, a, head, b, [&](Node third) {
          const unsigned with_tail = state(graph, tail, third);
          const unsigned with_head = state(graph, head, third);
          if ((a == Side::in && with_tail == 3) || (b == Side::in && with_head == 3)) return;  // Met before.
          ++thirds[with_tail + 4 * with_head];
          --thirds[with_tail];
          --thirds[4 * with_head];
          ++thirds[0];
        });
      }
    }
    for (unsigned third = 0; third < thirds.size(); ++third) {
      if (thirds[third] == 0) continue;
      const unsigned without = 4 * third + (own & 2U);
      add(triad_types[without], -static_cast<double>(thirds[third]), out);
      add(triad_types[without + 1], static_cast<double>(thirds[third]), out);
    }
  }

 private:
  /// 1 for a -> b, plus 2 for b -> a.
  static unsigned state(const Graph& graph, Node a, Node b) {
    return (graph.has_tie(a, b) ? 1U : 0U) + (graph.has_tie(b, a) ? 2U : 0U);
  }

  /// How many third nodes are in each state with a node whose state with the other end is `own`.
  static std::array<std::int64_t, 4> neighbour_states(const Graph& graph, Node node, unsigned own) {
    const std::int64_t mutual = graph.count_common(node, Side::out, node, Side::in);
    std::array<std::int64_t, 4> counts = {graph.node_count() - 1 - (graph.total_degree(node) - mutual),
                                          graph.degree(node, Side::out) - mutual, graph.degree(node, Side::in) - mutual,
                                          mutual};
    --counts[own];
    return counts;
  }
};

inline void declare_triads(TermBuilder& builder, std::vector<std::string> names, const TriadCounter& counter) {
  builder.statistics(std::move(names), {0, binomial(builder.shape().nodes, 3)});
  if (builder.shape().directed()) return builder.changes(DirectedTriadChange{counter});
  builder.changes(UndirectedTriadChange{counter});
}

inline std::vector<std::string> triad_labels(const Shape& shape) {
  if (shape.directed()) return {triad_names.begin(), triad_names.end()};
  return {"0", "1", "2", "3"};
}

}  // namespace detail

namespace terms {

/// The number of triads of each type but the empty one (Davis and Leinhardt 1972): 16 types with direction, and 4
/// without it.
struct TriadCensus {
  static constexpr std::string_view name = "triadcensus";
  Levels levels = -1;  ///< `Levels::all()` gives the whole census.

  void declare(TermBuilder& builder) const {
    const std::vector<std::string> labels = detail::triad_labels(builder.shape());
    detail::TriadCounter counter{std::vector(labels.size(), detail::NodeGroups::none)};
    std::vector<std::string> names;
    for (const std::uint32_t type : levels.choose(labels)) {
      counter.statistic_of[type] = static_cast<std::uint32_t>(names.size());
      names.push_back("triadcensus." + labels[type]);
    }
    detail::declare_triads(builder, std::move(names), counter);
  }
};

/// The number of triads of type 102 or 300; without direction, of those with one tie or three.
struct Balance {
  static constexpr std::string_view name = "balance";

  void declare(TermBuilder& builder) const {
    const bool directed = builder.shape().directed();
    detail::TriadCounter counter{std::vector(directed ? 16U : 4U, detail::NodeGroups::none)};
    counter.statistic_of[directed ? 2 : 1] = counter.statistic_of.back() = 0;
    detail::declare_triads(builder, {"balance"}, counter);
  }
};

}  // namespace terms
}  // namespace ergm
