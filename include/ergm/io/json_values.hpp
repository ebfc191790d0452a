#pragma once

// Optional: it needs nlohmann-json.

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <ergm/core/error.hpp>
#include <ergm/core/matrix.hpp>

namespace ergm::detail {

using Json = nlohmann::ordered_json;

/// JSON has no infinity or NaN, so they are "Inf", "-Inf" and null.
inline Json json_of(double value) {
  if (std::isnan(value)) return nullptr;
  return std::isinf(value) ? Json(number_text(value)) : Json(value);
}

inline Json json_of(std::span<const double> values) {
  Json list = Json::array();
  for (const double value : values) list.push_back(json_of(value));
  return list;
}

inline Json json_of(const Vector& values) { return json_of(as_span(values)); }

/// A list of rows.
inline Json json_of(const Matrix& matrix) {
  Json rows = Json::array();
  for (Index row = 0; row < matrix.rows(); ++row) rows.push_back(json_of(Vector(matrix.row(row))));
  return rows;
}

inline double number_from(const Json& value) {
  if (value.is_null()) return std::numeric_limits<double>::quiet_NaN();
  if (value == "Inf" || value == "-Inf") return (value == "Inf" ? 1 : -1) * std::numeric_limits<double>::infinity();
  return value.get<double>();
}

inline const Json::array_t& list_from(const Json& list) { return list.get_ref<const Json::array_t&>(); }

inline std::vector<double> numbers_from(const Json& list) {
  std::vector<double> numbers;
  for (const Json& value : list_from(list)) numbers.push_back(number_from(value));
  return numbers;
}

/// Throws unless it has `size` entries or none.
inline Vector vector_from(const Json& list, std::size_t size) {
  const std::vector<double> numbers = numbers_from(list);
  if (!numbers.empty() && numbers.size() != size) fail("a list has ", numbers.size(), " values in place of ", size);
  return to_vector(numbers);
}

inline Matrix matrix_from(const Json& rows, std::size_t columns) {
  std::vector<double> values;
  for (const Json& row : list_from(rows)) {
    if (row.size() != columns) fail("a row has ", row.size(), " values in place of ", columns);
    for (const double value : numbers_from(row)) values.push_back(value);
  }
  if (rows.empty()) return {};
  return Eigen::Map<const Matrix>(values.data(), as_index(columns), as_index(rows.size())).transpose();
}

}  // namespace ergm::detail
