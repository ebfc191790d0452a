#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/terms/degree_sums.hpp>
#include <ergm/terms/match.hpp>

namespace ergm {

namespace detail {

inline DegreeSums star_sums(Role role, std::vector<std::string> stems, const std::vector<int>& sizes) {
  return {role, std::move(stems), [sizes](std::size_t k, double degree) { return binomial(degree, sizes[k]); }};
}

inline void declare_two_paths(TermBuilder& builder, const std::string& name) {
  if (!builder.shape().directed()) return star_sums(Role::both, {name}, {2}).declare(builder);
  const NodeGroups everyone(builder.network(), {});
  declare_match_counts(builder, everyone, name, false, 3, 6);
  // in * out = (total^2 - in^2 - out^2) / 2, which also counts i -> j -> i from both ends of a mutual pair.
  for (const Degrees degrees : {Degrees::total, Degrees::in, Degrees::out}) {
    builder.sum_over_nodes(degrees, {}, [half = degrees == Degrees::total ? 0.5 : -0.5](Count count, Emit emit) {
      emit(0, half * count.value * count.value);
    });
  }
  builder.sum_over_mutual_pairs({}, match_function(everyone, false, -2));
}

/// The number of stars with each of these numbers of ties: `KStar{2, 3}`. With an attribute, as in
/// `KStar{{2}, "Sex"}`, only of those whose nodes all agree on it.
template <Role R>
struct StarOf {
  static constexpr std::string_view name = name_for(R, {"kstar", "ostar", "istar", "b1star", "b2star"});
  static constexpr Kind kinds = kinds_for(R);

  StarOf(std::initializer_list<int> k) : sizes(k) {}
  explicit StarOf(std::vector<int> k, Attr same = {}, Levels kept = {})
      : sizes(std::move(k)), attr(std::move(same)), levels(std::move(kept)) {}

  void declare(TermBuilder& builder) const {
    check_counts(sizes, "star size", 1);
    builder.check_room(sizes.size());
    const DegreeSums sums = star_sums(R, numbered_names(std::string(name), sizes), sizes);
    if (attr.empty()) return sums.declare(builder, attr, levels);
    sums.declare_within(builder, attr, levels, "");
  }

  std::vector<int> sizes;
  Attr attr;
  Levels levels;
};

}  // namespace detail

namespace terms {

using KStar = detail::StarOf<detail::Role::both>;
using OStar = detail::StarOf<detail::Role::out>;
using IStar = detail::StarOf<detail::Role::in>;
using B1Star = detail::StarOf<detail::Role::b1>;
using B2Star = detail::StarOf<detail::Role::b2>;

/// The number of paths i -> j -> k with i and k distinct. Without direction, the number of 2-stars.
struct TwoPaths {
  static constexpr std::string_view name = "twopath";
  void declare(TermBuilder& builder) const { detail::declare_two_paths(builder, "twopath"); }
};

/// Mixed 2-stars: another name for directed two-paths.
struct M2Star {
  static constexpr std::string_view name = "m2star";
  static constexpr Kind kinds = Kind::directed;
  void declare(TermBuilder& builder) const { detail::declare_two_paths(builder, "m2star"); }
};

}  // namespace terms
}  // namespace ergm
