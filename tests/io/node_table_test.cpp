#include <ergm/io/edge_list.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace node_table_test {

using ergm::Kind;
using namespace support;

ergm::AnyNetwork read(std::string_view nodes, const ergm::TextFormat& format = {},
                      std::string_view ties = "from,to\nann,bob\n", Kind kind = Kind::undirected) {
  const Folder folder;
  return ergm::read_edge_list(folder.write("ties.csv", ties), kind,
                              {.nodes = folder.write("nodes.csv", nodes), .nodes_format = format});
}

TEST_CASE("A node table gives the same nodes however it was saved") {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma)
  const std::string text = GENERATE(values<std::string>({
      "id,size,team\ncyd,1234.5,x\nann,-2,y\nbob,3,x\n",
      "id;size;team\r\ncyd;1.234,5;x\r\nann;-2;y\r\nbob;3,0;x\r\n",
      "id,size,team\ncyd,\"1,234.5\",x\nann,\xE2\x88\x92"
      "2, y \nbob,3e0,x\n",
      "id\tsize\tteam\ncyd\t1\xC2\xA0"
      "234,5\tx\nann\t-2\ty\nbob\t3\tx\n",
      "pupil,size,team\ncyd,1234.5,x\nann,-2,y\nbob,3,x\n",
      "team,size,id\nx,1234.5,cyd\ny,-2,ann\nx,3,bob\n",
      "Id,Label,size,team\n0,cyd,1234.5,x\n1,ann,-2,y\n2,bob,3,x\n",
      "\"\",\"who\",\"size\",\"team\"\n\"1\",\"cyd\",1234.5,\"x\"\n\"2\",\"ann\",-2,\"y\"\n\"3\",\"bob\",3,\"x\"\n",
      "\"\",\"size\",\"team\"\n\"cyd\",1234.5,\"x\"\n\"ann\",-2,\"y\"\n\"bob\",3,\"x\"\n",
      "\"size\" \"team\"\n\"cyd\" 1234.5 \"x\"\n\"ann\" -2 \"y\"\n\"bob\" 3 \"x\"\n",
      "size\tteam\ncyd\t1234.5\tx\nann\t-2\ty\nbob\t3\tx\n",
      "Pupils,,\nName,Class 4,\n,,\nid,size,team\ncyd,1234.5,x\n,,\nann,-2,y\nbob,3,x\nTotal,1235.5,\n",
      "# id, size, team\ncyd, 1234.5, x\nann, -2, y\nbob, 3, x\n",
      "id,size,team,,\ncyd,1234.5,x,,\nann,-2,y,,\nbob,3,x,,\n",
  }));
  // NOLINTEND(bugprone-suspicious-missing-comma)
  CAPTURE(text);
  const ergm::AnyNetwork network = read(text);
  CHECK(nodes_of(network) == "cyd|ann|bob");
  CHECK(nodes_of(network, "size") == "1234.5|-2|3");
  CHECK(nodes_of(network, "team") == "x|y|x");
  CHECK(ties_of(network) == "ann-bob");
}

TEST_CASE("A node table needs no header") {
  CHECK(nodes_of(read("ann,1\nbob,2\ncyd,3\n"), "V2") == "1|2|3");
  CHECK(nodes_of(read("cyd,3\nann,1\nbob,2\n")) == "cyd|ann|bob");
  CHECK(nodes_of(read("monk,side\nann,Turks\nbob,Loyal\n"), "side") == "Turks|Loyal");
  CHECK(nodes_of(read("3\n1\n2\n", {}, "1,2\n")) == "3|1|2");
  CHECK_THROWS_WITH(read("cyd\nann\nbob\n"), mentions("--nodes-header"));
  CHECK(nodes_of(read("cyd\nann\nbob\n", {.header = false})) == "cyd|ann|bob");
  CHECK(nodes_of(read("cyd\nann\nbob\n", {.header = true})) == "ann|bob");
}

TEST_CASE("A node table of one column may hold names with spaces") {
  const char* const ties = "Ann Lee,Bob Ray\n";
  CHECK(nodes_of(read("id\nCyd\nAnn Lee\nBob Ray\n", {}, ties)) == "Cyd|Ann Lee|Bob Ray");
  CHECK(nodes_of(read("Ann Lee\nBob Ray\n", {}, ties)) == "Ann Lee|Bob Ray");
  CHECK(nodes_of(read("name\nann\nbob\nCyd Day\nDan Fox\nEve Gil\n")) == "ann|bob|Cyd Day|Dan Fox|Eve Gil");
}

TEST_CASE("A node table settles the header of the edge list") {
  CHECK(ties_of(read("id\nann\nbob\ncyd\ndan\n", {}, "ann,bob\ncyd,dan\n")) == "ann-bob cyd-dan");
  CHECK(ties_of(read("id\nann\nbob\n", {}, "who,whom\nann,bob\n")) == "ann-bob");
  CHECK_THAT(notes_of(read("id\nann\nbob\n", {}, "zed,yan\nann,bob\n")), mentions("\"zed,yan\" as the header"));
  CHECK(ties_of(read("id\nNA\nZA\n", {}, "NA,ZA\n")) == "NA-ZA");
  CHECK(read("id\nann\nbob\n", {}, "from,to\n").node_count() == 2);
}

