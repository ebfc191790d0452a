#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <ergm/numeric/linear_algebra.hpp>

namespace ergm::detail {

/// Where the ray from the origin through a target leaves a convex hull.
struct HullExit {
  double step = 0;  ///< In units of the target: more than 1 if the target is inside.
  Vector normal;    ///< Of the face there, pointing out.
};

/// The rows of `points` must have mean 0 and covariance I.
///
/// 1 / step is the least sum of weights w >= 0 with sum w_i point_i = target, a linear programme that the revised
/// simplex method solves here. It starts from points so near the origin, on the axes, that they lie inside the hull.
/// Every pivot keeps the weights feasible, so even an early stop gives a step that stays inside.
inline HullExit hull_exit(const Matrix& points, const Vector& target) {
  const Index size = target.size();
  Matrix inverse_rows = zeros(size, size);  // Column k is row k of the basis's inverse.
  Vector costs(size);
  Vector weights(size);
  for (Index k = 0; k < size; ++k) {
    inverse_rows(k, k) = target[k] < 0 ? -1 : 1;
    weights[k] = std::abs(target[k]);
    costs[k] = 10 * std::sqrt(static_cast<double>(points.rows()));
  }
  Vector normal = times(inverse_rows, costs);
  for (Index pivot = 0; pivot < 100 + 30 * size; ++pivot) {
    const Vector heights = times(points, normal);
    const Index entering = std::max_element(heights.data(), heights.data() + heights.size()) - heights.data();
    if (heights[entering] <= 1 + 1e-9) break;
    Vector point(size);
    for (Index k = 0; k < size; ++k) point[k] = points(entering, k);
    const Vector rates = transposed_times(inverse_rows, point);
    Index leaving = -1;
    for (Index k = 0; k < size; ++k) {
      if (rates[k] > 1e-9 && (leaving < 0 || weights[k] * rates[leaving] < weights[leaving] * rates[k])) leaving = k;
    }
    if (leaving < 0) break;
    const double weight = std::max(0.0, weights[leaving] / rates[leaving]);
    add_multiple(weights.data(), -weight, rates.data(), size);
    weights[leaving] = weight;
    costs[leaving] = 1;
    const Vector row = scaled(1 / rates[leaving], column(inverse_rows, leaving));
    for (Index k = 0; k < size; ++k) add_multiple(column_of(inverse_rows, k), -rates[k], row.data(), size);
    std::copy_n(row.data(), size, column_of(inverse_rows, leaving));
    normal = times(inverse_rows, costs);
  }
  const double gauge = inner(costs, weights);
  return {gauge > 0 ? 1 / gauge : std::numeric_limits<double>::infinity(), normal};
}

}  // namespace ergm::detail
