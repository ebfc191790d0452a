#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include <ergm/analysis/conditional_odds.hpp>
#include <ergm/core/progress.hpp>
#include <ergm/estimation/dyad_census.hpp>
#include <ergm/estimation/pseudolikelihood.hpp>

namespace ergm::detail {

struct ScoredDyad {
  Dyad dyad{};
  double score = 0;
};

/// Keeps the highest scores above minus infinity. Among equals, it prefers those offered early.
class BestDyads {
 public:
  explicit BestDyads(std::size_t count) : count_(count) {}

  /// Returns whether it was kept.
  bool offer(ScoredDyad offered) {
    if (!(offered.score > threshold_)) return false;
    kept_.push_back(offered);
    if (kept_.size() / 2 >= count_) trim();
    return true;
  }

  /// The best first.
  std::vector<ScoredDyad> finish() {
    trim();
    return kept_;
  }

 private:
  void trim() {
    std::sort(kept_.begin(), kept_.end(),
              [](auto& a, auto& b) { return a.score != b.score ? a.score > b.score : a.dyad < b.dyad; });
    if (kept_.size() < count_) return;
    kept_.resize(count_);
    threshold_ = kept_.empty() ? std::numeric_limits<double>::infinity() : kept_.back().score;
  }

  std::size_t count_;
  std::vector<ScoredDyad> kept_;
  double threshold_ = -std::numeric_limits<double>::infinity();
};

/// The absent and the missing ties with the highest conditional log-odds, found without a table of dyads. The far dyads
/// of a cell of the census are alike, so one that is not good enough rules out the rest.
inline std::vector<ScoredDyad> find_likely_ties(const Problem& problem, State& state, ConditionalOdds& odds,
                                                std::size_t count, Monitor& monitor) {
  const Graph& graph = state.graph();
  BestDyads best(count);
  std::size_t offers = 0;
  const auto offer = [&](Dyad dyad) {
    if (++offers % 4096 == 0) monitor.poll();
    return !graph.has_tie(dyad.tail, dyad.head) && best.offer({dyad, odds(state, dyad, true)});
  };
  for (const Dyad dyad : problem.network().missing()) offer(dyad);
  const DyadCensus census(problem, state, reach_of(problem), monitor);
  if (census.space().listed()) {
    census.space().for_each(offer);
    return best.finish();
  }
  census.for_each_near(offer);
  census.space().for_each_cell(census.classes(), ClassMembers(census.classes()), [&](const DyadSpace::Cell& cell) {
    for (const Node tail : cell.tails) {
      for (const Node head : cell.heads) {
        const Dyad dyad = graph.shape().dyad(tail, head);
        const bool seen_reversed = dyad.tail != tail && cell.within_class();
        if (!seen_reversed && census.far(dyad) && !offer(dyad)) return;
      }
    }
  });
  return best.finish();
}

}  // namespace ergm::detail
