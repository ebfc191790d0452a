#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <ergm/terms/groups.hpp>

namespace ergm::detail {

constexpr Degrees degrees_for(Role role) {
  if (role == Role::out) return Degrees::out;
  return role == Role::in ? Degrees::in : Degrees::total;
}

/// Statistics that are sums of weight(k, degree) over the nodes in a role, one for each stem of a name.
struct DegreeSums {
  Role role = Role::both;
  std::vector<std::string> stems{};
  std::function<double(std::size_t k, std::uint32_t degree)> weight{};
  bool bounded = true;  ///< Each weight lies between 0 and 1, or else rises from 0 with the degree.

  /// Repeats the statistics for each level of `by`, if given. A name is the stem, the attribute, `separator`, the
  /// level.
  void declare(TermBuilder& builder, const Attr& by = {}, const Levels& levels = {},
               const char* separator = ".") const {
    const NodeGroups groups(builder.network(), by, levels, role);
    builder.check_room(groups.size() * stems.size());
    std::vector<std::string> names;
    for (const std::string& label : groups.labels) {
      for (const std::string& stem : stems)
        names.push_back(by.empty() ? stem : groups.total_name(stem) + separator + label);
    }
    builder.statistics(std::move(names));
    for (std::size_t group = 0; group < groups.size(); ++group) set_bounds(builder, group, groups.sizes[group]);
    builder.sum_over_nodes(degrees_for(role), groups.classes,
                           [f = weight, size = stems.size()](Count count, Emit emit) {
                             if (count.node_class == NodeGroups::none) return;
                             for (std::size_t k = 0; k < size; ++k)
                               emit(count.node_class * size + k, f(k, count.value));
                           });
  }

  /// A degree counts only the ties to nodes of the same level. As in statnet, the levels that are left out form one
  /// more level. A name is the stem, `tag` and the attribute.
  void declare_within(TermBuilder& builder, const Attr& attr, const Levels& levels, const char* tag) const;

 private:
  void set_bounds(TermBuilder& builder, std::size_t group, double nodes) const {
    for (std::size_t k = 0; bounded && k < stems.size(); ++k) {
      const double most = std::max(1.0, weight(k, greatest_degree(builder.shape(), role)));
      builder.set_bounds(group * stems.size() + k, {0, nodes > 0 ? nodes * most : 0});
    }
  }
};

struct DegreeWithinChange {
  DegreeSums sums;
  NodeClasses classes;

  void change(const Graph& graph, Node tail, Node head, std::span<double> out) const {
    if (classes[tail] != classes[head]) return;
    if (counts_tail(sums.role)) add_end(graph.neighbours(tail, Side::out), head, out);
    if (counts_head(sums.role)) add_end(graph.neighbours(head, Side::in), tail, out);
  }

  void empty_value(const Shape& shape, std::span<double> out) const {
    for (std::size_t k = 0; k < out.size(); ++k) out[k] = NodeRange(shape, sums.role).size() * sums.weight(k, 0);
  }

 private:
  void add_end(std::span<const Node> neighbours, Node other_end, std::span<double> out) const {
    std::uint32_t degree = 0;
    for (const Node node : neighbours) degree += node != other_end && classes[node] == classes[other_end] ? 1U : 0U;
    for (std::size_t k = 0; k < out.size(); ++k) out[k] += sums.weight(k, degree + 1) - sums.weight(k, degree);
  }
};

inline void DegreeSums::declare_within(TermBuilder& builder, const Attr& attr, const Levels& levels,
                                       const char* tag) const {
  NodeGroups groups(builder.network(), required(attr), levels);
  std::vector<std::string> names;
  names.reserve(stems.size());
  for (const std::string& stem : stems) names.push_back(groups.total_name(stem + tag));
  builder.statistics(std::move(names));
  set_bounds(builder, 0, NodeRange(builder.shape(), role).size());
  builder.changes(DegreeWithinChange{*this, std::move(groups.classes)});
}

}  // namespace ergm::detail
