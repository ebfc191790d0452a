#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <ergm/terms/groups.hpp>

namespace ergm {

namespace detail {

/// `value` for a pair of nodes in one group: to that group's statistic (`diff`), or to the only one.
inline DyadFunction match_function(const NodeGroups& groups, bool diff, double value = 1) {
  return [groups, diff, value](Node tail, Node head, Emit emit) {
    const std::uint32_t group = groups.shared(tail, head);
    if (group != NodeGroups::none) emit(diff ? group : 0, value);
  };
}

}  // namespace detail

namespace terms {

/// The number of ties whose ends agree on an attribute.
struct NodeMatch {
  static constexpr std::string_view name = "nodematch";
  Attr attr{};
  bool diff = false;  ///< A statistic for each level.
  Levels levels{};

  void declare(TermBuilder& builder) const {
    const detail::NodeGroups groups(builder.network(), detail::required(attr), levels);
    builder.statistics(groups.match_names("nodematch", diff));
    builder.sum_over_ties(groups.classes, detail::match_function(groups, diff));
  }
};

}  // namespace terms
}  // namespace ergm
