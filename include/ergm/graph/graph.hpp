#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/core/limits.hpp>
#include <ergm/core/random.hpp>
#include <ergm/graph/dyad_map.hpp>
#include <ergm/graph/kind.hpp>
#include <ergm/graph/neighbour_lists.hpp>

namespace ergm {

/// Which neighbours of a node: the heads of its ties, or the tails. Without direction both are all its neighbours.
enum class Side : unsigned { out = 0, in = 1 };

constexpr Side opposite(Side side) { return side == Side::out ? Side::in : Side::out; }

/// A mutable simple graph in O(nodes + ties) memory. Member functions do not check their node numbers.
///
/// Direction is a run-time property that costs nothing: without it, the in-lists are the out-lists.
class Graph {
 public:
  Graph() : Graph(Shape{}) {}

  /// Repeated ties count once. Throws if a tie does not fit the shape.
  explicit Graph(Shape shape, std::span<const Dyad> ties = {}) : Graph(empty_with_room(shape, ties)) {
    for (const Dyad tie : ties) {
      if (!has_tie(tie.tail, tie.head)) add(tie.tail, tie.head);
    }
  }

  /// For the library: a graph with no ties, laid out to hold these.
  static Graph empty_with_room(Shape shape, std::span<const Dyad> ties) { return {shape, ties, NoTies{}}; }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] bool directed() const { return shape_.directed(); }
  [[nodiscard]] Node node_count() const { return shape_.nodes; }
  [[nodiscard]] std::size_t tie_count() const { return ties_.size(); }

  /// A new tie goes last, and the last tie takes the place of a removed one.
  [[nodiscard]] std::span<const Dyad> ties() const { return ties_; }

  /// In no particular order.
  [[nodiscard]] std::span<const Node> neighbours(Node node, Side side = Side::out) const {
    return lists_.nodes(list(node, side));
  }

  [[nodiscard]] std::uint32_t degree(Node node, Side side = Side::out) const { return lists_.size(list(node, side)); }

  /// The ties that touch a node, in either direction.
  [[nodiscard]] std::uint32_t total_degree(Node node) const {
    return degree(node) + (directed() ? degree(node, Side::in) : 0);
  }

  [[nodiscard]] bool has_tie(Node tail, Node head) const {
    return words_ != 0 ? bit(row(tail), head) : find_tie(tail, head) != no_tie;
  }

  /// Calls visit(k) for each k that is both among neighbours(a, side_a) and among neighbours(b, side_b).
  template <class Visit>
  [[gnu::always_inline]] void for_each_common(Node a, Side side_a, Node b, Side side_b, Visit&& visit) const {
    for_each_mask(list(a, side_a), list(b, side_b), [&](std::uint64_t mask, const Node* chunk, Node first) {
      for (; mask != 0; mask &= mask - 1) {
        const auto bit = static_cast<Node>(std::countr_zero(mask));
        visit(chunk != nullptr ? chunk[bit] : first + bit);
      }
    });
  }

  [[nodiscard, gnu::always_inline]] std::uint32_t count_common(Node a, Side side_a, Node b, Side side_b) const {
    const std::size_t x = list(a, side_a);
    const std::size_t y = list(b, side_b);
    return words_ == 1 ? count_bits(bits_[x] & bits_[y]) : count_in_both(x, y);
  }

  /// The tie must be absent.
  void add(Node tail, Node head) { add_at(shape_.dyad(tail, head), no_tie); }

  /// For the library: the inverse of `remove_at`. The tie that had this number, if any, goes last.
  void add_at(Dyad tie, std::uint32_t number) {
    const auto last = static_cast<std::uint32_t>(ties_.size());
    number = std::min(number, last);
    const Places places{lists_.append(tie.tail, tie.head, number), lists_.append(in_ + tie.head, tie.tail, number)};
    ties_.push_back(tie);
    places_.push_back(places);
    if (number != last) {
      move_tie(number, last);
      ties_[number] = tie;
      places_[number] = places;
    }
    if (words_ != 0) {
      flip_bits(tie);
    } else if (indexed_) {
      index_.set(tie.tail, tie.head, number + 1);
    } else if (std::max(places[0], places[1]) >= hub_degree) {
      build_index();
    }
  }

