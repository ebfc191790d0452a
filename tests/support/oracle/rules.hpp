#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <ergm/graph/constraints.hpp>

#include "support/oracle/adjacency.hpp"

namespace oracle {

/// A constraint, as the library is told it and as a plain predicate.
struct Rule {
  std::string name{};
  std::function<void(ergm::Constraints&, const Shape&)> tell{};
  std::function<bool(const Adjacency& y, const Adjacency& observed)> admits{};
  bool counts_ties = false;  ///< It holds a count at its observed value, so no dyad may be missing.
  bool needs_two_sides = false;
};

inline Rule operator+(const Rule& a, const Rule& b) {
  return {a.name + " + " + b.name,
          [=](ergm::Constraints& constraints, const Shape& shape) {
            a.tell(constraints, shape);
            b.tell(constraints, shape);
          },
          [=](const Adjacency& y, const Adjacency& observed) { return a.admits(y, observed) && b.admits(y, observed); },
          a.counts_ties || b.counts_ties, a.needs_two_sides || b.needs_two_sides};
}

template <class Predicate>
bool every_node(Node first, Node last, Predicate holds) {
  for (Node node = first; node < last; ++node) {
    if (!holds(node)) return false;
  }
  return true;
}

/// Whether the two graphs agree on every dyad that `fixed` picks.
template <class Picks>
bool agree_on(const Adjacency& y, const Adjacency& observed, Picks fixed) {
  bool agree = true;
  Adjacency{y.shape, y.bits ^ observed.bits}.for_each_tie([&](Node i, Node j) { agree = agree && !fixed(i, j); });
  return agree;
}

inline Rule unconstrained() {
  return {"none", [](ergm::Constraints&, const Shape&) {}, [](const Adjacency&, const Adjacency&) { return true; }};
}

inline Rule fixed_edges() {
  return {"edges", [](ergm::Constraints& constraints, const Shape&) { constraints.edges = true; },
          [](const Adjacency& y, const Adjacency& observed) { return y.ties() == observed.ties(); }, true};
}

inline Rule fixed_degrees() {
  return {"degrees", [](ergm::Constraints& constraints, const Shape&) { constraints.degrees = true; },
          [](const Adjacency& y, const Adjacency& observed) {
            return every_node(0, y.shape.nodes, [&](Node i) {
              return y.out_degree(i) == observed.out_degree(i) && y.in_degree(i) == observed.in_degree(i);
            });
          },
          true};
}

inline Rule fixed_out_degrees() {
  return {"odegrees", [](ergm::Constraints& constraints, const Shape&) { constraints.out_degrees = true; },
          [](const Adjacency& y, const Adjacency& observed) {
            return every_node(0, y.shape.bipartite() ? y.shape.first_mode : y.shape.nodes,
                              [&](Node i) { return y.out_degree(i) == observed.out_degree(i); });
          },
          true, true};
}

inline Rule fixed_in_degrees() {
  return {"idegrees", [](ergm::Constraints& constraints, const Shape&) { constraints.in_degrees = true; },
          [](const Adjacency& y, const Adjacency& observed) {
            return every_node(y.shape.first_mode, y.shape.nodes,
                              [&](Node i) { return y.in_degree(i) == observed.in_degree(i); });
          },
          true, true};
}

inline Rule bounded(ergm::Side side, unsigned least, unsigned most) {
  const bool out = side == ergm::Side::out;
  return {std::string("bd(") + (out ? "out " : "in ") + std::to_string(least) + ".." + std::to_string(most) + ")",
          [=](ergm::Constraints& constraints, const Shape&) {
            (out ? constraints.out_limits : constraints.in_limits) = {{least}, {most}};
          },
          [=](const Adjacency& y, const Adjacency&) {
            return every_node(0, y.shape.nodes, [&](Node i) {
              const unsigned degree = out ? y.out_degree(i) : y.in_degree(i);
              return least <= degree && degree <= most;
            });
          }};
}

/// Node i has from i % 2 to 1 + i % 3 ties, so that some degrees are fixed and others are not.
inline Rule bounded_by_node() {
  return {"bd(by node)",
          [](ergm::Constraints& constraints, const Shape& shape) {
            for (Node i = 0; i < shape.nodes; ++i) {
              constraints.out_limits.least.push_back(i % 2);
              constraints.out_limits.most.push_back(1 + i % 3);
            }
          },
          [](const Adjacency& y, const Adjacency&) {
            return every_node(0, y.shape.nodes,
                              [&](Node i) { return i % 2 <= y.out_degree(i) && y.out_degree(i) <= 1 + i % 3; });
          }};
}

/// Dyads from team 0 to team 1 keep their value.
inline Rule fixed_blocks() {
  return {"blocks",
          [](ergm::Constraints& constraints, const Shape& shape) {
            ergm::FixedBlocks& blocks = constraints.blocks.emplace_back();
            for (Node i = 0; i < shape.nodes; ++i) blocks.node_levels.push_back(team(i));
            blocks.level_pairs = {{0, 1}};
          },
          [](const Adjacency& y, const Adjacency& observed) {
            return agree_on(y, observed, [&](Node i, Node j) {
              return y.shape.kind == Kind::undirected ? team(i) != team(j) : team(i) < team(j);
            });
          }};
}

inline Rule block_diagonal() {
  return {"blockdiag",
          [](ergm::Constraints& constraints, const Shape&) { constraints.block_diagonal.emplace_back("team"); },
          [](const Adjacency& y, const Adjacency&) {
            return agree_on(y, Adjacency{}, [](Node i, Node j) { return team(i) != team(j); });
          }};
}

/// One dyad in five keeps its value. The library is given those, or else all the others.
inline Rule fixed_dyads(bool by_listing_the_free = false) {
  const auto fixed = [](Node i, Node j) { return (2 * i + j) % 5 == 3; };
  return {by_listing_the_free ? "fixallbut" : "fixedas",
          [=](ergm::Constraints& constraints, const Shape& shape) {
            std::vector<Dyad>& list = by_listing_the_free ? constraints.free_dyads.emplace() : constraints.fixed_dyads;
            for (const Dyad dyad : dyads_of(shape)) {
              if (fixed(dyad.tail, dyad.head) != by_listing_the_free) list.push_back(dyad);
            }
          },
          [=](const Adjacency& y, const Adjacency& observed) { return agree_on(y, observed, fixed); }};
}

/// Each constraint alone, and the combinations in which two mechanisms meet.
inline std::vector<Rule> rules_for(const Shape& shape) {
  using ergm::Side;
  const Rule capped = bounded(Side::out, 0, 2);
  const Rule no_isolates = bounded(Side::out, 1, 8);
  std::vector<Rule> rules{unconstrained(),
                          capped,
                          no_isolates,
                          bounded(Side::out, 1, 2) + bounded(Side::in, 1, 3),
                          bounded_by_node(),
                          fixed_edges(),
                          fixed_degrees(),
                          fixed_out_degrees(),
                          fixed_in_degrees(),
                          fixed_blocks(),
                          block_diagonal(),
                          fixed_dyads(),
                          fixed_dyads(true),
                          fixed_edges() + capped,
                          fixed_edges() + no_isolates,
                          fixed_edges() + fixed_blocks(),
                          fixed_degrees() + fixed_dyads(),
                          fixed_out_degrees() + bounded(Side::in, 0, 2),
                          fixed_in_degrees() + fixed_dyads(true),
                          no_isolates + fixed_dyads(),
                          capped + block_diagonal() + fixed_dyads()};
  if (shape.kind == Kind::undirected) std::erase_if(rules, [](const Rule& rule) { return rule.needs_two_sides; });
  return rules;
}

}  // namespace oracle
