#include <ergm/io/edge_list.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace matrix_test {

using ergm::Kind;
using namespace support;

ergm::AnyNetwork read(std::string_view text, std::optional<Kind> kind = Kind::directed,
                      const ergm::ReadOptions& options = {}) {
  return ergm::read_edge_list(Folder().write("matrix.csv", text), kind, options);
}

TEST_CASE("A labelled matrix gives the same network however it was saved") {
  const std::string text = GENERATE(values<std::string>({
      ",a,b,c\na,0,1,1\nb,0,0,1\nc,0,0,0\n",
      "name;a;b;c\na;-;1;1\nb;0;-;1\nc;0;0;-\n",
      "a b c\na 0 1 1\nb 0 0 1\nc 0 0 0\n",
      "a,b,c\n0,1,1\n0,0,1\n0,0,0\n",
      "a,0,1,1\nb,0,0,1\nc,0,0,0\n",
      ",a,b,c\nc,0,0,0\na,0,1,1\nb,0,0,1\n",
      ",a,b,c\na,NA,2.5,3\nb,0.0,NA,1\nc,0,0,NA\n",
      ",a,b,c\na,FALSE,TRUE,TRUE\nb,FALSE,FALSE,TRUE\nc,FALSE,FALSE,FALSE\n",
      "Friends,,,\n,,,\n,a,b,c\na,0,1,1\nb,0,0,1\nc,0,0,0\n",
      "Row Labels,a,b,c,Grand Total\na,0,1,1,2\nb,0,0,1,1\nc,0,0,0,0\nGrand Total,0,1,2,3\n",
  }));
  CAPTURE(text);
  const ergm::AnyNetwork network = read(text);
  CHECK(ties_of(network) == "a>b a>c b>c");
  CHECK(nodes_of(network) == "a|b|c");
  CHECK(network.missing().empty());
}

TEST_CASE("The labels of a matrix may be numbers, R's inventions or absent") {
  CHECK(ties_of(read("0 1 0\n0 0 1\n1 0 0\n")) == "1>2 2>3 3>1");
  CHECK(ties_of(read(",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,0,0\n")) == "0>1 1>2 2>0");
  CHECK(ties_of(read(",X7,X8,A.B\n7,0,1,0\n8,0,0,1\nA B,1,0,0\n")) == "7>8 8>A B A B>7");
  CHECK(ties_of(read(",V1,V2,V3\n1,0,1,0\n2,0,0,1\n3,1,0,0\n")) == "1>2 2>3 3>1");
  CHECK(ties_of(read(",a,b,c\n0,0,1,0\n1,0,0,1\n2,1,0,0\n")) == "a>b b>c c>a");
  CHECK(ties_of(read("0 2 3 4\n2 0 1 0\n3 1 0 0\n4 0 0 0\n", Kind::undirected)) == "1-2 1-3 1-4 2-3");
  const Folder folder;
  const char* const bare = "0 1 0\n0 0 1\n0 0 0\n";
  CHECK(ties_of(read(bare, Kind::directed, {.nodes = folder.write("n", "id\nx\ny\nz\n")})) == "x>y y>z");
  CHECK_THROWS_WITH(read(bare, Kind::directed, {.nodes = folder.write("n", "id\nx\ny\n")}), mentions("2 nodes"));
  CHECK_THROWS_WITH(read(bare, Kind::directed, {.nodes = folder.write("n", "id\n2\n1\n3\n")}), mentions("by position"));
}

