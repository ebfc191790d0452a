#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "terms/cases.hpp"

namespace term_definitions {

inline Definition partner_sums(Pairs pairs, const std::string& type, Node count, double (*f)(G, Node, double)) {
  return [=](G g) {
    return each(count, [&](Node k) {
      return g.over_pairs([&](Node i, Node j) {
        const std::array counted = {g.y(i, j), true, !g.y(i, j), g.in_mode(j, 1), g.in_mode(i, 2)};
        return counted[static_cast<std::size_t>(pairs)] ? f(g, k, g.partners(type, i, j)) : 0;
      });
    });
  };
}

template <Pairs P>
void add_partner_cases(Cases& cases, const std::string& name) {
  using ergm::detail::concat;
  const std::vector<std::string> types = {"OTP", "ITP", "RTP", "OSP", "ISP"};
  constexpr bool typed = P != Pairs::b1 && P != Pairs::b2;
  for (std::size_t place = 0; place < (typed ? types.size() : 1); ++place) {
    const auto type = static_cast<ergm::PartnerType>(place);
    const std::string end = place == 0 ? ")" : ", type='" + types[place] + "')";
    cases.add(concat(name, "(0:2", end), PartnersOf<P>{{0, 1, 2}, type},
              partner_sums(P, types[place], 3, [](G, Node k, double shared) -> double { return shared == k; }));
    if (typed && place == 1) cases.alias('d' + name);
    const Definition weighted =
        partner_sums(P, types[place], 1, [](G g, Node, double shared) { return g.weight(shared); });
    for (const double decay : place == 0 ? Values{0, 0.7, -0.4, -1} : Values{0.7}) {
      cases.add(concat("gw", name, '(', decay, ", TRUE", end), GwPartnersOf<P>{decay, true, type}, weighted).decay =
          decay;
      cases.add(concat("gw", name, '(', decay, end), GwPartnersOf<P>{decay, false, type}, weighted).decay = decay;
    }
    if (typed && place == 1) cases.alias("dgw" + name);
  }
}

/// Triples whose nodes all have this "b": 0, 1, or 2 for either. 3 stands for any triple.
inline double triples(G g, bool cyclic, Node level) {
  const double count = g.over_triples([&](Node i, Node j, Node k) {
    const bool alike = level == 3 || (b(i) == b(j) && b(j) == b(k) && (level == 2 || b(i) == level));
    return alike && g.y(i, j) && g.y(j, k) && (cyclic ? g.y(k, i) : g.y(i, k));
  });
  return cyclic ? count / 3 : count;
}

inline double triangles(G g, Node level) {
  return g.shape.directed() ? triples(g, false, level) + triples(g, true, level) : triples(g, false, level) / 6;
}

inline double closed_ties(G g, const char* type, bool within) {
  return g.over_ties([&](Node i, Node j) {
    return g.over_nodes(
               [&](Node k) { return g.partner(type, i, j, k) && (!within || (b(i) == b(j) && b(j) == b(k))); }) > 0;
  });
}

/// The ways to extend a path of distinct nodes to a closed one.
inline double closed_paths(G g, const std::vector<Node>& path, Node length) {
  if (path.size() == length) return g.y(path.back(), path[0]);
  return g.over_nodes([&](Node next) -> double {
    if (std::count(path.begin(), path.end(), next) > 0) return 0;
    if (!path.empty() && (next < path[0] || !g.y(path.back(), next))) return 0;
    std::vector<Node> longer = path;
    longer.push_back(next);
    return closed_paths(g, longer, length);
  });
}

inline double cycles(G g, Node length) { return closed_paths(g, {}, length) / (g.shape.directed() ? 1 : 2); }

/// Triads that can be labelled A, B, C so that their ties are just those of the type's picture.
inline double triads(G g, Node type) {
  static const std::vector<std::string> directed = {"",
                                                    "AB",
                                                    "AB BA",
                                                    "BA BC",
                                                    "AB CB",
                                                    "AB BC",
                                                    "AB BA CB",
                                                    "AB BA BC",
                                                    "AB CB AC",
                                                    "BA CB AC",
                                                    "AB BA BC CB",
                                                    "BA BC AC CA",
                                                    "AB CB AC CA",
                                                    "AB BC AC CA",
                                                    "AB BC CB AC CA",
                                                    "AB BA BC CB AC CA"};
  const std::string& picture = directed[g.shape.directed() ? type : std::array<Node, 4>{0, 2, 10, 15}[type]];
  return g.over_triples([&](Node i, Node j, Node k) {
    if (i > j || j > k) return false;
    std::array nodes = {i, j, k};
    do {
      const auto agrees = [&](const char* tie) {
        return g.y(nodes[static_cast<Node>(tie[0] - 'A')], nodes[static_cast<Node>(tie[1] - 'A')]) ==
               (picture.find(tie) != std::string::npos);
      };
      if (agrees("AB") && agrees("BA") && agrees("AC") && agrees("CA") && agrees("BC") && agrees("CB")) return true;
    } while (std::next_permutation(nodes.begin(), nodes.end()));
    return false;
  });
}

inline void add_closure_cases(Cases& cases) {
  cases.one("triangle", Triangle{}, [](G g) { return triangles(g, 3); });
  cases.alias("triangles");
  cases.one("triangle('b')", Triangle{"b"}, [](G g) { return triangles(g, 2); });
  cases.one("triangle('b', levels=1)", Triangle{"b", false, 1}, [](G g) { return triangles(g, 0); });
  cases.one("ttriple", TTriple{}, [](G g) { return triples(g, false, 3); });
  cases.alias("ttriad");
  cases.add("ttriple('b', TRUE)", TTriple{"b", true}, [](G g) {
    return Values{triples(g, false, 0), triples(g, false, 1)};
  });
  cases.one("ctriple", CTriple{}, [](G g) { return triples(g, true, 3); });
  cases.alias("ctriad");
  cases.one("ctriple('b')", CTriple{"b"}, [](G g) { return triples(g, true, 2); });
  cases.one("transitiveties", TransitiveTies{}, [](G g) { return closed_ties(g, "OTP", false); });
  cases.one("transitiveties('b')", TransitiveTies{"b"}, [](G g) { return closed_ties(g, "OTP", true); });
  cases.one("cyclicalties", CyclicalTies{}, [](G g) { return closed_ties(g, "ITP", false); });
  cases.one("cyclicalties('b')", CyclicalTies{"b"}, [](G g) { return closed_ties(g, "ITP", true); });
  cases.one("cycle(2)", Cycle{2}, [](G g) { return cycles(g, 2); }).tested_kinds = Kind::directed;
  cases.add("cycle(3:6)", Cycle{3, 4, 5, 6}, [](G g) { return each(4, [&](Node k) { return cycles(g, k + 3); }); });
  cases.add("triadcensus", TriadCensus{},
            [](G g) { return each(g.shape.directed() ? 15 : 3, [&](Node k) { return triads(g, k + 1); }); });
  cases.add("triadcensus(c(2, 0))", TriadCensus{{3, 1}}, [](G g) { return Values{triads(g, 2), triads(g, 0)}; });
  cases.one("balance", Balance{},
            [](G g) { return g.shape.directed() ? triads(g, 2) + triads(g, 15) : triads(g, 1) + triads(g, 3); });
}

template <Role R>
void add_bipartite_match_cases(Cases& cases, int mode) {
  const std::string name = ergm::detail::concat('b', mode, "nodematch('b'");
  const auto alike = [mode](G g, Node i, Node j) {
    return i != j && g.in_mode(i, mode) && g.in_mode(j, mode) && b(i) == b(j);
  };
  const auto discounted = [=](G g, double alpha) {
    return g.over_pairs([&](Node i, Node j) {
      return alike(g, i, j) && g.partners("OTP", i, j) > 0 ? std::pow(g.partners("OTP", i, j), alpha) : 0;
    });
  };
  cases.one(name + ")", BipartiteMatchOf<R>{"b"}, [=](G g) { return discounted(g, 1); });
  cases.one(name + ", alpha=0.5)", BipartiteMatchOf<R>{"b", false, 0.5}, [=](G g) { return discounted(g, 0.5); });
  cases.one(name + ", alpha=0)", BipartiteMatchOf<R>{"b", false, 0}, [=](G g) { return discounted(g, 0); });
  cases.one(name + ", beta=0.5)", BipartiteMatchOf<R>{"b", false, 1, 0.5}, [=](G g) {
    return g.over_ties([&](Node i, Node j) {
      return std::sqrt(
                 g.over_nodes([&](Node k) { return alike(g, mode == 1 ? i : j, k) && g.y(mode == 1 ? j : i, k); })) /
             2;
    });
  });
  cases.add(ergm::detail::concat(name, ", TRUE, byb", 3 - mode, "attr='a')"), BipartiteMatchOf<R>{"b", true, 1, 1, "a"},
            [=](G g) {
              return each(6, [&](Node k) {
                return g.over_triples([&](Node i, Node centre, Node j) {
                  return i < j && alike(g, i, j) && g.y(i, centre) && g.y(j, centre) && 3 * b(i) + a(centre) == k;
                });
              });
            });
}

}  // namespace term_definitions
