#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/terms/groups.hpp>

namespace ergm {

namespace detail {

/// Counts, for each group, the ends of a pair that are in it.
inline DyadFunction end_function(const NodeGroups& groups, Role role) {
  return [groups, role](Node tail, Node head, Emit emit) {
    const std::uint32_t of_tail = counts_tail(role) ? groups[tail] : NodeGroups::none;
    const std::uint32_t of_head = counts_head(role) ? groups[head] : NodeGroups::none;
    // In ascending order, so that equal rows of statistics are seen to be equal.
    const auto [low, high] = std::minmax(of_tail, of_head);
    if (low != NodeGroups::none) emit(low, low == high ? 2 : 1);
    if (high != NodeGroups::none && high != low) emit(high, 1);
  };
}

inline void declare_factor(TermBuilder& builder, std::string_view stem, const Attr& attr, const Levels& levels,
                           Role role) {
  const NodeGroups groups(builder.network(), required(attr), levels, role);
  builder.statistics(groups.level_names(std::string(stem)));
  builder.sum_over_ties(groups.classes, end_function(groups, role));
}

/// A factor whose levels are the nodes' numbers, from 1.
inline void declare_sociality(TermBuilder& builder, std::string_view stem, const Levels& nodes, const Attr& attr,
                              Role role) {
  const auto number_nodes = [](const AnyNetwork& network) {
    std::vector<double> numbers(network.node_count());
    std::iota(numbers.begin(), numbers.end(), 1);
    return Attribute(numbers);
  };
  const NodeGroups groups(builder.network(), Attr::computed("node", number_nodes), nodes, role);
  const NodeGroups within(builder.network(), attr);
  builder.check_room(groups.size());
  std::vector<std::string> names;
  for (const std::string& label : groups.labels) names.push_back(within.total_name(concat(stem, label)));
  builder.statistics(std::move(names));
  if (attr.empty()) return builder.sum_over_ties(groups.classes, end_function(groups, role));
  builder.sum_over_ties([within, ends = end_function(groups, role)](Node tail, Node head, Emit emit) {
    if (within.shared(tail, head) != NodeGroups::none) ends(tail, head, emit);
  });
}

/// For each level of an attribute but the first, the number of ends of ties that have it.
template <Role R>
struct FactorOf {
  static constexpr std::string_view name =
      name_for(R, {"nodefactor", "nodeofactor", "nodeifactor", "b1factor", "b2factor"});
  static constexpr Kind kinds = kinds_for(R, Kind::any);
  Attr attr{};
  Levels levels = -1;

  void declare(TermBuilder& builder) const { declare_factor(builder, name, attr, levels, R); }
};

/// The degree of each node but the first.
template <Role R>
struct SocialityOf {
  static constexpr std::string_view name =
      name_for(R, {"sociality", "sender", "receiver", "b1sociality", "b2sociality"});
  static constexpr Kind kinds = kinds_for(R);
  Levels nodes = -1;  ///< Positions among the nodes in this role.
  Attr attr{};        ///< If given, only ties between nodes that agree on it count.

  void declare(TermBuilder& builder) const { declare_sociality(builder, name, nodes, attr, R); }
};

}  // namespace detail

namespace terms {

using NodeFactor = detail::FactorOf<detail::Role::both>;
using NodeOFactor = detail::FactorOf<detail::Role::out>;
using NodeIFactor = detail::FactorOf<detail::Role::in>;
using B1Factor = detail::FactorOf<detail::Role::b1>;
using B2Factor = detail::FactorOf<detail::Role::b2>;

using Sociality = detail::SocialityOf<detail::Role::both>;
using Sender = detail::SocialityOf<detail::Role::out>;
using Receiver = detail::SocialityOf<detail::Role::in>;
using B1Sociality = detail::SocialityOf<detail::Role::b1>;
using B2Sociality = detail::SocialityOf<detail::Role::b2>;

}  // namespace terms
}  // namespace ergm
