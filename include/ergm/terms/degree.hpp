#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/terms/degree_sums.hpp>

namespace ergm {

namespace terms {

/// How a count of nodes by degree uses an attribute.
struct DegreeOptions {
  Attr by{};               ///< Statistics for each level of this.
  bool homophily = false;  ///< Or else a degree counts only ties to nodes of the same level.
  Levels levels{};
};

/// The upper end of a range of degrees that has none.
inline constexpr int unbounded = std::numeric_limits<int>::max();

}  // namespace terms

namespace detail {

/// The numbers of nodes with from[k] <= degree < to[k].
inline DegreeSums degree_ranges(Role role, std::vector<std::string> stems, std::vector<int> from, std::vector<int> to) {
  return {role, std::move(stems), [from = std::move(from), to = std::move(to)](std::size_t k, std::int64_t degree) {
            return from[k] <= degree && degree < to[k] ? 1.0 : 0.0;
          }};
}

inline void declare_degree_counts(TermBuilder& builder, const DegreeSums& sums, const terms::DegreeOptions& options,
                                  const char* separator) {
  if (options.homophily) return sums.declare_within(builder, options.by, options.levels, ".homophily");
  sums.declare(builder, options.by, options.levels, separator);
}

inline void declare_degree(TermBuilder& builder, Role role, const std::vector<int>& degrees,
                           const terms::DegreeOptions& options) {
  check_counts(degrees, "degree");
  builder.check_room(degrees.size());
  std::vector<int> above = degrees;
  for (int& degree : above) degree += degree < terms::unbounded ? 1 : 0;
  const std::string stem = concat(prefix_for(role), options.by.empty() ? "degree" : "deg");
  declare_degree_counts(builder, degree_ranges(role, numbered_names(stem, degrees), degrees, above), options, ".");
}

inline void declare_degree_range(TermBuilder& builder, Role role, std::vector<int> from, std::vector<int> to,
                                 const terms::DegreeOptions& options) {
  check_counts(from, "degree");
  check_counts(to, "degree");
  if (from.size() == 1) from.resize(to.size(), int{from[0]});
  if (to.size() == 1) to.resize(from.size(), int{to[0]});
  if (from.size() != to.size()) fail("from has ", from.size(), " values and to has ", to.size());
  builder.check_room(from.size());
  std::vector<std::string> stems;
  for (std::size_t k = 0; k < from.size(); ++k) {
    if (from[k] >= to[k]) fail("the range from ", from[k], " up to ", to[k], " holds no degree");
    stems.push_back(concat(prefix_for(role), "deg", from[k], to[k] == terms::unbounded ? "+" : concat("to", to[k])));
  }
  declare_degree_counts(builder, degree_ranges(role, stems, from, to), options, "");
}

/// The number of nodes with each of these degrees: `Degree{2, 3}`, or `Degree{{0, 1}, {.by = "Sex"}}`.
template <Role R>
struct DegreeOf {
  static constexpr std::string_view name = name_for(R, {"degree", "odegree", "idegree", "b1degree", "b2degree"});
  static constexpr Kind kinds = kinds_for(R);

  DegreeOf(std::initializer_list<int> d) : degrees(d) {}
  explicit DegreeOf(std::vector<int> d, terms::DegreeOptions use = {})
      : degrees(std::move(d)), options(std::move(use)) {}

  void declare(TermBuilder& builder) const { declare_degree(builder, R, degrees, options); }

  std::vector<int> degrees;
  terms::DegreeOptions options;
};

/// The numbers of nodes with from[k] <= degree < to[k]. A list of one value serves for every k.
template <Role R>
struct DegRangeOf {
  static constexpr std::string_view name =
      name_for(R, {"degrange", "odegrange", "idegrange", "b1degrange", "b2degrange"});
  static constexpr Kind kinds = kinds_for(R);
  std::vector<int> from{};
  std::vector<int> to = std::vector<int>(1, terms::unbounded);
  terms::DegreeOptions options{};

  void declare(TermBuilder& builder) const { declare_degree_range(builder, R, from, to, options); }
};

/// The number of nodes with two ties or more.
template <Role R>
struct ConcurrentOf {
  static constexpr std::string_view name = name_for(R, {"concurrent", "", "", "b1concurrent", "b2concurrent"});
  static constexpr Kind kinds = kinds_for(R);
  Attr by{};
  Levels levels{};

  void declare(TermBuilder& builder) const {
    degree_ranges(R, {std::string(name)}, {2}, {terms::unbounded}).declare(builder, by, levels, "");
  }
};

/// The sum over nodes of degree ^ 1.5.
template <Role R>
struct Degree15Of {
  static constexpr std::string_view name = name_for(R, {"degree1.5", "odegree1.5", "idegree1.5"});
  static constexpr Kind kinds = kinds_for(R);

  void declare(TermBuilder& builder) const {
    const auto weight = [](std::size_t /*k*/, double degree) { return degree * std::sqrt(degree); };
    DegreeSums{R, {std::string(name)}, weight}.declare(builder);
  }
};

}  // namespace detail

namespace terms {

using Degree = detail::DegreeOf<detail::Role::both>;
using ODegree = detail::DegreeOf<detail::Role::out>;
using IDegree = detail::DegreeOf<detail::Role::in>;
using B1Degree = detail::DegreeOf<detail::Role::b1>;
using B2Degree = detail::DegreeOf<detail::Role::b2>;

using DegRange = detail::DegRangeOf<detail::Role::both>;
using ODegRange = detail::DegRangeOf<detail::Role::out>;
using IDegRange = detail::DegRangeOf<detail::Role::in>;
using B1DegRange = detail::DegRangeOf<detail::Role::b1>;
using B2DegRange = detail::DegRangeOf<detail::Role::b2>;

using Concurrent = detail::ConcurrentOf<detail::Role::both>;
using B1Concurrent = detail::ConcurrentOf<detail::Role::b1>;
using B2Concurrent = detail::ConcurrentOf<detail::Role::b2>;

/// The number of nodes with no tie in either direction.
struct Isolates {
  static constexpr std::string_view name = "isolates";
  void declare(TermBuilder& builder) const {
    detail::degree_ranges(detail::Role::both, {"isolates"}, {0}, {1}).declare(builder);
  }
};

using Degree15 = detail::Degree15Of<detail::Role::both>;
using ODegree15 = detail::Degree15Of<detail::Role::out>;
using IDegree15 = detail::Degree15Of<detail::Role::in>;

}  // namespace terms
}  // namespace ergm
