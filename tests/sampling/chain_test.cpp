#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <ergm/sampling/simulate.hpp>

#include "support/chain_checks.hpp"

namespace chain_test {

using namespace oracle;

Setting five_nodes(const Rule& rule = unconstrained()) {
  return {.observed = with_ties(undirected(5), {{0, 1}, {1, 2}, {0, 3}, {2, 4}}),
          .parts = parts_for(undirected(5)),
          .rule = rule};
}

const Vector coefficients{{-0.2, 0.4, 0.5, -0.2, 0.3}};

/// Large enough for the chains to be worth a thread each.
ergm::Problem large_problem() {
  std::vector<Dyad> ring;
  for (Node node = 0; node < 300; ++node) ring.push_back({node, (node + 1) % 300});
  ergm::TermList terms;
  for (const Part& part : {edges(), geometric("gwesp", Counted::tie_partners), same_colour()}) part.tell(terms);
  return {terms, ergm::Network<ergm::Undirected>(300, ring)};
}

const Vector large_coefficients{{-5.5, 0.8, 0.5}};

TEST_CASE("A chain's statistics are those of its graph") {
  for (const Shape& shape : {undirected(7), directed(6), bipartite(3, 4), with_self_ties(4)}) {
    for (const Rule& rule : {unconstrained(), fixed_degrees(), fixed_edges(), bounded(ergm::Side::out, 1, 3)}) {
      ergm::Random random(7);
      Setting setting{.observed = {shape}, .parts = parts_for(shape), .rule = rule};
      if (!shape.self_ties) setting.parts.push_back(disjoint_ties());
      REQUIRE(setting.draw_network(random));
      INFO(setting.describe());
      ergm::Chain chain(setting.problem(), mild_coefficients(setting, random));
      std::vector<double> expected;
      for (int round = 0; round < 20; ++round) {
        chain.step(500);
        setting.measure(Adjacency::of(chain.graph()), expected);
        REQUIRE((chain.statistics() - ergm::detail::to_vector(expected)).norm() < 1e-9);
      }
    }
  }
}

TEST_CASE("A chain stays exact after new coefficients and resets") {
  for (const Rule& rule : {unconstrained(), fixed_dyads(), fixed_edges() + fixed_dyads()}) {
    const Setting setting = five_nodes(rule);
    INFO(setting.describe());
    const Distribution exact(setting, coefficients);
    ergm::Chain chain(setting.problem(), -3 * coefficients);
    chain.step(1000);
    chain.nudge_coefficients(coefficients);
    CHECK(discrepancy(chain, exact, 6000) < Distribution::alarm);

    chain.set_coefficients(Vector::Zero(5));
    chain.step(1000);
    const ergm::Graph elsewhere = chain.graph();
    chain.set_coefficients(coefficients);
    chain.reset();
    CHECK(Adjacency::of(chain.graph()).bits == setting.observed.bits);
    CHECK(discrepancy(chain, exact, 6000) < Distribution::alarm);

    chain.reset(elsewhere);
    CHECK(Adjacency::of(chain.graph()).bits == Adjacency::of(elsewhere).bits);
    CHECK(discrepancy(chain, exact, 6000) < Distribution::alarm);
  }
}

TEST_CASE("A copy of a chain goes on as the chain does") {
  ergm::Chain chain(five_nodes().problem(), coefficients);
  chain.step(100);
  ergm::Chain copy = chain;
  chain.step(1000);
  copy.step(1000);
  CHECK(copy.statistics() == chain.statistics());
}

TEST_CASE("A chain refuses bad coefficients and graphs") {
  const ergm::Problem problem = five_nodes(fixed_edges()).problem();
  CHECK_THROWS_WITH(ergm::Chain(problem, Vector::Zero(2)), mentions("2 coefficients for 5"));
  CHECK_THROWS_WITH(ergm::Chain(problem, Vector::Constant(5, std::nan(""))), mentions("edges") && mentions("NaN"));
  ergm::Chain chain(problem, coefficients);
  CHECK_THROWS_WITH(chain.reset(ergm::Graph(undirected(5))), mentions("constraints"));
  CHECK_THROWS_WITH(chain.reset(ergm::Graph(directed(5))), mentions("kind"));
}

TEST_CASE("A chain that passes its limit of ties says so") {
  ergm::Chain chain(large_problem(), Vector{{3, 0, 0}}, {.tie_limit = 1000});
  CHECK_FALSE(chain.step(1'000'000));
  CHECK(chain.graph().tie_count() < 2000);
}

TEST_CASE("simulate draws from the exact distribution with no settings") {
  for (const Rule& rule : {unconstrained(), fixed_edges(), fixed_degrees()}) {
    const Setting setting = five_nodes(rule);
    INFO(setting.describe());
    const std::vector<ergm::Graph> graphs =
        ergm::simulate_graphs(setting.problem(), coefficients, {.samples = 3200 * effort(), .threads = 1});
    std::size_t next = 0;
    const auto draw = [&]() -> const ergm::Graph& { return graphs.at(next++); };
    CHECK(Distribution(setting, coefficients).discrepancy(3200, draw) < Distribution::alarm);
  }
}

TEST_CASE("simulate's default draws are settled and nearly independent") {
  // The mean is 44850 / (1 + e^3) = 2127 ties, with a deviation of 45, and the chains start from 300.
  const Matrix draws = ergm::simulate(large_problem(), Vector{{-3, 0, 0}}, {.samples = 200, .threads = 1}).statistics;
  double lagged = 0;
  for (Index draw = 0; draw < 200; ++draw) {
    REQUIRE_THAT(draws(draw, 0), WithinAbs(2127, 5 * 45));
    if (draw >= 4) lagged += (draws(draw, 0) - 2127) * (draws(draw - 4, 0) - 2127) / (196 * 45 * 45);
  }
  CHECK_THAT(lagged, WithinAbs(0, 0.45));
}

TEST_CASE("simulate gives each graph beside its statistics") {
  const Setting setting = five_nodes();
  std::vector<std::vector<double>> seen(7);
  const ergm::Simulation simulation = ergm::simulate(
      setting.problem(), coefficients, {.samples = 7, .burn_in = 10, .interval = 20, .threads = 1},
      [&](std::size_t draw, const ergm::Graph& graph) { setting.measure(Adjacency::of(graph), seen[draw]); });
  CHECK(simulation.interval == 20);
  for (Index draw = 0; draw < 7; ++draw) {
    for (Index k = 0; k < 5; ++k) {
      CHECK_THAT(simulation.statistics(draw, k),
                 WithinAbs(seen[static_cast<std::size_t>(draw)].at(static_cast<std::size_t>(k)), 1e-9));
    }
  }
}

TEST_CASE("simulate answers for networks with no dyads") {
  for (const Shape& shape : {undirected(0), undirected(1), directed(1), bipartite(3, 0)}) {
    const Setting setting{.observed = {shape}, .parts = {edges(), two_stars()}};
    CHECK(ergm::simulate(setting.problem(), Vector{{1, 1}}, {.samples = 3}).statistics == Matrix::Zero(3, 2));
  }
}

TEST_CASE("simulate refuses bad options") {
  const ergm::Problem problem = five_nodes().problem();
  CHECK_THROWS_WITH(ergm::simulate(problem, coefficients, {.interval = 0}), mentions("interval"));
  CHECK_THROWS_WITH(ergm::simulate(problem, coefficients, {.chains = 0}), mentions("chains"));
  CHECK_THROWS_WITH(ergm::simulate(problem, coefficients, {.samples = std::size_t{1} << 60U}), mentions("limit"));
  CHECK_THROWS_WITH(ergm::simulate_graphs(problem, coefficients, {.samples = std::size_t{1} << 60U}),
                    mentions("limit"));
}

TEST_CASE("simulate gives the same bits on any number of threads", "[threads]") {
  const ergm::Problem problem = large_problem();
  const auto draws = [&](std::uint64_t seed, std::size_t threads) {
    return ergm::simulate(problem, large_coefficients, {.samples = 21, .seed = seed, .chains = 8, .threads = threads})
        .statistics;
  };
  const Matrix alone = draws(3, 1);
  CHECK(draws(3, 2) == alone);
  CHECK(draws(3, 8) == alone);
  CHECK(draws(4, 2) != alone);
}

TEST_CASE("simulate can be cancelled in an endless burn-in", "[threads]") {
  int calls = 0;
  const ergm::SimulateOptions options{
      .burn_in = std::uint64_t{1} << 60U, .interval = 10'000, .threads = 3, .progress = [&](const ergm::Progress&) {
        return ++calls < 2;
      }};
  CHECK_THROWS_AS(ergm::simulate(large_problem(), large_coefficients, options), ergm::Cancelled);
  CHECK(calls == 2);
}

}  // namespace chain_test