  /// The tie must be present.
  void remove(Node tail, Node head) { remove_at(find_tie(tail, head)); }

  /// For the library: removes ties()[number].
  void remove_at(std::uint32_t number) {
    const Dyad tie = ties_[number];
    const Places places = places_[number];
    move_end(lists_.erase(tie.tail, places[0]), tie.tail, Side::out, places[0]);
    move_end(lists_.erase(in_ + tie.head, places[1]), tie.head, Side::in, places[1]);
    const auto last = static_cast<std::uint32_t>(ties_.size() - 1);
    if (number != last) move_tie(last, number);
    ties_.pop_back();
    places_.pop_back();
    if (words_ != 0) {
      flip_bits(tie);
    } else if (indexed_) {
      index_.set(tie.tail, tie.head, 0);
    }
  }

  /// For the library: puts the ties from this number on in a uniform order.
  void shuffle_ties(std::uint32_t first, Random& random) {
    for (std::uint32_t number = first; number < ties_.size(); ++number) {
      const std::uint32_t other = number + random.below(ties_.size() - number);
      std::swap(ties_[number], ties_[other]);
      std::swap(places_[number], places_[other]);
    }
    for (std::uint32_t number = first; number < ties_.size(); ++number) move_tie(number, number);
  }

  void toggle(Node tail, Node head) { has_tie(tail, head) ? remove(tail, head) : add(tail, head); }

  static constexpr std::uint32_t no_tie = ~std::uint32_t{0};

  /// For the library: the tie's place in ties(), or `no_tie`.
  [[nodiscard]] std::uint32_t find_tie(Node tail, Node head) const {
    const Node turn = 0U - static_cast<Node>(degree(tail) > degree(head, Side::in));
    const std::size_t shorter = tail ^ ((tail ^ (in_ + head)) & turn);
    const std::span<const Node> nodes = lists_.nodes(shorter);
    if (indexed_ && nodes.size() > longest_scan) return indexed_tie(tail, head);
    const std::uint32_t place = detail::NeighbourLists::find(nodes, head ^ ((head ^ tail) & turn));
    return place < nodes.size() ? lists_.tie(shorter, place) : no_tie;
  }

