#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/core/random.hpp>
#include <ergm/graph/kind.hpp>
#include <ergm/io/text/characters.hpp>

namespace ergm::detail {

inline constexpr Node no_node = ~Node{0};

/// Numbers labels in the order in which they come. A label of mode 1 is not the same label of mode 0.
/// Reading a large file is mostly look-ups here, so each takes one cache miss if the label is short or a whole number.
class LabelIndex {
 public:
  /// Whole numbers below `direct_numbers` are looked up in a plain array.
  [[gnu::cold, gnu::noinline]] explicit LabelIndex(std::size_t direct_numbers = 0)
      : direct_numbers_(direct_numbers), slots_(16) {}

  [[nodiscard]] Node size() const { return static_cast<Node>(labels_.size()); }
  [[nodiscard]] const std::string& label(Node node) const { return labels_[node]; }
  [[nodiscard]] unsigned mode(Node node) const { return modes_[node] == '1' ? 1 : 0; }

  /// Moves a label out, after which it cannot be found.
  std::string take_label(Node node) { return std::move(labels_[node]); }

  /// The label's number, which is the former size() if the label is new.
  [[gnu::noinline]] Node add(std::string_view label, unsigned mode = 0) {
    if (const std::size_t place = direct_place(label, mode); place != not_direct) {
      if (place >= direct_.size()) extend_direct(place);
      if (direct_[place] == 0) direct_[place] = append(label, mode) + 1;
      return direct_[place] - 1;
    }
    const std::uint64_t key = key_of(label, mode);
    Slot& slot = slots_[find_slot(key, label)];
    if (slot.node != no_node) return slot.node;
    slot = {key, append(label, mode)};
    if (2 * ++hashed_ > slots_.size()) grow();
    return size() - 1;
  }

  /// The label's number, or `no_node`.
  [[nodiscard, gnu::noinline]] Node find(std::string_view label, unsigned mode = 0) const {
    const std::size_t place = direct_place(label, mode);
    if (place != not_direct) return place < direct_.size() ? direct_[place] - 1 : no_node;
    return slots_[find_slot(key_of(label, mode), label)].node;
  }

  /// Looks in `mode` first, and then in the other.
  [[nodiscard]] Node find_in_any_mode(std::string_view label, unsigned mode) const {
    const Node node = find(label, mode);
    return node != no_node ? node : find(label, 1 - mode);
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Node node = no_node;
  };
  static constexpr std::size_t not_direct = ~std::size_t{0};
  static constexpr std::size_t key_bytes = 7;

  [[nodiscard]] std::size_t direct_place(std::string_view label, unsigned mode) const {
    if (label.empty() || label.size() > 8 || (label[0] == '0' && label.size() > 1)) return not_direct;
    std::size_t number = 0;
    for (const char c : label) {
      if (!is_digit(c)) return not_direct;
      number = 10 * number + static_cast<std::size_t>(c - '0');
    }
    return number < direct_numbers_ ? 2 * number + mode : not_direct;
  }

  /// A short label is its own key, with its length and mode. A longer one has a hash in place of its bytes.
  [[gnu::noinline]] static std::uint64_t key_of(std::string_view label, unsigned mode) {
    const bool whole = label.size() <= key_bytes;
    std::uint64_t bytes = 0;
    for (const char c : label) {
      const auto byte = static_cast<unsigned char>(c);
      bytes = whole ? bytes << 8U | byte : (bytes ^ byte) * 0x100000001b3U;  // FNV-1a.
    }
    return bytes << 8U | (whole ? label.size() : key_bytes + 1) << 1U | mode;
  }

  [[nodiscard]] std::size_t home(std::uint64_t key) const {
    return static_cast<std::size_t>((key ^ key >> 29U) * golden_ratio_bits >> 32U) & (slots_.size() - 1);
  }

  [[nodiscard, gnu::noinline]] std::size_t find_slot(std::uint64_t key, std::string_view label) const {
    std::size_t place = home(key);
    for (; slots_[place].node != no_node; place = (place + 1) & (slots_.size() - 1)) {
      if (slots_[place].key == key && (label.size() <= key_bytes || labels_[slots_[place].node] == label)) break;
    }
    return place;
  }

  [[gnu::cold, gnu::noinline]] Node append(std::string_view label, unsigned mode) {
    labels_.emplace_back(label);
    modes_ += mode == 1 ? '1' : '0';
    return size() - 1;
  }

  [[gnu::cold, gnu::noinline]] void extend_direct(std::size_t place) { direct_.resize(place + place / 2 + 1); }

  [[gnu::cold, gnu::noinline]] void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.node == no_node) continue;
      std::size_t place = home(slot.key);
      while (slots_[place].node != no_node) place = (place + 1) & (slots_.size() - 1);
      slots_[place] = slot;
    }
  }

  std::vector<std::string> labels_;
  std::string modes_;
  std::size_t direct_numbers_;
  std::vector<Node> direct_;  // One more than the node, or 0.
  std::vector<Slot> slots_;
  std::size_t hashed_ = 0;
};

}  // namespace ergm::detail
