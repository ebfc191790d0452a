#pragma once

#include <cstddef>
#include <string_view>

#include <ergm/terms/factor.hpp>
#include <ergm/terms/match.hpp>

namespace ergm::terms {

/// The number of pairs that are tied in both directions.
struct Mutual {
  static constexpr std::string_view name = "mutual";
  static constexpr Kind kinds = Kind::directed;
  Attr same{};        ///< Only pairs that agree on this.
  Attr by{};          ///< Or else, for each level of this, the members of mutual pairs that have it.
  bool diff = false;  ///< A statistic for each level of `same`.
  Levels levels{};

  void declare(TermBuilder& builder) const {
    if (!same.empty() && !by.empty()) detail::fail("give either same or by, not both");
    const detail::NodeGroups groups(builder.network(), by.empty() ? same : by, levels);
    if (by.empty()) {
      detail::declare_match_counts(builder, groups, diff ? "mutual.same" : "mutual", diff, 2);
      builder.sum_over_mutual_pairs(groups.classes, detail::match_function(groups, diff));
      return;
    }
    builder.statistics(groups.level_names("mutual.by"));
    for (std::size_t k = 0; k < groups.size(); ++k) {
      builder.set_bounds(k, {0, groups.sizes[k] * (builder.shape().nodes - 1)});
    }
    builder.sum_over_mutual_pairs(groups.classes, detail::end_function(groups, detail::Role::both));
  }
};

/// The number of pairs that are tied in one direction only: ties less twice the mutual pairs.
struct Asymmetric {
  static constexpr std::string_view name = "asymmetric";
  static constexpr Kind kinds = Kind::directed;
  Attr attr{};        ///< Only pairs that agree on this.
  bool diff = false;  ///< A statistic for each level.
  Levels levels{};

  void declare(TermBuilder& builder) const {
    const detail::NodeGroups groups(builder.network(), attr, levels);
    detail::declare_match_counts(builder, groups, "asymmetric", diff, 2);
    builder.sum_over_ties(groups.classes, detail::match_function(groups, diff));
    builder.sum_over_mutual_pairs(groups.classes, detail::match_function(groups, diff, -2));
  }
};

}  // namespace ergm::terms
