#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <ergm/ergm.hpp>
#include <ergm/formula/formula.hpp>

namespace suite {

inline ergm::Problem problem_of(const ergm::AnyNetwork& network, const std::string& formula,
                                const std::string& constraints = {}, const std::vector<double>& offsets = {}) {
  ergm::Conditions conditions{.offsets = offsets};
  if (!constraints.empty()) conditions.constraints = ergm::parse_constraints(constraints, network);
  return {ergm::parse_formula(formula), network, conditions};
}

/// A model with known coefficients, from which networks are simulated.
struct Design {
  std::string name{};
  ergm::Shape shape{};
  std::string formula{};
  std::vector<double> coefficients{};
  std::string constraints{};
  double missing_share = 0;  ///< Of the dyads, at random.

  /// No ties, and the attributes `group` (9 levels), `sex` (2) and `fame`, whose exponential has a Pareto tail.
  [[nodiscard]] ergm::AnyNetwork nodes() const {
    ergm::AnyNetwork network{ergm::Graph(shape)};
    std::vector<double> values(shape.nodes);
    const auto set = [&](const char* attribute, auto value) {
      for (ergm::Node node = 0; node < shape.nodes; ++node) values[node] = value(node);
      network.set_attribute(attribute, values);
    };
    set("group", [](ergm::Node node) { return node % 9; });
    set("sex", [](ergm::Node node) { return node % 2; });
    set("fame", [&](ergm::Node node) { return std::round(4 * std::log(shape.nodes / (node + 1.0))) / 4; });
    return network;
  }

  /// The end of one chain from the empty graph, after `sweeps` steps for each node and tie.
  [[nodiscard]] ergm::AnyNetwork draw(std::uint64_t seed, int sweeps = 1000) const {
    const ergm::AnyNetwork empty = nodes();
    ergm::Chain chain(problem_of(empty, formula, constraints), ergm::detail::to_vector(coefficients),
                      {.seed = seed, .tie_limit = 100 * std::size_t{shape.nodes}});
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      if (!chain.step(shape.nodes + chain.graph().tie_count())) ergm::detail::fail(name, " is degenerate");
    }
    ergm::AnyNetwork network = empty.with_graph(chain.graph());
    ergm::Random random(seed, 1, 1);
    std::vector<ergm::Dyad> missing;
    for (ergm::Node tail = 0; missing_share > 0 && tail < shape.nodes; ++tail) {
      for (ergm::Node head = shape.directed() ? 0 : tail; head < shape.nodes; ++head) {
        if (shape.has_dyad(tail, head) && random.uniform() < missing_share) missing.push_back({tail, head});
      }
    }
    network.add_missing(missing);
    return network;
  }
};

}  // namespace suite
