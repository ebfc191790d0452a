#pragma once

#include <cstddef>
#include <cstdint>

#include <ergm/sampling/chain.hpp>

#include "support/catch.hpp"
#include "support/oracle/distribution.hpp"
#include "support/oracle/parts.hpp"

namespace oracle {

/// Burns the chain in, then compares its next draws with the exact distribution.
inline double discrepancy(ergm::Chain& chain, const Distribution& exact, std::size_t draws) {
  for (int round = 0; round < 4; ++round) {
    chain.step(1000);
    chain.retune();
  }
  return exact.discrepancy(draws, [&]() -> const ergm::Graph& {
    chain.step(11);
    return chain.graph();
  });
}

/// Coefficients small enough that every graph keeps a fair probability.
inline Vector mild_coefficients(const Setting& setting, ergm::Random& random) {
  return setting.coefficients([&] { return 0.8 * random.uniform() - 0.4; }, 0.2 + random.uniform());
}

template <class Sampler = ergm::AutomaticSampler>
void check_chain(const Setting& setting, const Vector& theta, std::size_t draws, std::uint64_t seed,
                 Sampler sampler = {}) {
  const ergm::Problem problem = setting.problem(sampler);
  const bool given_observed = !setting.missing.empty();
  INFO(setting.describe());
  CAPTURE(ergm::detail::to_list(theta), seed);
  ergm::Chain chain(problem, theta, {.seed = seed, .given_observed = given_observed});
  CHECK(discrepancy(chain, Distribution(setting, theta, given_observed), draws) < Distribution::alarm);
}

}  // namespace oracle
