#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <ergm/estimation/dyad_census.hpp>

// A score of a chain's graph at the chain's own coefficients,
//   U = sum over ties of b * change statistics - sum over other dyads of a * change statistics,
// where a / b is the dyad's conditional odds and neither depends on whether it is tied. Its mean is exactly 0. The
// readers also sum H = sum over ties of b * change change', whose mean is the covariance of U with the statistics.
namespace ergm::detail {

/// Adds to the lower triangle of a row-major matrix.
inline void add_outer_product(std::span<const double> values, double scale, std::span<double> sums) {
  for (std::size_t j = 0; j < values.size(); ++j) {
    if (values[j] == 0) continue;
    for (std::size_t k = 0; k <= j; ++k) sums[j * values.size() + k] += scale * values[j] * values[k];
  }
}

/// For any model, with a + b = 1: the score of the pseudo-likelihood.
class CensusScore {
 public:
  CensusScore(const Problem& problem, State& state, Monitor& monitor)
      : limits_(problem.rules()->degrees),
        state_(state),
        census_(problem, state, reach_of(problem), monitor, DyadCensus::Missing::included),
        change_(state.size()) {}

  /// Of a reading, in steps.
  static double cost(const Problem& problem, const DyadCensus& census) {
    return 20 + 1.2 * census.visits() * (1 + static_cast<double>(problem.size()) / 32) + problem.network().node_count();
  }

  void read(std::span<double> score, std::span<double> information) {
    std::fill(score.begin(), score.end(), 0.0);
    census_.refresh();
    census_.for_each(false, [&](Dyad dyad, double count) {
      const Toggle toggle = state_.toggle_of(dyad);
      if (!limits_.allows_toggle(state_.graph(), dyad, toggle.present)) return;
      const double sign = toggle.present ? 1 : -1;
      const double weight = sign * count * logistic(-sign * state_.change(toggle, change_));
      for (std::size_t k = 0; k < change_.size(); ++k) score[k] += weight * change_[k];
      if (toggle.present) add_outer_product(change_, weight, information);
    });
  }

 private:
  const DegreeRules& limits_;
  State& state_;
  DyadCensus census_;
  std::vector<double> change_;
};

/// For models in which the odds of a tie between strangers are a product of one factor for their row of the dyad
/// table and one for each end. Such a dyad gets b = 1 / (1 + its row's odds), so that a is a product too, and its sum
/// over all dyads needs only sums over nodes. Then each near dyad trades that part for its pseudo-likelihood score.
class FactoredScore {
 public:
  FactoredScore(const Problem& problem, State& state, Monitor& monitor)
      : limits_(problem.rules()->degrees),
        state_(state),
        graph_(state.graph()),
        table_(state.tie_sums().table()),
        census_(problem, state, reach_of(problem), monitor, DyadCensus::Missing::included),
        classes_(census_.lasting_classes()),
        change_(state.size()),
        chances_(table_.rows().size()),
        row_weights_(chances_.size()) {
    census_.space().for_each_cell(classes_, ClassMembers(classes_), [&](const DyadSpace::Cell& cell) {
      const Dyad dyad{cell.tails[0], cell.heads[0]};
      cells_.push_back({classes_[dyad.tail], classes_[dyad.head], table_.row_of(dyad),
                        cell.within_class() && !graph_.directed() ? 0.5 : 1});
    });
  }

  static bool suits(const Problem& problem) {
    return reach_of(problem) <= Reach::partners && problem.declarations().changes.empty() &&
           problem.state().tie_sums().table().direct_parts().empty() && !problem.rules()->space.listed() &&
           !problem.network().shape().self_ties;
  }

  static double cost(const Problem& problem, const DyadCensus& census) {
    const Graph& graph = problem.network().graph();
    return 20 + 0.7 * census.near_visits() +
           static_cast<double>(graph.tie_count()) * (1 + static_cast<double>(problem.size()) / 16) +
           0.5 * graph.node_count() + 0.03 * static_cast<double>(census.space().cell_count(census.lasting_classes()));
  }

  void read(std::span<double> score, std::span<double> information) {
    std::fill(score.begin(), score.end(), 0.0);
    count_all_as_strangers();
    for (const Dyad dyad : census_.space().marked_dyads()) tally(dyad, table_.row_of(dyad), 0);
    census_.for_each_near([&](Dyad dyad) {
      const Toggle toggle = state_.toggle_of(dyad);
      if (!limits_.allows_toggle(graph_, dyad, toggle.present)) return tally(dyad, toggle.row, 0);
      if (toggle.present) return read_tie(toggle, score, information);
      const double log_odds = state_.log_odds(toggle);
      if (state_.strangers(dyad)) return;
      const double weight = -logistic(log_odds);
      tally(dyad, toggle.row, weight);
      state_.add_relation_change(toggle, weight, score.data());
    });
    for (std::size_t row = 0; row < row_weights_.size(); ++row)
      add_scaled(table_.rows()[row], row_weights_[row], score.data());
    for (const Side side : {Side::out, Side::in}) {
      for (Node node = 0; node < graph_.node_count(); ++node)
        state_.add_end_change(node, side, end(side).weights[node], score.data());
    }
    state_.add_stranger_change(stranger_weight_, score.data());
  }

