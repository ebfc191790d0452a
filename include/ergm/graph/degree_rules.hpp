#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/graph/constraints.hpp>
#include <ergm/graph/network.hpp>

namespace ergm::detail {

/// The least and the most ties of each node. A fixed degree is the case where the two are equal.
class DegreeRules {
 public:
  /// Throws if the network breaks them.
  DegreeRules(const AnyNetwork& network, const Constraints& constraints) : directed_(network.shape().directed()) {
    const Shape& shape = network.shape();
    if (shape.kind == Kind::undirected && (constraints.out_degrees || constraints.in_degrees)) {
      fail("the constraints odegrees and idegrees are for directed or bipartite networks; use degrees");
    }
    for (const Side side : {Side::out, Side::in}) {
      const bool out = side == Side::out;
      limit(network, side, out ? constraints.out_limits : constraints.in_limits);
      if (!constraints.degrees && !(out ? constraints.out_degrees : constraints.in_degrees)) continue;
      for (Node node = first_end(shape, side); node < last_end(shape, side); ++node) {
        const std::uint32_t degree = network.graph().degree(node, side);
        narrow(shape, node, side, {degree, degree});
      }
    }
    for (const Side side : {Side::out, Side::in}) summarise(shape, side);
  }

  /// The nodes from first_end up to last_end are those that can be a tie's tail (out) or head (in).
  static Node first_end(const Shape& shape, Side side) { return side == Side::in ? shape.first_mode : 0; }
  static Node last_end(const Shape& shape, Side side) {
    return shape.bipartite() && side == Side::out ? shape.first_mode : shape.nodes;
  }

  [[nodiscard]] bool any() const { return !ranges_.empty(); }
  /// Whether some tail (out) or head (in) has a limit.
  [[nodiscard]] bool limited(Side side) const { return limited_[static_cast<std::size_t>(side)]; }
  /// Whether all of them have a fixed degree.
  [[nodiscard]] bool fixed(Side side) const { return fixed_[static_cast<std::size_t>(side)]; }
  /// With upper limits alone, single toggles join any two graphs through the one without free ties.
  [[nodiscard]] bool has_lower_limits() const { return has_lower_limits_; }

  [[nodiscard]] bool allows(const Graph& graph, Node node, Side side, int change) const {
    const Range range = ranges_[index(node, side)];
    const std::int64_t degree = std::int64_t{graph.degree(node, side)} + change;
    return range.least <= degree && degree <= range.most;
  }

  [[nodiscard]] bool allows_toggle(const Graph& graph, Dyad dyad, bool present) const {
    const int change = present ? -1 : 1;
    return !any() || (allows(graph, dyad.tail, Side::out, change) && allows(graph, dyad.head, Side::in, change));
  }

  [[nodiscard]] bool admits(const Graph& graph) const {
    for (Node node = 0; any() && node < graph.node_count(); ++node) {
      if (!allows(graph, node, Side::out, 0) || !allows(graph, node, Side::in, 0)) return false;
    }
    return true;
  }

 private:
  static constexpr std::uint32_t no_limit = ~std::uint32_t{0};

  struct Range {
    std::uint32_t least = 0;
    std::uint32_t most = no_limit;
  };

  [[nodiscard]] std::size_t index(Node node, Side side) const {
    return directed_ ? 2 * std::size_t{node} + static_cast<std::size_t>(side) : node;
  }

  void narrow(const Shape& shape, Node node, Side side, Range range) {
    ranges_.resize(index(shape.nodes, Side::out));
    Range& kept = ranges_[index(node, side)];
    kept = {std::max(kept.least, range.least), std::min(kept.most, range.most)};
  }

  void limit(const AnyNetwork& network, Side side, const DegreeLimits& limits) {
    if (limits.least.empty() && limits.most.empty()) return;
    const auto value = [&](const std::vector<std::uint32_t>& values, Node node, std::uint32_t otherwise) {
      if (values.size() > 1 && values.size() != network.node_count()) {
        fail("the constraint bd has ", values.size(), " limits for ", network.node_count(), " nodes");
      }
      return values.empty() ? otherwise : values[values.size() == 1 ? 0 : node];
    };
    const char* const direction = side == Side::out ? "out-" : "in-";
    for (Node node = 0; node < network.node_count(); ++node) {
      const Range range{value(limits.least, node, 0), value(limits.most, node, no_limit)};
      const std::uint32_t degree = network.graph().degree(node, side);
      if (degree < range.least || degree > range.most) {
        fail("the network breaks its constraint bd: node \"", network.label(node), "\" has ",
             directed_ ? direction : "", "degree ", degree, ", and the limit is ",
             degree < range.least ? range.least : range.most);
      }
      narrow(network.shape(), node, side, range);
    }
  }

  void summarise(const Shape& shape, Side side) {
    if (!any()) return;
    const auto slot = static_cast<std::size_t>(side);
    fixed_[slot] = true;
    for (Node node = first_end(shape, side); node < last_end(shape, side); ++node) {
      const Range range = ranges_[index(node, side)];
      fixed_[slot] = fixed_[slot] && range.least == range.most;
      limited_[slot] = limited_[slot] || range.least > 0 || range.most != no_limit;
      has_lower_limits_ = has_lower_limits_ || range.least > 0;
    }
  }

  bool directed_;
  std::vector<Range> ranges_;
  std::array<bool, 2> limited_{};
  std::array<bool, 2> fixed_{};
  bool has_lower_limits_ = false;
};

}  // namespace ergm::detail
