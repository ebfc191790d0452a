#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/terms/categories.hpp>

namespace ergm::terms {

/// The node attribute that a term looks at: `"Race"`, several as in `{"Race", "Sex"}`, or one that is computed.
class Attr {
 public:
  Attr() = default;
  Attr(const char* name) : Attr(std::string(name)) {}
  Attr(std::string name) : Attr(std::vector{std::move(name)}) {}
  Attr(std::initializer_list<std::string> names) : Attr(std::vector(names)) {}
  Attr(std::vector<std::string> names) : names_(std::move(names)), split_(&Attr::split_by_names) {}

  /// `name` stands for the attribute in the names of statistics.
  static Attr computed(std::string name, std::function<Attribute(const AnyNetwork&)> compute) {
    Attr attr(std::move(name));
    attr.compute_ = std::move(compute);
    return attr;
  }

  [[nodiscard]] bool empty() const { return names_.empty(); }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// The attribute of one of names(). Throws if one of the nodes from `first` up to `last` has a blank.
  [[nodiscard]] Attribute values(const AnyNetwork& network, const std::string& name, Node first, Node last) const {
    if (!compute_) return network.complete_attribute(name, first, last);
    Attribute attribute = compute_(network);
    if (attribute.codes().size() != network.node_count()) {
      detail::fail(name, " has ", attribute.codes().size(), " values for ", network.node_count(), " nodes");
    }
    for (Node node = first; node < last; ++node) {
      if (attribute.codes()[node] != Attribute::blank) continue;
      detail::fail("node \"", network.label(node), "\" has no value for ", name);
    }
    return attribute;
  }

  /// For the library: splits the classes, which hold the nodes from `first` up to `last`, by this attribute's levels.
  void split(detail::Categories& categories, const AnyNetwork& network, Node first, Node last) const {
    if (split_ != nullptr) (this->*split_)(categories, network, first, last);
  }

 private:
  void split_by_names(detail::Categories& categories, const AnyNetwork& network, Node first, Node last) const {
    for (const std::string& name : names_) categories.split(values(network, name, first, last));
    if (names_.size() > 1) categories.sort_as_text();  // Even if the parts are numbers, as in statnet.
  }

  std::vector<std::string> names_;
  // A pointer, so that a program which names no attribute does not compile the code that reads one.
  decltype(&Attr::split) split_ = nullptr;
  std::function<Attribute(const AnyNetwork&)> compute_;
};

}  // namespace ergm::terms
