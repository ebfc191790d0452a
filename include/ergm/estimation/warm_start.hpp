#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <ergm/estimation/samples.hpp>
#include <ergm/estimation/starting_point.hpp>

namespace ergm::detail {

/// From the MPLE to near the MLE, by the MPLE of many graphs that share the network's statistics. Averaging over those
/// removes what makes the MPLE inefficient: its dependence on features of the graph that the model does not count.
///
/// The graphs come from chains whose coefficients push back whenever their statistics stray, as in equilibrium
/// expectation (Byshkin et al. 2018). Such chains have no slow swings to wait for and do not run away, even from a
/// degenerate MPLE. The result is only a start: it makes the data the model's most likely statistics, not its mean.
class WarmStart {
 public:
  /// The ensemble must have a gauge. Its chains are left at graphs like the network's.
  WarmStart(const Problem& problem, const FitOptions& options, const StartingPoint& start, Ensemble& ensemble)
      : problem_(problem),
        options_(options),
        ensemble_(ensemble),
        observed_(problem.observed(start.start)),
        anchor_(start.anchor),
        estimate_(start.start),
        axes_(start.mple_axes),
        tethers_(ensemble.chains()) {
    ensemble.set_coefficients(estimate_);
  }

  /// Rounds double in length until two agree. Nothing if the feedback fails to hold a chain.
  std::optional<Vector> run(Monitor& monitor) {
    const auto chains = static_cast<double>(tethers_.size());
    // The MPLE of a large network is often as good as the MLE, and its rounds are dear.
    const double tolerance = large() ? 3 : 0.8;

    bool melted = false;
    for (double sweeps = first_round;; sweeps *= 2) {
      monitor.report({.stage = "warm start", .coefficients = to_list(estimate_)});
      ensemble_.for_each_chain(sweeps * ensemble_.sweep(),
                               [&](std::size_t index, Chain& chain) { run_round(index, chain, sweeps); });
      Vector move = zeros(axes_.cols());
      Matrix information = zeros(move.size(), move.size());
      for (const Tether& tether : tethers_) {
        if (tether.move.size() == 0 || !std::isfinite(length(tether.move))) return std::nullopt;
        move = plus(move, 1 / chains, tether.move);
        information = plus(information, 1 / chains, tether.information);
      }
      double noise = 0;
      for (const Tether& tether : tethers_)
        noise += std::pow(length(plus(tether.move, -1, move)), 2) / (chains * std::max(1.0, chains - 1));
      const double change = inner(move, move);
      last_move_ = std::sqrt(change + noise);

      estimate_ = plus(estimate_, 1, times(axes_, move));
      axes_ = times(axes_, Orthogonalised(information).whitening());
      // So large an early move shows a graph that is far from typical of the model. At the MPLE its features may be
      // frozen in, and weaker dependence melts them.
      if (!melted && sweeps <= 2 * first_round && change + noise > 5 * static_cast<double>(move.size())) {
        estimate_ = scaled(0.5, plus(estimate_, 1, anchor_));
        melted = true;
      }
      // Past the usual length, only a drift or a wide scatter is worth another round.
      const bool steady = change < 4 * noise + 1 && noise < 0.1 * static_cast<double>(move.size());
      if (change + noise < tolerance || (sweeps >= usual_round && steady) || sweeps >= 4 * usual_round)
        return estimate_;
    }
  }

  /// Whether the network is large and the rounds settled, so that the MLE must be very near if the model is sound.
  [[nodiscard]] bool decisive() const { return large() && last_move_ < 15; }

 private:
  static constexpr double first_round = 6;  // In sweeps.

  static constexpr double usual_round = 96;
  /// A chain's coefficients are a centre plus the Newton step for its present gap. The centre takes this share of that
  /// step a sweep.
  static constexpr double centre_gain = 0.03;

  [[nodiscard]] bool large() const { return ensemble_.sweep() > 5'000; }

  /// What one chain found in the last round, along the axes.
  struct Tether {
    Vector move;  // Empty if the chain was not held.
    Matrix information;
    std::optional<Chain> data;  // Of the missing dyads.
  };

  void run_round(std::size_t index, Chain& chain, double sweeps) {
    Tether& tether = tethers_[index];
    if (problem_.missing_dyads() > 0 && !tether.data)
      tether.data.emplace(problem_, estimate_, ChainOptions{options_.seed, index, true});
    const double nudges_per_sweep = std::clamp(ensemble_.sweep() / 50, 3.0, 12.0);
    const auto interval = static_cast<std::uint64_t>(ensemble_.sweep() / nudges_per_sweep);
    const auto nudges = static_cast<std::size_t>(sweeps * nudges_per_sweep);
    const auto between_readings =
        std::min(nudges, static_cast<std::size_t>(std::max(ensemble_.gauge()->cost, 2 * ensemble_.sweep())) / interval);
    const bool reads = ensemble_.gauge()->cost < 2 * sweeps * ensemble_.sweep();
    Vector score(problem_.size());
    Vector sums = zeros(problem_.size() * problem_.size());
    Vector centre = zeros(axes_.cols());
    Vector total_score = centre;
    Vector total_place = centre;
    Vector jumps = centre;
    Vector gap;
    double readings = 0;
    tether.move = Vector();
    chain.set_coefficients(estimate_);
    for (std::size_t left = nudges; left-- > 0;) {
      const Vector before = std::exchange(
          gap,
          transposed_times(axes_, plus(tether.data ? tether.data->statistics() : observed_, -1, chain.statistics())));
      for (Index k = 0; k < before.size(); ++k)
        jumps[k] += std::pow(gap[k] - before[k], 2) / static_cast<double>(nudges);
      centre = plus(centre, centre_gain / nudges_per_sweep, gap);
      const Vector place = plus(centre, 1, gap);
      chain.nudge_coefficients(plus(estimate_, 1, times(axes_, place)));
      if (!ensemble_.step(chain, interval)) return;
      if (tether.data) {
        tether.data->nudge_coefficients(plus(estimate_, 1, times(axes_, centre)));
        ensemble_.step(*tether.data, 1 + interval * problem_.missing_dyads() / problem_.free_dyads());
      }
      if (reads ? left % between_readings != 0 : 2 * left >= nudges) continue;
      total_place = plus(total_place, 1, place);
      ++readings;
      if (!reads) continue;
      ensemble_.read_gauge(index, as_span(score), as_span(sums));
      total_score = plus(total_score, 1, transposed_times(axes_, score));
    }
    // Even independent gaps would jump by 2 in mean square. Far more means that the feedback overshoots.
    if (*std::max_element(jumps.data(), jumps.data() + jumps.size()) > 12) return;
    // One Newton step for the pseudo-likelihood of all the graphs read. Half of the information is the last round's: a
    // rare statistic may show none in this one.
    const Matrix measured = times(transposed(axes_), times(score_information(sums, problem_.size()), axes_));
    tether.information = plus(scaled(reads ? 0.5 : 1, identity(axes_.cols())), 0.5 / readings, measured);
    tether.move = scaled(1 / readings, plus(total_place, 1, Orthogonalised(tether.information).solve(total_score)));
  }

  const Problem& problem_;
  const FitOptions& options_;
  Ensemble& ensemble_;
  Vector observed_;
  Vector anchor_;
  Vector estimate_;
  Matrix axes_;  // A root of the inverse of the pseudo-likelihood's information.
  std::vector<Tether> tethers_;
  double last_move_ = 0;  // In standard errors.
};

}  // namespace ergm::detail
