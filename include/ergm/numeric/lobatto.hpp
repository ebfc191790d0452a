#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

// The Gauss-Lobatto rule of seven points on [0, 1], which is exact for polynomials up to degree 11. It has both ends
// and the middle, so the halves of an interval reuse three of its points.
namespace ergm::detail::lobatto {

using Values = std::array<double, 7>;

inline constexpr Values points{0, 0.0848880518607165, 0.2655756032646429, 0.5, 0.7344243967353571, 0.9151119481392835,
                               1};
inline constexpr Values weights{
    1.0 / 42, 0.1384130236807830, 0.2158726906049313, 128.0 / 525, 0.2158726906049313, 0.1384130236807830, 1.0 / 42};

inline double legendre(int degree, double x) {
  double before = 0;
  double value = 1;
  for (int k = 0; k < degree; ++k) {
    const double next = ((2 * k + 1) * x * value - k * before) / (k + 1);
    before = value;
    value = next;
  }
  return value;
}

/// About how far the rule is off, from values that are noisy with these variances. It is read from how fast their
/// Legendre coefficients fall: for a step they hardly do, and for a smooth curve they fall geometrically.
inline double error(const Values& values, const Values& variances) {
  const auto size_of_coefficient = [&](int degree) {
    double sum = 0;
    double variance = 0;
    double norm = 0;
    for (std::size_t k = 0; k < points.size(); ++k) {
      const double basis = legendre(degree, 2 * points[k] - 1);
      sum += weights[k] * basis * values[k];
      variance += std::pow(weights[k] * basis, 2) * variances[k];
      norm += weights[k] * basis * basis;
    }
    return std::max(0.0, std::abs(sum) - 2 * std::sqrt(variance)) / norm;
  };
  const double last = size_of_coefficient(5) + size_of_coefficient(6);
  if (last == 0) return 0;
  const double fall = last / std::max(last, size_of_coefficient(3) + size_of_coefficient(4));
  return 0.3 * last * fall * fall;
}

}  // namespace ergm::detail::lobatto
