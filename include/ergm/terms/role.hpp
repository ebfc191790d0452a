#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <ergm/graph/kind.hpp>

namespace ergm::detail {

/// The ends of a tie that a term looks at. Each family has a name for each role: `Degree`, `ODegree`, `IDegree`,
/// `B1Degree` and `B2Degree` are `DegreeOf` the five.
enum class Role { both, out, in, b1, b2 };

constexpr std::string_view name_for(Role role, const std::array<std::string_view, 5>& names) {
  return names[static_cast<std::size_t>(role)];
}

constexpr std::string_view prefix_for(Role role) { return name_for(role, {"", "o", "i", "b1", "b2"}); }

/// `both` are the kinds on which the term for both ends is defined.
constexpr Kind kinds_for(Role role, Kind both = Kind::undirected | Kind::bipartite) {
  if (role == Role::both) return both;
  return role == Role::out || role == Role::in ? Kind::directed : Kind::bipartite;
}

constexpr bool counts_tail(Role role) { return role != Role::in && role != Role::b2; }
constexpr bool counts_head(Role role) { return role != Role::out && role != Role::b1; }

/// The nodes that can have a role.
struct NodeRange {
  NodeRange(const Shape& shape, Role role)
      : first(role == Role::b2 ? shape.first_mode : 0), last(role == Role::b1 ? shape.first_mode : shape.nodes) {}

  [[nodiscard]] Node size() const { return last - first; }

  Node first;
  Node last;
};

/// The most neighbours on one side that a node in this role can have.
inline Node greatest_degree(const Shape& shape, Role role) {
  if (role == Role::b1 || role == Role::b2) return shape.nodes - NodeRange(shape, role).size();
  return shape.nodes == 0 ? 0 : shape.nodes - 1;
}

}  // namespace ergm::detail
