#pragma once

#include <algorithm>
#include <cmath>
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

/// Two-paths whose ends, of one mode, are in one group. Their centre is of the other mode.
struct BipartiteMatchChange {
  Role role;
  NodeGroups ends;
  NodeGroups centres;
  bool diff;
  double alpha;
  double beta;

  void declare(TermBuilder& builder, const std::string& stem) const {
    if (!(alpha >= 0 && alpha <= 1 && beta >= 0 && beta <= 1)) fail("alpha and beta must lie between 0 and 1");
    if (alpha < 1 && beta < 1) fail("give either alpha or beta, not both");
    if (alpha < 1 && !centres.name.empty()) fail("alpha cannot be combined with an attribute of the other mode");
    builder.check_room((diff ? ends.size() : 1) * centres.size());
    std::vector<std::string> names;
    for (const std::string& name : ends.match_names(stem, diff)) {
      for (const std::string& label : centres.labels)
        names.push_back(centres.name.empty() ? name : concat(name, '.', label));
    }
    builder.statistics(std::move(names), {.lower = 0});
    builder.changes(*this);
  }

  void change(const Graph& graph, Node tail, Node head, std::span<double> out) const {
    const Node end = role == Role::b1 ? tail : head;
    const Node centre = role == Role::b1 ? head : tail;
    const std::uint32_t group = ends[end];
    if (group == NodeGroups::none) return;
    double& gain = out[(diff ? group * centres.size() : 0) + centres[centre]];
    const auto alike = [&](Node other) { return other != end && ends.classes[other] == group; };
    if (alpha < 1) {
      const double present = graph.has_tie(tail, head) ? 1 : 0;
      for (const Node other : graph.neighbours(centre)) {
        if (!alike(other)) continue;
        const double shared = graph.count_common(end, Side::out, other, Side::out) - present;
        gain += discounted(shared + 1, alpha) - discounted(shared, alpha);
      }
      return;
    }
    std::uint32_t count = 0;
    for (const Node other : graph.neighbours(centre)) count += alike(other) ? 1U : 0U;
    const double paths = count;
    gain = beta < 1 ? ((paths + 1) * discounted(paths, beta) - paths * discounted(paths - 1, beta)) / 2 : paths;
  }

 private:
  static double discounted(double count, double power) {
    return count <= 1 ? std::max(count, 0.0) : std::pow(count, power);
  }
};

/// The number of two-paths between nodes of one mode that agree on an attribute (Bomiriya et al. 2023).
template <Role R>
struct BipartiteMatchOf {
  static constexpr std::string_view name = R == Role::b1 ? "b1nodematch" : "b2nodematch";
  static constexpr Kind kinds = Kind::bipartite;
  Attr attr{};
  bool diff = false;  ///< A statistic for each level.
  double alpha = 1;   ///< Instead, the sum over such pairs of (their two-paths) ^ alpha.
  double beta = 1;    ///< Or half the sum over ties of (their two-paths) ^ beta.
  Attr by{};          ///< Statistics for each level of this attribute of the other mode.
  Levels levels{};

  void declare(TermBuilder& builder) const {
    const NodeGroups ends(builder.network(), required(attr), levels, R);
    const NodeGroups centres(builder.network(), by, {}, R == Role::b1 ? Role::b2 : Role::b1);
    BipartiteMatchChange{R, ends, centres, diff, alpha, beta}.declare(builder, std::string(name));
  }
};

}  // namespace detail

namespace terms {

using B1NodeMatch = detail::BipartiteMatchOf<detail::Role::b1>;
using B2NodeMatch = detail::BipartiteMatchOf<detail::Role::b2>;

}  // namespace terms
}  // namespace ergm
