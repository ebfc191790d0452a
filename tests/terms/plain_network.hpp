#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <ergm/core/random.hpp>
#include <ergm/graph/network.hpp>

/// Terms as the textbooks define them, on an adjacency matrix. Nothing here shares code with the library's terms.
namespace term_definitions {

using ergm::Kind;
using ergm::Node;
using Values = std::vector<double>;
using OfNode = std::function<double(Node)>;
using OfPair = std::function<double(Node, Node)>;

/// The attributes are fixed functions of a node's number: "a" has the levels p, q and r; "b" has 1 and 2.
inline Node a(Node i) { return i % 3; }
inline Node b(Node i) { return i / 2 % 2; }
inline double x(Node i) { return i % 4 * 1.5 - 1; }
inline double m(Node i, Node j) { return (i + 2 * j) % 4 * 0.75; }

inline double choose(double n, int k) { return k == 0 ? 1 : choose(n - 1, k - 1) * n / k; }

struct Plain {
  Plain(const ergm::Shape& of_shape, double density, ergm::Random& random)
      : shape(of_shape), n(of_shape.nodes), ties(std::size_t{n} * n) {
    for (const ergm::Dyad dyad : dyads()) {
      if (random.uniform() < density) toggle(dyad);
    }
  }

  [[nodiscard]] bool y(Node i, Node j) const { return ties[i * n + j] != 0; }
  [[nodiscard]] bool in_mode(Node i, int mode) const { return (i < shape.first_mode) == (mode == 1); }

  void toggle(ergm::Dyad dyad) {
    ties[dyad.tail * n + dyad.head] ^= 1;
    if (!shape.directed()) ties[dyad.head * n + dyad.tail] ^= 1;
  }

  [[nodiscard]] std::vector<ergm::Dyad> dyads() const {
    std::vector<ergm::Dyad> all;
    for (Node i = 0; i < n; ++i) {
      for (Node j = shape.directed() ? 0 : i; j < n; ++j) {
        if (shape.has_dyad(i, j)) all.push_back({i, j});
      }
    }
    return all;
  }

  [[nodiscard]] ergm::AnyNetwork network() const {
    std::vector<ergm::Dyad> present;
    std::vector<ergm::DyadValue> covariate;
    for (const ergm::Dyad dyad : dyads()) {
      if (y(dyad.tail, dyad.head)) present.push_back(dyad);
      covariate.push_back({dyad, m(dyad.tail, dyad.head)});
    }
    ergm::AnyNetwork made(ergm::Graph(shape, present));
    std::vector<std::string> of_a;
    Values of_b;
    Values of_x;
    for (Node i = 0; i < n; ++i) {
      of_a.emplace_back(1, "pqr"[a(i)]);
      of_b.push_back(b(i) + 1);
      of_x.push_back(x(i));
    }
    made.set_attribute("a", of_a);
    made.set_attribute("b", of_b);
    made.set_attribute("x", of_x);
    made.set_dyad_covariate("m", covariate);
    return made;
  }

  [[nodiscard]] double over_nodes(const OfNode& f) const {
    double sum = 0;
    for (Node i = 0; i < n; ++i) sum += f(i);
    return sum;
  }

  /// Over pairs of distinct nodes, which are ordered if there is direction.
  [[nodiscard]] double over_pairs(const OfPair& f) const {
    return over_nodes(
        [&](Node i) { return over_nodes([&](Node j) { return i < j || (i > j && shape.directed()) ? f(i, j) : 0; }); });
  }

  [[nodiscard]] double over_ties(const OfPair& f) const {
    return over_pairs([&](Node i, Node j) { return y(i, j) ? f(i, j) : 0; }) +
           over_nodes([&](Node i) { return y(i, i) ? f(i, i) : 0; });
  }

  /// Over ordered triples of distinct nodes.
  [[nodiscard]] double over_triples(const std::function<double(Node, Node, Node)>& f) const {
    return over_nodes([&](Node i) {
      return over_nodes(
          [&](Node j) { return over_nodes([&](Node k) { return i != j && j != k && i != k ? f(i, j, k) : 0; }); });
    });
  }

  /// The definition of a shared partner, by its type's name.
  [[nodiscard]] bool partner(const std::string& type, Node i, Node j, Node k) const {
    if (type == "OTP") return y(i, k) && y(k, j);
    if (type == "ITP") return y(j, k) && y(k, i);
    if (type == "OSP") return y(i, k) && y(j, k);
    if (type == "ISP") return y(k, i) && y(k, j);
    return y(i, k) && y(k, i) && y(j, k) && y(k, j);
  }

  [[nodiscard]] double partners(const std::string& type, Node i, Node j) const {
    return over_nodes([&](Node k) { return partner(type, i, j, k); });
  }

  [[nodiscard]] double weight(double count) const {
    return std::exp(decay) * (1 - std::pow(1 - std::exp(-decay), count));
  }

  ergm::Shape shape;
  Node n;
  std::vector<int> ties;
  double decay = 0;  ///< Of the term being defined.
};

/// f(0), ..., f(count - 1).
inline Values each(Node count, const OfNode& f) {
  Values values;
  for (Node k = 0; k < count; ++k) values.push_back(f(k));
  return values;
}

}  // namespace term_definitions
