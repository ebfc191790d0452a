#include <cmath>
#include <string>
#include <vector>

#include <ergm/analysis/comparison_table.hpp>

#include "support/catch.hpp"
#include "support/fit_checks.hpp"

namespace comparison_test {

using namespace oracle;
using ergm::NamedFit;

const ergm::AnyNetwork& network() {
  static const ergm::AnyNetwork shared = bernoulli_network(undirected(20), 0.3);
  return shared;
}

NamedFit fitted(const std::vector<Part>& parts, const ergm::AnyNetwork& on = network()) {
  const ergm::Problem problem = problem_of(parts, on);
  return {"model", problem, ergm::mcmc_mle(problem)};
}

/// A fit that is only claimed, for the checks that do not depend on its numbers.
NamedFit claimed(const std::vector<Part>& parts, ergm::LogLikelihood likelihood,
                 const ergm::Conditions& conditions = {}) {
  const ergm::Problem problem = problem_of(parts, network(), conditions);
  ergm::Fit fit{.status = ergm::Status::converged,
                .names = problem.names(),
                .coefficients = problem.null_coefficients(),
                .observed = problem.observed(problem.null_coefficients()),
                .log_likelihood = likelihood};
  for (const std::string& name : fit.names) fit.offsets.push_back(name.starts_with("offset"));
  return {"model", problem, fit};
}

TEST_CASE("The likelihood-ratio test of homophily is the G-test of its two-by-two table") {
  Matrix table = Matrix::Zero(2, 2);
  for (const Dyad dyad : dyads_of(network().shape())) {
    ++table(colour(dyad.tail) == colour(dyad.head) ? 1 : 0, network().graph().has_tie(dyad.tail, dyad.head) ? 1 : 0);
  }
  double g = 0;
  for (Index k = 0; k < 4; ++k) {
    g += 2 * table(k) * std::log(table(k) * table.sum() / (table.row(k % 2).sum() * table.col(k / 2).sum()));
  }
  const ergm::Comparison found =
      ergm::compare({fitted({edges()}), fitted({same_colour(), edges()}), fitted({edges()})});
  CHECK_FALSE(found.models[0].test);
  for (const std::size_t k : {1U, 2U}) {
    const ergm::LikelihoodRatioTest test = found.models[k].test.value();
    CHECK_THAT(test.statistic, WithinAbs(g, 1e-8));
    CHECK_THAT(test.p_value, WithinAbs(std::erfc(std::sqrt(g / 2)), 1e-6));
    CHECK(test.degrees_of_freedom == 1);
  }
  const ergm::Table shown = ergm::comparison_table(found);
  CHECK(shown.columns[3].cells[0].number == found.models[1].fit.coefficients[1]);
  CHECK_FALSE(shown.columns[1].cells[1].number);
}

TEST_CASE("Only nested models are tested") {
  const auto note = [](const std::vector<Part>& first, const std::vector<Part>& second) {
    const ergm::Comparison found = ergm::compare({claimed(first, {-20}), claimed(second, {-10})});
    return found.models[1].test ? "tested" : found.notes.at(0);
  };
  CHECK(note({edges(), offset(ages(), 1)}, {edges(), ages()}) == "tested");
  CHECK(note({edges(), offset(ages(), 1)}, {edges(), offset(ages(), 1), two_stars()}) == "tested");
  CHECK_THAT(note({edges(), offset(ages(), 1)}, {edges(), offset(ages(), 2), two_stars()}), mentions("AIC"));
  CHECK_THAT(note({edges()}, {edges(), offset(ages(), 2), two_stars()}), mentions("AIC"));
  CHECK_THAT(note({edges(), ages()}, {edges(), same_colour(), two_stars()}), mentions("AIC"));
  CHECK_THAT(note({edges(), ages()}, {edges(), ages(2), two_stars()}), mentions("AIC"));
  CHECK_THAT(note({edges(), ages()}, {ages(), edges()}), mentions("same model"));
  CHECK_THAT(note({edges()}, {edges(), curved("gwesp", Counted::tie_partners)}), mentions("gwesp.decay"));
}

TEST_CASE("A test carries its Monte Carlo error, and says when that could change the verdict") {
  const ergm::Comparison found =
      ergm::compare({claimed({edges()}, {-12, 0.15}), claimed({edges(), two_stars()}, {-10, 0.2})});
  CHECK_THAT(found.models[1].test.value().mc_error, WithinAbs(0.5, 1e-12));
  CHECK_THAT(found.notes.at(0), mentions("from 0.025 to 0.083"));
}

TEST_CASE("Fits to other data or under other constraints are not compared") {
  const NamedFit first = fitted({edges()});
  std::vector<Dyad> mirrored;
  std::vector<std::string> labels;
  for (const Dyad tie : network().graph().ties()) mirrored.push_back({19 - tie.head, 19 - tie.tail});
  for (Node node = 0; node < 20; ++node) labels.push_back(network().label(19 - node));
  const ergm::Graph graph(network().shape(), mirrored);
  CHECK_NOTHROW(ergm::compare({first, fitted({edges()}, ergm::AnyNetwork(graph, labels))}));
  CHECK_THROWS_WITH(ergm::compare({first, fitted({edges()}, ergm::AnyNetwork(graph))}), mentions("networks differ"));
  const auto capped = [](unsigned most) {
    return claimed({edges()}, {}, {.constraints = {.out_limits = {.most = {most}}}});
  };
  CHECK_THROWS_WITH(ergm::compare({capped(17), capped(18)}), mentions("constraints differ"));
  CHECK_THROWS_WITH(ergm::compare({first, fitted({edges(), edges()})}), mentions("not_identified"));
}

}  // namespace comparison_test
