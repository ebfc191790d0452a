#pragma once

// One term or more of each family. They speak to the builder directly, so that a fault in `terms/` cannot fail a test
// of a sampler. Each name is the formula of the library's own term with the same meaning.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/oracle/setting.hpp"

namespace oracle {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Declared {
  std::function<void(ergm::TermBuilder&)> declare;
};

inline Part part(const std::string& name, ergm::Bounds bounds, const std::function<void(ergm::TermBuilder&)>& sums,
                 const std::function<double(const Adjacency&)>& value) {
  const Declared term{[=](ergm::TermBuilder& builder) {
    builder.statistics({name}, bounds);
    sums(builder);
  }};
  return {name, [=](ergm::TermList& terms) { terms.add(term); },
          [=](const Adjacency& y, double* features) { features[0] = value(y); }};
}

/// The sum of x over the ties. With `node_class`, the library is told that x depends only on that.
inline Part over_ties(const std::string& name, const std::function<double(Node, Node)>& x,
                      const std::function<unsigned(Node)>& node_class = {}) {
  const auto sums = [=](ergm::TermBuilder& builder) {
    const ergm::DyadFunction emit_x = [=](Node i, Node j, ergm::Emit emit) { emit(0, x(i, j)); };
    ergm::NodeClasses classes;
    for (Node i = 0; node_class && i < builder.shape().nodes; ++i) classes.push_back(node_class(i));
    node_class ? builder.sum_over_ties(classes, emit_x) : builder.sum_over_ties(emit_x);
  };
  return part(name, {}, sums, [=](const Adjacency& y) {
    double sum = 0;
    y.for_each_tie([&](Node i, Node j) { sum += x(i, j); });
    return sum;
  });
}

inline Part edges() {
  Part term = over_ties(
      "edges", [](Node, Node) { return 1.0; }, [](Node) { return 0U; });
  term.measure = [](const Adjacency& y, double* features) { features[0] = y.ties(); };
  return term;
}

inline Part same_colour() {
  return over_ties(R"(nodematch("colour"))", [](Node i, Node j) { return colour(i) == colour(j) ? 1.0 : 0.0; }, colour);
}

inline Part ages(double scale = 1, double shift = 0) {
  return over_ties(R"(nodecov("age"))", [=](Node i, Node j) { return scale * (age(i) + age(j)) + shift; });
}

/// Few ties count, so that a graph can do without them.
inline Part rare_pairs() {
  return over_ties(R"(edgecov("rare"))", [](Node i, Node j) { return (i + j) % 5 == 3 ? 1.0 : 0.0; },
                   [](Node i) { return i; });
}

inline Part mutual() {
  const auto sums = [](ergm::TermBuilder& builder) {
    builder.sum_over_mutual_pairs({}, [](Node, Node, ergm::Emit emit) { emit(0, 1); });
  };
  return part("mutual", {.lower = 0}, sums, [](const Adjacency& y) {
    double pairs = 0;
    y.for_each_tie([&](Node i, Node j) { pairs += i < j && y(j, i) ? 1 : 0; });
    return pairs;
  });
}

/// What a histogram counts.
enum class Counted { out_degrees, in_degrees, tie_partners, dyad_partners };

inline void add_histogram(const Adjacency& y, Counted counted, double* histogram) {
  if (counted == Counted::tie_partners) return y.for_each_tie([&](Node i, Node j) { ++histogram[y.two_paths(i, j)]; });
  for (Node i = 0; i < y.shape.nodes; ++i) {
    if (counted == Counted::out_degrees) ++histogram[y.out_degree(i)];
    if (counted == Counted::in_degrees) ++histogram[y.in_degree(i)];
    for (Node j = y.shape.directed() ? 0 : i; counted == Counted::dyad_partners && j < y.shape.nodes; ++j) {
      const bool one_mode = (i < y.shape.first_mode) == (j < y.shape.first_mode);
      if (i != j && one_mode) ++histogram[y.two_paths(i, j)];
    }
  }
}

inline void declare_sum(ergm::TermBuilder& builder, Counted counted, const ergm::CountFunction& f) {
  if (counted == Counted::out_degrees) builder.sum_over_nodes(ergm::Degrees::out, {}, f);
  if (counted == Counted::in_degrees) builder.sum_over_nodes(ergm::Degrees::in, {}, f);
  if (counted == Counted::tie_partners) builder.sum_over_tie_partners(ergm::PartnerType::otp, f);
  if (counted == Counted::dyad_partners) builder.sum_over_dyad_partners(ergm::PartnerType::otp, f);
}

/// The sum of f, which is never negative, over a histogram.
inline Part over_counts(const std::string& name, Counted counted, const std::function<double(unsigned)>& f) {
  std::vector<double> table(counts);
  for (unsigned count = 0; count < counts; ++count) table[count] = f(count);
  const auto sums = [=](ergm::TermBuilder& builder) {
    declare_sum(builder, counted, [=](ergm::Count count, ergm::Emit emit) { emit(0, f(count.value)); });
  };
  return part(name, {.lower = 0}, sums, [=](const Adjacency& y) {
    std::array<double, counts> histogram{};
    add_histogram(y, counted, histogram.data());
    double sum = 0;
    for (unsigned count = 0; count < counts; ++count) sum += table[count] * histogram[count];
    return sum;
  });
}

inline Part two_stars(Counted counted = Counted::out_degrees, const std::string& name = "kstar(2)") {
  return over_counts(name, counted, [](unsigned degree) { return degree * (degree - 1.0) / 2; });
}

inline Part nodes_of_degree(unsigned wanted, Counted counted = Counted::out_degrees,
                            const std::string& word = "degree") {
  return over_counts(word + '(' + std::to_string(wanted) + ')', counted,
                     [=](unsigned degree) { return degree == wanted ? 1.0 : 0.0; });
}

/// With direction, the transitive triples.
inline Part triangles(const Shape& shape) {
  const double share = shape.directed() ? 1 : 1.0 / 3;
  Part term = over_counts(shape.directed() ? "ttriple" : "triangle", Counted::tie_partners,
                          [=](unsigned partners) { return share * partners; });
  term.measure = [](const Adjacency& y, double* features) {
    unsigned paths = 0;
    y.for_each_tie([&](Node i, Node j) { paths += y.two_paths(i, j); });
    features[0] = y.shape.directed() ? paths : paths / 3;
  };
  return term;
}

inline Part geometric(const std::string& word, Counted counted) {
  return over_counts(word + "(0.5, fixed=TRUE)", counted, [](unsigned count) { return geometric_weight(count, 0.5); });
}

inline Part curved(const std::string& word, Counted counted) {
  const Declared term{[=](ergm::TermBuilder& builder) {
    builder.curved_statistic(word, word + ".decay", 0.5, {.lower = 0});
    declare_sum(builder, counted, [](ergm::Count count, ergm::Emit emit) {
      if (count.value == 0) return;
      const double weight = geometric_weight(count.value, count.decay);
      emit(0, weight);
      emit(1, weight - count.value * std::pow(1 - std::exp(-count.decay), count.value - 1));
    });
  }};
  return {word + "(fixed=FALSE)", [=](ergm::TermList& terms) { terms.add(term); },
          [=](const Adjacency& y, double* features) { add_histogram(y, counted, features); }, true};
}

/// A user's term outside the families: pairs of ties with no node in common.
struct DisjointTies {
  static constexpr const char* name = "disjoint";

