#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <ergm/estimation/verdicts.hpp>
#include <ergm/sampling/ensemble.hpp>

// Experiments that ask what graphs exist away from those that an estimator's chains have seen.
namespace ergm::detail {

/// A chain with more ties than this has left the data behind for good. Stopping it bounds time and memory.
inline std::size_t runaway_limit(const Problem& problem, double expected_ties = 0) {
  const double ties = std::max(expected_ties, static_cast<double>(problem.network().graph().tie_count()));
  const double observed_share =
      1 - static_cast<double>(problem.missing_dyads()) / static_cast<double>(problem.free_dyads());
  return static_cast<std::size_t>((ties > 100'000 ? 1.5 * ties + 150'000 : 3 * ties) / observed_share) + 150;
}

/// How much a toggle of the network's graph changes a combination of statistics, when it does.
inline double typical_change(const Problem& problem, const Vector& combination) {
  constexpr int tries = 400;
  State state = problem.state();
  const Graph& graph = state.graph();
  const DyadPicker picker(problem.rules()->space, state.tie_sums().table(), false);
  Random random(0);
  Vector change(problem.size());
  double sum = 0;
  double count = 0;
  for (int k = 0; k < tries; ++k) {
    const bool tie = k % 2 == 0 && graph.tie_count() > 0;
    const Dyad dyad = tie ? graph.ties()[random.below(graph.tie_count())] : picker.draw(random.bits(), random);
    if (!problem.rules()->space.contains(dyad)) continue;
    state.change(state.toggle_of(dyad), as_span(change));
    const double size = std::abs(inner(change, combination));
    double parts = 0;
    for (Index j = 0; j < change.size(); ++j) parts += std::abs(change[j] * combination[j]);
    if (size <= 1e-11 * parts || size < 1e-6 * std::min(1.0, parts)) continue;
    sum += size;
    ++count;
  }
  return count > 0 ? sum / count : length(combination);
}

/// Whether any graph has more of a combination of statistics than `data` does, and whether any has less.
struct Sides {
  bool above = false;
  bool below = false;
};

/// Runs a chain from the network's graph at each of `bases`, pushed ever harder both ways along the combination.
/// Finding a side is proof. Not finding it is strong evidence, as the pushed chain climbs straight towards it.
inline Sides explore(const Problem& problem, const Vector& combination, const Vector& data,
                     const std::vector<Vector>& bases, const ChainOptions& options, Monitor& monitor) {
  constexpr int looks = 1500;
  const double unit = typical_change(problem, combination);
  double tolerance = 1e-4 * unit;
  for (Index k = 0; k < data.size(); ++k) tolerance += 1e-10 * std::abs(combination[k] * data[k]);
  const std::uint64_t interval = 3 + options.tie_limit / 150;
  Vector push = combination;
  for (Index k = 0; k < push.size(); ++k) push[k] = problem.parameter(k).initial_decay ? 0 : push[k] / unit;
  Chain chain(problem, bases.front(), options);
  Sides found;
  for (const double strength : {0.0, 1.0, -1.0, 3.0, -3.0, 9.0, -9.0, 27.0, -27.0}) {
    for (const Vector& base : bases) {
      if ((strength > 0 && found.above) || (strength < 0 && found.below)) continue;
      chain.reset();
      chain.set_coefficients(plus(base, strength, push));
      for (int look = 0; look < looks && chain.step(interval); ++look) {
        if (look % 16 == 0) monitor.poll();
        const double excess = inner(combination, plus(chain.statistics(), -1, data));
        found = {found.above || excess > tolerance, found.below || excess < -tolerance};
        if (found.above && found.below) return found;
      }
    }
  }
  return found;
}

/// A graph far denser than the data, and how much more probable it is than the network's graph.
struct Rival {
  Graph graph;
  Node clique = 0;
  double log_odds = -std::numeric_limits<double>::infinity();
  Vector gain;  ///< Its statistics less the network's.
};

/// The most probable graph found by completing a clique on the best-connected nodes, one node at a time. The search
/// ends once the log-odds pass `enough`, or when a tie brings a loss and larger cliques no longer lessen it.
inline Rival densest_rival(const Problem& problem, const Vector& coefficients, double enough, Monitor& monitor) {
  constexpr Node largest_clique = 1024;
  const Rules& rules = *problem.rules();
  State state = problem.state();
  std::vector<double> weights = to_list(coefficients);
  for (double& weight : weights) weight = std::clamp(weight, -practically_infinite, practically_infinite);
  state.set_coefficients(weights);
  const Graph& graph = state.graph();
  std::vector<std::uint64_t> order;  // Degree, then node.
  for (Node node = 0; node < graph.node_count(); ++node)
    order.push_back(~(std::uint64_t{graph.total_degree(node)} << 32U) - node);
  std::sort(order.begin(), order.end());
  const auto node_at = [&](Node rank) { return static_cast<Node>(~order[rank]); };

  Vector start(problem.size());
  state.statistics(as_span(start));
  Rival rival;
  double log_odds = 0;
  double ties = 0;       // Added since the clique last doubled,
  double dependent = 0;  // and what the dependent terms made of them.
  double before = 0;
  double last_rate = -std::numeric_limits<double>::infinity();
  const Node size = std::min(graph.node_count(), largest_clique);
  for (Node rank = 1; rank < size && log_odds <= enough; ++rank) {
    monitor.poll();
    for (Node other = 0; other < (graph.directed() ? 2 * rank : rank); ++other) {
      const Toggle toggle = state.toggle_of(other < rank ? graph.shape().dyad(node_at(rank), node_at(other))
                                                         : Dyad{node_at(other - rank), node_at(rank)});
      if (toggle.present || !rules.space.contains(toggle.dyad) ||
          !rules.degrees.allows_toggle(graph, toggle.dyad, false))
        continue;
      const double gain = state.log_odds(toggle);
      if (!(std::abs(gain) < practically_infinite / 1e10)) continue;
      log_odds += gain;
      dependent += gain - state.tie_sums().row_log_odds()[toggle.row];
      ++ties;
      state.apply(toggle);
    }
    if (rank + 1 == size || log_odds > enough) rival = {graph, rank + 1, log_odds, Vector(problem.size())};
    if (rank < 16 || !std::has_single_bit(rank) || ties == 0) continue;
    // Under a triangle or star term the rate rises in proportion to the clique. Under geometric weights it levels off.
    const double rate = dependent / ties;
    if (rank >= 32 && log_odds < before && rate - last_rate < 0.02 * (before - log_odds) / ties) break;
    last_rate = rate;
    before = log_odds;
    ties = dependent = 0;
  }
  if (rival.clique > 0) {
    state.statistics(as_span(rival.gain));
    rival.gain = plus(rival.gain, -1, start);
  }
  return rival;
}

}  // namespace ergm::detail
