#pragma once

#include <cmath>
#include <functional>
#include <string>

#include "terms/cases.hpp"

namespace term_definitions {

using OfDegree = std::function<double(G g, Node statistic, Node node, double degree)>;

/// Sums over the nodes in a role. If `within`, a degree counts only neighbours with the same "b".
inline Definition degree_sums(Role role, Node count, const OfDegree& f, bool within = false) {
  return [=](G g) {
    return each(count, [&](Node k) {
      return g.over_nodes([&](Node i) -> double {
        if ((role == Role::b1 && !g.in_mode(i, 1)) || (role == Role::b2 && !g.in_mode(i, 2))) return 0;
        return f(g, k, i, g.over_nodes([&](Node j) {
          return (role == Role::in ? g.y(j, i) : g.y(i, j)) && (!within || b(i) == b(j));
        }));
      });
    });
  };
}

namespace of_degree {

inline double equal(G, Node k, Node, double d) { return d == k; }
inline double equal_by_b(G, Node k, Node i, double d) { return d == k % 2 + 1 && b(i) == k / 2; }
inline double range(G, Node k, Node, double d) { return k == 0 ? d < 2 : d >= 1; }
inline double stars(G, Node k, Node, double d) { return choose(d, static_cast<int>(k) + 1); }
inline double weighted(G g, Node, Node, double d) { return g.weight(d); }
inline double weighted_by_b(G g, Node k, Node i, double d) { return b(i) == k ? g.weight(d) : 0; }
inline double concurrent(G, Node, Node, double d) { return d > 1; }
inline double concurrent_by_b(G, Node k, Node i, double d) { return d > 1 && b(i) == k; }
inline double power(G, Node, Node, double d) { return std::pow(d, 1.5); }

}  // namespace of_degree

template <Role R>
void add_degree_cases(Cases& cases, const std::string& prefix) {
  using namespace of_degree;
  const std::string star = (prefix.empty() ? "k" : prefix) + "star";
  const std::string gw = "gw" + prefix + "degree";
  cases.add(prefix + "degree(0:3)", DegreeOf<R>{0, 1, 2, 3}, degree_sums(R, 4, equal));
  cases.add(prefix + "degree(1:2, by='b')", DegreeOf<R>{{1, 2}, {.by = "b"}}, degree_sums(R, 4, equal_by_b));
  cases.add(prefix + "degrange(0:1, c(2, Inf))", DegRangeOf<R>{{0, 1}, {2, unbounded}}, degree_sums(R, 2, range));
  cases.add(prefix + "degrange(0:1, c(2, Inf), 'b', TRUE)", DegRangeOf<R>{{0, 1}, {2, unbounded}, {"b", true}},
            degree_sums(R, 2, range, true));
  cases.add(star + "(1:3)", StarOf<R>{1, 2, 3}, degree_sums(R, 3, stars));
  cases.add(star + "(1:2, 'b')", StarOf<R>{{1, 2}, "b"}, degree_sums(R, 2, stars, true));
  for (const double decay : {0.0, 0.7, -0.4, -1.0}) {
    const std::string call = ergm::detail::concat(gw, '(', decay);
    cases.add(call + ", fixed=TRUE)", GwDegreeOf<R>{decay}, degree_sums(R, 1, weighted)).decay = decay;
    cases.add(call + ")", GwDegreeOf<R>{decay, false}, degree_sums(R, 1, weighted)).decay = decay;
  }
  cases.add(gw + "(2, TRUE, 'b')", GwDegreeOf<R>{2, true, "b"}, degree_sums(R, 2, weighted_by_b)).decay = 2;
  if constexpr (R != Role::in && R != Role::out) {
    cases.add(prefix + "concurrent", ConcurrentOf<R>{}, degree_sums(R, 1, concurrent));
    cases.add(prefix + "concurrent(by='b')", ConcurrentOf<R>{"b"}, degree_sums(R, 2, concurrent_by_b));
  }
  if constexpr (R != Role::b1 && R != Role::b2) {
    cases.add(prefix + "degree1.5", Degree15Of<R>{}, degree_sums(R, 1, power));
    cases.add(prefix + "degree(0:2, 'b', homophily=TRUE)", DegreeOf<R>{{0, 1, 2}, {"b", true}},
              degree_sums(R, 3, equal, true));
  }
}

/// Walks i - j - k - l along three distinct ties. The first and last ties point right, or else left.
inline double trails(G g, bool first_left, bool last_left) {
  return g.over_ties([&](Node j, Node k) {
    return g.over_nodes([&](Node i) {
      return g.over_nodes([&](Node l) {
        const ergm::Dyad first = first_left ? g.shape.dyad(j, i) : g.shape.dyad(i, j);
        const ergm::Dyad middle{j, k};
        const ergm::Dyad last = last_left ? g.shape.dyad(l, k) : g.shape.dyad(k, l);
        return g.y(first.tail, first.head) && g.y(last.tail, last.head) && first != middle && middle != last &&
               first != last;
      });
    });
  });
}

inline void add_path_cases(Cases& cases) {
  cases.one("isolates", Isolates{}, [](G g) {
    return g.over_nodes([&](Node i) { return g.over_nodes([&](Node j) { return g.y(i, j) || g.y(j, i); }) == 0; });
  });
  const Definition alternating = degree_sums(Role::both, 1, [](G g, Node, Node, double d) {
    double sum = 0;
    for (int k = 2; k <= d; ++k) sum += choose(d, k) * std::pow(-1 / g.decay, k - 2);
    return sum;
  });
  for (const double lambda : {0.4, 1.0, 2.0, 50.0}) {
    cases.add(ergm::detail::concat("altkstar(", lambda, ", TRUE)"), AltKStar{lambda}, alternating).decay = lambda;
  }
  cases
      .add("altkstar(3)", AltKStar{3, false},
           degree_sums(
               Role::both, 1,
               [](G g, Node, Node, double d) { return d == 0 ? 0 : g.decay * (std::pow(1 - 1 / g.decay, d) + d) - 1; }))
      .decay = 3;
  const auto two_paths = [](G g) {
    return g.over_triples([&](Node i, Node j, Node k) { return g.y(i, j) && g.y(j, k); }) /
           (g.shape.directed() ? 1 : 2);
  };
  cases.one("twopath", TwoPaths{}, two_paths);
  cases.one("m2star", M2Star{}, two_paths);
  cases.add("threetrail", ThreeTrail{}, [](G g) {
    return each(g.shape.directed() ? 4 : 1, [&](Node k) { return trails(g, k >= 2, k % 2 == 1); });
  });
  cases.alias("threepath");
  cases.one("threetrail(levels='LRR')", ThreeTrail{"LRR"}, [](G g) { return trails(g, true, false); }).tested_kinds =
      Kind::directed;
}

}  // namespace term_definitions