  static double change(const ergm::Graph& graph, Node tail, Node head) {
    const auto apart = [&](Dyad tie) {
      return tie.tail != tail && tie.tail != head && tie.head != tail && tie.head != head;
    };
    return static_cast<double>(std::count_if(graph.ties().begin(), graph.ties().end(), apart));
  }
};

inline Part disjoint_ties() {
  return {DisjointTies::name, [](ergm::TermList& terms) { terms.add(DisjointTies{}); },
          [](const Adjacency& y, double* features) {
            y.for_each_tie([&](Node i, Node j) {
              y.for_each_tie([&](Node k, Node l) { features[0] += i != k && i != l && j != k && j != l ? 0.5 : 0; });
            });
          }};
}

/// Terms that suit the kind of graph, from every family that it has.
inline std::vector<Part> parts_for(const Shape& shape) {
  if (shape.self_ties) return {edges(), same_colour(), ages()};
  if (shape.directed()) {
    return {edges(), mutual(), triangles(shape), same_colour(), two_stars(Counted::in_degrees, "istar(2)"), ages()};
  }
  if (shape.bipartite()) return {edges(), geometric("gwdsp", Counted::dyad_partners), same_colour(), ages()};
  return {edges(), triangles(shape), same_colour(), two_stars(), ages()};
}

enum class OffsetKind { none, finite, forbids_dyads, forbids_a_degree, forbids_closure };

inline constexpr std::array offset_kinds{OffsetKind::none, OffsetKind::finite, OffsetKind::forbids_dyads,
                                         OffsetKind::forbids_a_degree, OffsetKind::forbids_closure};

/// Returns false if the kind of graph has no such offset.
inline bool add_offset(Setting& setting, OffsetKind kind) {
  const Shape& shape = setting.observed.shape;
  std::vector<Part>& parts = setting.parts;
  if (kind == OffsetKind::finite) parts.push_back(offset(shape.self_ties ? rare_pairs() : disjoint_ties(), 0.2));
  if (kind == OffsetKind::forbids_dyads) parts.push_back(offset(rare_pairs(), -infinity));
  if (kind < OffsetKind::forbids_a_degree) return true;
  if (shape.self_ties) return false;
  if (kind == OffsetKind::forbids_a_degree) {
    // No single toggle takes a node from one side of this degree to the other.
    parts.push_back(offset(nodes_of_degree(1, Counted::in_degrees), -infinity));
  } else if (shape.bipartite()) {
    const auto several = [](unsigned partners) { return partners > 1 ? 1.0 : 0.0; };
    parts.push_back(offset(over_counts("dsp(2:6)", Counted::dyad_partners, several), -infinity));
  } else {
    parts.push_back(offset(shape.directed() ? mutual() : triangles(shape), -infinity));
  }
  return true;
}

/// Calls visit(setting) for every constraint, offset, number of missing dyads and curvature that this kind of graph
/// has. The settings have no network yet, and no terms but the offset and the curved one.
inline void for_each_crossing(const Shape& shape, std::size_t missing_count,
                              const std::function<void(Setting, std::size_t missing)>& visit) {
  for (const Rule& rule : rules_for(shape)) {
    for (const OffsetKind offset_kind : offset_kinds) {
      for (const std::size_t missing : {std::size_t{0}, missing_count}) {
        for (const bool is_curved : {false, true}) {
          Setting setting{.observed = {shape}, .rule = rule};
          if ((missing > 0 && rule.counts_ties) || (is_curved && shape.self_ties)) continue;
          if (is_curved) {
            setting.parts.push_back(rule.counts_ties ? curved("gwdsp", Counted::dyad_partners)
                                                     : curved("gwdegree", Counted::in_degrees));
          }
          if (add_offset(setting, offset_kind)) visit(std::move(setting), missing);
        }
      }
    }
  }
}

}  // namespace oracle
