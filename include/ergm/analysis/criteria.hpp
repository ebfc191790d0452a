#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <ergm/estimation/fit.hpp>

namespace ergm {

namespace detail {

/// The coefficients that are not offsets, infinite ones and decays included.
inline int estimated_count(const Fit& fit) {
  const auto offsets = std::count(fit.offsets.begin(), fit.offsets.end(), true);
  return static_cast<int>(fit.names.size()) - static_cast<int>(offsets);
}

}  // namespace detail

/// Absent if the log-likelihood is. Its Monte Carlo error is twice the log-likelihood's, and so is the BIC's.
inline std::optional<double> aic(const Fit& fit) {
  if (!fit.log_likelihood) return std::nullopt;
  return -2 * fit.log_likelihood->value + 2 * detail::estimated_count(fit);
}

/// The sample size is the number of dyads that are free and observed.
inline std::optional<double> bic(const Fit& fit) {
  if (!fit.log_likelihood) return std::nullopt;
  const double dyads = std::max(1.0, static_cast<double>(fit.observed_dyads));
  return -2 * fit.log_likelihood->value + std::log(dyads) * detail::estimated_count(fit);
}

}  // namespace ergm
