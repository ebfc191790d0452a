#include <cstdint>

#include "support/fit_checks.hpp"

namespace warm_start_test {

using namespace oracle;

/// Ties at random, and as many again in scattered cliques of five, which no model here accounts for.
ergm::AnyNetwork clumpy_network() {
  ergm::Graph graph = bernoulli_network(undirected(200), 0.012).graph();
  for (Node first = 0; first < 60; first += 5) {
    for (Node pair = 0; pair < 25; ++pair) {
      if (pair / 5 < pair % 5 && !graph.has_tie(first + pair / 5, first + pair % 5))
        graph.add(first + pair / 5, first + pair % 5);
    }
  }
  return ergm::AnyNetwork(graph);
}

TEST_CASE("The warm start begins much nearer the MLE than the MPLE does, and leads to the same one") {
  const ergm::Problem problem =
      problem_of({edges(), same_colour(), nodes_of_degree(1),
                  over_counts("closed", Counted::tie_partners, [](unsigned count) { return count > 0 ? 1 : 0; })},
                 clumpy_network());
  const ergm::Fit warm = ergm::mcmc_mle(problem);
  const ergm::Fit cold =
      ergm::mcmc_mle(problem, {.initial = ergm::mple(problem, {.mple_standard_errors = false}).coefficients});
  REQUIRE(warm.converged());
  REQUIRE(cold.converged());
  CHECK(warm.history.front().distance < cold.history.front().distance / 3);
  CHECK((warm.coefficients - cold.coefficients).cwiseQuotient(cold.standard_errors).cwiseAbs().maxCoeff() < 0.25);
}

TEST_CASE("A fit with a warm start gives the same bits on any number of threads", "[threads]") {
  const ergm::Problem problem = problem_of({edges(), nodes_of_degree(1)}, clumpy_network());
  CHECK(ergm::mcmc_mle(problem, {.threads = 1}).coefficients == ergm::mcmc_mle(problem, {.threads = 3}).coefficients);
}

}  // namespace warm_start_test
