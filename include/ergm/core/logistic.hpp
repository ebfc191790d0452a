#pragma once

#include <cmath>

namespace ergm::detail {

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace ergm::detail
