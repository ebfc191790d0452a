#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/graph/kind.hpp>

namespace ergm {

/// What goodness of fit can compare.
enum class Feature {
  degree,
  in_degree,
  out_degree,
  first_mode_degree,
  second_mode_degree,
  edgewise_partners,  ///< With direction, the partners k of (i, j) are those with i -> k -> j.
  dyadwise_partners,
  distance,
  triad_census,
  model,  ///< The model's own statistics.
};

namespace detail {

struct FeatureFacts {
  std::string_view name;  ///< statnet's.
  std::string_view title;
  std::string_view items;  ///< What it counts.
  Kind kinds;
  Kind default_kinds;
};

inline constexpr Kind one_mode_kinds = Kind::undirected | Kind::directed;

inline constexpr std::array<FeatureFacts, 10> feature_facts{{
    {"degree", "Degree", "Nodes", Kind::undirected | Kind::bipartite, Kind::undirected},
    {"idegree", "In-degree", "Nodes", Kind::directed, Kind::directed},
    {"odegree", "Out-degree", "Nodes", Kind::directed, Kind::directed},
    {"b1degree", "Degree in mode 1", "Nodes", Kind::bipartite, Kind::bipartite},
    {"b2degree", "Degree in mode 2", "Nodes", Kind::bipartite, Kind::bipartite},
    {"espartners", "Edgewise shared partners", "Ties", one_mode_kinds, one_mode_kinds},
    {"dspartners", "Dyadwise shared partners", "Pairs", Kind::any, Kind::bipartite},
    {"distance", "Geodesic distance", "Pairs", Kind::any, Kind::any},
    {"triadcensus", "Triad census", "Triads", Kind::any, Kind{}},
    {"model", "Model statistics", "", Kind::any, Kind::any},
}};

inline const FeatureFacts& facts_of(Feature feature) { return feature_facts[static_cast<std::size_t>(feature)]; }

/// statnet's choice: the degrees, edgewise (if bipartite, dyadwise) shared partners, distance and the model.
inline std::vector<Feature> default_features(Kind kind) {
  std::vector<Feature> features;
  for (std::size_t k = 0; k < feature_facts.size(); ++k) {
    if (includes(feature_facts[k].default_kinds, kind)) features.push_back(static_cast<Feature>(k));
  }
  return features;
}

}  // namespace detail

/// By statnet's word for it: `degree`, `espartners` and so on.
inline Feature feature_named(std::string_view name) {
  std::vector<std::string> names;
  for (const detail::FeatureFacts& facts : detail::feature_facts) {
    if (facts.name == name) return static_cast<Feature>(names.size());
    names.emplace_back(facts.name);
  }
  detail::fail("goodness of fit has no feature \"", name, "\"; it has ", detail::join(names));
}

}  // namespace ergm
