#include <boost/graph/adjacency_list.hpp>

#include <ergm/interop/boost_graph.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace boost_graph_test {

using namespace support;
using Plain = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using Weighted = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                       boost::property<boost::edge_weight_t, double>>;

TEST_CASE("A network from a Boost graph, and back") {
  Plain plain(4);
  add_edge(2, 0, plain);
  add_edge(0, 2, plain);
  const auto network = ergm::from_boost<ergm::Undirected>(plain, {.labels = {"a", "b", "c", "d"}});
  CHECK(ties_of(network) == "a-c");
  CHECK(ergm::from_boost<ergm::Undirected>(ergm::to_boost<Plain>(network)).graph() == network.graph());
  CHECK(ties_of(ergm::from_boost<ergm::Bipartite>(plain, {.first_mode = 2})) == "1-3");
  CHECK_THROWS_WITH(ergm::from_boost<ergm::Directed>(plain), mentions("cannot be read as directed"));
  CHECK_THROWS_WITH(ergm::to_boost<Weighted>(network), mentions("undirected"));

  Weighted weighted(3);
  add_edge(2, 0, 1.5, weighted);
  add_edge(0, 1, 0.0, weighted);
  const auto arcs = ergm::from_boost<ergm::Directed>(weighted);
  CHECK(ties_of(arcs) == "3>1");
  CHECK(ties_of(ergm::from_boost<ergm::Directed>(ergm::to_boost<Weighted>(arcs))) == "3>1");
}

}  // namespace boost_graph_test
