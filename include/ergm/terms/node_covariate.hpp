#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <ergm/terms/groups.hpp>

namespace ergm {

namespace detail {

inline void declare_node_covariate(TermBuilder& builder, std::string_view stem, const Attr& attr, Role role) {
  for (const std::string& name : required(attr).names()) {
    NodeNumbers x(builder.network(), attr, name, role);
    builder.statistics({concat(stem, '.', name)});
    builder.sum_over_ties(std::move(x.classes), [role, x = std::move(x.values)](Node tail, Node head, Emit emit) {
      emit(0, (counts_tail(role) ? x[tail] : 0) + (counts_head(role) ? x[head] : 0));
    });
  }
}

/// The sum over ties of a numeric attribute of their ends. Several attributes give a statistic each.
template <Role R>
struct CovOf {
  static constexpr std::string_view name = name_for(R, {"nodecov", "nodeocov", "nodeicov", "b1cov", "b2cov"});
  static constexpr Kind kinds = kinds_for(R, Kind::any);
  Attr attr{};

  void declare(TermBuilder& builder) const { declare_node_covariate(builder, name, attr, R); }
};

}  // namespace detail

namespace terms {

using NodeCov = detail::CovOf<detail::Role::both>;
using NodeOCov = detail::CovOf<detail::Role::out>;
using NodeICov = detail::CovOf<detail::Role::in>;
using B1Cov = detail::CovOf<detail::Role::b1>;
using B2Cov = detail::CovOf<detail::Role::b2>;

}  // namespace terms
}  // namespace ergm
