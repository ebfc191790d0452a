#include <cmath>
#include <cstdint>

#include <ergm/terms/weighted_degree.hpp>

#include "support/catch.hpp"

namespace geometric_test {

TEST_CASE("geometric weights and their derivatives keep their precision at any decay") {
  for (const double decay : {-2.0, -0.5, -1e-9, 0.0, 1e-9, 0.25, 1.0, 3.0, 8.0, 20.0, 40.0, 700.0, 1000.0}) {
    // The weight is 1 + r + ... + r^(count - 1) with r = 1 - e^-decay, a sum that does not cancel.
    const long double q = std::exp(static_cast<long double>(-decay));
    long double value = 0;
    long double slope = 0;  // In r.
    long double stars = 0;  // The sum of the earlier weights.
    for (std::uint32_t count = 0; count <= (decay < -1 ? 100U : 3000U); ++count) {
      const auto near = [](double found, long double right) {
        return std::abs(found - right) <= 1e-11L * std::abs(right) + 1e-300L;
      };
      const ergm::detail::CurvedWeight weight = ergm::detail::geometric_weight(count, decay);
      const bool right = near(weight.value, value) && near(weight.derivative, slope * q) &&
                         near(ergm::detail::alternating_stars(count, std::exp(decay)), stars);
      if (!right) FAIL("decay " << decay << ", count " << count);
      stars += value;
      slope = value + (1 - q) * slope;
      value = 1 + (1 - q) * value;
    }
  }
  CHECK(ergm::detail::geometric_weight(0, 0).value == 0);
  CHECK(ergm::detail::geometric_weight(5, 0).value == 1);
}

}  // namespace geometric_test
