#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "support/fit_checks.hpp"

namespace closed_forms_test {

using namespace oracle;

/// Ties among dyads that share one probability.
struct Binomial {
  double ties = 0;
  double dyads = 0;

  [[nodiscard]] double log_odds() const { return logit(ties / dyads); }
  [[nodiscard]] double variance() const { return 1 / ties + 1 / (dyads - ties); }
  [[nodiscard]] double log_likelihood() const {
    return ties * std::log(ties / dyads) + (dyads - ties) * std::log(1 - ties / dyads);
  }
};

template <class Picks>
Binomial tally(const ergm::AnyNetwork& network, Picks picks) {
  Binomial counted;
  for (const Dyad dyad : dyads_of(network.shape())) {
    if (!picks(dyad.tail, dyad.head)) continue;
    ++counted.dyads;
    counted.ties += network.graph().has_tie(dyad.tail, dyad.head) ? 1 : 0;
  }
  return counted;
}

ergm::Fit fit_with_no_chain(const ergm::Problem& problem) {
  ergm::Fit fit = ergm::mcmc_mle(problem, by_chains());
  INFO(fit.message);
  REQUIRE(fit.converged());
  CHECK(fit.method == ergm::Method::exact);
  CHECK(fit.history.empty());
  REQUIRE(fit.log_likelihood.has_value());
  CHECK(fit.log_likelihood->mc_error == 0);
  return fit;
}

TEST_CASE("The Erdos-Renyi MLE is the log-odds of the density") {
  for (const Shape& shape : {undirected(40), directed(30), with_self_ties(30), bipartite(12, 25)}) {
    const ergm::AnyNetwork network = bernoulli_network(shape, 0.15);
    const Binomial all = tally(network, [](Node, Node) { return true; });
    const ergm::Problem problem = problem_of({edges()}, network);
    for (const ergm::Fit& fit : {fit_with_no_chain(problem), ergm::mple(problem)}) {
      CHECK_THAT(fit.coefficients[0], WithinAbs(all.log_odds(), 1e-7));
      CHECK_THAT(fit.standard_errors[0], WithinRel(std::sqrt(all.variance()), 1e-4));
      CHECK_THAT(fit.log_likelihood->value, WithinAbs(all.log_likelihood(), 1e-6));
      CHECK(static_cast<double>(fit.observed_dyads) == all.dyads);
    }
  }
}

TEST_CASE("Dyads are counted in 64 bits") {
  const ergm::Network<ergm::Directed> network(100'000, {{0, 1}, {5, 99'999}, {7, 3}});
  const ergm::Fit fit = fit_with_no_chain(problem_of({edges()}, network));
  CHECK(fit.observed_dyads == 9'999'900'000U);
  CHECK_THAT(fit.coefficients[0], WithinAbs(logit(3 / 9'999'900'000.0), 1e-6));
}

TEST_CASE("Homophily is a log odds ratio") {
  const ergm::AnyNetwork network = bernoulli_network(undirected(41), 0.2);
  const Binomial alike = tally(network, [](Node i, Node j) { return colour(i) == colour(j); });
  const Binomial unlike = tally(network, [](Node i, Node j) { return colour(i) != colour(j); });
  const ergm::Fit fit = fit_with_no_chain(problem_of({edges(), same_colour()}, network));
  CHECK_THAT(fit.coefficients[0], WithinAbs(unlike.log_odds(), 1e-7));
  CHECK_THAT(fit.coefficients[1], WithinAbs(alike.log_odds() - unlike.log_odds(), 1e-7));
  CHECK_THAT(fit.covariance(1, 1), WithinRel(alike.variance() + unlike.variance(), 1e-4));
  CHECK_THAT(fit.covariance(0, 1), WithinRel(-unlike.variance(), 1e-4));
}

TEST_CASE("A block model has the log-odds of each block, over the observed dyads") {
  ergm::AnyNetwork network = bernoulli_network(directed(45), 0.3);
  std::vector<Dyad> missing = dyads_of(network.shape());
  std::erase_if(missing, [](Dyad dyad) { return dyad.tail != 4; });
  network.add_missing(missing);
  const auto block = [](Node i, Node j) { return 3 * (i % 3) + j % 3; };
  std::vector<Part> parts;
  for (unsigned b = 0; b < 9; ++b) {
    parts.push_back(over_ties(
        "block" + std::to_string(b), [=](Node i, Node j) { return block(i, j) == b ? 1.0 : 0.0; },
        [](Node i) { return i % 3; }));
  }
  const ergm::Fit fit = fit_with_no_chain(problem_of(parts, network));
  double log_likelihood = 0;
  for (unsigned b = 0; b < 9; ++b) {
    const Binomial inside = tally(network, [&](Node i, Node j) { return block(i, j) == b && i != 4; });
    CHECK_THAT(fit.coefficients[b], WithinAbs(inside.log_odds(), 1e-7));
    log_likelihood += inside.log_likelihood();
  }
  CHECK_THAT(fit.log_likelihood->value, WithinAbs(log_likelihood, 1e-6));
}

/// One term for each node from `first` on, which counts the ties that it sends, receives, or both.
void add_node_effects(std::vector<Part>& parts, Node first, Node nodes, double sent, double received) {
  for (Node node = first; node < nodes; ++node) {
    parts.push_back(over_ties(
        "node" + std::to_string(parts.size()),
        [=](Node i, Node j) { return (i == node ? sent : 0) + (j == node ? received : 0); },
        [=](Node i) { return i == node ? 1U : 0U; }));
  }
}

TEST_CASE("The configuration model's expected degrees are the observed ones") {
  constexpr Node nodes = 20;
  const ergm::AnyNetwork network = bernoulli_network(undirected(nodes), 0.4);
  std::vector<Part> parts;
  add_node_effects(parts, 0, nodes, 1, 1);
  const Vector theta = fit_with_no_chain(problem_of(parts, network)).coefficients;
  for (Node i = 0; i < nodes; ++i) {
    double expected = 0;
    for (Node j = 0; j < nodes; ++j) expected += i == j ? 0 : 1 / (1 + std::exp(-theta[i] - theta[j]));
    CHECK_THAT(expected, WithinAbs(network.graph().degree(i), 1e-6));
  }
}

TEST_CASE("The p1 model's expected degrees and mutual pairs are the observed ones") {
  constexpr Node nodes = 14;
  const ergm::AnyNetwork network = bernoulli_network(directed(nodes), 0.4);
  std::vector<Part> parts;
  add_node_effects(parts, 0, nodes, 1, 0);
  add_node_effects(parts, 1, nodes, 0, 1);
  parts.push_back(mutual());
  const ergm::Fit fit = fit_with_no_chain(problem_of(parts, network));
  const Vector& theta = fit.coefficients;
  const auto odds = [&](Node i, Node j) { return std::exp(theta[i] + (j == 0 ? 0 : theta[nodes + j - 1])); };
  Vector expected = Vector::Zero(theta.size());
  for (const Dyad dyad : dyads_of(network.shape())) {
    const double forth = odds(dyad.tail, dyad.head);
    const double back = odds(dyad.head, dyad.tail);
    const double both = forth * back * std::exp(theta[2 * nodes - 1]);
    const double total = 1 + forth + back + both;
    expected[dyad.tail] += (forth + both) / total;
    if (dyad.head != 0) expected[nodes + dyad.head - 1] += (forth + both) / total;
    expected[2 * nodes - 1] += both / total / 2;
  }
  CHECK((expected - fit.observed).norm() < 1e-6);
  CHECK(fit.observed[3] == network.graph().degree(3));
}

TEST_CASE("Reciprocity follows from the dyad census") {
  const ergm::AnyNetwork network = bernoulli_network(directed(30), 0.3);
  std::array<double, 3> census{};  // Ordered pairs with no tie, one and two.
  for (const Dyad dyad : dyads_of(network.shape())) {
    const ergm::Graph& graph = network.graph();
    ++census[(graph.has_tie(dyad.tail, dyad.head) ? 1U : 0U) + (graph.has_tie(dyad.head, dyad.tail) ? 1U : 0U)];
  }
  const ergm::Fit fit = fit_with_no_chain(problem_of({edges(), mutual()}, network));
  CHECK_THAT(fit.coefficients[0], WithinAbs(std::log(census[1] / 2 / census[0]), 1e-7));
  CHECK_THAT(fit.coefficients[1], WithinAbs(std::log(4 * census[0] * census[2] / (census[1] * census[1])), 1e-7));
}

TEST_CASE("On three nodes the 2-star and triangle models have their written-out normalising constants") {
  const Shape shape = undirected(3);
  const Vector theta{{-0.5, 0.8}};
  const double tie = std::exp(theta[0]);
  const double extra = std::exp(theta[1]);
  const auto constant = [&](const Part& part) {
    const Setting setting{{shape}, {edges(), part}};
    return std::exp(ergm::exact_moments(setting.problem(), theta).log_normalising_constant);
  };
  CHECK_THAT(constant(two_stars()), WithinRel(1 + 3 * tie + 3 * tie * tie * extra + std::pow(tie * extra, 3), 1e-12));
  CHECK_THAT(constant(triangles(shape)), WithinRel(1 + 3 * tie + 3 * tie * tie + std::pow(tie, 3) * extra, 1e-12));
}

/// A global statistic as a user's term: the longest shortest path, by breadth-first search.
struct Diameter {
  static constexpr const char* name = "diameter";

  static double value(const ergm::Graph& graph) {
    int longest = 0;
    for (Node source = 0; source < graph.node_count(); ++source) {
      std::vector<int> distance(graph.node_count(), -1);
      std::vector<Node> queue{source};
      distance[source] = 0;
      for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Node neighbour : graph.neighbours(queue[next])) {
          if (distance[neighbour] >= 0) continue;
          longest = std::max(longest, distance[neighbour] = distance[queue[next]] + 1);
          queue.push_back(neighbour);
        }
      }
    }
    return longest;
  }
};

/// The same by powers of the matrix: how often they reach something new.
void measure_diameter(const Adjacency& y, double* features) {
  Adjacency reached{y.shape, 0x8040201008040201U};
  for (Adjacency further = reached;; reached = further, ++features[0]) {
    y.for_each_tie([&](Node i, Node j) { further.bits |= reached.row(i) << (8 * j) | reached.row(j) << (8 * i); });
    if (further.bits == reached.bits) return;
  }
}

TEST_CASE("The diameter can be a user's term") {
  const Part diameter{Diameter::name, [](ergm::TermList& terms) { terms.add(Diameter{}); }, measure_diameter};
  const Likelihood likelihood(
      {with_ties(undirected(5), {{0, 1}, {1, 2}, {2, 3}, {1, 3}, {3, 4}}), {edges(), diameter}});
  REQUIRE(likelihood.maximise().has_value());
  check_fit(likelihood, ergm::exact_mle(likelihood.setting().problem()));
  check_fit(likelihood, ergm::mcmc_mle(likelihood.setting().problem(), by_chains()));
}

}  // namespace closed_forms_test
