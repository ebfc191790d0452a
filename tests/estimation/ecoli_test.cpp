#include <cstdint>

#include <ergm/io/edge_list.hpp>
#include <ergm/terms/degree.hpp>
#include <ergm/terms/edges.hpp>
#include <ergm/terms/weighted_degree.hpp>

#include "support/fit_checks.hpp"

namespace ecoli_test {

using ergm::Vector;

// From a long run of statnet's ergm 4.12. Hummel, Handcock and Hunter published -5.06, -1.45, -2.35, -2.28,
// -2.91, 1.77.
const Vector reference{{-5.066091, -1.457032, -2.345357, -2.288302, -2.91781, 1.809987}};
const Vector reference_errors{{0.046499, 0.143096, 0.198303, 0.22966, 0.417735, 0.31571}};

ergm::Problem problem() {
  using namespace ergm::terms;
  return {ergm::Model{Edges{}, Degree{2, 3, 4, 5}, GwDegree{.decay = 0.25}},
          ergm::read_edge_list<ergm::Undirected>(ERGM_DATA_DIR "/ecoli.edges.csv",
                                                 {.nodes = ERGM_DATA_DIR "/ecoli.nodes.csv"})};
}

void check_near_reference(const ergm::Fit& fit) {
  INFO(fit.message);
  REQUIRE(fit.converged());
  CHECK((fit.coefficients - reference).cwiseQuotient(reference_errors).cwiseAbs().maxCoeff() < 0.2);
  CHECK((fit.standard_errors - reference_errors).cwiseQuotient(reference_errors).cwiseAbs().maxCoeff() < 0.15);
}

TEST_CASE("The E. coli MPLE is the published one, and has no valid standard errors") {
  const ergm::Fit fit = ergm::mple(problem());
  REQUIRE(fit.converged());
  CHECK((fit.coefficients - Vector{{-5.35, -2.58, -3.06, -2.39, -1.85, 8.13}}).cwiseAbs().maxCoeff() < 0.005);
  CHECK(fit.standard_errors.size() == 0);
  CHECK_THAT(ergm::detail::join(fit.notes), mentions("degenerate"));
}

TEST_CASE("The E. coli MLE is found with default settings on 20 seeds", "[unsanitized]") {
  const ergm::Problem ecoli = problem();
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    check_near_reference(ergm::mcmc_mle(ecoli, {.seed = seed}));
  }
}

TEST_CASE("Partial steps lead from the E. coli MPLE to the MLE") {
  const Vector mple = ergm::mple(problem(), {.mple_standard_errors = false}).coefficients;
  const ergm::Fit fit = ergm::mcmc_mle(problem(), {.initial = mple});
  check_near_reference(fit);
  CHECK(fit.history.front().coefficients == mple);
  CHECK(fit.history.front().step_length < 0.2);
}

TEST_CASE("Robbins-Monro finds the E. coli MLE", "[unsanitized]") {
  check_near_reference(ergm::robbins_monro(problem()));
}

}  // namespace ecoli_test
