#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include <ergm/estimation/score_readers.hpp>
#include <ergm/sampling/ensemble.hpp>

namespace ergm::detail {

template <class Score>
ChainGauge gauge_with(const Problem& problem, double cost, Monitor& monitor) {
  const std::size_t size = as_size(problem.size());
  return {size, size * size, cost, [&problem, &monitor](Chain& chain) -> ChainGauge::Reader {
            const auto reader = std::make_shared<Score>(problem, chain.state(), monitor);
            return [reader](std::span<double> score, std::span<double> sums) { reader->read(score, sums); };
          }};
}

/// The reader of the score that suits the model. Nothing if single toggles do not keep the model's distribution: under
/// a constraint on the number of ties, or with an infinite coefficient that a chain holds by a penalty.
inline std::optional<ChainGauge> score_gauge(const Problem& problem, const Vector& coefficients, Monitor& monitor) {
  const Rules& rules = *problem.rules();
  for (Index k = 0; k < problem.size(); ++k) {
    if (std::isinf(coefficients[k]) && (problem.parameter(k).reach != Reach::dyad || rules.degrees.any()))
      return std::nullopt;
  }
  if (rules.fixes_tie_count() || problem.has_targets()) return std::nullopt;
  const DyadCensus census(problem, problem.state(), reach_of(problem), monitor, DyadCensus::Missing::included);
  const double cost = CensusScore::cost(problem, census);
  const double factored_cost = FactoredScore::cost(problem, census);
  if (FactoredScore::suits(problem) && factored_cost < 1.5 * cost)
    return gauge_with<FactoredScore>(problem, factored_cost, monitor);
  return gauge_with<CensusScore>(problem, cost, monitor);
}

/// H, from the sums of a score's gauge.
inline Matrix score_information(const Vector& sums, Index size) {
  Matrix information(size, size);
  for (Index j = 0; j < size; ++j) {
    for (Index k = 0; k <= j; ++k) information(j, k) = information(k, j) = sums[j * size + k];
  }
  return information;
}

}  // namespace ergm::detail
