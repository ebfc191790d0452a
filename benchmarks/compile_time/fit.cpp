// What a user writes to fit the E. coli model. `benchmarks/run compile-time` times its compilation.

#include <iostream>

#include <ergm/ergm.hpp>

int main() {
  using namespace ergm::terms;
  const auto network = ergm::read_edge_list<ergm::Undirected>("ecoli.edges.csv", {.nodes = "ecoli.nodes.csv"});
  const ergm::Model model{Edges{}, Degree{2, 3, 4, 5}, GwDegree{.decay = 0.25}};
  std::cout << ergm::mcmc_mle(model, network, {.seed = 1});
}