TEST_CASE("A node called Total is not taken for a matrix's totals") {
  const char* const firms = ",BP,Eni,Shell,Total\nBP,0,1,1,0\nEni,1,0,0,1\nShell,1,0,0,1\nTotal,0,1,1,0\n";
  CHECK(ties_of(read(firms, Kind::undirected)) == "BP-Eni BP-Shell Eni-Total Shell-Total");
  CHECK(ties_of(read(",BP,Eni,Total\nBP,,1,\nEni,1,,\nTotal,1,,\n")) == "BP>Eni Eni>BP Total>BP");
  CHECK(ties_of(read(",x,y,z\nBP,1,0,1\nEni,0,1,1\nTotal,1,0,0\n", Kind::bipartite)) ==
        "BP-x BP-z Eni-y Eni-z Total-x");
  for (const std::string corner : {"3", ""}) {
    const ergm::AnyNetwork summed = read(",a,b,c,Total\na,0,1,1,2\nb,0,0,1,1\nc,0,0,0,0\nTotal,0,1,2," + corner + "\n");
    CHECK(nodes_of(summed) == "a|b|c");
    CHECK_THAT(notes_of(summed), mentions("totals"));
  }
}

TEST_CASE("NA in a matrix is a missing dyad, and a blank is 0 only where no 0 is written") {
  CHECK(missing_of(read(",a,b,c\na,0,1,0\nb,NA,NA,NA\nc,0,0,0\n")) == "b>a b>c");
  CHECK(ties_of(read(",a,b,c\na,,1,\nb,,,\nc,1,,\n")) == "a>b c>a");
  const char* const mixed = ",a,b,c\na,0,1,0\nb,,0,1\nc,0,0,0\n";
  CHECK_THROWS_WITH(read(mixed), mentions("line 3") && mentions("--blanks"));
  CHECK(missing_of(read(mixed, Kind::directed, {.format = {.blanks = ergm::Blanks::missing}})) == "b>a");
}

TEST_CASE("An undirected network's matrix is symmetric or half a matrix") {
  const ergm::AnyNetwork full = read(",a,b,c\na,0,1,NA\nb,1,0,0\nc,NA,0,0\n", std::nullopt);
  CHECK(ties_of(full) == "a-b");
  CHECK(missing_of(full) == "a-c");
  CHECK(ties_of(read(",a,b,c\na,0\nb,1,0\nc,0,1,0\n", std::nullopt)) == "a-b b-c");
  CHECK(ties_of(read(",a,b,c\na,,1,0\nb,,,1\nc,,,\n", std::nullopt)) == "a-b b-c");
  const ergm::ReadOptions blanks_missing{.format = {.blanks = ergm::Blanks::missing}};
  CHECK(ties_of(read(",a,b,c\na,0\nb,1,0\nc,0,1,0\n", std::nullopt, blanks_missing)) == "a-b b-c");
  const char* const triangle = ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0\n";
  CHECK(ties_of(read(triangle, Kind::undirected)) == "a-b b-c");
  CHECK_THROWS_WITH(read(triangle, std::nullopt), mentions("--directed"));
  const char* const lopsided = ",a,b,c\na,0,1,0\nb,NA,0,NA\nc,1,0,0\n";
  CHECK_THROWS_WITH(read(lopsided, Kind::undirected), mentions("--symmetrize"));
  const ergm::AnyNetwork either = read(lopsided, Kind::undirected, {.symmetrize = true});
  CHECK(ties_of(either) == "a-b a-c");
  CHECK(missing_of(either) == "b-c");
}

TEST_CASE("The rows and columns of a bipartite matrix are its modes") {
  CHECK(ties_of(read(",x,y,z\na,1,0,1\nb,0,4,0\n", Kind::bipartite)) == "a-x a-z b-y");
  CHECK(ties_of(read("1 0 1 0\n0 1 0 0\n", Kind::bipartite)) == "1-3 1-5 2-4");
  CHECK(nodes_of(read(",1,2,3\n1,1,0,1\n2,0,1,0\n", Kind::bipartite)) == "1|2|1|2|3");
  CHECK_THROWS_WITH(read(",x,y,z\na,1,0,1\nb,0,1,0\n"), mentions("--bipartite"));
}

