#include <ergm/io/edge_list.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace edge_list_test {

using ergm::Kind;
using namespace support;

ergm::AnyNetwork read(std::string_view text, const ergm::ReadOptions& options = {},
                      std::optional<Kind> kind = Kind::directed) {
  return ergm::read_edge_list(Folder().write("ties.csv", text), kind, options);
}

TEST_CASE("An edge list gives the same network however it was saved") {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma)
  const std::string text = GENERATE(values<std::string>({
      "from,to\nann,bob\nbob,cyd\nann,cyd\n",
      "ann,bob\nbob,cyd\nann,cyd",
      "\xEF\xBB\xBF\"from\";\"to\"\r\n\"ann\";\"bob\"\r\n\"bob\";\"cyd\"\r\n\"ann\";\"cyd\"\r\n",
      "from\tto\rann\tbob\rbob\tcyd\rann\tcyd\r",
      "  ann   bob\n\nbob\tcyd  # a remark\n ann cyd \n",
      "from | to\nann | bob\nbob | cyd\nann | cyd\n",
      "from,\tto\nann,\tbob\nbob,\tcyd\nann\xC2\xA0,\tcyd\n",
      "sep=;\nfrom;to;\nann;bob;\nbob;cyd;\nann;cyd;\n;;\n",
      "# Directed graph, \"small\n# FromNodeId\tToNodeId\nann\tbob\nbob\tcyd\nann\tcyd\n",
      "% asym unweighted\n%another\nann bob\nbob cyd\nann cyd\n",
      "#source,target\nann,bob\nbob,cyd\nann,cyd\n",
      "# target, source\nbob, ann\ncyd, bob\ncyd, ann\n",
      "Who likes whom,\n,\nfrom,to\nann,bob\nbob,cyd\nann,cyd\n",
      "Likes, spring 2024\nExported,2024-05-01\n\nSender,Receiver\nann,bob\nbob,cyd\nann,cyd\n",
      "Who likes whom\nann,bob\nbob,cyd\nann,cyd\n",
      "Ties from one to another\nann bob\nbob cyd\nann cyd\n",
      "\"\",\"V1\",\"V2\"\n\"1\",\"ann\",\"bob\"\n\"2\",\"bob\",\"cyd\"\n\"3\",\"ann\",\"cyd\"\n",
      "\"from\" \"to\"\n\"1\" \"ann\" \"bob\"\n\"2\" \"bob\" \"cyd\"\n\"5\" \"ann\" \"cyd\"\n",
      ",0,1\n0,ann,bob\n1,bob,cyd\n2,ann,cyd\n",
      "Id,Source,Target,Label\n0,ann,bob,x\n1,bob,cyd,\n2,ann,cyd,\"y, z\"\n",
      "to,from\nbob,ann\ncyd,bob\ncyd,ann\n",
      "Source ID,Source name,Target ID,Target name\nann,A,bob,B\nbob,B,cyd,C\nann,A,cyd,C\n",
      "Gene A,Gene B\nann,bob\nbob,cyd\nann,cyd\n",
      "student,friend\nann,bob\nbob,cyd\nann,cyd\n",
      "who,whom,years\nann,bob,3\nbob,cyd,4\nann,cyd,5\n",
      "ann;bob;0,5\nbob;cyd;1,5\nann;cyd;2,25\n",
      "ann bob 0,5\nbob cyd 1,5\nann cyd 2,25\n",
      "ann bob {'weight': 2, 'hue': 'red'}\nbob cyd {}\nann cyd {'weight': 0.5}\ncyd bob {'weight': 0}\n",
      "from,to,weight\nann,bob,2\nbob,cyd,3\nann,cyd,4\nTotal,,9\n",
      "from,to\nann,bob\nbob,cyd\n\xEF\xBB\xBF"
      "from,to\nann,cyd\n",
      "| from | to |\n|---|---|\n| ann | bob |\n| bob | cyd |\n| ann | cyd |\n",
      "```\nfrom,to\nann,bob\nbob,cyd\nann,cyd\n```\n",
  }));
  // NOLINTEND(bugprone-suspicious-missing-comma)
  CAPTURE(text);
  const ergm::AnyNetwork network = read(text);
  CHECK(ties_of(network) == "ann>bob ann>cyd bob>cyd");
  CHECK(nodes_of(network) == "ann|bob|cyd");
}

