// What a user writes to simulate from the E. coli model. `benchmarks/run compile-time` times its compilation.

#include <cstdio>

#include <ergm/sampling/simulate.hpp>
#include <ergm/terms/degree.hpp>
#include <ergm/terms/edges.hpp>
#include <ergm/terms/weighted_degree.hpp>

int main() {
  using namespace ergm::terms;
  const ergm::Model model{Edges{}, Degree{2, 3, 4, 5}, GwDegree{.decay = 0.25}};
  const ergm::Vector coefficients{{-5.06, -1.45, -2.35, -2.28, -2.91, 1.77}};
  const ergm::Simulation draws = ergm::simulate(model, ergm::Network<ergm::Undirected>(418), coefficients);
  std::printf("%g ties\n", draws.statistics(0, 0));
}
