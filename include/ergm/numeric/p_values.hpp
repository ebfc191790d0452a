#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ergm::detail {

/// P(|Z| > |z|) for a standard normal Z.
inline double normal_p_value(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

/// P(X > x) for a chi-squared X, by Q(a + 1, y) = Q(a, y) + y^a e^-y / Gamma(a + 1) with y = x / 2.
inline double chi_squared_p_value(double x, int degrees_of_freedom) {
  if (x <= 0) return 1;
  const double y = x / 2;
  const bool odd = degrees_of_freedom % 2 == 1;
  double sum = odd ? std::erfc(std::sqrt(y)) : 0;
  double log_term = odd ? std::log(2 * std::sqrt(y) * std::numbers::inv_sqrtpi) - y : -y;
  for (int twice_a = odd ? 1 : 0; twice_a < degrees_of_freedom; twice_a += 2) {
    sum += std::exp(log_term);
    log_term += std::log(x / (twice_a + 2));
  }
  return std::min(1.0, sum);
}

}  // namespace ergm::detail