TEST_CASE("Ids are text") {
  CHECK(nodes_of(read("from,to\n007,7\n7,1e3\n1000,7\n")) == "007|7|1000|1e3");
  CHECK(ties_of(read("from,to\n\"Lee, Ann\",\"Bob \"\"B\"\" Ray\"\n")) == "Lee, Ann>Bob \"B\" Ray");
  CHECK(ties_of(read("Lee, Ann;Ray, Bob\nRay, Bob;Day, Cyd\n")) == "Lee, Ann>Ray, Bob Ray, Bob>Day, Cyd");
  CHECK(ties_of(read("Ann Lee,Bob Ray\nBob Ray,Ann Lee\n")) == "Ann Lee>Bob Ray Bob Ray>Ann Lee");
  CHECK(ties_of(read("from,to\nShell,BP\nTotal,BP\n")) == "Shell>BP Total>BP");
  CHECK(ties_of(read("1,2\n3,4\n")) == "1>2 3>4");
  CHECK(ties_of(read("1 2\t0.5\n2 3\t1.5\n")) == "1>2 2>3");
  CHECK(ties_of(read("n1,n2\nn3,n4\n")) == "n1>n2 n3>n4");
}

TEST_CASE("An edge list that could be read two ways is refused, and the option that is named settles it") {
  struct Case {
    const char* text;
    const char* option;
    ergm::ReadOptions settled;
    const char* ties;
  };
  const std::vector<Case> cases{
      {"ann,bob\ncyd,dan\n", "--header", {.format = {.header = false}}, "ann>bob cyd>dan"},
      {"ann,bob\ncyd,dan\n", "format.header", {.format = {.header = true}}, "cyd>dan"},
      {"1,2\n2,3\nfrom,to\n", "--skip", {.format = {.header = false}}, "1>2 2>3 from>to"},
      {"5 8\n1 2\n1 3\n1 4\n1 5\n2 3\n2 4\n2 5\n3 4\n",
       "--header",
       {.format = {.header = true}},
       "1>2 1>3 1>4 1>5 2>3 2>4 2>5 3>4"},
      {"a,b;c\nd,e;c\n", "--separator", {.format = {.separator = ';'}}, "a,b>c d,e>c"},
      {"Ann Lee Bob Ray\nAnn Day Bob Ray\n", "--separator", {.format = {.separator = ' '}}, "Ann>Day Ann>Lee"},
      {"from,to\n#a,b\nb,c\n", "--comments", {.format = {.comments = false}}, "#a>b b>c"},
      {"from,to\n#a,b\nb,c\n", "--comments", {.format = {.comments = true}}, "b>c"},
      {"a,b,1\nb,c,0\nc,a,2\nc,d,1\nd,a,1\n", "--weight", {.format = {.weight = "3"}}, "a>b c>a c>d d>a"},
      {"from,to,kin\na,b,TRUE\nb,c,FALSE\n", "--weight", {.format = {.weight = "none"}}, "a>b b>c"},
      {"from,to,weight\na,b,1\nb,c,\n", "--blanks", {.format = {.blanks = ergm::Blanks::zero}}, "a>b"},
      {"from,to,weight\na,b,1\nb,c,-1\n", "--min-weight", {.min_weight = 1}, "a>b"},
      {"id,friend1,friend2\na,b,c\nb,c,a\n", "--columns", {.format = {.columns = {"id", "friend2"}}}, "a>c b>a"},
      {"person,club,from,to\na,x,1990,1995\n", "--columns", {.format = {.columns = {"1", "2"}}}, "a>x"},
      {"a,b\nb,c\nc,a,d\n", "--columns", {.format = {.columns = {"1", "2"}}}, "a>b b>c c>a"},
      {"a\tpp\tb\nb\tpp\tc\n", "--columns", {.format = {.columns = {"1", "3"}}}, "a>b b>c"},
      {"1 -- 2\n2 -- 3\n3 -- 4\n4 -- 1\n5 -- 1\n",
       "--columns",
       {.format = {.columns = {"1", "3"}}},
       "1>2 2>3 3>4 4>1 5>1"},
      {"Friends, 2020\n1,2\n2,3\n", "--header", {.format = {.header = true}}, "1>2 2>3"},
      {"a\nb,a\nc,a\n", "--skip", {.format = {.skip = 1}}, "b>a c>a"},
      {"0,1\n1,0\n", "--layout", {.format = {.layout = ergm::Layout::edge_list}}, "0>1 1>0"},
  };
  for (const Case& each : cases) {
    CAPTURE(each.text);
    CHECK_THROWS_WITH(read(each.text), mentions(each.option));
    CHECK(ties_of(read(each.text, each.settled)) == each.ties);
  }
}

