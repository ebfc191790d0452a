#include <cmath>
#include <cstdint>
#include <vector>

#include <ergm/terms/edges.hpp>

#include "support/chain_checks.hpp"

namespace samplers_test {

using namespace oracle;
using ergm::Metropolis;

/// A user's proposal that favours low-numbered nodes and additions, and proposes pairs that are no dyad.
struct Lopsided {
  double claimed_share = 0.5;  ///< Of the removals that it goes through with. Only 0.5 is true.

  [[nodiscard]] ergm::Move propose(const ergm::Graph& graph, ergm::Random& random) const {
    const Node tail = std::min(random.below(graph.node_count()), random.below(graph.node_count()));
    const Node head = random.below(graph.node_count());
    if (!graph.has_tie(tail, head)) return {{tail, head}, claimed_share};
    return {{tail, head}, random.below(2) == 0 ? 1 / claimed_share : 0};
  }
};

template <class Sampler>
void check_sampler(Sampler sampler) {
  std::uint64_t seed = 0;
  for (const Shape& shape : {undirected(4), undirected(5), directed(4), bipartite(2, 3), with_self_ties(3)}) {
    ergm::Random random(++seed);
    Setting setting{.observed = {shape}, .parts = parts_for(shape)};
    check_chain(setting, mild_coefficients(setting, random), 60'000, seed, sampler);

    // Proposals change form at the empty and the complete graph, so these chains spend much of their time there.
    for (const double edges_coefficient : {-2.5, 2.5}) {
      setting.observed = edges_coefficient < 0 ? complete(shape) : Adjacency{shape};
      Vector theta = 0.5 * mild_coefficients(setting, random);
      theta[0] = edges_coefficient;
      check_chain(setting, theta, 16'000, seed, sampler);
    }

    for (const Rule& rule : {bounded(ergm::Side::out, 0, 2) + fixed_dyads(), fixed_blocks(), fixed_edges()}) {
      setting.rule = rule;
      REQUIRE(setting.draw_network(random));
      check_chain(setting, mild_coefficients(setting, random), rule.counts_ties ? 1500 : 8000, seed, sampler);
    }
  }
}

TEST_CASE("Gibbs has the exact distribution") { check_sampler(ergm::Gibbs{}); }
TEST_CASE("UniformDyad has the exact distribution") { check_sampler(Metropolis{ergm::UniformDyad{}}); }
TEST_CASE("TieNoTie has the exact distribution") { check_sampler(Metropolis{ergm::TieNoTie{}}); }
TEST_CASE("TwoPath has the exact distribution") { check_sampler(Metropolis{ergm::TieNoTie{}, ergm::TwoPath{}}); }
TEST_CASE("Reciprocation has the exact distribution") {
  check_sampler(Metropolis{ergm::UniformDyad{}, ergm::Reciprocation{}});
}
TEST_CASE("A user's proposal has the exact distribution") { check_sampler(Metropolis{Lopsided{}}); }
TEST_CASE("The automatic sampler has the exact distribution") { check_sampler(ergm::AutomaticSampler{}); }

TEST_CASE("A uniform proposal reaches both parities when every move is accepted") {
  const Setting setting{.observed = {undirected(4)}, .parts = {edges()}};
  ergm::Chain chain(setting.problem(Metropolis{ergm::UniformDyad{}}), Vector::Zero(1));
  const auto draw = [&]() -> const ergm::Graph& {
    chain.step(10);
    return chain.graph();
  };
  CHECK(Distribution(setting, Vector::Zero(1)).discrepancy(20'000, draw) < Distribution::alarm);
}

TEST_CASE("The automatic sampler has no period when every move is accepted") {
  // One free dyad at odds of 2, or two at odds of 1 of which a limit allows one.
  for (const std::vector<Dyad>& free : {std::vector<Dyad>{{0, 1}}, std::vector<Dyad>{{0, 1}, {0, 2}}}) {
    const ergm::Problem problem(ergm::terms::Edges{}, ergm::Network<ergm::Undirected>(20),
                                {.constraints = {.out_limits = {.most = {1}}, .free_dyads = free}});
    ergm::Chain chain(problem, Vector{{std::log(2.0 / static_cast<double>(free.size()))}});
    double tied = 0;
    for (int draw = 0; draw < 3000; ++draw) {
      chain.step(288);
      tied += chain.statistics()[0];
    }
    CHECK_THAT(tied / 3000, WithinAbs(2.0 / 3, 0.04));
  }
}

TEST_CASE("The automatic sampler is exact when it takes the ties in turn") {
  // A limit that no graph reaches turns off the fresh draws of tiny graphs.
  std::uint64_t seed = 0;
  for (const Shape& shape : {undirected(5), directed(4), bipartite(2, 4)}) {
    for (const double edges_coefficient : {-2.0, 0.0, 2.0}) {
      ergm::Random random(++seed);
      const Setting setting{.observed = {shape}, .parts = parts_for(shape), .rule = bounded(ergm::Side::out, 0, 9)};
      Vector theta = mild_coefficients(setting, random);
      theta[0] = edges_coefficient;
      check_chain(setting, theta, 60'000, seed);
    }
  }
}

TEST_CASE("A typed model with users' terms has the exact distribution") {
  const Setting setting{.observed = {undirected(5)}, .parts = {disjoint_ties(), edges(), disjoint_ties()}};
  ergm::TermList middle;
  edges().tell(middle);
  const ergm::Problem problem(ergm::Model{DisjointTies{}, middle, DisjointTies{}}, network_of(setting.observed));
  const Vector theta{{0.5, -0.4, -0.2}};
  ergm::Chain chain(problem, theta);
  CHECK(discrepancy(chain, Distribution(setting, theta), 30'000) < Distribution::alarm);
}

TEST_CASE("The comparison with the exact distribution notices small faults") {
  const Setting setting{.observed = {undirected(5)}, .parts = {edges(), triangles(undirected(5))}};
  const Vector theta{{-0.3, 0.3}};
  const Distribution exact(setting, theta);

  ergm::Chain wrong_coefficient(setting.problem(), Vector{{-0.3, 0.35}});
  CHECK(discrepancy(wrong_coefficient, exact, 60'000) > Distribution::alarm);

  ergm::Chain wrong_ratio(setting.problem(Metropolis{Lopsided{.claimed_share = 0.55}}), theta);
  CHECK(discrepancy(wrong_ratio, exact, 60'000) > Distribution::alarm);

  Setting narrower = setting;
  narrower.rule = bounded(ergm::Side::out, 0, 3);
  ergm::Chain misses_graphs(narrower.problem(), theta);
  CHECK(discrepancy(misses_graphs, exact, 8000) > Distribution::alarm);
}

}  // namespace samplers_test
