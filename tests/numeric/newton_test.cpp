#include <cmath>

#include <ergm/numeric/newton.hpp>

#include "support/catch.hpp"

namespace newton_test {

using ergm::Matrix;
using ergm::Vector;

/// A logistic regression on two groups of 10 trials, with an intercept and a difference.
ergm::detail::Maximum fit_groups(double first_successes, double second_successes, const Vector& start) {
  const auto evaluate = [&](const Vector& theta) {
    ergm::detail::Evaluation sum{0, Vector::Zero(2), Matrix::Zero(2, 2), {}};
    for (const int group : {0, 1}) {
      const Vector x{{1.0, 1.0 * group}};
      const double successes = group == 0 ? first_successes : second_successes;
      const double probability = 1 / (1 + std::exp(-x.dot(theta)));
      sum.value += successes * x.dot(theta) - 10 * std::log1p(std::exp(x.dot(theta)));
      sum.gradient += (successes - 10 * probability) * x;
      sum.information += 10 * probability * (1 - probability) * x.lazyProduct(x.transpose());
    }
    return sum;
  };
  return ergm::detail::maximise(evaluate, start, Matrix::Identity(2, 2));
}

TEST_CASE("Newton's method finds a maximum, also from where a full step overshoots") {
  for (const Vector& start : {Vector{{0, 0}}, Vector{{9, -3}}, Vector{{-12, 20}}}) {
    const ergm::detail::Maximum best = fit_groups(2, 5, start);
    REQUIRE(best.exists);
    CHECK(best.point.isApprox(Vector{{std::log(0.25), std::log(4)}}, 1e-7));
  }
}

TEST_CASE("Newton's method names the direction of separation") {
  const ergm::detail::Maximum best = fit_groups(0, 5, Vector::Zero(2));
  REQUIRE_FALSE(best.exists);
  CHECK(best.direction.normalized().isApprox(Vector{{-1, 1}}.normalized(), 1e-4));
}

}  // namespace newton_test
