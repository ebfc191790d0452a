#include <limits>
#include <map>

#include <ergm/interop/eigen.hpp>
#include <ergm/interop/pairs.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace memory_test {

using ergm::Bipartite;
using ergm::Directed;
using ergm::Undirected;
using namespace support;
using Labelled = std::vector<std::pair<std::string, std::string>>;

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

TEST_CASE("A network from pairs of labels, and back") {
  const Labelled pairs{{"b", "a"}, {"a", "b"}, {"c", "a"}, {"c", "c"}};
  const auto network = ergm::from_pairs<Undirected>(pairs);
  CHECK(ties_of(network) == "a-b a-c");
  CHECK_THAT(notes_of(network), mentions("1 repeated tie") && mentions("1 self-tie"));
  CHECK(ties_of(ergm::from_pairs<Undirected>(ergm::to_pairs(network))) == "a-b a-c");
  CHECK(nodes_of(ergm::from_pairs<Directed>(pairs, {.labels = {"a", "b", "c", "d"}})) == "a|b|c|d");
  CHECK_THROWS_WITH(ergm::from_pairs<Directed>(pairs, {.labels = {"a", "b"}}), mentions("\"c\""));
  const std::map<std::string, const char*> clubs{{"ann", "chess"}, {"bob", "chess"}};
  CHECK(ergm::from_pairs<Bipartite>(clubs).shape().first_mode == 2);
}

TEST_CASE("A network from pairs of node numbers") {
  const std::vector<std::array<int, 2>> pairs{{2, 0}, {1, 3}};
  CHECK(ties_of(ergm::from_pairs<Directed>(pairs)) == "2>4 3>1");
  CHECK(ergm::from_pairs<Directed>(pairs, {.nodes = 9}).node_count() == 9);
  CHECK(ties_of(ergm::from_pairs<Bipartite>(pairs, {.first_mode = 2})) == "1-3 2-4");
  CHECK_THROWS_WITH(ergm::from_pairs<Bipartite>(pairs), mentions("first_mode"));
  CHECK_THROWS_WITH(ergm::from_pairs<Bipartite>(pairs, {.first_mode = 1}), mentions("same mode"));
  CHECK_THROWS_WITH(ergm::from_pairs<Directed>(pairs, {.nodes = 3}), mentions("node 3"));
  CHECK_THROWS_WITH(ergm::from_pairs<Directed>(std::vector<std::pair<long, long>>{{-1, 0}}), mentions("-1"));
  CHECK_THROWS_WITH(ergm::from_pairs<Directed>(pairs, {.nodes = 1'000'000'000}), mentions("limit"));
}

TEST_CASE("A network from a dense or a sparse matrix, and back") {
  const ergm::Matrix matrix{{0, 1, unknown}, {1, 0, 0}, {unknown, 0, 0}};
  const auto network = ergm::from_matrix<Undirected>(matrix, {.labels = {"a", "b", "c"}});
  CHECK(ties_of(network) == "a-b");
  CHECK(missing_of(network) == "a-c");
  for (const ergm::AnyNetwork& back : {ergm::from_matrix<Undirected>(ergm::to_matrix(network)),
                                       ergm::from_matrix<Undirected>(ergm::to_sparse_matrix(network))}) {
    CHECK(back.graph() == network.graph());
    CHECK(back.missing() == network.missing());
  }
  CHECK_THROWS_WITH(ergm::to_pairs(network), mentions("missing dyads"));

  const Eigen::Matrix3i cycle{{0, 2, 0}, {0, 0, 1}, {1, 0, 0}};
  CHECK(ties_of(ergm::from_matrix<Directed>(cycle.transpose())) == "1>3 2>1 3>2");
  CHECK(ties_of(ergm::from_matrix<Directed>(cycle, {.min_weight = 2})) == "1>2");
  const ergm::Matrix signs{{0, 0, -1}, {0, 0, 1}, {-1, 1, 0}};
  CHECK(ties_of(ergm::from_matrix<Undirected>(signs, {.min_weight = 0})) == "1-2 2-3");
  CHECK_THROWS_WITH(ergm::from_matrix<Undirected>(cycle), mentions("not symmetric"));

  const ergm::Matrix incidence{{1, 0, 1}, {0, 1, 0}};
  CHECK(ties_of(ergm::from_matrix<Bipartite>(incidence)) == "1-3 1-5 2-4");
  CHECK(ergm::to_matrix(ergm::from_matrix<Bipartite>(incidence)) == incidence);
  CHECK_THROWS_WITH(ergm::from_matrix<Directed>(incidence), mentions("not square"));
}

TEST_CASE("A covariate's matrix is aligned by label") {
  auto network = ergm::from_pairs<Directed>(Labelled{{"a", "b"}, {"b", "c"}});
  const ergm::Matrix values{{0, 1, 2}, {3, 0, 4}, {5, 6, 0}};
  ergm::set_dyad_covariate(network, "x", values, {"c", "a", "b"});
  CHECK(network.dyad_covariate("x")(0, 1) == 4);
  CHECK(network.dyad_covariate("x")(2, 0) == 1);
  CHECK_THROWS_WITH(ergm::set_dyad_covariate(network, "x", values, {"c", "a", "z"}), mentions("\"z\""));
}

}  // namespace memory_test
