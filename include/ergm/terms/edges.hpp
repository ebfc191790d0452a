#pragma once

#include <string>
#include <string_view>

#include <ergm/model/term_builder.hpp>

namespace ergm {

namespace detail {

inline void declare_tie_count(TermBuilder& builder, std::string_view name, double each) {
  builder.statistics({std::string(name)});
  builder.sum_over_ties({}, [each](Node /*tail*/, Node /*head*/, Emit emit) { emit(0, each); });
}

/// 1 / count, for a count that is 0 only where there can be no ties.
inline double share_of(double count) { return count > 0 ? 1 / count : 0; }

}  // namespace detail

namespace terms {

/// The number of ties.
struct Edges {
  static constexpr std::string_view name = "edges";
  void declare(TermBuilder& builder) const { detail::declare_tie_count(builder, name, 1); }
};

/// The mean degree; with direction, the mean out-degree.
struct MeanDeg {
  static constexpr std::string_view name = "meandeg";
  void declare(TermBuilder& builder) const {
    const Shape& shape = builder.shape();
    detail::declare_tie_count(builder, name, (shape.directed() ? 1 : 2) * detail::share_of(shape.nodes));
  }
};

/// The share of dyads that are tied.
struct Density {
  static constexpr std::string_view name = "density";
  void declare(TermBuilder& builder) const {
    detail::declare_tie_count(builder, name, detail::share_of(static_cast<double>(builder.shape().dyad_count())));
  }
};

/// The sum over ties of one of the network's dyad covariates.
struct EdgeCov {
  static constexpr std::string_view name = "edgecov";
  std::string covariate{};
  std::string label{};  ///< Stands for the covariate in the statistic's name, if given.

  void declare(TermBuilder& builder) const {
    builder.statistics({"edgecov." + (label.empty() ? covariate : label)});
    builder.sum_over_ties(
        [x = builder.network().dyad_covariate(covariate)](Node tail, Node head, Emit emit) { emit(0, x(tail, head)); });
  }
};

}  // namespace terms
}  // namespace ergm
