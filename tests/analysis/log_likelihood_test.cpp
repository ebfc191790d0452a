#include <cmath>
#include <cstdint>
#include <vector>

#include <ergm/analysis/fit.hpp>

#include "support/catch.hpp"
#include "support/fit_checks.hpp"

namespace log_likelihood_test {

using namespace oracle;

/// Ties within blocks of five nodes alone, so that the likelihood of a large network is a product of small sums.
struct Blocks {
  static constexpr Node count = 40;

  explicit Blocks(const Vector& theta) {
    const Setting one{.observed = {undirected(5)}, .parts = parts};
    const ergm::Problem small = one.problem();
    std::vector<Dyad> ties;
    Node first = 0;
    for (const ergm::Graph& graph : ergm::simulate_graphs(small, theta, {.samples = count})) {
      for (const Dyad tie : graph.ties()) ties.push_back({first + tie.tail, first + tie.head});
      first += 5;
    }
    network = ergm::AnyNetwork(ergm::Graph(undirected(first), ties));
    std::vector<double> block;
    for (Node node = 0; node < first; ++node) block.push_back(std::floor(node / 5.0));
    network.set_attribute("block", block);
    exact = theta.dot(problem().observed(theta)) - count * ergm::exact_moments(small, theta).log_normalising_constant;
  }

  [[nodiscard]] ergm::Problem problem() const {
    return problem_of(parts, network, {.constraints = {.block_diagonal = {"block"}}});
  }

  std::vector<Part> parts{edges(), triangles(undirected(5))};
  ergm::AnyNetwork network;
  double exact = 0;
};

TEST_CASE("The log-likelihood of 200 nodes is unbiased, and knows its error") {
  const Vector theta{{-1.6, 1.2}};
  const Blocks blocks(theta);
  const double error = GENERATE(0.25, 1.0);
  constexpr int seeds = 16;
  double sum = 0;
  double squares = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const ergm::LogLikelihood found =
        ergm::log_likelihood(blocks.problem(), theta, {.seed = seed, .threads = 1, .error = error});
    CHECK(found.mc_error <= error);
    const double z = (found.value - blocks.exact) / found.mc_error;
    sum += z;
    squares += z * z;
  }
  CHECK(std::abs(sum) / std::sqrt(seeds) < 3.5);
  CHECK_THAT(std::sqrt(squares / seeds), WithinAbs(1, 0.6));
}

TEST_CASE("A fit has a log-likelihood only under its own model") {
  const ergm::AnyNetwork network = bernoulli_network(undirected(20), 0.3);
  const ergm::Problem problem = problem_of({edges()}, network);
  const ergm::Fit fit = ergm::fit(problem);
  const auto ties = static_cast<double>(network.graph().tie_count());
  CHECK_THAT(ergm::log_likelihood(problem, fit).value,
             WithinAbs(ties * std::log(ties / 190) + (190 - ties) * std::log1p(-ties / 190), 1e-8));
  CHECK_THROWS_WITH(ergm::log_likelihood(problem_of({two_stars()}, network), fit), mentions("the fit is of edges"));
  CHECK_THROWS_WITH(ergm::log_likelihood(problem, ergm::Fit{}), mentions("no estimate"));
}

}  // namespace log_likelihood_test
