#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace ergm {

/// Nodes are numbered from 0. In a bipartite graph the first mode comes first.
using Node = std::uint32_t;

/// A pair of nodes. Without direction, the library always gives `tail < head`.
struct Dyad {
  Node tail = 0;
  Node head = 0;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of a defaulted comparison for a pointer.
  friend auto operator<=>(const Dyad&, const Dyad&) = default;
};

/// A kind of graph or, joined with `|`, the kinds that a term is defined on.
enum class Kind : unsigned { undirected = 1, directed = 2, bipartite = 4, any = 7 };

constexpr Kind operator|(Kind a, Kind b) {
  return static_cast<Kind>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

constexpr bool includes(Kind kinds, Kind kind) {
  return (static_cast<unsigned>(kinds) & static_cast<unsigned>(kind)) != 0;
}

/// Tags for `Network<Undirected>` and its siblings.
struct Undirected {
  static constexpr Kind kind = Kind::undirected;
};
struct Directed {
  static constexpr Kind kind = Kind::directed;
};
struct Bipartite {
  static constexpr Kind kind = Kind::bipartite;
};

constexpr std::string_view kind_name(Kind kind) {
  if (kind == Kind::directed) return "directed";
  return kind == Kind::bipartite ? "bipartite" : "undirected";
}

/// What is fixed about a graph: everything but its ties.
struct Shape {
  Kind kind = Kind::undirected;
  Node nodes = 0;
  Node first_mode = 0;     ///< Bipartite only: nodes below this number are of mode 1.
  bool self_ties = false;  ///< Directed only.

  [[nodiscard]] bool directed() const { return kind == Kind::directed; }
  [[nodiscard]] bool bipartite() const { return kind == Kind::bipartite; }

  /// Whether a tie could join these nodes.
  [[nodiscard]] bool has_dyad(Node tail, Node head) const {
    if (tail >= nodes || head >= nodes) return false;
    return bipartite() ? (tail < first_mode) != (head < first_mode) : tail != head || self_ties;
  }

  [[nodiscard]] std::uint64_t dyad_count() const {
    const std::uint64_t n = nodes;
    if (bipartite()) return first_mode * (n - first_mode);
    if (directed()) return self_ties ? n * n : n * (n - 1);
    return n * (n - 1) / 2;
  }

  /// The one spelling of a dyad: as given if directed, otherwise with the lower node first.
  [[nodiscard]] Dyad dyad(Node tail, Node head) const {
    // Bit arithmetic, since samplers call this on random pairs and a branch would be mispredicted half the time.
    const Node swap = (tail ^ head) & (0U - (static_cast<Node>(!directed()) & static_cast<Node>(head < tail)));
    return {tail ^ swap, head ^ swap};
  }

  friend bool operator==(const Shape&, const Shape&) = default;
};

}  // namespace ergm
