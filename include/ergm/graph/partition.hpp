#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <ergm/graph/dyad_map.hpp>
#include <ergm/graph/kind.hpp>

namespace ergm::detail {

/// Nodes in classes that are numbered in the order of their first members.
class Partition {
 public:
  /// One class; two, the modes, if the shape is bipartite.
  explicit Partition(const Shape& shape) : class_of_(shape.nodes) {
    refine([&](Node node) { return node < shape.first_mode ? 0U : 1U; });
  }

  /// Splits the classes so that key(node) is the same throughout each.
  template <class Key>
  void refine(Key key) {
    std::uint32_t keys = std::max(size(), 1U);
    for (Node node = 0; node < class_of_.size() && keys <= few_keys; ++node)
      keys = std::max(keys, std::min<std::uint32_t>(key(node), few_keys) + 1);
    DyadMap<std::uint32_t> numbers(keys <= few_keys ? keys : 0, 0);
    representatives_.clear();
    for (Node node = 0; node < class_of_.size(); ++node) {
      const std::uint32_t value = key(node);
      std::uint32_t number = numbers.get(class_of_[node], value);
      if (number == 0) {
        representatives_.push_back(node);
        numbers.set(class_of_[node], value, number = size());
      }
      class_of_[node] = number - 1;
    }
  }

  /// An empty list splits nothing.
  void refine_by(std::span<const std::uint32_t> keys) {
    if (!keys.empty()) refine([keys](Node node) { return keys[node]; });
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(representatives_.size()); }
  std::uint32_t operator[](Node node) const { return class_of_[node]; }
  [[nodiscard]] std::span<const std::uint32_t> classes() const { return class_of_; }
  [[nodiscard]] Node representative(std::size_t node_class) const { return representatives_[node_class]; }

 private:
  static constexpr std::uint32_t few_keys = 128;  // Up to this, a table is quicker to make than a hash.

  std::vector<std::uint32_t> class_of_;
  std::vector<Node> representatives_;
};

/// The nodes of a partition, class by class and ascending within each.
class ClassMembers {
 public:
  explicit ClassMembers(const Partition& partition) : nodes_(partition.classes().size()), ends_(partition.size() + 2) {
    for (const std::uint32_t node_class : partition.classes()) ++ends_[node_class + 2];
    for (std::size_t k = 2; k < ends_.size(); ++k) ends_[k] += ends_[k - 1];
    for (Node node = 0; node < nodes_.size(); ++node) nodes_[ends_[partition[node] + 1]++] = node;
  }

  std::span<const Node> operator[](std::size_t node_class) const {
    return {nodes_.data() + ends_[node_class], nodes_.data() + ends_[node_class + 1]};
  }

  [[nodiscard]] std::size_t size() const { return ends_.size() - 2; }
  [[nodiscard]] std::span<const Node> all() const { return nodes_; }

 private:
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> ends_;
};

}  // namespace ergm::detail
