#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <ergm/graph/dyad_map.hpp>
#include <ergm/graph/graph.hpp>
#include <ergm/model/count_table.hpp>

namespace ergm::detail {

/// All sums of a function of one type of shared partner: over ties, or over dyads.
///
/// The counts of those items are cached. Examining a toggle lists the items that gain or lose a partner by it, and
/// that one list then serves the log-odds, the change statistics and the update.
class PartnerFamily {
 public:
  /// For a graph without ties that will hold about `ties`.
  PartnerFamily(const Shape& shape, PartnerType type, bool ties_only, CountTable table, std::size_t ties)
      : shape_(shape),
        ties_only_(ties_only),
        plain_(ties_only && !shape.directed()),
        reciprocated_(type == PartnerType::rtp),
        symmetric_(!ties_only && (!shape.directed() || (type != PartnerType::otp && type != PartnerType::itp))),
        tail_side_(type == PartnerType::itp || type == PartnerType::isp ? Side::in : Side::out),
        head_side_(type == PartnerType::otp || type == PartnerType::isp ? Side::in : Side::out),
        items_per_pair_(symmetric_ && shape.directed() ? 2 : 1),
        first_mode_(!shape.bipartite() || table.needs_class(0)),
        second_mode_(!shape.bipartite() || table.needs_class(1)),
        counts_(shape.nodes, ties_only ? ties : 8 * ties),
        table_(std::move(table)) {
    if (ties_only) return;
    const std::int64_t first = shape.first_mode;
    const std::int64_t second = shape.nodes - shape.first_mode;
    if (first > 0) table_.add_items(table_.cell(0, 0), first * (first - 1) / 2);
    if (second > 0)
      table_.add_items(table_.cell(0, shape.first_mode), second * (second - 1) / (shape.directed() ? 1 : 2));
  }

  CountTable& table() { return table_; }
  [[nodiscard]] const CountTable& table() const { return table_; }

  /// Must come before each of the four functions below.
  [[gnu::always_inline]] void examine(const Graph& graph, Dyad dyad, bool present) {
    if (!plain_) return examine_general(graph, dyad, present);
    Dyad* next = items_.data();
    graph.for_each_common(dyad.tail, Side::out, dyad.head, Side::out, [&](Node partner) {
      *next++ = unordered(dyad.tail, partner);
      *next++ = unordered(dyad.head, partner);
    });
    found_ = static_cast<std::size_t>(next - items_.data());
    own_ = static_cast<std::uint32_t>(found_ / 2);
    table_.reserve(own_);
  }

  [[nodiscard, gnu::always_inline]] double log_odds(bool present) const {
    double sum = 0;
    for (std::size_t k = 0; k < found_; ++k) sum += table_.gain(cell_without_tie(items_[k], present));
    return ties_only_ ? sum + table_.level(own_) : sum * items_per_pair_;
  }

  /// Whether the toggle involves no shared partner.
  [[nodiscard]] bool strangers() const { return found_ == 0 && own_ == 0; }

  void add_change(bool present, double scale, double* out) const {
    for (std::size_t k = 0; k < found_; ++k) {
      table_.add_gain(cell_without_tie(items_[k], present), scale * items_per_pair_, out);
    }
    if (ties_only_) table_.add_level(own_, scale, out);
  }

  /// Before the graph changes.
  void update(const Graph& graph, Dyad dyad, int sign) {
    // A toggle affects at most two items for each tie of its ends, so with this room no listing needs a check.
    const std::size_t room =
        4 * (std::size_t{std::max(graph.total_degree(dyad.tail), graph.total_degree(dyad.head))} + 1);
    if (room > items_.size()) [[unlikely]] {
      make_room(room);
    }
    if (ties_only_) {
      table_.add_items(own_, sign);
      if (own_ != 0) counts_.set(dyad.tail, dyad.head, sign > 0 ? own_ : 0);
    }
    const auto step = static_cast<std::uint32_t>(sign);
    for (std::size_t k = 0; k < found_; ++k) {
      const Dyad item = items_[k];
      const std::uint32_t before = counts_.update(item.tail, item.head, [step](auto count) { return count + step; });
      table_.add_items(table_.cell(before, item.tail), -items_per_pair_);
      table_.add_items(table_.cell(before + step, item.tail), items_per_pair_);
    }
  }

