#include <ergm/core/random.hpp>
#include <ergm/io/edge_list.hpp>
#include <ergm/io/write.hpp>

#include "support/catch.hpp"
#include "support/files.hpp"

// Random networks, written in random dialects, come back the same or are refused with an option that settles it.
namespace dialects_test {

using ergm::Kind;
using ergm::Node;
using namespace support;
using Cells = std::vector<std::string>;

constexpr int trials = 2000;

std::string pick(ergm::Random& random, const Cells& choices) {
  return choices[random.below(static_cast<std::uint32_t>(choices.size()))];
}

bool one_in(ergm::Random& random, std::uint32_t count) { return random.below(count) == 0; }

Cells random_labels(ergm::Random& random, Node count) {
  const std::string style = pick(random, {"from 0", "from 1", "from 101", "n", "Word", "Two words", "With, comma"});
  Cells labels;
  for (Node node = 0; node < count; ++node) {
    const std::string letters{static_cast<char>('a' + node % 26), static_cast<char>('a' + node / 26)};
    labels.push_back(style.starts_with("from") ? std::to_string(std::stoul(style.substr(5)) + node)
                                               : style + (style == "n" ? std::to_string(node) : letters));
  }
  return labels;
}

ergm::AnyNetwork random_network(ergm::Random& random, bool labelled = true) {
  const Kind kind = std::array{Kind::undirected, Kind::directed, Kind::bipartite}[random.below(3)];
  const Node nodes = 4 + random.below(one_in(random, 2) ? 4 : 20);
  const ergm::Shape shape{kind, nodes, kind == Kind::bipartite ? 2 + random.below(nodes - 3) : 0};
  std::vector<ergm::Dyad> ties{{0, nodes - 1}};
  for (Node tries = random.below(nodes * (one_in(random, 4) ? nodes : 3)); tries > 0; --tries) {
    const ergm::Dyad tie{random.below(nodes), random.below(nodes)};
    if (shape.has_dyad(tie.tail, tie.head)) ties.push_back(tie);
  }
  return ergm::AnyNetwork(ergm::Graph(shape, ties), labelled ? random_labels(random, nodes) : Cells{});
}

std::string in_random_dialect(ergm::Random& random, const std::vector<Cells>& rows) {
  const std::string separator = pick(random, {",", ",", ";", "\t", " ", ", "});
  const std::string end = pick(random, {"\n", "\r\n", "\r"});
  const bool quote_all = one_in(random, 4);
  const std::string padding = one_in(random, 8) ? separator : "";
  std::string text = pick(random, {"", "", "\xEF\xBB\xBF", "# made by hand, in 2020" + end, "Friendships" + end + end});
  for (Cells row : rows) {
    for (std::string& cell : row) {
      if (separator == ";") std::replace(cell.begin(), cell.end(), '.', ',');
      if (quote_all || cell.find(separator[0]) < cell.size() || (cell.empty() && separator == " "))
        cell = ergm::detail::concat('"', cell, '"');
    }
    text += ergm::detail::concat(ergm::detail::join(row, separator), padding, end, one_in(random, 30) ? end : "");
  }
  return text;
}

std::vector<Cells> as_edge_list(ergm::Random& random, const ergm::AnyNetwork& network) {
  const std::uint32_t further = random.below(3);
  const Cells header = std::array<Cells, 4>{{{}, {"from", "to"}, {"V1", "V2"}, {"Source", "Target"}}}[random.below(4)];
  const bool numbered = !header.empty() && one_in(random, 4);
  std::vector<Cells> rows;
  if (!header.empty()) rows.push_back(header);
  for (const ergm::Dyad tie : network.graph().ties())
    rows.push_back({network.label(tie.tail), network.label(tie.head)});
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const bool names = row == 0 && !header.empty();
    if (further > 0) rows[row].push_back(names ? "weight" : pick(random, {"1", "1", "2", "0.5"}));
    if (further > 1) rows[row].push_back(names ? "year" : pick(random, {"2019", "2020"}));
    if (numbered) rows[row].insert(rows[row].begin(), names ? "" : std::to_string(row));
  }
  return rows;
}

std::vector<Cells> as_matrix(ergm::Random& random, const ergm::AnyNetwork& network, bool above, bool beside) {
  const ergm::Shape& shape = network.shape();
  // A few rows of counts without labels are an edge list too.
  const std::string tied = pick(random, {"1", "1", "1.0", above || !shape.bipartite() ? "3" : "1"});
  std::vector<Cells> rows;
  if (above) {
    rows.emplace_back(beside ? 1 : 0, pick(random, {"", "id"}));
    for (Node head = shape.first_mode; head < shape.nodes; ++head) rows[0].push_back(network.label(head));
  }
  for (Node tail = 0; tail < (shape.bipartite() ? shape.first_mode : shape.nodes); ++tail) {
    rows.emplace_back(beside ? 1 : 0, network.label(tail));
    for (Node head = shape.first_mode; head < shape.nodes; ++head) {
      rows.back().push_back(network.graph().has_tie(tail, head) ? tied : "0");
    }
  }
  return rows;
}

