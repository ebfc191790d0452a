#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "support/chain_checks.hpp"

namespace sampling_constraints_test {

using namespace oracle;
using ergm::Side;

/// Returns how many of the crossings had more than one graph.
int check_crossings(const Shape& shape) {
  std::uint64_t seed = 0;
  int checked = 0;
  for_each_crossing(shape, 6, [&](Setting setting, std::size_t missing) {
    ergm::Random random(++seed, effort());
    for (const Part& part : parts_for(shape)) setting.parts.push_back(part);
    const Vector theta = mild_coefficients(setting, random);
    for (int attempt = 0; attempt < 5 && setting.draw_network(random, missing); ++attempt) {
      const Distribution exact(setting, theta, missing > 0);
      if (exact.size() < 2) continue;
      INFO(setting.describe());
      CAPTURE(ergm::detail::to_list(theta), seed, exact.size());
      ergm::Chain chain(setting.problem(), theta, {.seed = seed, .given_observed = missing > 0});
      CHECK(discrepancy(chain, exact, 3000) < Distribution::alarm);
      ++checked;
      break;
    }
  });
  return checked;
}

TEST_CASE("Undirected chains are exact in every crossing") { CHECK(check_crossings(undirected(5)) > 220); }
TEST_CASE("Directed chains are exact in every crossing") { CHECK(check_crossings(directed(4)) > 250); }
TEST_CASE("Bipartite chains are exact in every crossing") { CHECK(check_crossings(bipartite(3, 3)) > 180); }
TEST_CASE("Chains with self-ties are exact in every crossing") { CHECK(check_crossings(with_self_ties(3)) > 70); }

TEST_CASE("Each constraint is exact over a long run") {
  std::uint64_t seed = 0;
  for (const Shape& shape : {undirected(6), directed(4), bipartite(3, 4), with_self_ties(3)}) {
    for (const Rule& rule : rules_for(shape)) {
      ergm::Random random(++seed, effort());
      Setting setting{.observed = {shape}, .parts = parts_for(shape), .rule = rule};
      REQUIRE(setting.draw_network(random));
      check_chain(setting, mild_coefficients(setting, random), 12'000, seed);
    }
  }
}

/// One of the moves that favour nearby nodes, alone. The problem is not told the constraint, which the move keeps.
struct NearbyMoves {
  static constexpr bool weights_dyads = false;
  std::optional<Side> rewired;
  double gap_log_odds = 0;

  template <class Known>
  void run(ergm::detail::Walk& walk, std::uint64_t steps, Known /*known*/) const {
    walk.gap_log_odds = gap_log_odds;
    for (; steps > 0; --steps)
      rewired ? ergm::detail::rewire(walk, *rewired, true) : ergm::detail::Worm(walk, true).run();
  }
};

TEST_CASE("Worms and rewirings that favour nearby nodes are exact") {
  const Adjacency arcs = with_ties(directed(5), {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 0}, {3, 4}, {4, 1}, {1, 4}});
  const Adjacency few_arcs = with_ties(directed(4), {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 0}, {3, 1}});
  const Adjacency links = with_ties(undirected(6), {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {0, 5}, {2, 5}});
  const std::vector<std::tuple<Adjacency, Rule, std::optional<Side>>> spaces{{links, fixed_degrees(), {}},
                                                                             {arcs, fixed_degrees(), {}},
                                                                             {few_arcs, fixed_out_degrees(), Side::in},
                                                                             {few_arcs, fixed_in_degrees(), Side::out}};
  for (auto [observed, rule, rewired] : spaces) {
    rule.tell = unconstrained().tell;
    const Setting setting{
        .observed = observed, .parts = {same_colour(), geometric("gwesp", Counted::tie_partners)}, .rule = rule};
    check_chain(setting, Vector{{0.4, 0.5}}, 40'000, 1, NearbyMoves{rewired});
    // So heavy a gap is often still open when the worm is cut short.
    if (!rewired) check_chain(setting, Vector{{0.4, 0.5}}, 4000, 1, NearbyMoves{rewired, 5});
  }
}

TEST_CASE("A chain with fixed degrees goes on where a gap is far more probable than any graph") {
  // Five nodes of degree 2 form a ring. One tie less, they can form a triangle.
  const Setting setting{.observed = with_ties(undirected(5), {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {0, 4}}),
                        .parts = {triangles(undirected(5))},
                        .rule = fixed_degrees()};
  check_chain(setting, Vector{{60.0}}, 4000, 1);
}

Rule only_free(const std::vector<Dyad>& free) {
  return {"fixallbut", [=](ergm::Constraints& constraints, const Shape&) { constraints.free_dyads = free; },
          [=](const Adjacency& y, const Adjacency& observed) {
            return ((y.bits ^ observed.bits) & ~with_ties(y.shape, free).bits) == 0;
          }};
}

TEST_CASE("Chains cross spaces that swaps of two ties cannot") {
  const std::vector<Dyad> hexagon{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {0, 5}};
  const std::vector<Dyad> two_mode_hexagon{{0, 3}, {1, 3}, {1, 4}, {2, 4}, {2, 5}, {0, 5}};
  const std::vector<std::pair<Adjacency, Rule>> spaces{
      // A cyclic triangle can only be reversed whole.
      {with_ties(directed(3), {{0, 1}, {1, 2}, {2, 0}}), fixed_degrees()},
      {with_ties(directed(3), {{0, 1}, {1, 2}, {2, 0}}), fixed_out_degrees() + bounded(Side::in, 0, 1)},
      // A hexagon has two perfect matchings, with no tie in common.
      {with_ties(undirected(6), {{0, 1}, {2, 3}, {4, 5}}), fixed_degrees() + only_free(hexagon)},
      {with_ties(undirected(6), {{0, 1}, {2, 3}, {4, 5}}), bounded(Side::out, 1, 1) + only_free(hexagon)},
      {with_ties(bipartite(3, 3), {{0, 3}, {1, 4}, {2, 5}}), fixed_degrees() + only_free(two_mode_hexagon)},
      // Every node is at its limit, so no tie can move alone.
      {with_ties(undirected(6), {{0, 1}, {2, 3}, {4, 5}}), fixed_edges() + bounded(Side::out, 0, 1)},
      {with_ties(undirected(6), {{0, 1}, {2, 3}, {4, 5}}), fixed_edges() + bounded(Side::out, 1, 5)}};
  for (const auto& [observed, rule] : spaces) {
    const Setting setting{.observed = observed, .parts = {same_colour()}, .rule = rule};
    const Vector theta{{0.3}};
    CHECK(Distribution(setting, theta).size() > 1);
    check_chain(setting, theta, 20'000, 1);
  }
}

TEST_CASE("A chain whose constraint leaves one graph stays there") {
  for (const Shape& shape : {undirected(4), directed(3), bipartite(2, 2)}) {
    for (const Adjacency& observed : {Adjacency{shape}, complete(shape)}) {
      for (const Rule& rule : {fixed_edges(), fixed_degrees(), only_free({})}) {
        check_chain({.observed = observed, .parts = {edges()}, .rule = rule}, Vector{{0.5}}, 64, 1);
      }
    }
  }
}

TEST_CASE("A fixed number of ties is exact whatever the edges coefficient") {
  const Setting setting{.observed = with_ties(undirected(5), {{0, 1}, {1, 2}, {2, 3}}),
                        .parts = {edges(), same_colour()},
                        .rule = fixed_edges()};
  for (const double edges_coefficient : {-25.0, 25.0}) check_chain(setting, Vector{{edges_coefficient, 1}}, 3000, 1);
}

TEST_CASE("A coefficient of +Inf keeps ties in place") {
  const Shape shape = undirected(5);
  Setting free{.observed = complete(shape), .parts = {edges(), triangles(shape), offset(rare_pairs(), infinity)}};
  Setting fixed = free;
  fixed.parts.pop_back();
  fixed.rule.admits = [](const Adjacency& y, const Adjacency&) { return y(0, 3) && y(1, 2); };
  ergm::Chain chain(free.problem(), Vector{{-0.5, 0.2, infinity}});
  CHECK(discrepancy(chain, Distribution(fixed, Vector{{-0.5, 0.2}}), 10'000) < Distribution::alarm);
}

TEST_CASE("What cannot be sampled is refused by name") {
  Setting setting{.observed = with_ties(undirected(5), {{0, 1}, {0, 2}, {0, 3}}), .parts = {edges()}};
  const auto with = [&](const Rule& rule) {
    Setting changed = setting;
    changed.rule = rule;
    return changed;
  };
  CHECK_THROWS_WITH(with(bounded(Side::out, 0, 2)).problem(), mentions("bd") && mentions("degree 3"));
  CHECK_THROWS_WITH(with(bounded(Side::out, 1, 4)).problem(), mentions("bd") && mentions("degree 0"));
  CHECK_THROWS_WITH(with(block_diagonal()).problem(), mentions("blockdiag"));
  CHECK_THROWS_WITH(with(fixed_out_degrees()).problem(), mentions("odegrees"));
  CHECK_THROWS_WITH(with(fixed_degrees()).problem(ergm::Gibbs{}), mentions("automatic sampler"));
  setting.missing = {{3, 4}};
  CHECK_THROWS_WITH(with(fixed_edges()).problem(), mentions("missing") && mentions("edges"));
  CHECK_THROWS_WITH(with(fixed_degrees()).problem(), mentions("missing") && mentions("degrees"));
}

TEST_CASE("A network that an infinite offset forbids is refused") {
  const Setting setting{.observed = complete(undirected(4)), .parts = {offset(two_stars(), -infinity)}};
  CHECK_THROWS_WITH(ergm::Chain(setting.problem(), Vector{{-infinity}}).step(1000), mentions("kstar(2)"));
}

}  // namespace sampling_constraints_test
