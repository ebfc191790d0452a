#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <Eigen/Core>

namespace ergm {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using Index = Eigen::Index;

namespace detail {

// Eigen counts with a signed type and the standard library with an unsigned one.
constexpr Index as_index(std::size_t size) { return static_cast<Index>(size); }
constexpr std::size_t as_size(Index index) { return static_cast<std::size_t>(index); }

inline std::span<const double> as_span(const Vector& vector) { return {vector.data(), as_size(vector.size())}; }
inline std::span<double> as_span(Vector& vector) { return {vector.data(), as_size(vector.size())}; }

inline Vector to_vector(std::span<const double> values) {
  return Eigen::Map<const Vector>(values.data(), as_index(values.size()));
}

inline std::vector<double> to_list(const Vector& vector) { return {vector.data(), vector.data() + vector.size()}; }

}  // namespace detail
}  // namespace ergm
