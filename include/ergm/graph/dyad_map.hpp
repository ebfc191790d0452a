#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <ergm/core/random.hpp>
#include <ergm/graph/kind.hpp>

namespace ergm::detail {

/// A number for every ordered pair of nodes, nearly all zero. Small or well-filled maps are a table; the others are a
/// linear-probing hash of the non-zero entries, so memory stays in proportion to those.
template <class Value>
class DyadMap {
 public:
  DyadMap() : DyadMap(0, 0) {}

  DyadMap(Node nodes, std::size_t expected_entries) {
    const std::uint64_t pairs = std::uint64_t{nodes} * nodes;
    if (nodes > 0 && (nodes <= 512 || pairs <= std::uint64_t{nodes <= 2048 ? 256U : 64U} * expected_entries)) {
      stride_ = nodes;
      table_.resize(pairs);
    } else {
      rehash(16);
    }
  }

  [[nodiscard]] Value get(Node a, Node b) const {
    return stride_ != 0 ? table_[a * stride_ + b] : slots_[find(key_of(a, b))].value;
  }

  /// Replaces the entry x by change(x), and returns x.
  template <class Change>
  Value update(Node a, Node b, Change change) {
    if (stride_ != 0) {
      Value& entry = table_[a * stride_ + b];
      const Value before = entry;
      entry = change(before);
      return before;
    }
    const std::uint64_t key = key_of(a, b);
    const std::size_t index = find(key);
    const Value before = slots_[index].value;
    store(index, {key, change(before)});
    return before;
  }

  Value set(Node a, Node b, Value value) {
    return update(a, b, [value](Value /*before*/) { return value; });
  }

  /// Calls visit(dyad, value) for each non-zero entry, in no particular order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t index = 0; index < table_.size(); ++index) {
      if (table_[index] == Value{}) continue;
      visit(Dyad{static_cast<Node>(index / stride_), static_cast<Node>(index % stride_)}, table_[index]);
    }
    for (const Slot& slot : slots_) {
      if (slot.key != 0) visit(Dyad{static_cast<Node>(slot.key >> 32U) - 1, static_cast<Node>(slot.key)}, slot.value);
    }
  }

 private:
  struct Slot {
    std::uint64_t key = 0;  // 0 marks an empty slot.
    Value value{};
  };

  static std::uint64_t key_of(Node a, Node b) { return (std::uint64_t{a} + 1) << 32U | b; }
  [[nodiscard]] std::size_t home(std::uint64_t key) const { return (key * golden_ratio_bits) >> shift_; }

  /// The slot that holds the key, or the empty one where it would go.
  [[nodiscard]] std::size_t find(std::uint64_t key) const {
    std::size_t index = home(key);
    while (slots_[index].key != key && slots_[index].key != 0) index = (index + 1) & mask_;
    return index;
  }

  void store(std::size_t index, Slot slot) {
    const bool occupied = slots_[index].key != 0;
    if (slot.value == Value{}) {
      if (occupied) erase(index);
      return;
    }
    slots_[index] = slot;
    if (!occupied && ++entries_ > room_) rehash(2 * slots_.size());
  }

  /// Moves later entries of the probe run back, which leaves no tombstone to slow a long chain down.
  void erase(std::size_t hole) {
    for (std::size_t next = (hole + 1) & mask_; slots_[next].key != 0; next = (next + 1) & mask_) {
      if (((next - home(slots_[next].key)) & mask_) >= ((next - hole) & mask_)) {
        slots_[hole] = slots_[next];
        hole = next;
      }
    }
    slots_[hole] = {};
    --entries_;
  }

  [[gnu::noinline]] void rehash(std::size_t size) {
    std::vector<Slot> old(size);
    old.swap(slots_);
    mask_ = size - 1;
    shift_ = static_cast<unsigned>(std::countl_zero(std::uint64_t{mask_}));
    // While the slots fit in the cache, a collision costs more than empty space does.
    room_ = size <= 8192 ? size / 8 : size / 2;
    for (const Slot& slot : old) {
      if (slot.key != 0) slots_[find(slot.key)] = slot;
    }
  }

  std::size_t stride_ = 0;
  std::vector<Value> table_;
  std::vector<Slot> slots_;
  std::size_t mask_ = 0;
  std::size_t entries_ = 0;
  std::size_t room_ = 0;
  unsigned shift_ = 0;
};

}  // namespace ergm::detail
