#pragma once

#include <string>
#include <vector>

#include <ergm/estimation/pseudolikelihood.hpp>

namespace ergm {

/// The logistic regression behind the MPLE, with equal rows merged.
struct MpleDesign {
  std::vector<std::string> names{};
  Matrix changes{};  ///< One row of change statistics for each kind of dyad; decays are at their initial values.
  Vector dyads{};    ///< How many observed free dyads have that row.
  Vector ties{};     ///< How many of them are tied.
};

inline MpleDesign mple_design(const Problem& problem) {
  constexpr std::size_t most_values = 250'000'000;
  detail::Monitor monitor;
  detail::State state = problem.state();
  detail::ChangeRows reader(problem, Reach::global);
  detail::RowIndex index;
  std::vector<detail::Entry> entries;
  std::vector<double> dyads;
  std::vector<double> ties;
  detail::DyadCensus(problem, state, detail::reach_of(problem), monitor).for_each(false, [&](Dyad dyad, double count) {
    const bool present = state.graph().has_tie(dyad.tail, dyad.head);
    if (!problem.rules()->degrees.allows_toggle(state.graph(), dyad, present)) return;
    entries.clear();
    reader.append(state, dyad, entries);
    const std::uint32_t row = index.insert(entries);
    dyads.resize(index.rows().size());
    ties.resize(dyads.size());
    dyads[row] += count;
    ties[row] += present ? count : 0;
    if (dyads.size() * state.size() > most_values) detail::fail("the design matrix has over ", most_values, " values");
  });
  MpleDesign design{problem.names(), detail::zeros(detail::as_index(dyads.size()), problem.size()),
                    detail::to_vector(dyads), detail::to_vector(ties)};
  for (std::size_t row = 0; row < dyads.size(); ++row) {
    for (const detail::Entry& entry : index.rows()[row])
      design.changes(detail::as_index(row), entry.statistic) = entry.value;
  }
  return design;
}

template <Term ModelType, class NetworkType>
MpleDesign mple_design(const ModelType& model, const NetworkType& network) {
  return mple_design(Problem(model, network));
}

}  // namespace ergm