TEST_CASE("A last row called Total is a node if the ties name it") {
  CHECK(nodes_of(read("id,size\nBP,1\nShell,2\nTotal,3\n", {}, "from,to\nBP,Total\n"), "size") == "1|2|3");
}

TEST_CASE("Blanks and truth values in a node table") {
  const ergm::AnyNetwork network = read("id,a,b,c\nann,NA,True,n/a\nbob,#DIV/0!,false,x\ncyd,2,,NA\n");
  CHECK(nodes_of(network, "a") == "||2");
  CHECK(nodes_of(network, "b") == "TRUE|FALSE|");
  CHECK(nodes_of(network, "c") == "n/a|x|");
  CHECK_THAT(notes_of(read("id,age\nann,3\nbob,4\ncyd,about 5\n")), mentions("line 4 has \"about 5\""));
  CHECK_THAT(notes_of(read("id,sex\nann,F\nbob,f\n")), mentions("\"f\" and \"F\""));
}

TEST_CASE("A number such as 1,234 is read only if the file shows its decimal mark") {
  CHECK(nodes_of(read("id,x\nann,1.234\nbob,2\n"), "x") == "1.234|2");
  CHECK(nodes_of(read("id;x\nann;1,234\nbob;2\n"), "x") == "1.234|2");
  CHECK(nodes_of(read("id;x\nann;1.234\nbob;2,5\n"), "x") == "1234|2.5");
  CHECK(nodes_of(read("id;x\nann;1.234\nbob;2.5\n"), "x") == "1.234|2.5");
  CHECK_THROWS_WITH(read("id;x\nann;1.234\nbob;2\n"), mentions("line 2") && mentions("--nodes-decimal"));
  CHECK_THROWS_WITH(read("id,x\nann,\"1,234\"\nbob,2\n"), mentions("--nodes-decimal"));
  CHECK(nodes_of(read("id,x\nann,\"1,234\"\nbob,2\n", {.decimal = '.'}), "x") == "1234|2");
}

TEST_CASE("A faulty node table is refused with its cause") {
  CHECK_THROWS_WITH(read("id\nann\ncyd\n"), mentions("line 2") && mentions("\"bob\" is not in the node table"));
  CHECK_THROWS_WITH(read("id\n1\n007\n", {}, "1,7\n"), mentions("which has \"007\""));
  CHECK_THROWS_WITH(read("id\nann\nbob\nann\n"), mentions("line 4") && mentions("line 2"));
  CHECK_THROWS_WITH(read("id,x,x\nann,1,2\nbob,1,2\n"), mentions("two columns"));
  CHECK_THROWS_WITH(read("id,x\nann,1,5\nbob,2,5\n"), mentions("3 cells"));
  CHECK_THROWS_WITH(read("id,x,y\nann,1,2\nbob,2\n"), mentions("line 3"));
  CHECK_THROWS_WITH(read("id,x\nann,1\nbob,2\n,3\n"), mentions("no id"));
  CHECK_THROWS_WITH(read("id,x\nann,1\nbob,2\n,\nSource: a survey,\n"), mentions("remark"));
}

TEST_CASE("A node table places the nodes of a bipartite network") {
  const auto two_mode = [](std::string_view nodes, std::string_view ties = "from,to\na,x\n") {
    return read(nodes, {}, ties, Kind::bipartite);
  };
  const ergm::AnyNetwork network = two_mode("id,mode,k\nx,2,1\na,1,2\ny,2,3\nb,1,4\n", "from,to\na,x\ny,b\n");
  CHECK(nodes_of(network) == "a|b|x|y");
  CHECK(nodes_of(network, "k") == "2|4|1|3");
  CHECK(ties_of(network) == "a-x b-y");
  CHECK(nodes_of(two_mode("id,type\nx,event\ny,event\na,woman\nb,woman\n")) == "a|b|x|y");
  CHECK(two_mode("id,mode\n1,1\n2,1\n1,2\n", "from,to\n1,1\n2,1\n").graph().degree(2) == 2);
  CHECK_THROWS_WITH(two_mode("id\na\nx\nb\n"), mentions("mode of \"b\""));
  CHECK_THROWS_WITH(two_mode("id,mode\na,1\nx,1\ny,2\n"), mentions("same mode"));
}

TEST_CASE("A node table alone gives a network without ties") {
  const ergm::AnyNetwork network = ergm::read_nodes(Kind::bipartite, {.nodes = ERGM_DATA_DIR "/davis.nodes.csv"});
  CHECK(network.shape() == ergm::Shape{.kind = Kind::bipartite, .nodes = 32, .first_mode = 18});
  CHECK(network.graph().tie_count() == 0);
}

}  // namespace node_table_test
