#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <ergm/sampling/problem.hpp>

#include "support/oracle/rules.hpp"

namespace oracle {

using ergm::Index;
using ergm::Matrix;
using ergm::Vector;

/// The longest histogram on 8 nodes.
inline constexpr unsigned counts = 8;

inline double geometric_weight(unsigned count, double decay) {
  return std::exp(decay) * (1 - std::pow(1 - std::exp(-decay), count));
}

/// A term, as the library is told it and as its definition. Its features are what the probability of a graph depends
/// on: its statistic or, if it is curved, the histogram that it weights.
struct Part {
  std::string name{};
  std::function<void(ergm::TermList&)> tell{};
  std::function<void(const Adjacency&, double* features)> measure{};
  bool curved = false;
  std::optional<double> offset{};

  [[nodiscard]] Index features() const { return curved ? counts : 1; }
  [[nodiscard]] Index coefficients() const { return curved ? 2 : 1; }
};

inline Part offset(Part part, double value) {
  part.name = "offset(" + part.name + ", " + std::to_string(value) + ")";
  part.offset = value;
  part.tell = [tell = part.tell, value](ergm::TermList& terms) {
    ergm::TermList inner;
    tell(inner);
    terms.add(ergm::Offset{inner, {value}});
  };
  return part;
}

/// A network, a model and a constraint.
struct Setting {
  Adjacency observed{};
  std::vector<Part> parts{};
  Rule rule = unconstrained();
  std::vector<Dyad> missing{};  ///< `observed` has no tie on these.

  template <class Sampler = ergm::AutomaticSampler>
  [[nodiscard]] ergm::Problem problem(Sampler sampler = {}, std::vector<double> targets = {}) const {
    ergm::TermList terms;
    for (const Part& part : parts) part.tell(terms);
    ergm::AnyNetwork network = network_of(observed);
    network.add_missing(missing);
    ergm::Conditions conditions{.target_statistics = std::move(targets)};
    rule.tell(conditions.constraints, observed.shape);
    return {terms, network, conditions, sampler};
  }

  [[nodiscard]] bool agrees_where_observed(const Adjacency& y) const {
    std::uint64_t differences = y.bits ^ observed.bits;
    for (const Dyad dyad : missing) differences &= ~y.mask(dyad);
    return differences == 0;
  }

  /// Offsets at their values, decays at `decay`, and `others()` for the rest.
  [[nodiscard]] Vector coefficients(const std::function<double()>& others, double decay = 0.5) const {
    std::vector<double> values;
    for (const Part& part : parts) {
      values.push_back(part.offset ? *part.offset : others());
      if (part.curved) values.push_back(decay);
    }
    return ergm::detail::to_vector(values);
  }

  [[nodiscard]] bool curved() const {
    return std::any_of(parts.begin(), parts.end(), [](const Part& part) { return part.curved; });
  }

  /// The places of the coefficients that are not offsets.
  [[nodiscard]] std::vector<Index> estimated() const {
    std::vector<Index> places;
    Index next = 0;
    for (const Part& part : parts) {
      if (!part.offset) places.push_back(next);
      if (part.curved) places.push_back(next + 1);
      next += part.coefficients();
    }
    return places;
  }

  void measure(const Adjacency& y, std::vector<double>& features) const {
    features.clear();
    for (const Part& part : parts) {
      const std::size_t first = features.size();
      for (Index k = 0; k < part.features(); ++k) features.push_back(0);
      part.measure(y, &features[first]);
    }
  }

  /// The weight of each feature.
  [[nodiscard]] std::vector<double> natural(const Vector& theta) const {
    std::vector<double> weights;
    Index k = 0;
    for (const Part& part : parts) {
      for (unsigned count = 0; count < part.features(); ++count) {
        weights.push_back(part.curved ? theta[k] * geometric_weight(count, theta[k + 1]) : theta[k]);
      }
      k += part.coefficients();
    }
    return weights;
  }

  /// An infinite weight times 0 is 0.
  static double log_weight(const std::vector<double>& weights, const std::vector<double>& features) {
    double sum = 0;
    for (std::size_t k = 0; k < weights.size(); ++k) sum += features[k] == 0 ? 0 : weights[k] * features[k];
    return sum;
  }

  /// Whether the observed graph satisfies the constraint and the infinite offsets.
  [[nodiscard]] bool possible() const {
    if (!rule.admits(observed, observed)) return false;
    std::vector<double> features;
    measure(observed, features);
    return std::isfinite(log_weight(natural(coefficients([] { return 0.0; })), features));
  }

  /// Draws the observed graph, and so many missing dyads, until it is possible. Returns false if it never was.
  bool draw_network(ergm::Random& random, std::size_t missing_count = 0) {
    const std::vector<Dyad> dyads = dyads_of(observed.shape);
    for (int attempt = 0; attempt < 2000; ++attempt) {
      observed = random_graph(observed.shape, 0.2 + 0.5 * random.uniform(), random);
      missing.clear();
      for (std::size_t k = 0; k < dyads.size(); ++k) {
        if (random.below(dyads.size() - k) < missing_count - missing.size()) missing.push_back(dyads[k]);
      }
      for (const Dyad dyad : missing) observed.bits &= ~observed.mask(dyad);
      if (possible()) return true;
    }
    return false;
  }

  [[nodiscard]] std::string describe() const {
    const auto list = [](const std::vector<Dyad>& dyads) {
      std::string text;
      for (const Dyad dyad : dyads) text += ' ' + std::to_string(dyad.tail) + '-' + std::to_string(dyad.head);
      return text;
    };
    const Shape& shape = observed.shape;
    std::string text = std::string(ergm::kind_name(shape.kind)) + (shape.self_ties ? " with self-ties, " : ", ");
    text += std::to_string(shape.nodes) + " nodes; ties" + list(observed.tie_list());
    text += "; missing" + list(missing) + "; constraint " + rule.name + "; model";
    for (const Part& part : parts) text += (&part == parts.data() ? " " : " + ") + part.name;
    return text;
  }
};

}  // namespace oracle
