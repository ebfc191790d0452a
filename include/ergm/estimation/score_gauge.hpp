#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <ergm/estimation/dyad_census.hpp>
#include <ergm/sampling/ensemble.hpp>

namespace ergm::detail {

/// Reads the pseudo-likelihood score of a chain's graph at the chain's own coefficients,
///   U = sum over dyads of (tie - its conditional probability) * change statistics,
/// whose mean is exactly 0. It also sums H = sum over ties of (1 - probability) * change change', whose mean is the
/// covariance of U with the statistics.
class ScoreReader {
 public:
  ScoreReader(const Problem& problem, State& state, Monitor& monitor)
      : limits_(problem.rules()->degrees),
        state_(state),
        census_(problem, state, reach_of(problem), monitor, DyadCensus::Missing::included),
        change_(state.size()) {}

  void read(std::span<double> score, std::span<double> information) {
    const std::size_t size = change_.size();
    std::fill(score.begin(), score.end(), 0.0);
    census_.refresh();
    census_.for_each(false, [&](Dyad dyad, double count) {
      const Toggle toggle = state_.toggle_of(dyad);
      if (!limits_.allows_toggle(state_.graph(), dyad, toggle.present)) return;
      const double sign = toggle.present ? 1 : -1;
      const double residual = sign * count / (1 + std::exp(std::min(sign * state_.change(toggle, change_), 700.0)));
      for (std::size_t j = 0; j < size; ++j) score[j] += residual * change_[j];
      for (std::size_t j = 0; toggle.present && j < size; ++j) {
        if (change_[j] == 0) continue;
        for (std::size_t k = 0; k < size; ++k) information[j * size + k] += residual * change_[j] * change_[k];
      }
    });
  }

 private:
  const DegreeRules& limits_;
  State& state_;
  DyadCensus census_;
  std::vector<double> change_;
};

/// Nothing if single toggles do not keep the model's distribution: under a constraint on the number of ties, or with
/// an infinite coefficient that a chain holds by a penalty.
inline std::optional<ChainGauge> score_gauge(const Problem& problem, const Vector& coefficients, Monitor& monitor) {
  const Rules& rules = *problem.rules();
  for (Index k = 0; k < problem.size(); ++k) {
    if (std::isinf(coefficients[k]) && (problem.parameter(k).reach != Reach::dyad || rules.degrees.any()))
      return std::nullopt;
  }
  if (rules.fixes_tie_count() || problem.has_targets()) return std::nullopt;
  const std::size_t size = as_size(problem.size());
  const DyadCensus census(problem, problem.state(), reach_of(problem), monitor, DyadCensus::Missing::included);
  const double cost = KNOB(G0, 100) + KNOB(GC, 1.5) * census.visits() * (1 + static_cast<double>(size) / 32) +
                      problem.network().node_count();
  return ChainGauge{size, size * size, cost, [&problem, &monitor](Chain& chain) -> ChainGauge::Reader {
                      const auto reader = std::make_shared<ScoreReader>(problem, chain.state(), monitor);
                      return [reader](std::span<double> score, std::span<double> sums) { reader->read(score, sums); };
                    }};
}

}  // namespace ergm::detail