  /// For the library: whether the graph is too large for the cache.
  [[nodiscard]] bool worth_prefetching() const { return shape_.nodes > 16'384; }

  /// For the library: starts to load what looking at these dyads will read, and with `to_toggle` what toggling them
  /// will.
  [[gnu::noinline]] void prefetch(std::span<const Dyad> dyads, bool to_toggle) const {
    const auto for_each_list = [&](auto visit) {
      for (const Dyad dyad : dyads) {
        for (const Node node : {dyad.tail, dyad.head}) {
          visit(node);
          if (directed()) visit(in_ + node);
        }
      }
    };
    for_each_list([&](std::size_t one) { lists_.prefetch_extent(one); });
    for_each_list([&](std::size_t one) { lists_.prefetch_entries(one, to_toggle); });
  }

  void prefetch_degree(Node node) const { lists_.prefetch_extent(node); }

  /// For the library: throws unless the other has this graph's shape.
  void check_same_shape(const Graph& other) const {
    if (other.shape_ != shape_) detail::fail("the graph does not have the network's kind and number of nodes");
  }

  /// The same shape and the same ties, in any order.
  friend bool operator==(const Graph& a, const Graph& b) {
    return a.shape_ == b.shape_ && a.tie_count() == b.tie_count() &&
           std::all_of(a.ties_.begin(), a.ties_.end(), [&](Dyad tie) { return b.has_tie(tie.tail, tie.head); });
  }

 private:
  using Lists = detail::NeighbourLists;
  struct NoTies {};

  /// Where a tie stands in the list of its tail, and in that of its head.
  using Places = std::array<std::uint32_t, 2>;

  // A graph too large for bit rows scans its lists, and hashes its ties once a node has `hub_degree` neighbours.
  static constexpr std::uint32_t hub_degree = 64;
  static constexpr std::uint32_t longest_scan = 16;

  // Rows of this many words or fewer are intersected without a loop over them.
  static constexpr std::size_t few_words = 4;

  /// The intersection of two lists as calls of visit(mask, chunk, first). Bit k of a mask stands for chunk[k], from the
  /// shorter list, or if `chunk` is null for node first + k, from a word of the bit rows: whichever takes fewer calls.
  template <class Visit>
  [[gnu::always_inline]] void for_each_mask(std::size_t a, std::size_t b, Visit visit) const {
    if (words_ == 1) return visit(bits_[a] & bits_[b], nullptr, 0);
    if (words_ == few_words) {
      const std::uint64_t* const x = &bits_[a * few_words];
      const std::uint64_t* const y = &bits_[b * few_words];
      const auto meets = [&](unsigned word) { return static_cast<unsigned>((x[word] & y[word]) != 0) << word; };
      for (unsigned words = meets(0) | meets(1) | meets(2) | meets(3); words != 0; words &= words - 1) {
        const auto word = static_cast<Node>(std::countr_zero(words));
        visit(x[word] & y[word], nullptr, 64 * word);
      }
      return;
    }
    const std::size_t swap = (a ^ b) & (0 - static_cast<std::size_t>(lists_.size(b) < lists_.size(a)));
    const std::span<const Node> nodes = lists_.nodes(a ^ swap);
    const std::uint64_t* const other = row(b ^ swap);
    if (words_ != 0 && nodes.size() > words_) {
      const std::uint64_t* const own = row(a ^ swap);
      for (Node word = 0; word < words_; ++word) visit(own[word] & other[word], nullptr, 64 * word);
      return;
    }
    std::size_t start = 0;
    do {
      visit(words_ == 0 ? scan_chunk(nodes, start, b ^ swap)
                        : Lists::matches(nodes, start, [other](Node node) { return bit(other, node); }),
            nodes.data() + start, 0);
      start += Lists::chunk;
    } while (start < nodes.size());
  }

  [[nodiscard]] std::uint32_t count_in_both(std::size_t a, std::size_t b) const {
    std::uint32_t count = 0;
    for_each_mask(a, b, [&](std::uint64_t mask, const Node*, Node) { count += count_bits(mask); });
    return count;
  }

  Graph(Shape shape, std::span<const Dyad> ties, NoTies /*tag*/)
      : shape_(shape), in_(shape.directed() ? shape.nodes : 0) {
    check(shape, ties);
    std::vector<std::uint32_t> degrees(in_ + shape.nodes);
    for (const Dyad tie : ties) {
      ++degrees[tie.tail];
      ++degrees[in_ + tie.head];
    }
    lists_ = Lists(degrees);
    ties_.reserve(ties.size());
    places_.reserve(ties.size());
    // Bit rows take a few megabytes at most, or else a bounded number of bytes a tie.
    const std::size_t words = (std::size_t{shape.nodes} + 63) / 64;
    if (shape.nodes <= 4096 || (shape.nodes <= 32768 && words * degrees.size() <= 48 * ties.size())) words_ = words;
    if (words_ > 1) words_ = std::max(words_, few_words);
    bits_.resize(words_ * degrees.size());
  }

  static void check(Shape shape, std::span<const Dyad> ties) {
    using detail::fail;
    if (shape.nodes > limits::nodes) fail(shape.nodes, " nodes are more than the limit of ", limits::nodes);
    if (ties.size() > limits::ties) fail(ties.size(), " ties are more than the limit of ", limits::ties);
    if (shape.first_mode > 0 && !shape.bipartite()) fail("only a bipartite graph has a first mode");
    if (shape.first_mode > shape.nodes) fail("the first mode has more nodes than the graph");
    if (shape.self_ties && !shape.directed()) fail("only a directed graph can have self-ties");
    for (const Dyad tie : ties) {
      if (shape.has_dyad(tie.tail, tie.head)) continue;
      fail("no tie can join nodes ", tie.tail, " and ", tie.head, " in this ", kind_name(shape.kind), " graph of ",
           shape.nodes, " nodes, numbered from 0");
    }
  }

  [[nodiscard]] std::size_t list(Node node, Side side) const { return node + static_cast<std::size_t>(side) * in_; }
  [[nodiscard]] const std::uint64_t* row(std::size_t list) const { return bits_.data() + list * words_; }
  static bool bit(const std::uint64_t* row, Node node) { return ((row[node / 64] >> (node % 64)) & 1U) != 0; }

  /// std::popcount is a library call unless the user's flags promise the instruction.
  static std::uint32_t count_bits(std::uint64_t bits) {
    bits -= (bits >> 1U) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
    return static_cast<std::uint32_t>((((bits + (bits >> 4U)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U) >> 56U);
  }

  void flip_bits(Dyad tie) {
    const std::size_t words = words_;
    const std::size_t in_row = (in_ + tie.head) * words;
    bits_[tie.tail * words + tie.head / 64] ^= std::uint64_t{1} << (tie.head % 64);
    bits_[in_row + tie.tail / 64] ^= std::uint64_t{1} << (tie.tail % 64);
  }

  void move_tie(std::uint32_t from, std::uint32_t to) {
    const Dyad tie = ties_[to] = ties_[from];
    const Places places = places_[to] = places_[from];
    lists_.renumber(tie.tail, places[0], to);
    lists_.renumber(in_ + tie.head, places[1], to);
    if (indexed_) index_.set(tie.tail, tie.head, to + 1);
  }

  /// Records that a tie's entry in a list of `node` now stands at `place`.
  void move_end(std::uint32_t number, Node node, Side side, std::uint32_t place) {
    const bool at_tail = directed() ? side == Side::out : ties_[number].tail == node;
    places_[number][at_tail ? 0 : 1] = place;
  }

  [[nodiscard]] std::uint32_t indexed_tie(Node tail, Node head) const {
    const Dyad tie = shape_.dyad(tail, head);
    return index_.get(tie.tail, tie.head) - 1;
  }

  /// Which entries of one chunk of `nodes` are in the list `other`, without bit rows.
  [[nodiscard, gnu::noinline]] unsigned scan_chunk(std::span<const Node> nodes, std::size_t start,
                                                   std::size_t other) const {
    const std::span<const Node> others = lists_.nodes(other);
    unsigned found = 0;
    if (indexed_ && others.size() > longest_scan) {
      const bool outgoing = other < shape_.nodes;
      const auto owner = static_cast<Node>(outgoing ? other : other - in_);
      for (std::size_t place = start; place < std::min(nodes.size(), start + Lists::chunk); ++place) {
        const std::uint32_t tie = outgoing ? indexed_tie(owner, nodes[place]) : indexed_tie(nodes[place], owner);
        found |= static_cast<unsigned>(tie != no_tie) << (place - start);
      }
      return found;
    }
    for (const Node node : others) found |= Lists::matches(nodes, start, [node](Node entry) { return entry == node; });
    return found;
  }

  [[gnu::noinline]] void build_index() {
    indexed_ = true;
    for (std::uint32_t number = 0; number < ties_.size(); ++number) {
      index_.set(ties_[number].tail, ties_[number].head, number + 1);
    }
  }

  Shape shape_;
  std::size_t in_ = 0;  // The number of the first in-list.
  Lists lists_;
  detail::LargeVector<Dyad> ties_;
  detail::LargeVector<Places> places_;
  std::size_t words_ = 0;  // In a bit row; 0 if there are none.
  detail::LargeVector<std::uint64_t> bits_;
  bool indexed_ = false;
  detail::DyadMap<std::uint32_t> index_;  // One more than the tie's number.
};

}  // namespace ergm
