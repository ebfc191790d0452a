#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <ergm/analysis/conditional_odds.hpp>
#include <ergm/analysis/estimate_of.hpp>
#include <ergm/analysis/likely_ties.hpp>
#include <ergm/analysis/table.hpp>
#include <ergm/sampling/simulate.hpp>

namespace ergm {

struct TiePrediction {
  Dyad dyad{};
  double probability = 0;
  double mc_error = 0;  ///< 0 for a conditional probability.
};

/// What a model says of the dyads of its network. A missing dyad counts as no tie wherever the rest is given.
/// One predictor must not be used by two threads at once.
class TiePredictor {
 public:
  TiePredictor(Problem problem, Vector coefficients)
      : problem_(std::move(problem)),
        coefficients_(std::move(coefficients)),
        odds_(problem_, coefficients_),
        state_(problem_.state()) {
    state_.set_coefficients(odds_.finite_coefficients());
  }

  TiePredictor(const Problem& problem, const Fit& fit) : TiePredictor(problem, detail::estimate_of(problem, fit)) {}

  /// The statistics with the tie, less those without it.
  Vector change_statistics(Dyad dyad) {
    Vector change(problem_.size());
    state_.change(state_.toggle_of(spelt(dyad)), detail::as_span(change));
    return change;
  }

  /// Of the tie, given the rest of the network: 0 or 1 where a constraint or an infinite coefficient decides it.
  double probability(Dyad dyad) {
    check_conditional();
    return detail::logistic(odds_(state_, spelt(dyad), true));
  }

  /// The absent or missing ties with the highest probability given the rest, the likeliest first. There are fewer than
  /// `count` if fewer can be added. Throws `Cancelled`.
  std::vector<TiePrediction> likely_ties(std::size_t count, const ProgressCallback& progress = {}) {
    check_conditional();
    detail::Monitor monitor(progress);
    monitor.report({.stage = "prediction"});
    std::vector<TiePrediction> ties;
    for (const detail::ScoredDyad& one : detail::find_likely_ties(problem_, state_, odds_, count, monitor)) {
      ties.push_back({one.dyad, detail::logistic(one.score)});
    }
    return ties;
  }

  /// Of each tie in a network drawn from the model or, with `given_observed`, given the observed dyads. Averaging each
  /// draw's conditional probability is far more precise than counting ties, above all rare ones. The errors are from
  /// 32 batches of draws, since a dyad can change more slowly than any statistic. Throws `Cancelled`.
  [[nodiscard]] std::vector<TiePrediction> marginal_probabilities(const std::vector<Dyad>& dyads,
                                                                  SimulateOptions options = {},
                                                                  std::vector<std::string>* notes = nullptr) const {
    using namespace detail;
    const std::size_t samples = options.samples.value_or(samples_for_means);
    options.samples = samples;
    if (samples < 2) fail("marginal probabilities need at least 2 draws");
    std::vector<TiePrediction> ties;
    ties.reserve(dyads.size());
    for (const Dyad dyad : dyads) ties.push_back({spelt(dyad)});
    struct Sums {
      ConditionalOdds odds;
      std::vector<double> values;
      std::vector<double> batch;
      std::vector<double> squares;  // Of the batches' sums.
      std::size_t draws = 0;
    };
    const std::size_t batch_size = std::max<std::size_t>(1, samples / std::max<std::size_t>(32, options.chains));
    const std::vector<double> zeros(ties.size());
    std::vector<Sums> by_chain(std::min(options.chains, limits::chains),
                               {{problem_, coefficients_, options.given_observed}, zeros, zeros, zeros});
    Monitor monitor(options.progress);
    monitor.report({.stage = "prediction"});
    const Simulation run = simulate_chains(problem_, coefficients_, options, monitor, [&](auto draw, Chain& chain) {
      Sums& sums = by_chain[draw % options.chains];
      const bool ends_batch = ++sums.draws % batch_size == 0;
      for (std::size_t k = 0; k < ties.size(); ++k) {
        sums.batch[k] += logistic(sums.odds(chain.state(), ties[k].dyad, false));
        if (!ends_batch) continue;
        sums.squares[k] += sums.batch[k] * sums.batch[k];
        sums.values[k] += std::exchange(sums.batch[k], 0);
      }
    });
    double batches = 0;
    for (const Sums& sums : by_chain)
      batches += std::floor(static_cast<double>(sums.draws) / static_cast<double>(batch_size));
    for (std::size_t k = 0; k < ties.size(); ++k) {
      double mean = 0;
      double squares = 0;
      for (const Sums& sums : by_chain) {
        ties[k].probability += (sums.values[k] + sums.batch[k]) / static_cast<double>(samples);
        mean += sums.values[k] / batches;
        squares += sums.squares[k] / batches;
      }
      const double variance = squares - mean * mean;
      ties[k].mc_error =
          variance > 1e-12 * squares ? std::sqrt(variance / (batches - 1)) / static_cast<double>(batch_size) : 0;
    }
    if (notes != nullptr) notes->insert(notes->end(), run.notes.begin(), run.notes.end());
    return ties;
  }

 private:
  [[nodiscard]] Dyad spelt(Dyad dyad) const {
    problem_.network().check_dyad(dyad, "a dyad to predict");
    return problem_.network().shape().dyad(dyad.tail, dyad.head);
  }

  void check_conditional() const {
    if (problem_.rules()->fixes_tie_count()) {
      detail::fail("the constraints fix the number of ties, so the rest of the network decides every dyad: ",
                   "ask for marginal probabilities");
    }
  }

  Problem problem_;
  Vector coefficients_;
  detail::ConditionalOdds odds_;
  detail::State state_;
};

/// With the nodes' labels, and whether the network has each tie; a missing dyad has a blank there.
inline Table prediction_table(const std::vector<TiePrediction>& ties, const AnyNetwork& network) {
  using namespace detail;
  Table table{"predictions",
              "Tie probabilities",
              {{"from", "From"}, {"to", "To"}, {"tie", "Tie"}, {"probability", "Probability"}, {"mc_se", "MC Error"}}};
  for (const TiePrediction& tie : ties) {
    network.check_dyad(tie.dyad, "a predicted dyad");
    const Dyad dyad = network.shape().dyad(tie.dyad.tail, tie.dyad.head);
    const bool missing = std::binary_search(network.missing().begin(), network.missing().end(), dyad);
    table.add_row({{network.label(tie.dyad.tail)},
                   {network.label(tie.dyad.head)},
                   missing ? Cell{} : fixed_cell(network.graph().has_tie(dyad.tail, dyad.head) ? 1 : 0, 0),
                   scaled_cell(tie.probability, 5),
                   scaled_cell(tie.mc_error, 5)});
  }
  if (std::all_of(ties.begin(), ties.end(), [](auto& tie) { return tie.mc_error == 0; })) table.columns.pop_back();
  return table;
}

}  // namespace ergm
