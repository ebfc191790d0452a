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

/// The sum over nodes of a curve of their degree, at the decay that the model has.
inline void sum_degree_curve(TermBuilder& builder, Role role, CurvedWeight (*curve)(std::uint32_t, double)) {
  const NodeGroups groups(builder.network(), {}, {}, role);
  builder.sum_over_nodes(degrees_for(role), groups.classes, [curve](Count count, Emit emit) {
    if (count.node_class == NodeGroups::none) return;
    const CurvedWeight weight = curve(count.value, count.decay);
    emit(0, weight.value);
    emit(1, weight.derivative);
  });
}

/// The sum over k >= 2 of (-1 / lambda)^(k - 2) C(degree, k).
inline double alternating_stars(std::uint32_t degree, double lambda) {
  if (needs_series(degree, 1 / lambda)) return alternating_series(degree, 1 / lambda, 2).value;
  return lambda * (degree - geometric_sum(degree, 1 / lambda).value);
}

/// The weight of statnet's curved altkstar, which is not that of its fixed one.
inline CurvedWeight curved_alternating_stars(std::uint32_t degree, double lambda) {
  if (degree == 0) return {};
  const double power = std::pow(1 - 1 / lambda, degree - 1);
  return {(lambda - 1) * power + lambda * degree - 1, power * (1 + (degree - 1) / lambda) + degree};
}

/// The sum over nodes of e^decay (1 - (1 - e^-decay)^degree) (Hunter 2007).
template <Role R>
struct GwDegreeOf {
  static constexpr std::string_view name =
      name_for(R, {"gwdegree", "gwodegree", "gwidegree", "gwb1degree", "gwb2degree"});
  static constexpr Kind kinds = kinds_for(R, Kind::undirected);
  double decay = 0.5;
  bool fixed = true;  ///< Otherwise the decay is estimated, starting from `decay`.
  Attr attr{};        ///< A statistic for each level of this. The decay must be fixed.
  Levels levels{};

  void declare(TermBuilder& builder) const {
    const std::string stem = concat("gw", prefix_for(R), attr.empty() ? "deg.fixed." : "deg", decay_text(decay));
    const bool bounded = decay > least_bounded_decay;
    if (fixed) {
      const auto weight = [at = decay](std::size_t /*k*/, std::uint32_t degree) {
        return geometric_weight(degree, at).value;
      };
      return DegreeSums{R, {stem}, weight, bounded}.declare(builder, attr, levels);
    }
    if (!attr.empty() || !levels.is_all()) fail("with an attribute the decay must be fixed");
    builder.curved_statistic(std::string(name), concat(name, ".decay"), decay, bounded ? Bounds{0} : Bounds{});
    sum_degree_curve(builder, R, geometric_weight);
  }
};

}  // namespace detail

namespace terms {

using GwDegree = detail::GwDegreeOf<detail::Role::both>;
using GwODegree = detail::GwDegreeOf<detail::Role::out>;
using GwIDegree = detail::GwDegreeOf<detail::Role::in>;
using GwB1Degree = detail::GwDegreeOf<detail::Role::b1>;
using GwB2Degree = detail::GwDegreeOf<detail::Role::b2>;

/// 2-stars - 3-stars / lambda + 4-stars / lambda^2 - ... (Snijders, Pattison, Robins and Handcock 2006).
struct AltKStar {
  static constexpr std::string_view name = "altkstar";
  static constexpr Kind kinds = detail::kinds_for(detail::Role::both);
  double lambda = 2;
  /// Otherwise lambda is estimated, starting from `lambda`. As in statnet, that model has another statistic: the sum
  /// of lambda ((1 - 1 / lambda)^degree + degree) - 1 over the nodes with ties.
  bool fixed = true;

  void declare(TermBuilder& builder) const {
    if (!(lambda > 0) || std::isinf(lambda)) detail::fail("lambda must be positive and finite, not ", lambda);
    if (fixed) {
      const auto weight = [at = lambda](std::size_t /*k*/, std::uint32_t degree) {
        return detail::alternating_stars(degree, at);
      };
      return detail::DegreeSums{detail::Role::both, {"altkstar." + detail::r_number(lambda)}, weight, lambda >= 0.5}
          .declare(builder);
    }
    builder.curved_statistic("altkstar", "altkstar.lambda", lambda, lambda >= 1 ? Bounds{0} : Bounds{});
    detail::sum_degree_curve(builder, detail::Role::both, detail::curved_alternating_stars);
  }
};

}  // namespace terms
}  // namespace ergm
