// A term of your own is one struct. It works with every sampler and estimator.

#include <iostream>

#include <ergm/ergm.hpp>

/// The number of ties whose two nodes have no other tie.
struct LonePairs {
  static constexpr const char* name = "lonepairs";
  static constexpr ergm::Kind kinds = ergm::Kind::undirected;

  /// The statistic with the tie less the statistic without it, whether or not the graph has it.
  static double change(const ergm::Graph& graph, ergm::Node tail, ergm::Node head) {
    const unsigned own = graph.has_tie(tail, head) ? 1 : 0;
    double gain = graph.degree(tail) == own && graph.degree(head) == own ? 1 : 0;
    for (const ergm::Node end : {tail, head}) {
      if (graph.degree(end) != own + 1) continue;
      // The tie ends a lone pair that this node was in.
      for (const ergm::Node other : graph.neighbours(end)) {
        if (other != tail && other != head && graph.degree(other) == 1) --gain;
      }
    }
    return gain;
  }
};

int main() {
  const auto network = ergm::read_edge_list<ergm::Undirected>(ERGM_DATA_DIR "/ecoli.edges.csv",
                                                              {.nodes = ERGM_DATA_DIR "/ecoli.nodes.csv"});
  const ergm::Fit fit = ergm::mcmc_mle(ergm::Model{ergm::terms::Edges{}, LonePairs{}}, network);
  std::cout << fit;

  double counted = 0;
  for (const ergm::Dyad tie : network.graph().ties()) {
    if (network.graph().degree(tie.tail) == 1 && network.graph().degree(tie.head) == 1) ++counted;
  }
  return fit.converged() && fit.observed[1] == counted ? 0 : 1;
}