 private:
  struct Cell {
    std::uint32_t tails;
    std::uint32_t heads;
    std::uint32_t row;
    double share;  // Of its ordered pairs, how many are dyads.
  };

  /// The nodes as tails, or as heads.
  struct End {
    std::vector<double> factors;
    std::vector<double> weights;
    std::vector<double> class_factors;  // Their sums.
    std::vector<double> class_weights;  // For each unit of a node's factor.
  };

  End& end(Side side) { return ends_[static_cast<std::size_t>(side)]; }

  void find_factors(Side side, double common_log_odds) {
    End& one = end(side);
    one.factors.resize(graph_.node_count());
    one.weights.resize(graph_.node_count());
    one.class_factors.assign(classes_.size(), 0);
    one.class_weights.assign(classes_.size(), 0);
    for (Node node = 0; node < graph_.node_count(); ++node) {
      const double log_odds = common_log_odds + state_.end_log_odds(node, side);
      const bool full = limits_.any() && !limits_.allows(graph_, node, side, 1);
      one.class_factors[classes_[node]] += one.factors[node] = full ? 0 : log_odds == 0 ? 1 : std::exp(log_odds);
    }
  }

  /// Starts the weights at -a of every dyad, as if it were between strangers and not tied.
  void count_all_as_strangers() {
    for (std::size_t row = 0; row < chances_.size(); ++row)
      chances_[row] = logistic(state_.tie_sums().row_log_odds()[row]);
    for (const Side side : {Side::out, Side::in}) find_factors(side, state_.stranger_log_odds() / 2);
    auto& [tails, heads] = ends_;
    std::fill(row_weights_.begin(), row_weights_.end(), 0.0);
    stranger_weight_ = 0;
    loops_.assign(classes_.size(), {});
    for (const Cell& cell : cells_) {
      const double chance = cell.share * chances_[cell.row];
      tails.class_weights[cell.tails] -= chance * heads.class_factors[cell.heads];
      heads.class_weights[cell.heads] -= chance * tails.class_factors[cell.tails];
      row_weights_[cell.row] -= chance * tails.class_factors[cell.tails] * heads.class_factors[cell.heads];
      if (cell.tails == cell.heads) loops_[cell.tails] = cell;
    }
    for (Node node = 0; node < graph_.node_count(); ++node) {
      // The products counted the node as its own partner.
      const Cell& loop = loops_[classes_[node]];
      const double own = loop.share * chances_[loop.row] * tails.factors[node] * heads.factors[node];
      for (End& one : ends_) one.weights[node] = one.factors[node] * one.class_weights[classes_[node]] + own;
      row_weights_[loop.row] += own;
      stranger_weight_ += tails.weights[node];
    }
  }

  /// Gives a dyad this weight in its row and at its ends, in place of the one that it had as a pair of strangers.
  void tally(Dyad dyad, std::uint32_t row, double weight) {
    auto& [tails, heads] = ends_;
    const double counted = chances_[row] * tails.factors[dyad.tail] * heads.factors[dyad.head];
    stranger_weight_ += counted;
    row_weights_[row] += weight + counted;
    tails.weights[dyad.tail] += weight + counted;
    heads.weights[dyad.head] += weight + counted;
  }

  void read_tie(const Toggle& tie, std::span<double> score, std::span<double> information) {
    tally(tie.dyad, tie.row, 0);
    const double log_odds = state_.change(tie, change_);
    const double weight = state_.strangers(tie.dyad) ? 1 - chances_[tie.row] : logistic(-log_odds);
    for (std::size_t k = 0; k < change_.size(); ++k) score[k] += weight * change_[k];
    add_outer_product(change_, weight, information);
  }

  const DegreeRules& limits_;
  State& state_;
  const Graph& graph_;
  const DyadTable& table_;
  DyadCensus census_;
  const Partition& classes_;
  std::vector<Cell> cells_;
  std::vector<Cell> loops_;  // For each class, its cell with itself; the share is 0 if it has none.
  std::vector<double> change_;
  std::vector<double> chances_;  // Of a tie, under its row alone.
  std::vector<double> row_weights_;
  std::array<End, 2> ends_;
  double stranger_weight_ = 0;
};

}  // namespace ergm::detail
