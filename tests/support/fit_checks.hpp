#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include <ergm/estimation/mcmc_mle.hpp>
#include <ergm/estimation/mple.hpp>
#include <ergm/estimation/robbins_monro.hpp>

#include "support/catch.hpp"
#include "support/oracle/distribution.hpp"
#include "support/oracle/judge.hpp"
#include "support/oracle/parts.hpp"

namespace oracle {

/// Makes the chains do the work, even where a sum over all graphs would be quicker.
inline ergm::FitOptions by_chains(std::uint64_t seed = 1) {
  return {.seed = seed * effort(), .threads = 1, .enumerate_tiny = false};
}

/// Draws the setting's network until the data determine every coefficient to within a few units.
inline std::optional<Likelihood> draw_estimable(Setting setting, ergm::Random& random, std::size_t missing = 0,
                                                int attempts = 30) {
  while (attempts-- > 0 && setting.draw_network(random, missing)) {
    const Likelihood likelihood(setting);
    const std::optional<Estimate> estimate = likelihood.maximise();
    if (estimate && estimate->standard_errors.maxCoeff() < 4) return likelihood;
  }
  return std::nullopt;
}

inline void check_fit(const Likelihood& likelihood, const ergm::Fit& fit) {
  INFO(likelihood.setting().describe());
  INFO(ergm::method_name(fit.method));
  CHECK(judge(likelihood, fit) == right);
}

/// For networks too large for the oracle.
inline ergm::Problem problem_of(const std::vector<Part>& parts, const ergm::AnyNetwork& network,
                                const ergm::Conditions& conditions = {}) {
  ergm::TermList terms;
  for (const Part& part : parts) part.tell(terms);
  return {terms, network, conditions};
}

inline ergm::AnyNetwork bernoulli_network(const Shape& shape, double density, std::uint64_t seed = 1) {
  ergm::Random random(seed);
  std::vector<Dyad> ties = dyads_of(shape);
  std::erase_if(ties, [&](Dyad) { return random.uniform() > density; });
  return ergm::AnyNetwork(ergm::Graph(shape, ties));
}

inline double logit(double probability) { return std::log(probability / (1 - probability)); }

}  // namespace oracle
