#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/graph/attribute.hpp>
#include <ergm/graph/dyad_map.hpp>
#include <ergm/graph/graph.hpp>

namespace ergm {

/// One entry of a dyad covariate.
struct DyadValue {
  Dyad dyad{};
  double value = 0;
};

/// A number for each dyad. Copies share their values.
class DyadCovariate {
 public:
  /// Dyads that are not listed have the value 0.
  DyadCovariate(Shape shape, std::span<const DyadValue> entries) : shape_(shape) {
    auto values = std::make_shared<detail::DyadMap<double>>(shape.nodes, entries.size() / 8);
    for (const DyadValue& entry : entries) {
      const Dyad dyad = shape.dyad(entry.dyad.tail, entry.dyad.head);
      values->set(dyad.tail, dyad.head, entry.value);
    }
    values_ = std::move(values);
  }

  double operator()(Node tail, Node head) const {
    const Dyad dyad = shape_.dyad(tail, head);
    return values_->get(dyad.tail, dyad.head);
  }

  /// Calls visit(dyad, value) for each value but 0.
  template <class Visit>
  void for_each(Visit visit) const {
    values_->for_each(visit);
  }

 private:
  Shape shape_;
  std::shared_ptr<const detail::DyadMap<double>> values_;
};

/// A graph with what is known about its nodes and dyads. Its kind is known at run time only; see `Network`.
class AnyNetwork {
 public:
  AnyNetwork() = default;

  /// Without labels, nodes are called 1, 2, 3 and so on.
  explicit AnyNetwork(Graph graph, std::vector<std::string> labels = {})
      : graph_(std::move(graph)), labels_(std::move(labels)) {
    if (!labels_.empty()) check_count("labels", labels_.size());
  }

  /// The observed ties. A missing dyad has none.
  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const Shape& shape() const { return graph_.shape(); }
  [[nodiscard]] Node node_count() const { return graph_.node_count(); }

  [[nodiscard]] std::string label(Node node) const {
    return labels_.empty() ? std::to_string(node + 1) : labels_[node];
  }

  void set_attribute(const std::string& name, Attribute attribute) {
    check_count("values of the attribute \"" + name + '"', attribute.codes().size());
    attributes_.insert_or_assign(name, std::move(attribute));
  }
  void set_attribute(const std::string& name, const std::vector<std::string>& values) {
    set_attribute(name, Attribute(values));
  }
  void set_attribute(const std::string& name, const std::vector<double>& values) {
    set_attribute(name, Attribute(values));
  }

  [[nodiscard]] const std::map<std::string, Attribute>& attributes() const { return attributes_; }

  /// Throws if there is none of that name. Letter case counts only between names that differ in nothing else.
  [[nodiscard]] const Attribute& attribute(const std::string& name) const {
    return look_up(attributes_, name, "node attribute");
  }

  /// Throws also if one of the nodes from `first` up to `last` has a blank, since a blank is not a level.
  [[nodiscard]] const Attribute& complete_attribute(const std::string& name, Node first = 0,
                                                    Node last = ~Node{0}) const {
    const Attribute& found = attribute(name);
    for (Node node = first; node < std::min(last, node_count()); ++node) {
      if (found.codes()[node] != Attribute::blank) continue;
      detail::fail("node \"", label(node), "\" has no value for the attribute \"", name, '"');
    }
    return found;
  }

  /// Dyads that are not listed have the value 0.
  void set_dyad_covariate(const std::string& name, std::span<const DyadValue> entries) {
    for (const DyadValue& entry : entries) {
      check_dyad(entry.dyad, "an entry of a dyad covariate");
      if (std::isfinite(entry.value)) continue;
      detail::fail("the dyad covariate \"", name, "\" is ", entry.value, " for ", describe(entry.dyad));
    }
    covariates_.insert_or_assign(name, DyadCovariate(shape(), entries));
  }

  [[nodiscard]] const std::map<std::string, DyadCovariate>& dyad_covariates() const { return covariates_; }

  /// Throws if there is none of that name.
  [[nodiscard]] const DyadCovariate& dyad_covariate(const std::string& name) const {
    return look_up(covariates_, name, "dyad covariate");
  }

