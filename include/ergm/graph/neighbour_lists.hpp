#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <ergm/core/memory.hpp>
#include <ergm/graph/kind.hpp>

namespace ergm::detail {

/// Unordered lists of (neighbour, tie number) in one pool, so that copying a graph is a few block copies.
/// A list's capacity is a multiple of `chunk`, and the entries past its end hold valid node numbers: readers may take
/// whole chunks and mask the surplus, which avoids a loop of unpredictable length.
class NeighbourLists {
 public:
  static constexpr std::uint32_t chunk = 4;

  NeighbourLists() = default;

  /// One list for each expected size.
  explicit NeighbourLists(std::span<const std::uint32_t> expected) : lists_(expected.size()) {
    std::uint32_t used = 0;
    for (std::size_t list = 0; list < expected.size(); ++list) {
      lists_[list] = {used, 0, std::max(chunk, std::bit_ceil(expected[list]))};
      used += lists_[list].capacity;
    }
    nodes_.resize(used);
    ties_.resize(used);
  }

  [[nodiscard]] std::uint32_t size(std::size_t list) const { return lists_[list].size; }

  [[nodiscard]] std::span<const Node> nodes(std::size_t list) const {
    return {nodes_.data() + lists_[list].first, lists_[list].size};
  }

  [[nodiscard]] std::uint32_t tie(std::size_t list, std::uint32_t place) const {
    return ties_[lists_[list].first + place];
  }

  void renumber(std::size_t list, std::uint32_t place, std::uint32_t tie) { ties_[lists_[list].first + place] = tie; }

  void prefetch_extent(std::size_t list) const { start_loading(&lists_[list]); }
  void prefetch_entries(std::size_t list, bool to_change) const {
    start_loading(&nodes_[lists_[list].first]);
    start_loading(nodes_.data() + lists_[list].first + lists_[list].size);
    if (to_change) start_loading(ties_.data() + lists_[list].first + lists_[list].size / 2);
  }

  /// Bit k is set if `holds` is true of the entry at `start` + k, for the chunk that begins at `start`.
  template <class Predicate>
  static unsigned matches(std::span<const Node> list, std::size_t start, Predicate holds) {
    const Node* const entries = list.data() + start;
    const unsigned found = static_cast<unsigned>(holds(entries[0])) | static_cast<unsigned>(holds(entries[1])) << 1U |
                           static_cast<unsigned>(holds(entries[2])) << 2U |
                           static_cast<unsigned>(holds(entries[3])) << 3U;
    return found & ((1U << std::min<std::size_t>(list.size() - start, chunk)) - 1);
  }

  /// The place of `node` in the list, or the list's size.
  static std::uint32_t find(std::span<const Node> list, Node node) {
    std::uint32_t start = 0;
    do {
      const unsigned found = matches(list, start, [node](Node entry) { return entry == node; });
      if (found != 0) return start + static_cast<std::uint32_t>(std::countr_zero(found));
      start += chunk;
    } while (start < list.size());
    return static_cast<std::uint32_t>(list.size());
  }

  /// Returns the new entry's place.
  std::uint32_t append(std::size_t list, Node node, std::uint32_t tie) {
    Extent& extent = lists_[list];
    if (extent.size == extent.capacity) [[unlikely]] {
      relocate(extent, 2 * extent.capacity);
    }
    const std::uint32_t place = extent.size++;
    const std::size_t entry = extent.first + place;
    nodes_[entry] = node;
    ties_[entry] = tie;
    return place;
  }

  /// Fills the place with the list's last entry, and returns that entry's tie number.
  std::uint32_t erase(std::size_t list, std::uint32_t place) {
    Extent& extent = lists_[list];
    const std::size_t hole = extent.first + place;
    const std::size_t last = extent.first + --extent.size;
    nodes_[hole] = nodes_[last];
    const std::uint32_t moved = ties_[hole] = ties_[last];
    // In a long chain every node has a high degree at some time, and would keep the room for it.
    if (extent.capacity > 8 && extent.capacity >= 3 * extent.size) [[unlikely]] {
      relocate(extent, extent.capacity / 2);
    }
    return moved;
  }

 private:
  struct Extent {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;
  };

  [[gnu::noinline]] void relocate(Extent& extent, std::uint32_t capacity) {
    const auto vacancies = [&](std::uint32_t size) -> auto& {
      return vacant_[static_cast<std::size_t>(std::countr_zero(size))];
    };
    auto first = static_cast<std::uint32_t>(nodes_.size());
    if (vacancies(capacity).empty()) {
      nodes_.resize(std::size_t{first} + capacity);
      ties_.resize(nodes_.size());
    } else {
      first = vacancies(capacity).back();
      vacancies(capacity).pop_back();
    }
    std::copy_n(&nodes_[extent.first], extent.size, &nodes_[first]);
    std::copy_n(&ties_[extent.first], extent.size, &ties_[first]);
    vacancies(extent.capacity).push_back(extent.first);
    extent.first = first;
    extent.capacity = capacity;
  }

  LargeVector<Extent> lists_;
  LargeVector<Node> nodes_;
  LargeVector<std::uint32_t> ties_;
  std::array<std::vector<std::uint32_t>, 32>
      vacant_;  // Extents that lists have left, by the logarithm of their capacity.
};

}  // namespace ergm::detail
