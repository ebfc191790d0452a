#include <cmath>
#include <cstddef>

#include <ergm/numeric/lobatto.hpp>

#include "support/catch.hpp"

namespace lobatto_test {

namespace lobatto = ergm::detail::lobatto;

struct Integral {
  template <class Function>
  explicit Integral(Function f, double variance = 0) {
    lobatto::Values values{};
    lobatto::Values variances{};
    for (std::size_t k = 0; k < values.size(); ++k) {
      value += lobatto::weights[k] * (values[k] = f(lobatto::points[k]));
      variances[k] = variance;
    }
    error = lobatto::error(values, variances);
  }
  double value = 0;
  double error = 0;
};

TEST_CASE("The Lobatto rule is exact up to degree 11") {
  for (int degree = 0; degree <= 11; ++degree) {
    CHECK_THAT(Integral([&](double x) { return std::pow(x, degree); }).value, WithinRel(1.0 / (degree + 1), 1e-13));
  }
}

TEST_CASE("The Lobatto rule knows its error on steps and steep curves") {
  // Where a step lies between two points cannot be known, so its error is right only on the whole.
  double squares = 0;
  double claimed = 0;
  for (int place = 1; place < 50; ++place) {
    const double at = place / 50.0;
    const Integral step([&](double x) { return 30 * x + (x > at ? 1 : 0); });
    CHECK(std::abs(step.value - (16 - at)) < 8 * step.error);
    squares += std::pow(step.value - (16 - at), 2);
    claimed += step.error * step.error;
  }
  CHECK(claimed > squares);
  CHECK(claimed < 16 * squares);
  for (const double rate : {3.0, 5.0, 10.0, 20.0, 40.0}) {
    const Integral curve([&](double x) { return std::exp(rate * (x - 1)); });
    CHECK(std::abs(curve.value + std::expm1(-rate) / rate) < curve.error);
  }
  CHECK(Integral([](double x) { return std::exp(3 * x); }).error < 1e-4);
  CHECK(Integral([](double x) { return x > 0.4 ? 1 : 0; }, 1).error == 0);  // Lost in the noise.
}

}  // namespace lobatto_test