TEST_CASE("A faulty edge list is refused with its cause and line") {
  using namespace std::string_view_literals;
  CHECK_THROWS_WITH(read(""), mentions("empty"));
  CHECK_THROWS_WITH(read("from,to\n"), mentions("no ties"));
  CHECK_THROWS_WITH(read("from,to\na,b\r\n\r\nc\n"), mentions("line 4") && mentions("\"c\""));
  CHECK_THROWS_WITH(read("from,to\na,b\n\"c,d\n"), mentions("line 3") && mentions("never closed"));
  CHECK_THROWS_WITH(read("from,to\n\"a\"b,c\n"), mentions("line 2"));
  CHECK_THROWS_WITH(read("from,to\nLee, Ann,bob\n"), mentions("line 2") && mentions("quotes"));
  CHECK_THROWS_WITH(read("from,to\n1,2\n3,NA\n"), mentions("line 3") && mentions("\"NA\""));
  CHECK_THROWS_WITH(read("from,to\n1,2.0\n2,3.0\n"), mentions("\"2\" and \"2.0\""));
  CHECK_THROWS_WITH(read("from,to\nJos\xC3\xA9,b\nb,Jose\xCC\x81\n"), mentions("one node or two"));
  CHECK_THROWS_WITH(read("from,to\n100000,2\n2,1e+05\n"), mentions("one node or two"));
  CHECK_THROWS_WITH(read("from,to\nx y,z\nz,x\xC2\xA0y\n"), mentions("one node or two"));
  CHECK_THROWS_WITH(read("(1, 2)\n(2, 3)\n"), mentions("one node or two"));
  CHECK_THROWS_WITH(read("1: 2\n2: 3\n"), mentions("one node or two"));
  CHECK_THROWS_WITH(read("from,to\na,b # old\nb,c\n"), mentions("one node or two"));
  CHECK_THROWS_WITH(read("from,to\nid,id2\n1,2\n2,3\n3,4\n4,1\n"), mentions("second header"));
  CHECK_THROWS_WITH(read("\xFF\xFE"
                         "a\0,\0b\0"sv),
                    mentions("UTF-8"));
  CHECK_THROWS_WITH(read("*Vertices 2\n*Edges\n1 2\n"), mentions("Pajek"));
  CHECK_THROWS_WITH(read("%%MatrixMarket matrix\n3 3 1\n1 2 1\n"), mentions("Matrix Market"));
  CHECK_THROWS_WITH(read("digraph g {\na -> b\n}\n"), mentions("Graphviz"));
  CHECK_THROWS_WITH(ergm::read_edge_list<ergm::Directed>("no such file"), mentions("no such file: cannot read"));
  CHECK_THROWS_WITH(ergm::read_edge_list<ergm::Directed>(ERGM_DATA_DIR), mentions("cannot read"));
}

TEST_CASE("What is merged or left out of an edge list is noted") {
  const char* const text = "from,to,weight\na,b,1\nb,a,2\nb,b,1\nb,c,0\nc,d,NA\nd,A,1\n";
  const ergm::AnyNetwork network = read(text, {}, Kind::undirected);
  CHECK(ties_of(network) == "A-d a-b");
  CHECK(missing_of(network) == "c-d");
  CHECK_THAT(notes_of(network), mentions("1 repeated tie") && mentions("1 self-tie") &&
                                    mentions("1 pair of weight 0") && mentions("ignored the weights") &&
                                    mentions("\"a\" and \"A\""));
  CHECK(ties_of(read(text, {.self_ties = true})) == "a>b b>a b>b d>A");
  CHECK_THROWS_WITH(read(text, {.self_ties = true}, Kind::undirected), mentions("only a directed"));
  CHECK(read("from,to,weight\na,b,1\nb,c,1.0\n").notes().empty());
  CHECK_THAT(notes_of(read("a,b,1\nb,c,5\n")), mentions("column 3"));
}

TEST_CASE("Gephi's column Type states the direction") {
  CHECK(ties_of(read("Source,Target,Type\nb,a,Directed\n", {}, std::nullopt)) == "b>a");
  CHECK(ties_of(read("Source,Target,Type\nb,a,Directed\nb,c,Undirected\n", {}, std::nullopt)) == "b>a b>c c>b");
  CHECK(ties_of(read("Source,Target,Type\nb,a,Directed\n", {}, Kind::undirected)) == "a-b");
  CHECK_THROWS_WITH(read("Source,Target,Type\nb,a,Undirected\n"), mentions("cannot be read as directed"));
}

TEST_CASE("The columns of a bipartite edge list are its modes") {
  const ergm::AnyNetwork network = read("woman,event\nann,x\nbob,y\nann,y\n", {}, Kind::bipartite);
  CHECK(nodes_of(network) == "ann|bob|x|y");
  CHECK(network.shape().first_mode == 2);
  CHECK_THROWS_WITH(read("1,1\n2,1\n2,3\n", {}, Kind::bipartite), mentions("--separate-ids"));
  CHECK(nodes_of(read("1,1\n2,1\n2,3\n", {.separate_ids = true}, Kind::bipartite)) == "1|2|1|3");
}

TEST_CASE("The order of the rows does not change the graph") {
  const Folder folder;
  const ergm::ReadOptions options{.nodes = folder.write("nodes.csv", "id\na\nb\nc\n")};
  const ergm::AnyNetwork one = read("a,b\nb,c\na,c\n", options, Kind::undirected);
  const ergm::AnyNetwork other = read("c,b\nc,a\na,b\n", options, Kind::undirected);
  CHECK(std::equal(one.graph().ties().begin(), one.graph().ties().end(), other.graph().ties().begin()));
}

}  // namespace edge_list_test