 private:
  [[nodiscard]] std::size_t cell_without_tie(Dyad item, bool present) const {
    return table_.cell(counts_.get(item.tail, item.head) - (present ? 1 : 0), item.tail);
  }

  [[gnu::noinline]] void make_room(std::size_t room) { items_.resize(2 * room); }

  static Dyad unordered(Node a, Node b) { return Shape{}.dyad(a, b); }

  void note(Node tail, Node head) { items_[found_++] = symmetric_ ? unordered(tail, head) : Dyad{tail, head}; }

  /// k is a partner of the item (a, b) if it is on `tail_side_` of a and on `head_side_` of b. The toggled tie can be
  /// the leg from k to either end.
  [[gnu::noinline, gnu::flatten]] void examine_general(const Graph& graph, Dyad dyad, bool present) {
    found_ = 0;
    if (reciprocated_) return examine_reciprocated(graph, dyad);
    const Dyad reversed{dyad.head, dyad.tail};
    const Dyad at_tail = tail_side_ == Side::out ? dyad : reversed;  // {a, k}
    const Dyad at_head = head_side_ == Side::out ? dyad : reversed;  // {b, k}
    if (ties_only_) {
      own_ = present ? counts_.get(dyad.tail, dyad.head)
                     : graph.count_common(dyad.tail, tail_side_, dyad.head, head_side_);
      graph.for_each_common(at_tail.tail, Side::out, at_tail.head, opposite(head_side_),
                            [&](Node b) { note(at_tail.tail, b); });
      graph.for_each_common(at_head.tail, Side::in, at_head.head, opposite(tail_side_),
                            [&](Node a) { note(a, at_head.tail); });
      return table_.reserve(own_);
    }
    if (first_mode_) {
      for (const Node b : graph.neighbours(at_tail.head, opposite(head_side_))) {
        if (b != at_tail.tail) note(at_tail.tail, b);
      }
    }
    // An item that is its own mirror image has had both its legs, unless the tie has no direction either.
    if (!second_mode_ || (symmetric_ && shape_.directed())) return;
    for (const Node a : graph.neighbours(at_head.head, opposite(tail_side_))) {
      if (a != at_head.tail) note(a, at_head.tail);
    }
  }

  [[gnu::noinline]] void examine_reciprocated(const Graph& graph, Dyad dyad) {
    const auto mutual = [&](Node a, Node b) { return graph.has_tie(a, b) && graph.has_tie(b, a); };
    if (ties_only_) {
      own_ = 0;
      for (const Node k : graph.neighbours(dyad.tail)) own_ += mutual(dyad.tail, k) && mutual(dyad.head, k) ? 1U : 0U;
      table_.reserve(own_);
    }
    if (!graph.has_tie(dyad.head, dyad.tail)) return;
    for (const auto [end, partner] : {dyad, Dyad{dyad.head, dyad.tail}}) {
      for (const Node other : graph.neighbours(partner)) {
        if (other == end || !graph.has_tie(other, partner)) continue;
        if (!ties_only_ || graph.has_tie(end, other)) note(end, other);
        if (ties_only_ && graph.has_tie(other, end)) note(other, end);
      }
    }
  }

  Shape shape_;
  bool ties_only_;
  bool plain_;  // Undirected and over ties: the commonest case, which has its own short path.
  bool reciprocated_;
  bool symmetric_;  // Items (a, b) and (b, a) have the same count, which is stored once.
  Side tail_side_;
  Side head_side_;
  int items_per_pair_;
  bool first_mode_;  // Whether a term counts the pairs of each mode; both are true of a graph with one.
  bool second_mode_;
  DyadMap<std::uint32_t> counts_;
  CountTable table_;

  // Of the toggle last examined:
  std::vector<Dyad> items_;
  std::size_t found_ = 0;
  std::uint32_t own_ = 0;  // The shared partners of the toggled dyad.
};

}  // namespace ergm::detail