  /// Marks these dyads as unobserved too, and drops any tie that they hold.
  void add_missing(std::span<const Dyad> dyads) {
    for (const Dyad dyad : dyads) check_dyad(dyad, "a missing dyad");
    for (const Dyad dyad : dyads) {
      if (graph_.has_tie(dyad.tail, dyad.head)) graph_.remove(dyad.tail, dyad.head);
      missing_.push_back(shape().dyad(dyad.tail, dyad.head));
    }
    std::sort(missing_.begin(), missing_.end());
    missing_.erase(std::unique(missing_.begin(), missing_.end()), missing_.end());
  }

  /// Sorted.
  [[nodiscard]] const std::vector<Dyad>& missing() const { return missing_; }

  /// What was merged or left out while the network was read.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
  void add_note(std::string note) { notes_.push_back(std::move(note)); }

  /// The same nodes and covariates with other ties, all of them observed: a simulated graph, say.
  [[nodiscard]] AnyNetwork with_graph(Graph graph) const {
    graph_.check_same_shape(graph);
    AnyNetwork network(std::move(graph), labels_);
    network.attributes_ = attributes_;
    network.covariates_ = covariates_;
    return network;
  }

  /// For the library: a dyad in the words of a message.
  [[nodiscard]] std::string describe(Dyad dyad) const {
    return detail::concat('"', label(dyad.tail), shape().directed() ? "\" -> \"" : "\" -- \"", label(dyad.head), '"');
  }

  /// For the library: throws unless a tie could join the pair; `role` says what the pair was meant to be.
  void check_dyad(Dyad dyad, const char* role) const {
    if (std::max(dyad.tail, dyad.head) >= node_count()) {
      detail::fail(role, " names node ", std::max(dyad.tail, dyad.head), ", but the network has ", node_count(),
                   " nodes, numbered from 0");
    }
    if (!shape().has_dyad(dyad.tail, dyad.head)) detail::fail(role, " is ", describe(dyad), ", where no tie can be");
  }

 private:
  void check_count(const std::string& what, std::size_t count) const {
    if (count != node_count()) detail::fail("there are ", count, ' ', what, " for ", node_count(), " nodes");
  }

  template <class Value>
  static const Value& look_up(const std::map<std::string, Value>& values, const std::string& name, const char* what) {
    const auto found = values.find(name);
    if (found != values.end()) return found->second;
    const auto alike = [&](const auto& entry) {
      return std::equal(name.begin(), name.end(), entry.first.begin(), entry.first.end(),
                        [](char a, char b) { return detail::lower_case(a) == detail::lower_case(b); });
    };
    if (std::count_if(values.begin(), values.end(), alike) == 1)
      return std::find_if(values.begin(), values.end(), alike)->second;
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const auto& entry : values) names.push_back(entry.first);
    detail::fail("the network has no ", what, " \"", name, "\"; it has ", names.empty() ? "none" : detail::join(names));
  }

  Graph graph_;
  std::vector<std::string> labels_;
  std::map<std::string, Attribute> attributes_;
  std::map<std::string, DyadCovariate> covariates_;
  std::vector<Dyad> missing_;
  std::vector<std::string> notes_;
};

/// A network whose kind is part of its type, so that a term of the wrong kind is a compile error.
template <class KindTag>
class Network : public AnyNetwork {
 public:
  static constexpr Kind kind = KindTag::kind;

  /// Throws if the network is of another kind.
  explicit Network(AnyNetwork network) : AnyNetwork(std::move(network)) {
    if (shape().kind != kind) detail::fail("the network is ", kind_name(shape().kind), ", not ", kind_name(kind));
  }

  explicit Network(Node nodes, const std::vector<Dyad>& ties = {}) requires(kind != Kind::bipartite)
      : AnyNetwork(Graph({.kind = kind, .nodes = nodes}, ties)) {}

  /// The second mode's node numbers follow the first's.
  Network(Node first_mode, Node second_mode, const std::vector<Dyad>& ties = {}) requires(kind == Kind::bipartite)
      : AnyNetwork(Graph({.kind = kind, .nodes = first_mode + second_mode, .first_mode = first_mode}, ties)) {}
};

}  // namespace ergm
