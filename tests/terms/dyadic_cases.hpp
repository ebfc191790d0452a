#pragma once

#include <algorithm>
#include <cmath>

#include "terms/cases.hpp"

namespace term_definitions {

inline double tie_count(G g) {
  return g.over_ties([](Node, Node) { return 1; });
}

inline void add_covariate_cases(Cases& cases) {
  cases.one("edges", Edges{}, tie_count);
  cases.one("meandeg", MeanDeg{}, [](G g) { return (g.shape.directed() ? 1 : 2) * tie_count(g) / g.n; });
  cases.one("density", Density{}, [](G g) { return tie_count(g) / static_cast<double>(g.dyads().size()); });
  cases.ties("edgecov('m')", EdgeCov{"m"}, 1, [](Node, Node i, Node j) { return m(i, j); });
  cases.ties("nodecov(c('x', 'b'))", NodeCov{{"x", "b"}}, 2,
             [](Node k, Node i, Node j) { return k == 0 ? x(i) + x(j) : b(i) + b(j) + 2; });
  cases.alias("nodemain");
  cases.ties("nodeocov('x')", NodeOCov{"x"}, 1, [](Node, Node i, Node) { return x(i); });
  cases.ties("nodeicov('x')", NodeICov{"x"}, 1, [](Node, Node, Node j) { return x(j); });
  cases.ties("b1cov('x')", B1Cov{"x"}, 1, [](Node, Node i, Node) { return x(i); });
  cases.ties("b2cov(~x)", B2Cov{"x"}, 1, [](Node, Node, Node j) { return x(j); });
  cases.ties("absdiff('x')", AbsDiff{"x"}, 1, [](Node, Node i, Node j) { return std::abs(x(i) - x(j)); });
  cases.ties("absdiff('x', pow=3)", AbsDiff{"x", 3}, 1,
             [](Node, Node i, Node j) { return std::pow(std::abs(x(i) - x(j)), 3); });
  cases.ties("absdiffcat('x', base=1)", AbsDiffCat{"x", -1}, 2,
             [](Node k, Node i, Node j) { return std::abs(x(i) - x(j)) == 1.5 * (k + 2); });
  cases.ties("diff('x')", Diff{"x"}, 1, [](Node, Node i, Node j) { return x(i) - x(j); });
  cases.ties("diff('x', 0.5, sign.action='abs')", Diff{"x", 0.5, "t-h", "abs"}, 1,
             [](Node, Node i, Node j) { return std::sqrt(std::abs(x(i) - x(j))); });
  cases.ties("diff('x', 2, 'h-t', 'posonly')", Diff{"x", 2, "h-t", "posonly"}, 1,
             [](Node, Node i, Node j) { return std::pow(std::max(x(j) - x(i), 0.0), 2); });
  cases.ties("diff('x', 0, 'b1-b2', 'negonly')", Diff{"x", 0, "b1-b2", "negonly"}, 1,
             [](Node, Node i, Node j) { return x(i) < x(j) ? -1 : 0; });
}

inline void add_factor_cases(Cases& cases) {
  cases.ties("nodefactor('a')", NodeFactor{"a"}, 2,
             [](Node k, Node i, Node j) { return (a(i) == k + 1) + (a(j) == k + 1); });
  cases.ties("nodeofactor('a', levels=c('r', 'p'))", NodeOFactor{"a", {"r", "p"}}, 2,
             [](Node k, Node i, Node) { return a(i) == 2 - 2 * k; });
  cases.ties("nodeifactor('a', levels=TRUE)", NodeIFactor{"a", Levels::all()}, 3,
             [](Node k, Node, Node j) { return a(j) == k; });
  cases.ties("b1factor('a', base=2)", B1Factor{"a", -2}, 2, [](Node k, Node i, Node) { return a(i) == 2 * k; });
  cases.ties("b2factor('b')", B2Factor{"b"}, 1, [](Node, Node, Node j) { return b(j) == 1; });
  cases.add("sociality", Sociality{}, [](G g) {
    return each(g.n - 1, [&](Node k) { return g.over_nodes([&](Node j) { return g.y(k + 1, j); }); });
  });
  cases.ties("sociality('b', nodes=1:3)", Sociality{{1, 2, 3}, "b"}, 3,
             [](Node k, Node i, Node j) { return (i == k || j == k) && b(i) == b(j); });
  cases.ties("sender(nodes=c(3, 1))", Sender{{3, 1}}, 2, [](Node k, Node i, Node) { return i == 2 - 2 * k; });
  cases.ties("receiver(nodes=2)", Receiver{2}, 1, [](Node, Node, Node j) { return j == 1; });
  cases.ties("b1sociality(2:3)", B1Sociality{{2, 3}}, 2, [](Node k, Node i, Node) { return i == k + 1; });
  cases.one("b2sociality(2)", B2Sociality{2},
            [](G g) { return g.over_ties([&](Node, Node j) { return j == g.shape.first_mode + 1; }); });
}

inline void add_mixing_cases(Cases& cases) {
  cases.ties("nodematch('a')", NodeMatch{"a"}, 1, [](Node, Node i, Node j) { return a(i) == a(j); });
  cases.ties("nodematch(c('a', 'b'))", NodeMatch{{"a", "b"}}, 1,
             [](Node, Node i, Node j) { return a(i) == a(j) && b(i) == b(j); });
  cases.ties("nodematch('a', keep=-2)", NodeMatch{.attr = "a", .levels = -2}, 1,
             [](Node, Node i, Node j) { return a(i) == a(j) && a(i) != 1; });
  cases.ties("nodematch('a', diff=TRUE)", NodeMatch{"a", true}, 3,
             [](Node k, Node i, Node j) { return a(i) == k && a(j) == k; });
  cases.ties("nodemix('b')", NodeMix{"b"}, 2, [](Node k, Node i, Node j) { return b(i) + b(j) == k + 1; })
      .tested_kinds = Kind::undirected;
  cases.ties("nodemix('a')", NodeMix{"a"}, 8, [](Node k, Node i, Node j) { return a(i) + 3 * a(j) == k + 1; })
      .tested_kinds = Kind::directed | Kind::bipartite;
  cases
      .ties("nodemix('a', levels=c(3, 1), levels2=2)", NodeMix{"a", {3, 1}, 2}, 1,
            [](Node, Node i, Node j) { return a(i) + a(j) == 2 && a(i) != 1; })
      .tested_kinds = Kind::undirected;
  cases
      .ties("nodemix('a', b1levels=2:3, b2levels='p', levels2=TRUE)", NodeMix{"a", {}, {}, {2, 3}, "p"}, 2,
            [](Node k, Node i, Node j) { return a(i) == k + 1 && a(j) == 0; })
      .tested_kinds = Kind::bipartite;
}

inline void add_reciprocity_cases(Cases& cases) {
  const auto pairs = [](G g, int ties, const OfPair& f) {
    return g.over_pairs([&](Node i, Node j) { return i < j && g.y(i, j) + g.y(j, i) == ties ? f(i, j) : 0; });
  };
  cases.one("mutual", Mutual{}, [=](G g) { return pairs(g, 2, [](Node, Node) { return 1; }); });
  cases.one("mutual('a')", Mutual{"a"}, [=](G g) { return pairs(g, 2, [](Node i, Node j) { return a(i) == a(j); }); });
  cases.add("mutual(same='b', diff=TRUE)", Mutual{.same = "b", .diff = true}, [=](G g) {
    return each(2, [&](Node k) { return pairs(g, 2, [k](Node i, Node j) { return b(i) == k && b(j) == k; }); });
  });
  cases.add("mutual(by='b')", Mutual{.by = "b"}, [=](G g) {
    return each(2, [&](Node k) { return pairs(g, 2, [k](Node i, Node j) { return (b(i) == k) + (b(j) == k); }); });
  });
  cases.one("asymmetric", Asymmetric{}, [=](G g) { return pairs(g, 1, [](Node, Node) { return 1; }); });
  cases.add("asymmetric('a', TRUE, 1:2)", Asymmetric{"a", true, {1, 2}}, [=](G g) {
    return each(2, [&](Node k) { return pairs(g, 1, [k](Node i, Node j) { return a(i) == k && a(j) == k; }); });
  });
}

}  // namespace term_definitions
