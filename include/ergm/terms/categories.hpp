#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <ergm/graph/attribute.hpp>
#include <ergm/graph/collation.hpp>

namespace ergm::detail {

/// Nodes in labelled classes. Some may be in none.
struct Categories {
  static constexpr std::uint32_t none = Attribute::blank;

  [[nodiscard]] std::size_t size() const { return labels.size(); }

  /// Splits each class by the levels that occur in it. Labels gain the level, after a dot unless they were empty.
  void split(const Attribute& attribute) {
    const auto key_of = [&](std::size_t node) { return std::uint64_t{classes[node]} << 32U | attribute.codes()[node]; };
    std::vector<std::uint64_t> keys;
    for (std::size_t node = 0; node < classes.size(); ++node) {
      if (classes[node] != none) keys.push_back(key_of(node));
    }
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    for (std::size_t node = 0; node < classes.size(); ++node) {
      if (classes[node] == none) continue;
      const auto place = std::lower_bound(keys.begin(), keys.end(), key_of(node)) - keys.begin();
      classes[node] = static_cast<std::uint32_t>(place);
    }
    const std::vector<std::string> before = std::exchange(labels, {});
    for (const std::uint64_t key : keys) {
      const std::string& stem = before[key >> 32U];
      labels.push_back(concat(stem, stem.empty() ? "" : ".", attribute.levels()[static_cast<std::uint32_t>(key)]));
    }
  }

  void sort_as_text() {
    std::vector<std::uint32_t> order(size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
      return labels[a] == labels[b] ? a < b : collates_before(labels[a], labels[b]);
    });
    keep(order);
  }

  /// Leaves these classes, in this order.
  void keep(const std::vector<std::uint32_t>& chosen) {
    std::vector<std::uint32_t> places(size(), none);
    std::vector<std::string> before = std::exchange(labels, std::vector<std::string>(chosen.size()));
    for (std::uint32_t place = 0; place < chosen.size(); ++place) {
      places[chosen[place]] = place;
      labels[place].swap(before[chosen[place]]);
    }
    for (std::uint32_t& node_class : classes) node_class = node_class == none ? none : places[node_class];
  }

  std::vector<std::string> labels = std::vector<std::string>(1);
  std::vector<std::uint32_t> classes{};
};

}  // namespace ergm::detail
