#include <cmath>
#include <cstddef>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <ergm/analysis/fit.hpp>

#include "support/fit_checks.hpp"

namespace diagnoses_test {

using namespace oracle;
using ergm::Status;

using Estimator = ergm::Fit (*)(const ergm::Problem&, const ergm::FitOptions&);

const std::vector<Estimator> chain_estimators{ergm::mcmc_mle, ergm::robbins_monro};
const std::vector<Estimator> estimators{ergm::mcmc_mle, ergm::robbins_monro, ergm::mple};

Part gwesp() { return geometric("gwesp", Counted::tie_partners); }

ergm::AnyNetwork ring(Node nodes, const std::vector<Dyad>& chords = {}) {
  std::vector<Dyad> ties = chords;
  for (Node node = 0; node < nodes; ++node) ties.push_back({node, (node + 1) % nodes});
  return ergm::AnyNetwork(ergm::Graph(undirected(nodes), ties));
}

TEST_CASE("A statistic at its bound gets an infinite coefficient, and the rest is fitted") {
  const Shape shape = undirected(6);
  const Likelihood likelihood({with_ties(shape, {{0, 1}, {1, 2}, {2, 3}, {1, 4}}), {edges(), triangles(shape)}});
  for (const Estimator estimator : chain_estimators) {
    const ergm::Fit fit = estimator(likelihood.setting().problem(), by_chains());
    REQUIRE(fit.converged());
    CHECK(fit.coefficients[1] == -infinity);
    CHECK_THAT(ergm::detail::join(fit.notes), mentions("triangle"));
    check_fit(likelihood, fit);
  }
}

TEST_CASE("Empty and complete networks have an infinite edges coefficient") {
  for (const Estimator estimator : estimators) {
    for (const double density : {0.0, 1.0}) {
      const ergm::Fit fit = estimator(problem_of({edges()}, bernoulli_network(undirected(12), density)), {});
      REQUIRE(fit.converged());
      CHECK(fit.coefficients[0] == (density == 0 ? -infinity : infinity));
      CHECK(fit.standard_errors[0] == 0);
      CHECK_THAT(fit.log_likelihood->value, WithinAbs(0, 1e-12));

      const ergm::Fit dependent =
          estimator(problem_of({edges(), gwesp()}, bernoulli_network(undirected(12), density)), {});
      CHECK_FALSE((dependent.converged() && std::isfinite(dependent.coefficients.sum())));
    }
  }
}

TEST_CASE("A network with no dyad is refused in plain words") {
  for (const Estimator estimator : estimators) {
    for (const Node nodes : {0U, 1U}) {
      CHECK_THROWS_WITH(estimator(Setting{{undirected(nodes)}, {edges(), gwesp()}}.problem(), {}), mentions("no dyad"));
    }
  }
}

TEST_CASE("A boundary that is no single statistic's bound has no MLE, and is named") {
  // A regular graph has the fewest 2-stars that its ties allow.
  for (const Estimator estimator : chain_estimators) {
    for (const Node nodes : {6U, 25U}) {
      const ergm::Fit fit = estimator(problem_of({edges(), two_stars()}, ring(nodes)), by_chains());
      CHECK(fit.status == Status::no_mle);
      CHECK_THAT(fit.message, mentions("edges") && mentions("kstar(2)"));
      CHECK(fit.standard_errors.size() == 0);
    }
  }
}

TEST_CASE("A boundary within a bound has no MLE") {
  // No node has two ties, and no more ties fit without one.
  std::vector<Dyad> matching;
  for (Node node = 0; node < 10; node += 2) matching.push_back({node, node + 1});
  const Part concurrent =
      over_counts("concurrent", Counted::out_degrees, [](unsigned degree) { return degree > 1 ? 1 : 0; });
  const ergm::Fit fit =
      ergm::mcmc_mle(problem_of({edges(), concurrent}, ergm::AnyNetwork(ergm::Graph(undirected(10), matching))));
  CHECK(fit.status == Status::no_mle);
  CHECK_THAT(fit.message, mentions("edges"));
}

TEST_CASE("An MPLE that does not exist is not returned, and does not stop the MLE") {
  // No tie is outside a triangle, and no absent tie would close one.
  const Shape shape = undirected(6);
  const Likelihood likelihood({with_ties(shape, {{0, 1}, {1, 2}, {0, 2}}), {edges(), triangles(shape)}});
  REQUIRE(likelihood.maximise().has_value());
  const ergm::Fit pseudo = ergm::mple(likelihood.setting().problem());
  CHECK(pseudo.status == Status::no_mle);
  CHECK(pseudo.coefficients.size() == 0);
  check_fit(likelihood, ergm::mcmc_mle(likelihood.setting().problem(), by_chains()));
}

TEST_CASE("Collinear statistics are not identified, and the relation is named") {
  const ergm::AnyNetwork network = bernoulli_network(undirected(30), 0.15);
  const Part degrees = over_counts("kstar(1)", Counted::out_degrees, [](unsigned degree) { return degree; });
  const Part unlike = over_ties("unlike", [](Node i, Node j) { return colour(i) != colour(j) ? 0.1 : 0.0; });
  for (const Estimator estimator : estimators) {
    const ergm::Fit dependent = estimator(problem_of({edges(), gwesp(), degrees}, network), {});
    CHECK(dependent.status == Status::not_identified);
    CHECK_THAT(dependent.message, mentions("edges - 0.5 * kstar(1)") && !mentions("gwesp"));

    const ergm::Fit dyadic = estimator(problem_of({edges(), ages(), same_colour(), unlike}, network), {});
    CHECK(dyadic.status == Status::not_identified);
    CHECK_THAT(dyadic.message, mentions("unlike") && mentions("colour") && !mentions("nodecov"));
  }
  const ergm::Problem held = problem_of({edges(), gwesp()}, network, {.constraints = {.edges = true}});
  CHECK(ergm::mcmc_mle(held).status == Status::not_identified);
}

TEST_CASE("A covariate's scale and shift change nothing but its units") {
  const ergm::AnyNetwork network = bernoulli_network(undirected(30), 0.15);
  for (const Estimator estimator : estimators) {
    const auto fit_with = [&](double scale, double shift) {
      ergm::Fit fit = estimator(problem_of({edges(), ages(scale, shift), gwesp()}, network), by_chains());
      INFO(fit.message);
      REQUIRE(fit.converged());
      REQUIRE(fit.standard_errors.size() == 3);
      return fit;
    };
    const ergm::Fit plain = fit_with(1, 0);
    for (const auto& units : {std::pair{1e9, 0.0}, {1e-9, 0.0}, {1.0, 4000.0}, {-1.0, 1e7}, {1e-6, 1.0}}) {
      CAPTURE(plain.method, units.first, units.second);
      const ergm::Fit fit = fit_with(units.first, units.second);
      const Vector& theta = fit.coefficients;
      const Vector converted{{theta[0] + units.second * theta[1], units.first * theta[1], theta[2]}};
      CHECK((converted - plain.coefficients).cwiseQuotient(plain.standard_errors).cwiseAbs().maxCoeff() < 0.28);
      CHECK_THAT(std::abs(units.first) * fit.standard_errors[1], WithinRel(plain.standard_errors[1], 0.25));
    }
  }
}

TEST_CASE("A degenerate model is called so, with the statistic that ran away") {
  // Only a coefficient at which nearly all the probability is on the complete graph gives this many triangles.
  std::vector<Dyad> chords;
  for (Node node = 0; node < 90; node += 3) chords.push_back({node, node + 2});
  for (Node node = 0; node < 40; node += 7) chords.push_back({node, node + 45});
  const ergm::Problem problem = problem_of({edges(), triangles(undirected(100))}, ring(100, chords));
  for (const Estimator estimator : chain_estimators) {
    const ergm::Fit fit = estimator(problem, by_chains());
    CHECK(fit.status == Status::degenerate);
    CHECK_THAT(fit.message, mentions("triangle") && mentions("gwesp"));
  }
}

TEST_CASE("A large network whose chains leave the data at the warm start is called degenerate at once") {
  // A dense core with a fringe. Its degrees are so spread that any coefficients which match them are unstable.
  constexpr Node core = 300;
  ergm::Random random(1);
  std::vector<Dyad> ties;
  for (Node node = core; node < 1500; ++node) ties.push_back({random.below(core), node});
  while (ties.size() < 6600) {
    const Dyad tie{random.below(core), random.below(ties.size() % 5 == 0 ? 1500 : core)};
    if (tie.tail != tie.head) ties.push_back(tie);
  }
  const Part weighted =
      over_counts("weighted", Counted::out_degrees, [](unsigned degree) { return geometric_weight(degree, 1); });
  const ergm::Fit fit =
      ergm::mcmc_mle(problem_of({edges(), weighted}, ergm::AnyNetwork(ergm::Graph(undirected(1500), ties))));
  CHECK(fit.status == Status::degenerate);
  CHECK(fit.history.size() == 1);
}

TEST_CASE("A fit that runs out of iterations does not claim to have converged") {
  const ergm::Problem problem = problem_of({edges(), gwesp()}, bernoulli_network(undirected(40), 0.1));
  const ergm::Fit fit = ergm::mcmc_mle(problem, {.initial = Vector{{-6, 0}}, .most_iterations = 1});
  CHECK(fit.status == Status::iteration_limit);
  CHECK(fit.history.size() == 1);
}

TEST_CASE("Bad options are refused") {
  const ergm::Problem problem = problem_of({edges(), gwesp()}, bernoulli_network(undirected(20), 0.2));
  CHECK_THROWS_WITH(ergm::mcmc_mle(problem, {.initial = Vector::Zero(3)}), mentions("3 coefficients"));
  CHECK_THROWS_WITH(ergm::mcmc_mle(problem, {.initial = Vector{{0, std::nan("")}}}), mentions("NaN"));
  CHECK_THROWS_WITH(ergm::mcmc_mle(problem, {.precision = 0}), mentions("precision"));
  CHECK_THROWS_WITH(ergm::mcmc_mle(problem, {.chains = 0}), mentions("chains"));
}

TEST_CASE("A fit can be cancelled at any call of its callback", "[threads]") {
  const ergm::Problem problem = problem_of({edges(), gwesp()}, bernoulli_network(undirected(100), 0.05));
  const std::thread::id caller = std::this_thread::get_id();
  for (const Estimator estimator : {estimators[0], estimators[1], estimators[2], Estimator{ergm::fit}}) {
    // Other calls come by the clock, but each stage and iteration makes one.
    std::set<std::pair<std::string, int>> stages;
    estimator(problem,
              {.progress = [&](const ergm::Progress& at) { return stages.emplace(at.stage, at.iteration), true; }});
    REQUIRE(stages.size() >= 2);
    for (int last_call = 1; std::cmp_less_equal(last_call, stages.size()); last_call += 1 + last_call / 4) {
      int calls = 0;
      bool elsewhere = false;
      const auto progress = [&](const ergm::Progress&) {
        elsewhere = elsewhere || std::this_thread::get_id() != caller;
        return ++calls < last_call;
      };
      CHECK(estimator(problem, {.threads = 4, .progress = progress}).status == Status::cancelled);
      CHECK(calls == last_call);
      CHECK_FALSE(elsewhere);
    }
  }
}

TEST_CASE("A fit gives the same bits on any number of threads", "[threads]") {
  ergm::AnyNetwork network = bernoulli_network(undirected(60), 0.07);
  network.add_missing(std::vector<Dyad>{{0, 1}, {0, 2}, {5, 9}});
  const ergm::Problem problem = problem_of({edges(), same_colour(), gwesp()}, network);
  for (const Estimator estimator : estimators) {
    const ergm::Fit alone = estimator(problem, {.seed = 5, .threads = 1, .chains = 8});
    REQUIRE(alone.standard_errors.size() == 3);
    for (const std::size_t threads : {2U, 8U}) {
      const ergm::Fit fit = estimator(problem, {.seed = 5, .threads = threads, .chains = 8});
      CHECK(fit.coefficients == alone.coefficients);
      CHECK(fit.covariance == alone.covariance);
      CHECK(fit.mc_errors == alone.mc_errors);
    }
    CHECK(estimator(problem, {.seed = 6, .chains = 8}).covariance != alone.covariance);
  }
}

}  // namespace diagnoses_test
