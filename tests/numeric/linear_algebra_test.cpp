#include <cmath>
#include <vector>

#include <ergm/numeric/orthogonal.hpp>

#include "support/catch.hpp"
#include "support/random_matrix.hpp"

namespace linear_algebra_test {

using namespace ergm::detail;
using ergm::Index;
using ergm::Matrix;
using ergm::Vector;

Matrix product(const Matrix& a, const Matrix& b) { return a.lazyProduct(b); }

TEST_CASE("Products and moments equal Eigen's") {
  ergm::Random random(1);
  const Matrix a = normal_matrix(9, 4, random);
  const Matrix b = normal_matrix(4, 3, random);
  const Vector x = normal_matrix(4, 1, random);
  const Vector y = normal_matrix(9, 1, random);
  CHECK(times(a, b).isApprox(product(a, b)));
  CHECK(times(a, x).isApprox(product(a, x)));
  CHECK(transposed_times(a, y).isApprox(product(a.transpose(), y)));
  CHECK(gram(a, 2).isApprox(2 * product(a.transpose(), a)));
  const Matrix deviations = a.rowwise() - a.colwise().mean();
  CHECK(covariance_of(a).isApprox(product(deviations.transpose(), deviations) / 9));
  CHECK(covariance_of(Matrix::Constant(7, 1, 0.1))(0, 0) == 0);
}

TEST_CASE("Orthogonalised solves and whitens, whatever the scales") {
  ergm::Random random(2);
  Matrix data = normal_matrix(30, 4, random);
  data.col(1) *= 1e10;
  data.col(2) *= 1e-10;
  const Orthogonalised factor(gram(data));
  REQUIRE(factor.full_rank());
  CHECK(gram(product(data, factor.whitening())).isApprox(Matrix::Identity(4, 4), 1e-9));
  const Vector x{{1, 2e-10, 3e10, 4}};
  CHECK(factor.solve(product(gram(data), x)).cwiseQuotient(x).isApprox(Vector::Ones(4), 1e-9));
}

TEST_CASE("Orthogonalised names a dependent variable in terms of earlier ones") {
  ergm::Random random(3);
  Matrix data = normal_matrix(30, 5, random);
  data.col(2) = 2 * data.col(0) - 0.5 * data.col(1);
  data.col(4).setZero();
  const Orthogonalised factor(gram(data));
  CHECK(factor.dependent() == std::vector<Index>{2, 4});
  CHECK(factor.residual(2).isApprox(Vector{{-2, 0.5, 1, 0, 0}}, 1e-9));
}

TEST_CASE("Conditioning tells a shifted covariate from a relation") {
  ergm::Random random(4);
  Matrix data = normal_matrix(50, 4, random);
  data.col(1) += 1e8 * data.col(0);
  data.col(3) = 0.1 * data.col(2) + 0.3 * data.col(0);
  const Conditioned result = condition(zeros(4), [&](const Matrix& shear) { return gram(product(data, shear)); });
  REQUIRE(result.relations.size() == 1);
  CHECK((result.relations[0] / result.relations[0][3]).isApprox(Vector{{-0.3, 0, -0.1, 1}}, 1e-6));
}

}  // namespace linear_algebra_test
