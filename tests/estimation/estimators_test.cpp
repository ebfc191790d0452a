#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <ergm/estimation/mple_design.hpp>

#include "support/fit_checks.hpp"

namespace estimators_test {

using namespace oracle;

const std::vector<Dyad> six_ties{{0, 1}, {0, 2}, {1, 2}, {2, 3}, {2, 4}, {3, 5}, {1, 5}};
const std::vector<Dyad> seven_ties{{0, 1}, {0, 2}, {1, 2}, {2, 3}, {2, 4}, {3, 4}, {3, 5}, {0, 4}, {1, 5}};

Setting on_six(std::vector<Part> parts) { return {with_ties(undirected(6), six_ties), std::move(parts)}; }

void check_estimators(const Likelihood& likelihood) {
  REQUIRE(likelihood.maximise().has_value());
  const ergm::Problem problem = likelihood.setting().problem();
  check_fit(likelihood, ergm::exact_mle(problem));
  check_fit(likelihood, ergm::robbins_monro(problem, by_chains()));
  for (const auto approximation :
       {ergm::Approximation::automatic, ergm::Approximation::lognormal, ergm::Approximation::importance_sampling}) {
    CAPTURE(approximation);
    ergm::FitOptions options = by_chains();
    options.approximation = approximation;
    const ergm::Fit fit = ergm::mcmc_mle(problem, options);
    check_fit(likelihood, fit);
    REQUIRE(fit.converged());
    CHECK(fit.method == ergm::Method::mcmc_mle);
    CHECK((0.04 * fit.standard_errors - fit.mc_errors).minCoeff() >= 0);
    CHECK(fit.mc_errors.maxCoeff() > 0);
  }
}

TEST_CASE("Every estimator matches enumeration on 6 nodes") {
  check_estimators(Likelihood(on_six({edges(), two_stars()})));
  check_estimators(Likelihood(on_six({edges(), triangles(undirected(6))})));
  check_estimators(Likelihood(on_six({edges(), same_colour(), geometric("gwesp", Counted::tie_partners)})));
  check_estimators(Likelihood(on_six({edges(), ages(), disjoint_ties()})));
}

TEST_CASE("Every estimator matches enumeration on 7 nodes") {
  const Shape shape = undirected(7);
  check_estimators(Likelihood({with_ties(shape, seven_ties), {edges(), two_stars(), triangles(shape)}}));
}

TEST_CASE("Every estimator matches enumeration with a decay, missing dyads or a constraint") {
  ergm::Random random(1, effort());
  const Shape shape = undirected(6);
  const auto check = [&](const Setting& setting, std::size_t missing) {
    const std::optional<Likelihood> likelihood = draw_estimable(setting, random, missing, 100);
    INFO(setting.describe());
    REQUIRE(likelihood.has_value());
    check_estimators(*likelihood);
  };
  check({{shape}, {edges(), curved("gwesp", Counted::tie_partners)}}, 0);
  check({{shape}, {edges(), triangles(shape)}}, 3);
  check({{shape}, {same_colour(), triangles(shape)}, fixed_edges()}, 0);
  check({{directed(4)}, {edges(), mutual(), triangles(directed(4))}}, 0);
  check({{bipartite(3, 4)}, {edges(), two_stars()}}, 0);
}

TEST_CASE("Status and estimate match enumeration on random graphs and models") {
  const Shape shape = undirected(5);
  const std::vector<Part> pool{two_stars(),        triangles(shape),   same_colour(),
                               nodes_of_degree(0), nodes_of_degree(2), geometric("gwesp", Counted::tie_partners)};
  int converged = 0;
  constexpr int cases = 80;
  for (std::uint64_t seed = 1; seed <= cases; ++seed) {
    CAPTURE(seed);
    ergm::Random random(seed, effort());
    Setting setting{random_graph(shape, 0.2 + 0.6 * random.uniform(), random), {edges()}};
    for (const Part& part : pool) {
      if (random.below(3) == 0) setting.parts.push_back(part);
    }
    const Likelihood likelihood(setting);
    check_fit(likelihood, ergm::exact_mle(setting.problem()));
    const ergm::Fit fit = ergm::mcmc_mle(setting.problem(), by_chains(seed));
    check_fit(likelihood, fit);
    converged += fit.converged() ? 1 : 0;
  }
  CHECK(converged > 15);
  CHECK(converged < cases - 5);
}

TEST_CASE("Chains cross between the modes of a tiny graph") {
  // At this MLE the probability is shared by nearly complete graphs and by one with an isolated node.
  Adjacency observed = complete(undirected(6));
  observed.bits &= ~observed.mask({0, 5});
  const Likelihood likelihood({observed, {edges(), geometric("gwesp", Counted::tie_partners)}});
  check_fit(likelihood, ergm::mcmc_mle(likelihood.setting().problem(), by_chains()));
}

TEST_CASE("exact_moments matches enumeration") {
  for (const Rule& rule : {unconstrained(), fixed_edges(), fixed_dyads() + bounded(ergm::Side::out, 1, 4)}) {
    Setting setting = on_six({edges(), triangles(undirected(6)), ages()});
    setting.rule = rule;
    const Vector theta{{-0.4, 0.6, 0.3}};
    const Likelihood::Moments truth = Likelihood(setting).moments(theta);
    const ergm::ExactMoments moments = ergm::exact_moments(setting.problem(), theta);
    CHECK_THAT(moments.log_normalising_constant, WithinAbs(truth.log_total, 1e-8));
    CHECK((moments.mean - truth.mean).norm() < 1e-8);
    CHECK((moments.covariance - truth.covariance).norm() < 1e-8);
  }
  const ergm::Problem too_large = problem_of({edges()}, bernoulli_network(undirected(12), 0.2));
  CHECK_THROWS_WITH(ergm::exact_moments(too_large, Vector::Zero(1)), mentions("66"));
}

TEST_CASE("A fit to fractional targets finds the coefficients that have that mean") {
  Setting setting = on_six({edges(), same_colour(), triangles(undirected(6))});
  const Vector theta{{-0.7, 0.5, 0.4}};
  const Likelihood::Moments truth = Likelihood(setting).moments(theta);
  const Vector errors = truth.covariance.llt().solve(Matrix::Identity(3, 3)).diagonal().cwiseSqrt();
  setting.observed.bits = 0;
  const ergm::Problem problem = setting.problem(ergm::AutomaticSampler{}, ergm::detail::to_list(truth.mean));
  for (const ergm::Fit& fit :
       {ergm::exact_mle(problem), ergm::mcmc_mle(problem, by_chains()), ergm::robbins_monro(problem, by_chains())}) {
    INFO(fit.message);
    REQUIRE(fit.converged());
    CHECK(compare_estimates(fit, {theta, errors}) == right);
  }
}

TEST_CASE("Targets that no distribution has give no estimate") {
  const Setting setting{{undirected(6)}, {edges(), triangles(undirected(6))}};
  for (const std::vector<double>& targets : {std::vector{16.0, 3.0}, {4.0, -1.0}, {3.0, 10.0}}) {
    CAPTURE(targets);
    const ergm::Problem problem = setting.problem(ergm::AutomaticSampler{}, targets);
    CHECK(ergm::exact_mle(problem).status == ergm::Status::no_mle);
    CHECK(ergm::mcmc_mle(problem, by_chains()).status == ergm::Status::no_mle);
  }
}

/// The logistic regression's rows, one a dyad, by measuring the graph with and without each tie.
ergm::MpleDesign design_by_definition(const Setting& setting) {
  const std::vector<Dyad> dyads = dyads_of(setting.observed.shape);
  const auto rows = static_cast<Index>(dyads.size());
  ergm::MpleDesign design{{}, Matrix(rows, static_cast<Index>(setting.parts.size())), Vector(rows), Vector(rows)};
  Index row = 0;
  for (const Dyad dyad : dyads) {
    const std::uint64_t mask = setting.observed.mask(dyad);
    std::vector<double> with;
    std::vector<double> without;
    setting.measure({setting.observed.shape, setting.observed.bits | mask}, with);
    setting.measure({setting.observed.shape, setting.observed.bits & ~mask}, without);
    design.changes.row(row) = ergm::detail::to_vector(with) - ergm::detail::to_vector(without);
    const Adjacency toggled{setting.observed.shape, setting.observed.bits ^ mask};
    design.dyads[row] = setting.rule.admits(toggled, setting.observed) && !setting.agrees_where_observed(toggled);
    design.ties[row] = setting.observed(dyad.tail, dyad.head) ? design.dyads[row] : 0;
    ++row;
  }
  return design;
}

Vector pseudo_score(const ergm::MpleDesign& design, const Vector& theta) {
  Vector score = Vector::Zero(theta.size());
  for (Index row = 0; row < design.changes.rows(); ++row) {
    const Vector change = design.changes.row(row);
    score += (design.ties[row] - design.dyads[row] / (1 + std::exp(-change.dot(theta)))) * change;
  }
  return score;
}

TEST_CASE("The MPLE and its design match the definition") {
  int estimates = 0;
  std::uint64_t seed = 0;
  for (const Shape& shape : {undirected(8), directed(7), bipartite(4, 4), with_self_ties(5)}) {
    for (const Rule& rule : {unconstrained(), fixed_dyads(), fixed_blocks(), bounded(ergm::Side::out, 1, 4)}) {
      for (const std::size_t missing : {0U, 3U}) {
        ergm::Random random(++seed, effort());
        Setting setting{{shape}, parts_for(shape), rule};
        REQUIRE(setting.draw_network(random, missing));
        INFO(setting.describe());
        const ergm::MpleDesign truth = design_by_definition(setting);
        const ergm::MpleDesign design = ergm::mple_design(setting.problem());
        const Vector theta = setting.coefficients([&] { return 0.3 * random.normal(); });
        CHECK(design.dyads.sum() == truth.dyads.sum());
        CHECK((pseudo_score(design, theta) - pseudo_score(truth, theta)).norm() < 1e-9);

        const ergm::Fit fit = ergm::mple(setting.problem(), {.mple_standard_errors = false});
        if (!fit.converged() || !fit.coefficients.allFinite()) continue;
        CHECK(pseudo_score(truth, fit.coefficients).norm() < 1e-5);
        ++estimates;
      }
    }
  }
  CHECK(estimates > 12);
}

TEST_CASE("Both approximations of the log-likelihood ratio follow their formulas") {
  const Matrix sample{{1, 0}, {2, 2}, {6, 1}};
  const Vector observed{{4, 2}};
  const Vector step{{0.5, -1}};
  // The draws give step . draw = 0.5, -1 and 2, with mean 0.5 and variance 1.5; the observed statistics give 0.
  CHECK_THAT(ergm::log_likelihood_ratio(sample, observed, step, ergm::Approximation::lognormal),
             WithinAbs(-0.5 - 1.5 / 2, 1e-12));
  CHECK_THAT(ergm::log_likelihood_ratio(sample, observed, step, ergm::Approximation::importance_sampling),
             WithinAbs(-std::log((std::exp(0.5) + std::exp(-1) + std::exp(2)) / 3), 1e-12));
  CHECK_THAT(ergm::log_likelihood_ratio(sample, observed, 1000 * step, ergm::Approximation::importance_sampling),
             WithinAbs(std::log(3) - 2000, 1e-9));
  CHECK_THROWS_AS(ergm::log_likelihood_ratio(sample, observed, Vector::Zero(3), ergm::Approximation::lognormal),
                  ergm::InputError);
}

}  // namespace estimators_test
