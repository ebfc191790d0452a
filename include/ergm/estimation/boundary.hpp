#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <ergm/estimation/starting_point.hpp>
#include <ergm/sampling/ensemble.hpp>

namespace ergm::detail {

/// The change statistics of some ties and some random dyads of the network. They give the natural scale of a step in
/// the coefficients, even where a sample of graphs has none to give.
class ToggleSample {
 public:
  explicit ToggleSample(const Problem& problem) : changes_(zeros(problem.size(), toggles)) {
    State state = problem.state();
    const Graph& graph = state.graph();
    const DyadPicker picker(problem.rules()->space, state.tie_sums().table(), false);
    Random random(0);
    Index found = 0;
    for (Index k = 0; k < toggles; ++k) {
      const bool tie = k % 2 == 0 && graph.tie_count() > 0;
      const Dyad dyad = tie ? graph.ties()[random.below(graph.tie_count())] : picker.draw(random.bits(), random);
      if (!problem.rules()->space.contains(dyad)) continue;
      state.change(state.toggle_of(dyad), {column_of(changes_, found++), state.size()});
    }
    changes_ = Matrix(changes_.leftCols(found));
    // With a fixed number of ties, what all toggles share cancels.
    if (problem.rules()->fixes_tie_count() && found > 0) {
      const Matrix rows = transposed(changes_);
      changes_ = transposed(centred(rows, column_means(rows)));
    }
  }

  /// The most that a step changes the log-odds of one of the dyads.
  [[nodiscard]] double largest_effect(const Vector& step) const {
    const Vector effects = transposed_times(changes_, step);
    double largest = 0;
    for (const double effect : as_span(effects)) largest = std::max(largest, std::abs(effect));
    return largest;
  }

  /// How much a toggle changes a combination of statistics, when it does.
  [[nodiscard]] double typical_change(const Vector& combination) const {
    double sum = 0;
    double count = 0;
    for (Index toggle = 0; toggle < changes_.cols(); ++toggle) {
      const double size = std::abs(inner_product(column_of(changes_, toggle), combination.data(), changes_.rows()));
      double parts = 0;
      for (Index k = 0; k < changes_.rows(); ++k) parts += std::abs(changes_(k, toggle) * combination[k]);
      if (size <= 1e-11 * parts || size < 1e-6 * std::min(1.0, parts)) continue;
      sum += size;
      ++count;
    }
    return count > 0 ? sum / count : length(combination);
  }

 private:
  static constexpr Index toggles = 256;
  Matrix changes_;  // One column a toggle.
};

/// Decides whether the data are at the edge of what is possible in some combination of statistics, by sending chains
/// to look for graphs on either side of them. Finding one is proof. Not finding one is strong evidence, since a chain
/// that is pushed along the combination climbs straight towards it.
class BoundaryTest {
 public:
  BoundaryTest(const Problem& problem, const StartingPoint& start, const ChainOptions& options, Monitor& monitor)
      : problem_(problem), start_(start), options_(options), monitor_(monitor) {}

  const ToggleSample& toggles() {
    if (!toggles_) toggles_.emplace(problem_);
    return *toggles_;
  }

  /// Throws the verdict if no graph has more of the combination than `data`, or none has less. With missing dyads that
  /// settles it only if they cannot change the combination, or if the fit has `collapsed` onto that edge.
  void examine(const Vector& combination, const Vector& data, const Vector& near, bool collapsed = false) {
    if (start_.mle_exists || length(combination) == 0) return;
    // Without the weights, which can make whole regions rare, only the constraints limit where a chain goes.
    Vector level = near;
    Vector anchor = near;
    for (const Index k : free_coefficients(problem_, near, false)) {
      level[k] = 0;
      anchor[k] = start_.anchor[k];
    }
    const Sides sides = explore(combination, data, {near, anchor, level}, false);
    if (!sides.above && !sides.below) throw not_identified(problem_, combination);
    if (sides.above == sides.below) return;
    for (Index k = 0; k < problem_.size(); ++k) {
      if (problem_.parameter(k).initial_decay && combination[k] != 0) return;  // An edge at this decay only.
    }
    if (problem_.missing_dyads() > 0 && !collapsed) {
      const Sides given = explore(combination, data, {level}, true);
      if (given.above || given.below) return;
    }
    throw on_boundary(problem_, scaled(sides.above ? -1 : 1, combination));
  }

 private:
  struct Sides {
    bool above = false;
    bool below = false;
  };

  /// Runs a chain from the network's graph at each of `bases`, pushed ever harder both ways.
  Sides explore(const Vector& combination, const Vector& data, const std::vector<Vector>& bases, bool given_observed) {
    constexpr int looks = 1500;
    const double unit = toggles().typical_change(combination);
    double tolerance = 1e-4 * unit;
    for (Index k = 0; k < data.size(); ++k) tolerance += 1e-10 * std::abs(combination[k] * data[k]);
    const std::uint64_t interval = 3 + options_.tie_limit / 150;
    const Vector push = without_decays(problem_, scaled(1 / unit, combination));
    ++options_.stream;
    options_.given_observed = given_observed;
    Chain chain(problem_, bases.front(), options_);
    Sides found;
    for (const double strength : {0.0, 1.0, -1.0, 3.0, -3.0, 9.0, -9.0, 27.0, -27.0}) {
      for (const Vector& base : bases) {
        if ((strength > 0 && found.above) || (strength < 0 && found.below)) continue;
        chain.reset();
        chain.set_coefficients(plus(base, strength, push));
        for (int look = 0; look < looks && chain.step(interval); ++look) {
          if (look % 16 == 0) monitor_.poll();
          const double excess = inner(combination, plus(chain.statistics(), -1, data));
          found = {found.above || excess > tolerance, found.below || excess < -tolerance};
          if (found.above && found.below) return found;
        }
      }
    }
    return found;
  }

  const Problem& problem_;
  const StartingPoint& start_;
  ChainOptions options_;
  Monitor& monitor_;
  std::optional<ToggleSample> toggles_;
};

}  // namespace ergm::detail