/// Returns whether the text was refused.
bool check_reading(const Folder& folder, const std::string& text, const ergm::AnyNetwork& network) {
  CAPTURE(text, kind_name(network.shape().kind));
  try {
    const ergm::AnyNetwork back = ergm::read_edge_list(folder.write("file", text), network.shape().kind);
    CHECK(ties_of(back) == ties_of(network));
    return false;
  } catch (const ergm::InputError& error) {
    CHECK_THAT(error.what(), mentions(". Set --"));
    return true;
  }
}

TEST_CASE("Edge lists in random dialects are never misread") {
  const Folder folder;
  ergm::Random random(1);
  int refused = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const ergm::AnyNetwork network = random_network(random);
    refused += check_reading(folder, in_random_dialect(random, as_edge_list(random, network)), network) ? 1 : 0;
  }
  CHECK(refused < trials / 50);
}

TEST_CASE("Matrices in random dialects are never misread") {
  const Folder folder;
  ergm::Random random(2);
  int refused = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const bool labelled = !one_in(random, 4);
    const ergm::AnyNetwork network = random_network(random, labelled);
    const std::uint32_t sides = !labelled                                          ? 0
                                : network.shape().bipartite() || one_in(random, 2) ? 3
                                                                                   : 1 + random.below(2);
    const std::vector<Cells> rows = as_matrix(random, network, (sides & 1U) != 0, (sides & 2U) != 0);
    refused += check_reading(folder, in_random_dialect(random, rows), network) ? 1 : 0;
  }
  CHECK(refused < trials / 7);  // Nearly all are bipartite with two columns.
}

TEST_CASE("A network that is written reads back the same") {
  const Folder folder;
  const ergm::WriteOptions files{.nodes = folder.path("nodes"), .missing = folder.path("missing")};
  const Cells awkward{"#tag",  "a,b", "say \"x\"", "two\nlines", "007", "7", "to",
                      "Total", "a;b", "NA",        "```",        "% x", "id"};
  ergm::Random random(3);
  for (int trial = 0; trial < trials / 5; ++trial) {
    const ergm::Graph graph = random_network(random).graph();
    Cells labels = random_labels(random, graph.node_count());
    Cells teams;
    for (Node node = 0; node < graph.node_count(); ++node) {
      const std::string label = pick(random, awkward);
      if (std::count(labels.begin(), labels.end(), label) == 0 && one_in(random, 2)) labels[node] = label;
      teams.push_back(node == 0 ? "x" : pick(random, {"", "x, y", "#1", "0.25"}));
    }
    ergm::AnyNetwork network(graph, labels);
    const bool has_teams = one_in(random, 2);
    if (has_teams) network.set_attribute("team name", teams);
    network.add_missing(std::vector<ergm::Dyad>(random.below(2), {1, graph.node_count() - 1}));
    ergm::write_edge_list(folder.path("ties"), network, files);
    CAPTURE(ergm::detail::read_file(folder.path("ties")), ergm::detail::read_file(files.nodes));
    const ergm::AnyNetwork back =
        ergm::read_edge_list(folder.path("ties"), graph.shape().kind, {.nodes = files.nodes, .missing = files.missing});
    REQUIRE(nodes_of(back) == nodes_of(network));
    REQUIRE(back.graph() == network.graph());
    REQUIRE(back.missing() == network.missing());
    if (has_teams) REQUIRE(nodes_of(back, "team name") == nodes_of(network, "team name"));
  }
}

TEST_CASE("A number that is written keeps all its digits") {
  const Folder folder;
  ergm::Network<ergm::Undirected> network(2);
  network.set_attribute("id", std::vector{0.1 + 0.2, 1 / 3.0});
  ergm::write_node_table(folder.path("nodes"), network);
  const ergm::AnyNetwork back = ergm::read_nodes(Kind::undirected, {.nodes = folder.path("nodes")});
  CHECK(back.attribute("id").level_numbers() == std::vector{0.1 + 0.2, 1 / 3.0});
}

TEST_CASE("A file is replaced whole or not at all") {
  const Folder folder;
  const std::string path = folder.write("out", "old");
  std::filesystem::create_symlink(path, folder.path("link"));
  ergm::detail::write_file(folder.path("link"), "new");
  CHECK(ergm::detail::read_file(path) == "new");
  CHECK_THROWS_WITH(ergm::detail::write_file(folder.path("absent/out"), "x"), mentions("cannot write"));
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path("")), {}) == 2);

  ergm::Network<ergm::Undirected> network(3);
  network.add_missing(std::vector<ergm::Dyad>{{0, 1}});
  CHECK_THROWS_WITH(ergm::write_edge_list(path, network), mentions("missing dyads"));
  CHECK(ergm::detail::read_file(path) == "new");
}

}  // namespace dialects_test
