#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <ergm/estimation/dyad_census.hpp>
#include <ergm/estimation/verdicts.hpp>
#include <ergm/sampling/relaxation.hpp>

namespace ergm::detail {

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

/// Chains that start at the data can stay near them for longer than any run, while nearly all the probability lies on
/// far denser graphs. This looks for such a graph directly. Graphs about as dense as the data number at most
/// exp(dyads * entropy(density)), so one graph that is more probable than the data by that factor outweighs them all.
inline void check_for_dense_rival(const Problem& problem, const Fit& fit, double expected_ties, Monitor& monitor) {
  if (problem.rules()->fixes_tie_count() || reach_of(problem) <= Reach::reciprocal) return;
  const auto dyads = static_cast<double>(problem.free_dyads());
  const double ties = std::max(expected_ties, static_cast<double>(problem.network().graph().tie_count()));
  const double density = std::clamp(ties / static_cast<double>(fit.observed_dyads), 1 / (dyads + 1), 0.5);
  double enough = 10 - dyads * (density * std::log(density) + (1 - density) * std::log1p(-density));
  // The rival is measured from the network's graph, which is not typical if dyads are missing or targets are given.
  State state = problem.state();
  state.set_coefficients(to_list(fit.coefficients));
  Vector start(problem.size());
  state.statistics(as_span(start));
  const std::vector<Index> free = free_coefficients(problem, fit.coefficients, false);
  for (const Index k : free) enough += fit.coefficients[k] * (fit.sample_target[k] - start[k]);
  const Rival rival = densest_rival(problem, fit.coefficients, enough, monitor);
  if (rival.log_odds <= enough || free.empty()) return;
  const Index culprit = *std::max_element(free.begin(), free.end(), [&](Index a, Index b) {
    return fit.coefficients[a] * rival.gain[a] < fit.coefficients[b] * rival.gain[b];
  });
  throw degenerate_verdict(
      concat("the chains match the data only because they have not yet left it. At these coefficients ",
             "one graph with a clique of ", rival.clique, " nodes, in which ", fit.names[as_size(culprit)], " is ",
             number_text(start[culprit] + rival.gain[culprit], 6), " (observed ", number_text(fit.observed[culprit], 6),
             "), is more probable than all graphs like the data together"));
}

}  // namespace ergm::detail
