#include <cstddef>
#include <vector>

#include <ergm/core/random.hpp>
#include <ergm/numeric/autocorrelation.hpp>

#include "support/catch.hpp"

namespace autocorrelation_test {

using ergm::detail::autocorrelation_time;

std::vector<double> autoregression(double rho, std::size_t length, double mean = 0) {
  ergm::Random random(1);
  std::vector<double> series(length);
  double value = 0;
  for (double& entry : series) entry = mean + (value = rho * value + random.normal());
  return series;
}

TEST_CASE("An autoregression's time is (1 + rho) / (1 - rho), whatever its mean") {
  for (const double rho : {0.0, 0.5, 0.9}) {
    const double time = (1 + rho) / (1 - rho);
    CHECK_THAT(autocorrelation_time(autoregression(rho, 100'000), 4), WithinRel(time, 0.12));
    CHECK_THAT(autocorrelation_time(autoregression(rho, 100'000, 1e8), 1), WithinRel(time, 0.12));
  }
}

TEST_CASE("Chains that disagree count as correlated") {
  std::vector<double> series = autoregression(0, 2000);
  for (std::size_t k = 0; k < 1000; ++k) series[k] += 3;
  CHECK(autocorrelation_time(series, 2) > 300);
}

TEST_CASE("The autocorrelation time is never below 1") {
  CHECK(autocorrelation_time(autoregression(-0.9, 1000), 1) == 1);
  CHECK(autocorrelation_time(std::vector<double>(100, 0.1), 4) == 1);
  CHECK(autocorrelation_time(std::vector<double>{1, 2}, 2) == 1);
}

}  // namespace autocorrelation_test
