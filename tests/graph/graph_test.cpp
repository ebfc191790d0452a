#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <set>
#include <vector>

#include <ergm/core/random.hpp>
#include <ergm/graph/graph.hpp>

#include "support/catch.hpp"

namespace graph_test {

using namespace ergm;

/// A graph beside sets that say what it should hold.
struct Mirror {
  explicit Mirror(Shape shape) : graph(shape) {}

  std::set<Node>& neighbours(Node node, Side side) { return (side == Side::in && graph.directed() ? in : out)[node]; }

  void toggle(Node tail, Node head) {
    graph.toggle(tail, head);
    const auto flip = [](auto& set, auto member) {
      if (set.erase(member) == 0) set.insert(member);
    };
    flip(ties, graph.shape().dyad(tail, head));
    flip(neighbours(tail, Side::out), head);
    flip(neighbours(head, Side::in), tail);
  }

  template <class Range, class Set>
  static bool same(const Range& range, const Set& set) {
    return range.size() == set.size() && Set(range.begin(), range.end()) == set;
  }

  bool agrees_on(Node a, Node b) {
    const bool tied = ties.contains(graph.shape().dyad(a, b));
    const std::uint32_t number = graph.find_tie(a, b);
    if (graph.has_tie(a, b) != tied || (number != Graph::no_tie) != tied) return false;
    if (tied && graph.ties()[number] != graph.shape().dyad(a, b)) return false;
    for (const Side side_a : {Side::out, Side::in}) {
      const std::set<Node>& of_a = neighbours(a, side_a);
      if (!same(graph.neighbours(a, side_a), of_a) || graph.degree(a, side_a) != of_a.size()) return false;
      for (const Side side_b : {Side::out, Side::in}) {
        const std::set<Node>& of_b = neighbours(b, side_b);
        std::set<Node> common;
        std::set_intersection(of_a.begin(), of_a.end(), of_b.begin(), of_b.end(), std::inserter(common, common.end()));
        std::vector<Node> visited;
        graph.for_each_common(a, side_a, b, side_b, [&](Node node) { visited.push_back(node); });
        if (!same(visited, common) || graph.count_common(a, side_a, b, side_b) != common.size()) return false;
      }
    }
    return true;
  }

  Graph graph;
  std::set<Dyad> ties;
  std::map<Node, std::set<Node>> out;
  std::map<Node, std::set<Node>> in;
};

TEST_CASE("a graph agrees with sets through random toggles, in every way of storing it") {
  // One word a row; several words; no rows. Among many active nodes three become hubs, which starts the hash index.
  const Node nodes = GENERATE(40U, 64U, 65U, 1000U, 40000U);
  const Node active = std::min(nodes, GENERATE(14U, 200U));
  const Shape shape = GENERATE_COPY(Shape{Kind::undirected, nodes}, Shape{Kind::directed, nodes},
                                    Shape{Kind::directed, nodes, 0, true}, Shape{Kind::bipartite, nodes, nodes / 2});
  CAPTURE(nodes, active, kind_name(shape.kind), shape.self_ties);
  Random random(nodes, active);
  const auto any_node = [&] {
    const Node place = random.uniform() < 0.4 ? random.below(3) * (active / 2 - 1) : random.below(active);
    return place * (nodes - 1) / (active - 1);
  };
  Mirror mirror(shape);
  int faults = 0;
  for (int step = 0; step < 9000; ++step) {
    const Node tail = any_node();
    const Node head = any_node();
    // Mostly additions at first, so that the hubs fill.
    const bool skipped = step < 8500 && step % 8 != 0 && mirror.ties.contains(shape.dyad(tail, head));
    if (shape.has_dyad(tail, head) && !skipped) mirror.toggle(tail, head);
    if (step % 16 == 0) faults += mirror.agrees_on(tail, head) && mirror.agrees_on(any_node(), any_node()) ? 0 : 1;
  }
  CHECK(Mirror::same(mirror.graph.ties(), mirror.ties));
  CHECK(mirror.graph == Graph(shape, std::vector(mirror.ties.begin(), mirror.ties.end())));
  if (active == 200) CHECK(mirror.graph.degree(0) > 64);

  const Graph copy = mirror.graph;
  while (!mirror.ties.empty()) {
    const Dyad tie = mirror.graph.ties()[random.below(mirror.ties.size())];
    mirror.toggle(tie.tail, tie.head);
    if (mirror.ties.size() % 16 == 0) faults += mirror.agrees_on(tie.tail, tie.head) ? 0 : 1;
  }
  CHECK(faults == 0);
  CHECK(mirror.graph.tie_count() == 0);
  CHECK_FALSE(copy == mirror.graph);
}

TEST_CASE("a graph merges repeated ties and refuses those that do not fit its shape") {
  using Ties = std::vector<Dyad>;
  CHECK(Graph({Kind::undirected, 3}, Ties{{0, 1}, {1, 0}, {0, 1}}).tie_count() == 1);
  CHECK(Graph({Kind::directed, 3}, Ties{{0, 1}, {1, 0}, {0, 1}}).tie_count() == 2);
  CHECK_THROWS_WITH(Graph({Kind::undirected, 3}, Ties{{0, 3}}), mentions("0 and 3"));
  CHECK_THROWS_WITH(Graph({Kind::directed, 3}, Ties{{1, 1}}), mentions("1 and 1"));
  CHECK_THROWS_WITH(Graph({Kind::bipartite, 4, 2}, Ties{{2, 3}}), mentions("bipartite"));
  CHECK_THROWS_WITH(Graph({Kind::undirected, 4'000'000'000}), mentions("limit"));
  CHECK(Shape{Kind::directed, 100'000}.dyad_count() == 9'999'900'000);
  CHECK(Shape{Kind::bipartite, 200'000, 100'000}.dyad_count() == 10'000'000'000);
}

}  // namespace graph_test
