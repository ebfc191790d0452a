#pragma once

#include <ergm/core/matrix.hpp>
#include <ergm/core/random.hpp>

/// Independent standard normal entries.
inline ergm::Matrix normal_matrix(ergm::Index rows, ergm::Index columns, ergm::Random& random) {
  ergm::Matrix matrix(rows, columns);
  for (ergm::Index k = 0; k < matrix.size(); ++k) matrix(k) = random.normal();
  return matrix;
}
