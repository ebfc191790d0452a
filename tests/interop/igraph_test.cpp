#include <ergm/interop/igraph.hpp>
#include <ergm/interop/read_network.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace igraph_test {

using ergm::Kind;
using namespace support;

ergm::AnyNetwork read(std::string_view text, std::optional<Kind> kind = {}, const ergm::ReadOptions& options = {}) {
  return ergm::read_network(Folder().write("network", text), kind, options);
}

std::string graphml(const std::string& keys, const std::string& direction, const std::string& body) {
  return "<?xml version='1.0'?>\n<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>" + keys +
         "<graph edgedefault='" + direction + "'>" + body + "</graph></graphml>";
}

TEST_CASE("Every format gives the same network") {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma)
  const std::string text = GENERATE(values<std::string>({
      graphml("", "directed",
              "<node id='a'/><node id='b'/><node id='c'/><node id='d'/><edge source='a' target='b'/>"
              "<edge source='c' target='a'/>"),
      "Creator \"x\"\ngraph\n[ directed 1 node [ id 7 label \"a\" graphics [ x 1 ] ] node [ id 3 label \"b\" ]\n"
      "node [ id 5 label \"&#99;\" ] node [ id 1 label \"d\" ] edge [ source 7 target 3 ]\n"
      "edge [ source 5 target 7 weight 2 ] edge [ source 1 target 3 weight 0 ] ]",
      "\xEF\xBB\xBF% hi\r*Vertices 4\r1 \"a\"\r2 \"b\"\r3 \"c\"\r4 \"d\"\r*Arcs :1 \"likes\"\r1 2 1\r3 1\r4 1 "
      "0\r*Edges\r",
      "*Network n\n*vertices 4\n1 a\n2 b\n3 c\n4 d\n*arcslist\n1 2\n3 1",
      "*Vertices 4\n1 a\n2 b\n3 c\n4 d\n*Matrix\n0 1 0 0\n0 0 0 0\n1 0 0 0\n0 0 0 0\n",
      "DL\r\nN=4\r\nFORMAT = FULLMATRIX DIAGONAL PRESENT\r\nROW LABELS:\r\n\"a\"\r\nb\r\nc\r\nd\r\nCOLUMN LABELS:\r\n"
      "a\r\nb\r\nc\r\nd\r\nLEVEL LABELS:\r\nlikes\r\nDATA:\r\n0 10 0 0\r\n0 0 0 0\r\n1 0\r\n0 0\r\n0 0 0 0\r\n",
      "dl n=4 labels embedded\ndata:\na b c d\nc 1 0 0 0\na 0 1 0 0\nb 0 0 0 0\nd 0 0 0 0\n",
      "dl\nformat = edgelist1\nn = 4\nlabels:\na,b,c,d\ndata:\n1 2 1.0\n3 1\n4 2 0\n",
      "dl n=4, format=nodelist1\nlabels embedded:\ndata:\na b\nc a\nd\n",
  }));
  // NOLINTEND(bugprone-suspicious-missing-comma)
  CAPTURE(text);
  const ergm::AnyNetwork network = read(text);
  CHECK(ties_of(network) == "a>b c>a");
  CHECK(nodes_of(network) == "a|b|c|d");
  CHECK(ties_of(read(text, Kind::undirected)) == "a-b a-c");
}

TEST_CASE("Node attributes are kept, and a node table adds to them") {
  const std::string text = graphml(
      "<key id='k' for='node' attr.name='kin' attr.type='boolean'/><key id='w' for='node' attr.name='w' "
      "attr.type='double'/>",
      "undirected",
      "<node id='a'><data key='k'>true</data><data key='w'>0.1</data></node><node id='b'/><edge source='a' "
      "target='b'/>");
  const Folder folder;
  const ergm::AnyNetwork network = read(text, {}, {.nodes = folder.write("n", "id,team\nb,x\na,y\n")});
  CHECK(nodes_of(network, "kin") == "|TRUE");
  CHECK(nodes_of(network, "w") == "|0.1");
  CHECK(nodes_of(network, "team") == "x|y");
  CHECK(nodes_of(read("*Vertices 2\n*Edges\n1 2\n*Partition sex\n*Vertices 2\n2\n1\n"), "sex") == "2|1");
  CHECK(nodes_of(read("graph [ node [ id 0 label \"Jos&#233;\" ] ]")) == "Jos\xC3\xA9");
  CHECK(nodes_of(read("graph [ node [ id 4 label \"x\" ] node [ id 2 label \"x\" ] ]")) == "4|2");
}

