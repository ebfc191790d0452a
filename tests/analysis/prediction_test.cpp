#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <set>
#include <vector>

#include <ergm/analysis/prediction.hpp>

#include "support/catch.hpp"
#include "support/fit_checks.hpp"

namespace prediction_test {

using namespace oracle;

/// The graph's probability, up to a factor.
double weight(const Setting& setting, const Vector& theta, const Adjacency& y) {
  std::vector<double> features;
  setting.measure(y, features);
  return setting.rule.admits(y, setting.observed) ? std::exp(Setting::log_weight(setting.natural(theta), features)) : 0;
}

/// Calls visit(setting, coefficients) for every crossing of constraint, offset, missing dyads and curvature.
void for_each_model(const Shape& shape, const std::function<void(const Setting&, const Vector&)>& visit) {
  ergm::Random random(7);
  int drawn = 0;
  for_each_crossing(shape, 2, [&](Setting setting, std::size_t missing) {
    for (const Part& part : parts_for(shape)) setting.parts.push_back(part);
    if (!setting.draw_network(random, missing)) return;
    ++drawn;
    INFO(setting.describe());
    visit(setting, setting.coefficients([&] { return 0.8 * random.uniform() - 0.4; }, 0.8));
  });
  CHECK(drawn >= 20);
}

/// Checks the search against a look at every dyad.
void check_likely_ties(ergm::TiePredictor& predictor, const ergm::Graph& graph, std::size_t count) {
  std::vector<double> all;
  for (const Dyad dyad : dyads_of(graph.shape())) {
    const double probability = predictor.probability(dyad);
    if (!graph.has_tie(dyad.tail, dyad.head) && probability > 0) all.push_back(probability);
  }
  std::sort(all.begin(), all.end(), std::greater());
  all.resize(std::min(count, all.size()));
  std::vector<double> found;
  std::set<Dyad> distinct;
  for (const ergm::TiePrediction& tie : predictor.likely_ties(count)) {
    if (!graph.has_tie(tie.dyad.tail, tie.dyad.head) && distinct.insert(tie.dyad).second) {
      found.push_back(predictor.probability(tie.dyad));
    }
  }
  CHECK(found == all);
}

TEST_CASE("Conditional probabilities equal the ratio of two graphs' weights") {
  const Shape shape = GENERATE(undirected(6), directed(4), with_self_ties(4), bipartite(3, 4));
  for_each_model(shape, [&](const Setting& setting, const Vector& theta) {
    const ergm::Problem problem = setting.problem();
    ergm::TiePredictor predictor(problem, theta);
    if (setting.rule.counts_ties) {
      CHECK_THROWS_WITH(predictor.likely_ties(1), mentions("marginal"));
      return;
    }
    double worst = 0;
    for (const Dyad dyad : dyads_of(shape)) {
      const double with = weight(setting, theta, {shape, setting.observed.bits | setting.observed.mask(dyad)});
      const double without = weight(setting, theta, {shape, setting.observed.bits & ~setting.observed.mask(dyad)});
      worst += std::abs(predictor.probability(dyad) - with / (with + without));
    }
    CHECK(worst < 1e-9);
    for (const std::size_t count : {0U, 3U, 100U}) check_likely_ties(predictor, problem.network().graph(), count);
  });
}

TEST_CASE("Change statistics are the same for a tie and its absence, and in either order") {
  const Setting setting{.observed = with_ties(undirected(5), {{0, 1}, {1, 2}, {0, 2}, {2, 3}}),
                        .parts = {edges(), triangles(undirected(5)), two_stars()}};
  ergm::TiePredictor predictor(setting.problem(), Vector::Zero(3));
  CHECK(predictor.change_statistics({2, 0}).isApprox(Vector{{1, 1, 3}}));
  CHECK(predictor.change_statistics({0, 3}).isApprox(Vector{{1, 1, 3}}));
  CHECK(predictor.change_statistics({3, 4}).isApprox(Vector{{1, 0, 1}}));
  CHECK_THROWS_WITH(predictor.probability({1, 1}), mentions("no tie can be"));
  CHECK_THROWS_WITH(predictor.probability({1, 5}), mentions("5 nodes"));
}

/// A user's term of the shortest reach that tells the nodes apart.
struct Hash {
  static constexpr const char* name = "hash";
  static constexpr ergm::Reach reach = ergm::Reach::dyad;
  static double change(const ergm::Graph& /*graph*/, Node tail, Node head) { return (tail + 1) * (head + 1) % 23; }
};

TEST_CASE("The search by cells finds the likeliest ties of a sparse network") {
  const Shape shape = GENERATE(undirected(70), directed(50));
  const bool with_hash = GENERATE(false, true);
  ergm::Random random(3);
  std::vector<Part> parts{edges(), same_colour(), triangles(shape), two_stars()};
  if (shape.directed()) parts.push_back(mutual());
  if (with_hash) parts.push_back({"hash", [](ergm::TermList& terms) { terms.add(Hash{}); }});
  for (unsigned round = 0; round < 6; ++round) {
    ergm::AnyNetwork network = bernoulli_network(shape, 0.04, round);
    network.add_missing(std::vector<Dyad>{{0, 1}, {2, 9}});
    const ergm::Problem problem = problem_of(parts, network);
    Vector theta(problem.size());
    for (double& value : theta) value = 0.3 * random.normal();
    ergm::TiePredictor predictor(problem, theta);
    for (const std::size_t count : {10U, 700U}) check_likely_ties(predictor, network.graph(), count);
  }
}

TEST_CASE("The likeliest ties of 200,000 nodes are found without a look at every dyad") {
  const Shape shape = undirected(200'000);
  const std::vector<Dyad> ties{{7, 150'000}, {9, 150'000}};
  const ergm::Problem problem = problem_of({edges(), triangles(shape)}, ergm::AnyNetwork(ergm::Graph(shape, ties)));
  const std::vector<ergm::TiePrediction> found = ergm::TiePredictor(problem, Vector{{-9.0, 9.0}}).likely_ties(2);
  CHECK(found.at(0).dyad == Dyad{7, 9});
  CHECK_THAT(found.at(0).probability, WithinAbs(0.5, 1e-12));
  CHECK_THAT(found.at(1).probability, WithinRel(1 / (1 + std::exp(9.0)), 1e-12));
}

TEST_CASE("Marginal probabilities equal those of enumeration") {
  const Shape shape = GENERATE(undirected(5), directed(3));
  const std::vector<Dyad> dyads = dyads_of(shape);
  unsigned turn = 0;
  for_each_model(shape, [&](const Setting& setting, const Vector& theta) {
    if (++turn % 5 != 0) return;
    const bool given_observed = !setting.missing.empty();
    std::vector<double> tied(dyads.size());
    double total = 0;
    for_each_graph(shape, [&](const Adjacency& y) {
      const double mass = given_observed && !setting.agrees_where_observed(y) ? 0 : weight(setting, theta, y);
      total += mass;
      for (std::size_t k = 0; k < dyads.size(); ++k) tied[k] += y(dyads[k].tail, dyads[k].head) ? mass : 0;
    });
    const auto found =
        ergm::TiePredictor(setting.problem(), theta)
            .marginal_probabilities(dyads, {.samples = 1000, .threads = 1, .given_observed = given_observed});
    for (std::size_t k = 0; k < dyads.size(); ++k) {
      CHECK_THAT(found[k].probability, WithinAbs(tied[k] / total, 6 * found[k].mc_error + 0.005));
      CHECK(found[k].mc_error < 0.08);  // Five times that of independent draws that count ties.
    }
  });
}

}  // namespace prediction_test
