#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <ergm/terms/degree_sums.hpp>
#include <ergm/terms/geometric.hpp>

namespace ergm {

namespace detail {

using DegreeCurve = CurvedWeight (*)(std::uint32_t degree, double decay);

/// `bounded` and `stem` are as in `DegreeSums`.
inline DegreeSums fixed_degree_curve(Role role, const std::string& stem, DegreeCurve curve, double decay,
                                     bool bounded) {
  return {role, {stem}, [=](std::size_t /*k*/, std::uint32_t degree) { return curve(degree, decay).value; }, bounded};
}

inline void sum_degree_curve(TermBuilder& builder, Role role, DegreeCurve curve) {
  const NodeGroups groups(builder.network(), {}, {}, role);
  builder.sum_over_nodes(degrees_for(role), groups.classes, [curve](Count count, Emit emit) {
    if (count.node_class == NodeGroups::none) return;
    const CurvedWeight weight = curve(count.value, count.decay);
    emit(0, weight.value);
    emit(1, weight.derivative);
  });
}

/// The sum over k >= 2 of (-1 / lambda)^(k - 2) C(degree, k), and its derivative in lambda.
inline CurvedWeight alternating_stars(std::uint32_t degree, double lambda) {
  const double q = 1 / lambda;
  if (needs_series(degree, q)) {
    const CurvedWeight sum = alternating_series(degree, q, 2);
    return {sum.value, sum.derivative * q};
  }
  const CurvedWeight sum = geometric_sum(degree, q);
  return {lambda * (degree - sum.value), degree - sum.value - sum.derivative};
}

}  // namespace detail

namespace terms {

/// The sum over nodes of e^decay (1 - (1 - e^-decay)^degree) (Hunter 2007).
template <Role R>
struct GwDegreeOf {
  static constexpr std::string_view name =
      detail::name_for(R, {"gwdegree", "gwodegree", "gwidegree", "gwb1degree", "gwb2degree"});
  static constexpr Kind kinds = detail::kinds_for(R, Kind::undirected);
  double decay = 0.5;
  bool fixed = true;  ///< Otherwise the decay is estimated, starting from `decay`.
  Attr attr{};        ///< A statistic for each level of this. The decay must be fixed.
  Levels levels{};

  void declare(TermBuilder& builder) const {
    const std::string stem =
        detail::concat("gw", detail::prefix_for(R), attr.empty() ? "deg.fixed." : "deg", detail::decay_text(decay));
    const bool bounded = decay > detail::least_bounded_decay;
    if (fixed) {
      return detail::fixed_degree_curve(R, stem, detail::geometric_weight, decay, bounded)
          .declare(builder, attr, levels);
    }
    if (!attr.empty() || !levels.is_all()) detail::fail("with an attribute the decay must be fixed");
    builder.curved_statistic(std::string(name), detail::concat(name, ".decay"), decay, bounded ? Bounds{0} : Bounds{});
    detail::sum_degree_curve(builder, R, detail::geometric_weight);
  }
};

using GwDegree = GwDegreeOf<Role::both>;
using GwODegree = GwDegreeOf<Role::out>;
using GwIDegree = GwDegreeOf<Role::in>;
using GwB1Degree = GwDegreeOf<Role::b1>;
using GwB2Degree = GwDegreeOf<Role::b2>;

/// 2-stars - 3-stars / lambda + 4-stars / lambda^2 - ... (Snijders, Pattison, Robins and Handcock 2006).
struct AltKStar {
  static constexpr std::string_view name = "altkstar";
  static constexpr Kind kinds = detail::kinds_for(Role::both);
  double lambda = 2;
  bool fixed = true;  ///< Otherwise lambda is estimated, starting from `lambda`.

  void declare(TermBuilder& builder) const {
    if (!(lambda > 0) || std::isinf(lambda)) detail::fail("lambda must be positive and finite, not ", lambda);
    const bool bounded = lambda >= 0.5;
    if (fixed) {
      const std::string stem = "altkstar." + detail::decay_text(lambda);
      return detail::fixed_degree_curve(Role::both, stem, detail::alternating_stars, lambda, bounded).declare(builder);
    }
    builder.curved_statistic("altkstar", "altkstar.lambda", lambda, bounded ? Bounds{0} : Bounds{});
    detail::sum_degree_curve(builder, Role::both, detail::alternating_stars);
  }
};

}  // namespace terms
}  // namespace ergm
