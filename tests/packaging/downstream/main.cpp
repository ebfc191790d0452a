// A project that knows ergm only as the CMake target ergm::ergm. Its argument is the folder of the E. coli files.

#include <cmath>
#include <iostream>
#include <string>

#include <ergm/ergm.hpp>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  using namespace ergm::terms;
  const std::string data = argv[1];
  const auto network =
      ergm::read_edge_list<ergm::Undirected>(data + "/ecoli.edges.csv", {.nodes = data + "/ecoli.nodes.csv"});
  const ergm::Fit fit = ergm::mcmc_mle(ergm::Model{Edges{}, Degree{2, 3, 4, 5}, GwDegree{.decay = 0.25}}, network);
  std::cout << fit;
  constexpr double published_edges = -5.06;
  return fit.converged() && std::abs(fit.coefficients[0] - published_edges) < 0.05 ? 0 : 1;
}
