#pragma once

// The oracle knows a tiny model by summing over every adjacency matrix. It shares no logic with the library.

#include <bit>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <ergm/core/random.hpp>
#include <ergm/graph/network.hpp>

namespace oracle {

using ergm::Dyad;
using ergm::Kind;
using ergm::Node;
using ergm::Shape;

/// A graph of up to 8 nodes as a matrix of bits, one byte a row. Without direction it is symmetric.
struct Adjacency {
  Shape shape{};
  std::uint64_t bits = 0;

  static Adjacency of(const ergm::Graph& graph) {
    Adjacency y{graph.shape()};
    for (const Dyad tie : graph.ties()) y.toggle(tie);
    return y;
  }

  bool operator()(Node i, Node j) const { return (bits >> (8 * i + j) & 1U) != 0; }
  [[nodiscard]] std::uint64_t row(Node i) const { return bits >> (8 * i) & 0xffU; }
  [[nodiscard]] unsigned out_degree(Node i) const { return count(row(i)); }
  [[nodiscard]] unsigned in_degree(Node j) const { return count(bits >> j & 0x0101010101010101U); }
  [[nodiscard]] unsigned ties() const { return count(bits) / (shape.directed() ? 1U : 2U); }

  /// The number of k with i -> k -> j.
  [[nodiscard]] unsigned two_paths(Node i, Node j) const {
    if (!shape.directed()) return count(row(i) & row(j));
    unsigned paths = 0;
    for (Node k = 0; k < shape.nodes; ++k) paths += (*this)(i, k) && (*this)(k, j) ? 1U : 0U;
    return paths;
  }

  [[nodiscard]] std::uint64_t mask(Dyad dyad) const {
    const std::uint64_t one = 1;
    return one << (8 * dyad.tail + dyad.head) | (shape.directed() ? 0 : one << (8 * dyad.head + dyad.tail));
  }
  void toggle(Dyad dyad) { bits ^= mask(dyad); }

  template <class Visit>
  void for_each_tie(Visit visit) const {
    for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1) {
      const auto place = static_cast<Node>(std::countr_zero(rest));
      if (shape.directed() || place / 8 < place % 8) visit(place / 8, place % 8);
    }
  }

  [[nodiscard]] std::vector<Dyad> tie_list() const {
    std::vector<Dyad> list;
    for_each_tie([&](Node i, Node j) { list.push_back({i, j}); });
    return list;
  }

 private:
  static unsigned count(std::uint64_t word) { return static_cast<unsigned>(std::popcount(word)); }
};

inline Shape undirected(Node nodes) { return {.kind = Kind::undirected, .nodes = nodes}; }
inline Shape directed(Node nodes) { return {.kind = Kind::directed, .nodes = nodes}; }
inline Shape with_self_ties(Node nodes) { return {.kind = Kind::directed, .nodes = nodes, .self_ties = true}; }
inline Shape bipartite(Node first, Node second) {
  return {.kind = Kind::bipartite, .nodes = first + second, .first_mode = first};
}

inline std::vector<Dyad> dyads_of(const Shape& shape) {
  std::vector<Dyad> dyads;
  for (Node i = 0; i < shape.nodes; ++i) {
    for (Node j = shape.directed() ? 0 : i; j < shape.nodes; ++j) {
      const bool possible = shape.bipartite() ? i < shape.first_mode && j >= shape.first_mode : i != j;
      if (possible || shape.self_ties) dyads.push_back({i, j});
    }
  }
  return dyads;
}

inline Adjacency with_ties(const Shape& shape, const std::vector<Dyad>& ties) {
  Adjacency y{shape};
  for (const Dyad tie : ties) y.toggle(tie);
  return y;
}

inline Adjacency complete(const Shape& shape) { return with_ties(shape, dyads_of(shape)); }

inline Adjacency random_graph(const Shape& shape, double density, ergm::Random& random) {
  Adjacency y{shape};
  for (const Dyad dyad : dyads_of(shape)) {
    if (random.uniform() < density) y.toggle(dyad);
  }
  return y;
}

/// In Gray code order, so that each differs from the last in one dyad.
inline void for_each_graph(const Shape& shape, const std::function<void(const Adjacency&)>& visit) {
  const std::vector<Dyad> dyads = dyads_of(shape);
  Adjacency y{shape};
  visit(y);
  for (std::uint64_t number = 1; number >> dyads.size() == 0; ++number) {
    y.toggle(dyads[static_cast<std::size_t>(std::countr_zero(number))]);
    visit(y);
  }
}

// The attributes of every tiny network.
inline unsigned colour(Node node) { return node % 2; }
inline unsigned team(Node node) { return node % 4 == 1 ? 1 : 0; }
inline double age(Node node) { return 0.25 * ((node * node + 3 * node) % 7) - 0.5; }

inline ergm::AnyNetwork network_of(const Adjacency& y) {
  ergm::AnyNetwork network{ergm::Graph(y.shape, y.tie_list())};
  const auto attribute = [&](const std::string& name, auto value) {
    std::vector<double> values(y.shape.nodes);
    for (Node node = 0; node < y.shape.nodes; ++node) values[node] = value(node);
    network.set_attribute(name, values);
  };
  attribute("colour", colour);
  attribute("team", team);
  attribute("age", age);
  return network;
}

}  // namespace oracle
