#pragma once

#include <cmath>
#include <functional>
#include <utility>

#include <ergm/numeric/orthogonal.hpp>

namespace ergm::detail {

/// A log-likelihood at one point.
struct Evaluation {
  double value = 0;
  Vector gradient;
  Matrix information;  ///< Minus the Hessian.
  /// With missing data, the information as if none were. It is positive definite where the other may not be.
  Matrix complete_information;
};

struct Maximum {
  bool exists = false;
  Vector point;
  Evaluation there;
  Vector direction;  ///< If there is no maximum: along this the function rises, or is flat, for ever.
};

/// Newton's method with step halving, for the log-likelihood of an exponential family. `metric` measures how much a
/// step changes the log-probabilities of the outcomes. At a true maximum the steps vanish in that metric. If the data
/// are separated the gain vanishes too, but the steps keep their length.
inline Maximum maximise(const std::function<Evaluation(const Vector&)>& evaluate, const Vector& start,
                        const Matrix& metric, double tolerance = 1e-4) {
  constexpr int most_iterations = 200;
  constexpr int idle_iterations = 4;
  Maximum best{false, start, evaluate(start), {}};
  for (int iteration = 0, idle = 0; iteration < most_iterations && idle < idle_iterations; ++iteration) {
    Orthogonalised factor(best.there.information);
    const bool concave = factor.full_rank();
    if (!concave) {
      best.direction = factor.residual(factor.dependent().front());
      if (inner(best.direction, plus(best.point, -1, start)) < 0) best.direction = scaled(-1, best.direction);
      if (best.there.complete_information.size() > 0) factor = Orthogonalised(best.there.complete_information);
      if (!factor.full_rank()) return best;
    }
    Vector step = factor.solve(best.there.gradient);
    const double gain = inner(step, best.there.gradient);
    if (concave) best.direction = step;
    if (concave && inner(step, times(metric, step)) < tolerance * tolerance) {
      best.point = plus(best.point, 1, step);
      best.there.value += gain / 2;
      best.exists = true;
      return best;
    }
    idle = gain < 1e-6 ? idle + 1 : 0;
    Evaluation next = evaluate(plus(best.point, 1, step));
    // A gain this small is lost in the rounding of the value, and a step that promises no more is safe.
    const double slack = 1e-6 + 1e-12 * std::abs(best.there.value);
    for (int halving = 0;
         halving < 60 && !(next.value >= best.there.value + 0.1 * inner(step, best.there.gradient) - slack);
         ++halving) {
      step = scaled(0.5, step);
      next = evaluate(plus(best.point, 1, step));
    }
    best.point = plus(best.point, 1, step);
    best.there = std::move(next);
  }
  return best;
}

}  // namespace ergm::detail
