#include <cmath>
#include <vector>

#include <ergm/analysis/diagnostics.hpp>
#include <ergm/analysis/moments.hpp>
#include <ergm/estimation/exact.hpp>

#include "support/catch.hpp"
#include "support/oracle/parts.hpp"

namespace diagnostics_test {

using ergm::Index;
using ergm::Matrix;
using ergm::Vector;

TEST_CASE("Diagnostics find the effective size of an autoregression, and chains that disagree or drift") {
  constexpr Index length = 20'000;
  ergm::Random random(1);
  std::vector<Matrix> chains(4, Matrix(length, 4));
  for (Matrix& chain : chains) {
    double value = random.normal();
    for (Index row = 0; row < length; ++row) {
      value = 0.8 * value + 0.6 * random.normal();
      chain(row, 0) = value;
      chain(row, 1) = random.normal() + (&chain == chains.data() ? 2 : 0);
      chain(row, 2) = random.normal() + (row < length / 2 ? 1 : -1);
      chain(row, 3) = 0.1;
    }
  }
  const ergm::Diagnostics found =
      ergm::diagnose({"slow", "apart", "drifting", "held"}, chains, Vector{{-2, 0, 0, 0.1}});
  CHECK_THAT(found.statistics[0].effective_size, WithinRel(4 * length * (1 - 0.8) / (1 + 0.8), 0.1));
  CHECK_THAT(found.statistics[0].deviation, WithinAbs(2, 0.05));
  CHECK_THAT(found.statistics[0].r_hat, WithinAbs(1, 0.002));
  // The variances of the eight half-chains' means are 6/7 and 8/7.
  CHECK_THAT(found.statistics[1].r_hat, WithinAbs(std::sqrt(1 + 6.0 / 7), 0.02));
  CHECK_THAT(found.statistics[2].r_hat, WithinAbs(std::sqrt(1 + 8.0 / 7), 0.02));
  CHECK(found.statistics[1].effective_size < 20);
  CHECK(std::isnan(found.statistics[3].r_hat));
  CHECK_THAT(ergm::to_text(ergm::diagnostics_table(found)), mentions("on apart, drifting."));
  CHECK(ergm::diagnose(ergm::Fit{}).statistics.empty());
}

TEST_CASE("Simulated moments equal the exact ones, with honest errors even from correlated draws") {
  oracle::Setting setting{.observed = {oracle::undirected(5)}, .parts = {oracle::edges(), oracle::two_stars()}};
  const ergm::Problem problem = setting.problem();
  const Vector coefficients{{-0.8, 0.2}};
  const ergm::ExactMoments exact = ergm::exact_moments(problem, coefficients);
  constexpr unsigned seeds = 100;
  double squared_scores = 0;
  Matrix covariance = Matrix::Zero(2, 2);
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const ergm::Moments found = ergm::moments(
        problem, coefficients, {.samples = 4000, .burn_in = 200, .interval = 2, .seed = seed, .threads = 1});
    squared_scores += std::pow((found.mean[1] - exact.mean[1]) / found.mc_errors[1], 2) / seeds;
    covariance += found.covariance / seeds;
  }
  CHECK_THAT(std::sqrt(squared_scores), WithinAbs(1, 0.25));
  for (Index k = 0; k < 4; ++k) CHECK_THAT(covariance(k), WithinRel(exact.covariance(k), 0.04));
}

}  // namespace diagnostics_test
