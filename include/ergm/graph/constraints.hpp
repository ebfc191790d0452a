#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <ergm/graph/kind.hpp>

namespace ergm {

/// Limits on one kind of degree. Each list is empty for no limit, or has one value for all nodes, or one for each.
struct DegreeLimits {
  std::vector<std::uint32_t> least{};
  std::vector<std::uint32_t> most{};

  friend bool operator==(const DegreeLimits&, const DegreeLimits&) = default;
};

/// Dyads that keep their observed value because of the levels of their two nodes: statnet's `blocks`.
struct FixedBlocks {
  std::vector<std::uint32_t> node_levels{};  ///< For each node; Attribute::codes(), say.
  std::vector<Dyad> level_pairs{};           ///< The levels of tail and head. If undirected, in either order.

  friend bool operator==(const FixedBlocks&, const FixedBlocks&) = default;
};

/// Which graphs a model ranges over. Any of these may be combined, and the network must satisfy them.
struct Constraints {
  bool edges = false;         ///< The number of ties is that observed.
  bool degrees = false;       ///< So is every degree; with direction, both in and out.
  bool out_degrees = false;   ///< So is every out-degree; in a bipartite network, every degree of the first mode.
  bool in_degrees = false;    ///< So is every in-degree; in a bipartite network, every degree of the second mode.
  DegreeLimits out_limits{};  ///< On out-degrees. Without direction, both of these limit the degrees.
  DegreeLimits in_limits{};
  std::vector<FixedBlocks> blocks{};
  std::vector<std::string> block_diagonal{};      ///< Ties join only nodes that agree on each of these attributes.
  std::vector<Dyad> fixed_dyads{};                ///< These keep their observed value.
  std::optional<std::vector<Dyad>> free_dyads{};  ///< If given, all other dyads keep their observed value.

  friend bool operator==(const Constraints&, const Constraints&) = default;
};

}  // namespace ergm