TEST_CASE("A file's direction and modes are those that it states") {
  CHECK(ties_of(read("*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n")) == "1>2 2>3 3>2");
  CHECK(ties_of(read("*Vertices 3\n*Edges\n2 1\n*Arcs\n")) == "1-2");
  CHECK(ties_of(read("dl n=2\ndata:\n0 1\n1 0\n")) == "1-2");
  CHECK(ties_of(read("dl n=2\ndata:\n0 1\n1 0\n", Kind::directed)) == "1>2 2>1");
  CHECK(missing_of(read("dl n=3 format=lowerhalf diagonal=absent\ndata:\n1\n1e38 0\n")) == "1-3");
  CHECK_THROWS_WITH(read("*Vertices 2\n*Edges\n1 2\n", Kind::directed), mentions("cannot be read as directed"));
  for (const char* text : {"*Vertices 3 1\n*Edges\n3 1\n", "*Vertices 3 1\n*Matrix\n0 1\n",
                           "dl nr=1 nc=2\ndata:\n0 1\n", "dl nr=1 nc=2 format=edgelist2\ndata:\n1 2\n"}) {
    CAPTURE(text);
    CHECK(read(text).shape() == ergm::Shape{.kind = Kind::bipartite, .nodes = 3, .first_mode = 1});
    CHECK(ties_of(read(text)) == "1-3");
  }
  const char* const gml = "graph [ node [ id 8 bipartite 1 ] node [ id 9 bipartite 0 ] edge [ source 8 target 9 ] ]";
  CHECK(ties_of(read(gml, Kind::bipartite)) == "9-8");
}

TEST_CASE("A zero in a DL matrix is a tie if it reaches the least weight") {
  CHECK(ties_of(read("dl n=3\ndata:\n0 0 -1\n0 0 1\n-1 1 0\n", {}, {.min_weight = 0})) == "1-2 2-3");
}

TEST_CASE("A faulty graph file is refused with its cause") {
  for (const char* text : {"*Vertices 1152921504606846976\n", "*Vertices 1000000000\n*Edges\n", "dl n=1e9\ndata:\n"}) {
    CHECK_THROWS_WITH(read(text), mentions("limit"));
  }
  CHECK_THROWS_WITH(read("*Vertices 2\n*Edges\n1 3\n"), mentions("vertex"));
  CHECK_THROWS_WITH(read("*Vertices 2\n\n*Edges\n1 x\n"), mentions("line 4"));
  CHECK_THROWS_WITH(read("*Vertices 2\n*Matrix\n0 1\n1\n"), mentions("line 4"));
  CHECK_THROWS_WITH(read("*Vertices 2\n*Arcs :1 \"a\"\n1 2\n*Arcs :2 \"b\"\n2 1\n"), mentions("second relation"));
  CHECK_THROWS_WITH(read("dl n=2\ndata:\n0 1\n"), mentions("cut short"));
  CHECK_THROWS_WITH(read("dl n=2 nm=2\ndata:\n"), mentions("several networks"));
  CHECK_THROWS_WITH(read("graph [ node [ id 1 "), mentions("GML"));
  CHECK_THROWS_WITH(read(graphml("", "directed", "<node id='a'/><edge source='a' target='z'/>")),
                    mentions("not declared"));
  CHECK_THROWS_WITH(
      read(graphml("", "undirected", "<node id='a'/><node id='b'/><edge source='a' target='b' directed='true'/>")),
      mentions("another direction"));
}

TEST_CASE("A network to an igraph graph, and back") {
  const auto davis = ergm::read_edge_list<ergm::Bipartite>(ERGM_DATA_DIR "/davis.edges.csv",
                                                           {.nodes = ERGM_DATA_DIR "/davis.nodes.csv"});
  igraph_t bare = ergm::to_igraph(davis);
  CHECK(igraph_ecount(&bare) == 89);
  CHECK(ergm::from_igraph<ergm::Bipartite>(bare, {.first_mode = 18}).graph() == davis.graph());
  igraph_destroy(&bare);

  igraph_attribute_table_t* const before = igraph_set_attribute_table(&igraph_cattribute_table);
  CHECK(before == nullptr);
  igraph_t attributed = ergm::to_igraph(davis);
  const auto back = ergm::from_igraph<ergm::Bipartite>(attributed);
  igraph_destroy(&attributed);
  igraph_set_attribute_table(before);
  CHECK(ties_of(back) == ties_of(davis));
  CHECK(nodes_of(back, "mode") == nodes_of(davis, "mode"));
}

}  // namespace igraph_test
