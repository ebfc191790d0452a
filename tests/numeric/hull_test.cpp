#include <algorithm>
#include <cmath>

#include <ergm/numeric/hull.hpp>
#include <ergm/numeric/orthogonal.hpp>

#include "support/catch.hpp"
#include "support/random_matrix.hpp"

namespace hull_test {

using namespace ergm::detail;
using ergm::Index;
using ergm::Matrix;
using ergm::Vector;

Matrix whitened(const Matrix& points) {
  return times(centred(points, column_means(points)), Orthogonalised(covariance_of(points)).whitening());
}

TEST_CASE("A ray leaves a cube where its largest coordinate reaches the side") {
  ergm::Random random(1);
  for (const Index size : {1, 2, 5, 8}) {
    Matrix corners(Index{1} << size, size);
    for (Index corner = 0; corner < corners.rows(); ++corner) {
      for (Index k = 0; k < size; ++k) corners(corner, k) = (corner >> k & 1) == 1 ? 1 : -1;
    }
    const Vector target = normal_matrix(size, 1, random);
    CHECK_THAT(hull_exit(corners, target).step, WithinRel(1 / target.cwiseAbs().maxCoeff(), 1e-8));
    CHECK_THAT(hull_exit(corners, Vector::Ones(size)).step, WithinRel(1.0, 1e-8));
    CHECK(std::isinf(hull_exit(corners, Vector::Zero(size)).step));
  }
}

TEST_CASE("In the plane, the exit is the furthest crossing of any chord") {
  ergm::Random random(2);
  for (int round = 0; round < 30; ++round) {
    const Matrix points = whitened(normal_matrix(25, 2, random).array().exp().round());
    const Vector target = normal_matrix(2, 1, random);
    const auto along = [&](Index i) { return (points(i, 0) * target[0] + points(i, 1) * target[1]); };
    const auto across = [&](Index i) { return points(i, 0) * target[1] - points(i, 1) * target[0]; };
    double furthest = 0;
    for (Index i = 0; i < points.rows(); ++i) {
      for (Index j = 0; j < points.rows(); ++j) {
        if (across(i) <= 0 || across(j) >= 0) continue;
        furthest = std::max(furthest, (along(j) * across(i) - along(i) * across(j)) / (across(i) - across(j)));
      }
    }
    CHECK_THAT(hull_exit(points, target).step, WithinRel(furthest / target.squaredNorm(), 1e-7));
  }
}

TEST_CASE("In many dimensions, no point lies beyond the face of the exit") {
  ergm::Random random(3);
  for (const Index size : {3, 12, 50}) {
    const Matrix points = whitened(normal_matrix(8 * size, size, random));
    const Vector target = normal_matrix(size, 1, random);
    const HullExit exit = hull_exit(points, target);
    CHECK_THAT(times(points, exit.normal).maxCoeff(), WithinRel(exit.step * target.dot(exit.normal), 1e-6));
  }
}

}  // namespace hull_test