TEST_CASE("A faulty matrix is refused with its cause") {
  CHECK_THROWS_WITH(read(",a,b,c\na,0,1,0\nb,0,0,1\nd,0,0,0\n"), mentions("line 4") && mentions("\"d\""));
  CHECK_THROWS_WITH(read(",a,b,c\na,0,1,0\na,0,0,1\nc,0,0,0\n"), mentions("two rows"));
  CHECK_THROWS_WITH(read(",a,b,c\na,0,1,0\nb,0,1\nc,1,0,0\n"), mentions("line 3"));
  CHECK_THROWS_WITH(read(",a,b,c\na,0,1,0\nb,0,0,x\nc,1,0,0\n"), mentions("\"b\" to \"c\""));
  CHECK_THROWS_WITH(read("0 1 0 0 1\n0 0 1 0 0\n1 0 0 0 0\n0 0 1 0 1\n"), mentions("4 rows and 5 columns"));
}

TEST_CASE("Files of dyads are matched with a network by label") {
  const Folder folder;
  const std::string ties = folder.write("ties.csv", "from,to\nc,b\nb,a\n");
  const auto covariate = [&](std::string_view text, Kind kind = Kind::undirected) {
    const ergm::AnyNetwork network =
        ergm::read_edge_list(ties, kind, {.dyad_covariates = {{"d", folder.write("d", text)}}});
    const ergm::DyadCovariate& values = network.dyad_covariate("d");
    return std::vector{values(2, 1), values(1, 2), values(2, 0), values(1, 0)};  // The nodes are c, b, a.
  };
  const std::vector expected{1.5, 1.5, 0.0, -2.0};
  CHECK(covariate("from,to,km\na,b,1.5\nc,b,-2\nb,a,1.5\n") == expected);
  CHECK(covariate("a;b;1,5\nb;c;-2\n") == expected);
  CHECK(covariate(",a,b,c\na,NA,1.5,0\nb,1.5,NA,-2\nc,0,-2,NA\n") == expected);
  CHECK(covariate(",a,b,c\na,0\nb,1.5,0\nc,0,-2,0\n", Kind::directed) == expected);
  CHECK(covariate("from,to\na,b\n", Kind::directed) == std::vector{1.0, 0.0, 0.0, 0.0});
  CHECK_THROWS_WITH(covariate("a,b,1\nb,a,2\n"), mentions("two values"));
  CHECK_THROWS_WITH(covariate("a,b,1\nb,z,2\n"), mentions("line 2") && mentions("\"z\""));
  CHECK_THROWS_WITH(covariate("a,b,NA\n"), mentions("finite"));
  CHECK_THROWS_WITH(covariate("from,to,x,y\na,b,1,2\n"), mentions("--covariate-weight"));
  CHECK_THROWS_WITH(covariate(",a,b\na,0,1\nb,1,0\n"), mentions("lacks the node \"c\""));
  CHECK_THROWS_WITH(covariate(",a,b,c\na,0,1,0\nb,1,0,2\nc,0,0,0\n"), mentions("not symmetric"));
  CHECK_THROWS_WITH(covariate(",a,b,c\na,0,1,0\nb,0,0,0\nc,0,2,0\n"), mentions("not symmetric"));
  CHECK(covariate(",b,a,c\nb,0,1.5,-2\na,0,0,0\nc,0,0,0\n") == expected);
  CHECK_THROWS_WITH(covariate("0,1,0\n1,0,1\n0,1,0\n"), mentions("needs labels"));

  const auto network = ergm::read_edge_list<ergm::Undirected>(ties, {.missing = folder.write("m", "a,b\na,c\n")});
  CHECK(ties_of(network) == "b-c");
  CHECK(missing_of(network) == "a-b a-c");
  CHECK(ergm::read_dyads(folder.write("p", "a,b\nc,a\n"), network) == std::vector<ergm::Dyad>{{2, 1}, {0, 2}});
  CHECK_THROWS_WITH(ergm::read_dyads(folder.write("p", "a,a\n"), network), mentions("itself"));
}

}  // namespace matrix_test
