#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <ergm/model/term_builder.hpp>
#include <ergm/terms/attr.hpp>
#include <ergm/terms/levels.hpp>
#include <ergm/terms/role.hpp>

namespace ergm::detail {

using terms::Attr;
using terms::Levels;

inline const Attr& required(const Attr& attr) {
  if (attr.empty()) fail("a node attribute is needed");
  return attr;
}

/// The nodes in a role, grouped by the chosen levels of an attribute. Without an attribute they are one group.
struct NodeGroups : Categories {
  NodeGroups(const AnyNetwork& network, const Attr& attr, const Levels& levels = {}, Role role = Role::both)
      : name(join(attr.names(), ".")) {
    const NodeRange range(network.shape(), role);
    if (attr.empty() && !levels.is_all()) fail("levels are chosen, but no attribute");
    if (attr.empty() && range.size() == network.node_count()) {
      sizes.assign(1, range.size());
      return;
    }
    classes.assign(network.node_count(), none);
    std::fill(classes.begin() + range.first, classes.begin() + range.last, 0);
    attr.split(*this, network, range.first, range.last);
    count_sizes();
    keep(levels.choose(labels, sizes));
    count_sizes();
  }

  /// The node's group, or `none`.
  std::uint32_t operator[](Node node) const { return classes.empty() ? 0 : classes[node]; }

  /// The group that holds both nodes, or `none`.
  [[nodiscard]] std::uint32_t shared(Node a, Node b) const { return (*this)[a] == (*this)[b] ? (*this)[a] : none; }

  /// "stem.attribute", or just the stem if there is no attribute.
  [[nodiscard]] std::string total_name(const std::string& stem) const {
    return name.empty() ? stem : stem + '.' + name;
  }

  /// "stem.attribute.level" for each group.
  [[nodiscard]] std::vector<std::string> level_names(const std::string& stem) const {
    if (name.empty()) fail("a statistic for each level needs an attribute");
    std::vector<std::string> names;
    names.reserve(size());
    for (const std::string& label : labels) names.push_back(total_name(stem) + '.' + label);
    return names;
  }

  /// The names of a term that counts matches for each level (`diff`), or for all together.
  [[nodiscard]] std::vector<std::string> match_names(const std::string& stem, bool diff) const {
    return diff ? level_names(stem) : std::vector{total_name(stem)};
  }

  std::string name;
  std::vector<double> sizes;

 private:
  void count_sizes() {
    sizes.assign(size(), 0);
    for (const std::uint32_t group : classes) {
      if (group != none) ++sizes[group];
    }
  }
};

/// A numeric attribute of the nodes in a role; 0 for the others.
struct NodeNumbers {
  NodeNumbers(const AnyNetwork& network, const Attr& attr, const std::string& name, Role role = Role::both)
      : values(network.node_count()), classes(network.node_count(), NodeGroups::none) {
    const NodeRange range(network.shape(), role);
    const Attribute attribute = attr.values(network, name, range.first, range.last);
    for (Node node = range.first; node < range.last; ++node) {
      const std::uint32_t code = classes[node] = attribute.codes()[node];
      // The other mode may have text where this one has numbers.
      values[node] =
          attribute.numeric() ? attribute.level_numbers()[code] : parse_number(attribute.levels()[code]).value_or(NAN);
      if (std::isfinite(values[node])) continue;
      fail("the attribute \"", name, "\" must be a finite number, but is \"", attribute.levels()[code],
           "\" for node \"", network.label(node), '"');
    }
  }

  std::vector<double> values;
  NodeClasses classes;
};

/// Throws unless there are some, and none is below `least`.
inline void check_counts(const std::vector<int>& counts, const char* what, int least = 0) {
  if (counts.empty()) fail("at least one ", what, " is needed");
  for (const int count : counts) {
    if (count < least) fail("a ", what, " must be at least ", least, ", not ", count);
  }
}

/// The stem followed by each count.
inline std::vector<std::string> numbered_names(const std::string& stem, const std::vector<int>& counts) {
  std::vector<std::string> names;
  names.reserve(counts.size());
  for (const int count : counts) names.push_back(concat(stem, count));
  return names;
}

/// The number of ways to choose k of n.
inline double binomial(double n, double k) {
  if (k > n) return 0;
  double ways = 1;
  const auto steps = static_cast<std::uint32_t>(std::min(k, n - k));
  for (std::uint32_t step = 0; step < steps && std::isfinite(ways); ++step) ways = ways * (n - step) / (step + 1);
  return ways;
}

/// Starts a term that counts configurations of `nodes` nodes in one group, of which `ways` fit on the same nodes.
inline void declare_match_counts(TermBuilder& builder, const NodeGroups& groups, const std::string& stem, bool diff,
                                 double nodes, double ways = 1) {
  builder.statistics(groups.match_names(stem, diff), {.lower = 0});
  double total = 0;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const double most = ways * binomial(groups.sizes[group], nodes);
    total += most;
    builder.set_bounds(diff ? group : 0, {0, diff ? most : total});
  }
}

}  // namespace ergm::detail
