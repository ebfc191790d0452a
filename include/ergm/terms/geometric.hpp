#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <string>

#include <ergm/terms/r_number.hpp>

namespace ergm::detail {

/// A weight and its derivative in the term's decay.
struct CurvedWeight {
  double value = 0;
  double derivative = 0;
};

/// The sum over j >= first of C(count, j) (-q)^(j - first), and its derivative in -log q. The closed forms of these
/// sums cancel where count * q is small, and there the series falls quickly.
inline CurvedWeight alternating_series(std::uint32_t count, double q, std::uint32_t first) {
  double term = 1;
  for (std::uint32_t j = 0; j < first; ++j) term *= (static_cast<double>(count) - j) / (j + 1);
  CurvedWeight sum;
  for (std::uint32_t j = first; j <= count && j < first + 20; ++j) {
    sum.value += term;
    sum.derivative -= (j - first) * term;
    term *= -q * (count - j) / (j + 1);
  }
  return sum;
}

inline bool needs_series(std::uint32_t count, double q) { return count <= 2 || count * std::abs(q) < 0.5; }

/// (1 - (1 - q)^count) / q, and its derivative in -log q.
inline CurvedWeight geometric_sum(std::uint32_t count, double q) {
  if (needs_series(count, q)) return alternating_series(count, q, 1);
  const double power = q < 1 ? std::exp((count - 1) * std::log1p(-q)) : std::pow(1 - q, count - 1);
  const double value = (1 - power * (1 - q)) / q;
  return {value, value - count * power};
}

/// e^decay (1 - (1 - e^-decay)^count), with 0^0 = 1.
inline CurvedWeight geometric_weight(std::uint32_t count, double decay) {
  return geometric_sum(count, std::exp(-decay));
}

/// Below this decay the weights alternate in sign and grow without bound.
inline constexpr double least_bounded_decay = -std::numbers::ln2;

/// A decay as R writes it in a name. Throws unless it is finite.
inline std::string decay_text(double decay) {
  if (!std::isfinite(decay)) fail("the decay must be finite, not ", decay);
  return r_number(decay);
}

}  // namespace ergm::detail
