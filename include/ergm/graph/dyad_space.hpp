#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/graph/constraints.hpp>
#include <ergm/graph/dyad_map.hpp>
#include <ergm/graph/network.hpp>
#include <ergm/graph/partition.hpp>

namespace ergm::detail {

/// The dyads that are free to change: those that the shape and the block structure allow, less some exceptions, or
/// else a plain list. Its memory never grows with the square of the number of nodes.
class DyadSpace {
 public:
  DyadSpace(const AnyNetwork& network, const Constraints& constraints)
      : shape_(network.shape()), groups_(Shape{.nodes = shape_.nodes}), levels_(shape_) {
    for (const std::string& name : constraints.block_diagonal) {
      groups_.refine_by(network.complete_attribute(name).codes());
    }
    for (const Dyad tie : network.graph().ties()) {
      if (groups_[tie.tail] == groups_[tie.head]) continue;
      fail("the network breaks its constraint blockdiag: the tie ", network.describe(tie), " joins two blocks");
    }
    close_blocks(constraints.blocks);
    whole_ = !shape_.bipartite() && constraints.blocks.empty() && groups_.size() <= 1;
    for (const Dyad dyad : constraints.fixed_dyads) network.check_dyad(dyad, "a fixed dyad");
    exclude(constraints.fixed_dyads);
    if (constraints.free_dyads) {
      for (const Dyad dyad : *constraints.free_dyads) network.check_dyad(dyad, "a free dyad");
      keep_only(*constraints.free_dyads);
    }
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }

  /// Whether every pair of distinct nodes is free.
  [[nodiscard]] bool whole() const { return whole_; }

  /// The dyad must be spelt as by Shape::dyad.
  [[nodiscard]] bool contains(Dyad dyad) const {
    if (dyad.tail == dyad.head && !shape_.self_ties) return false;
    if (listed_) return marked(dyad);
    return whole_ || (blocks_allow(dyad) && (marks_list_.empty() || !marked(dyad)));
  }

  void exclude(std::span<const Dyad> dyads) {
    for (const Dyad given : dyads) {
      const Dyad dyad = shape_.dyad(given.tail, given.head);
      if (!contains(dyad)) continue;
      whole_ = false;
      if (marks_list_.empty()) marks_ = DyadMap<std::uint8_t>(shape_.nodes, 2 * dyads.size());
      marks_.set(dyad.tail, dyad.head, listed_ ? 0 : 1);
      if (!listed_) marks_list_.push_back(dyad);
    }
    if (listed_) std::erase_if(marks_list_, [&](Dyad dyad) { return !marked(dyad); });
  }

  void keep_only(std::span<const Dyad> dyads) {
    DyadMap<std::uint8_t> marks(shape_.nodes, 2 * dyads.size());
    std::vector<Dyad> kept;
    for (const Dyad given : dyads) {
      const Dyad dyad = shape_.dyad(given.tail, given.head);
      if (contains(dyad) && marks.set(dyad.tail, dyad.head, 1) == 0) kept.push_back(dyad);
    }
    marks_ = std::move(marks);
    marks_list_ = std::move(kept);
    listed_ = true;
    whole_ = false;
  }

  /// If so, the space is exactly marked_dyads(). If not, it is the dyads of its cells less marked_dyads().
  [[nodiscard]] bool listed() const { return listed_; }
  [[nodiscard]] const std::vector<Dyad>& marked_dyads() const { return marks_list_; }
  [[nodiscard]] bool marked(Dyad dyad) const { return marks_.get(dyad.tail, dyad.head) != 0; }

  /// Splits the classes until the block structure treats the nodes of each alike.
  void refine(Partition& classes) const {
    classes.refine_by(groups_.classes());
    classes.refine_by(levels_.classes());
  }

  /// All pairs of a node of `tails` and a node of `heads`. The two are one class or have no node in common.
  struct Cell {
    std::span<const Node> tails;
    std::span<const Node> heads;
    std::uint64_t dyads = 0;

    [[nodiscard]] bool within_class() const { return tails.data() == heads.data(); }
  };

  /// Visits each pair of classes, refined as above, that the block structure allows and that holds a dyad.
  void for_each_cell(const Partition& classes, const ClassMembers& members,
                     const std::function<void(const Cell&)>& visit) const {
    const ClassMembers by_group = classes_by_group(classes);
    for (std::size_t group = 0; group < by_group.size(); ++group) {
      const std::span<const std::uint32_t> peers = by_group[group];
      for (std::size_t a = 0; a < peers.size(); ++a) {
        for (std::size_t b = shape_.directed() ? 0 : a; b < peers.size(); ++b) {
          Cell cell{members[peers[a]], members[peers[b]]};
          cell.dyads = a == b
                           ? Shape{shape_.kind, static_cast<Node>(cell.tails.size()), 0, shape_.self_ties}.dyad_count()
                           : std::uint64_t{cell.tails.size()} * cell.heads.size();
          if (cell.dyads != 0 && blocks_allow({cell.tails[0], cell.heads[0]})) visit(cell);
        }
      }
    }
  }

  /// About how many cells these classes make.
  [[nodiscard]] std::uint64_t cell_count(const Partition& classes) const {
    const ClassMembers by_group = classes_by_group(classes);
    std::uint64_t count = 0;
    for (std::size_t group = 0; group < by_group.size(); ++group)
      count += by_group[group].size() * by_group[group].size();
    return count;
  }

  void for_each(const std::function<void(Dyad)>& visit) const {
    if (listed_) {
      for (const Dyad dyad : marks_list_) visit(dyad);
      return;
    }
    for_each_block([&](const Cell& cell) {
      for (const Node tail : cell.tails) {
        for (const Node head : cell.heads) {
          const Dyad dyad = shape_.dyad(tail, head);
          if ((dyad.tail == tail || !cell.within_class()) && contains(dyad)) visit(dyad);
        }
      }
    });
  }

  /// Takes time in proportion to the nodes.
  [[nodiscard]] std::uint64_t count() const {
    if (listed_) return marks_list_.size();
    std::uint64_t dyads = 0;
    for_each_block([&](const Cell& cell) { dyads += cell.dyads; });
    return dyads - marks_list_.size();
  }

 private:
  static constexpr std::uint32_t most_levels = 2048;

  [[nodiscard]] bool blocks_allow(Dyad dyad) const {
    return groups_[dyad.tail] == groups_[dyad.head] &&
           open_[levels_[dyad.tail] * levels_.size() + levels_[dyad.head]] != 0;
  }

  void for_each_block(const std::function<void(const Cell&)>& visit) const {
    Partition classes = levels_;
    refine(classes);
    for_each_cell(classes, ClassMembers(classes), visit);
  }

  [[nodiscard]] ClassMembers classes_by_group(const Partition& classes) const {
    Partition group_of_class(Shape{.nodes = classes.size()});
    group_of_class.refine([&](std::uint32_t node_class) { return groups_[classes.representative(node_class)]; });
    return ClassMembers(group_of_class);
  }

  void close_blocks(const std::vector<FixedBlocks>& blocks) {
    for (const FixedBlocks& block : blocks) {
      if (block.node_levels.size() != shape_.nodes) {
        fail("the constraint blocks has ", block.node_levels.size(), " levels for ", shape_.nodes, " nodes");
      }
      levels_.refine_by(block.node_levels);
    }
    const std::uint32_t levels = levels_.size();
    if (levels > most_levels) fail("the constraint blocks has ", levels, " levels; the limit is ", most_levels);
    const auto pair_of = [&](std::uint32_t cell) {
      return shape_.dyad(levels_.representative(cell / levels), levels_.representative(cell % levels));
    };
    for (std::uint32_t cell = 0; cell < levels * levels; ++cell) {
      open_.push_back(!shape_.bipartite() || shape_.has_dyad(pair_of(cell).tail, pair_of(cell).head) ? 1 : 0);
    }
    for (const FixedBlocks& block : blocks) {
      DyadMap<std::uint8_t> closed;
      for (const Dyad pair : block.level_pairs) {
        closed.set(pair.tail, pair.head, 1);
        if (shape_.kind == Kind::undirected) closed.set(pair.head, pair.tail, 1);
      }
      for (std::uint32_t cell = 0; cell < levels * levels; ++cell) {
        const Dyad pair = pair_of(cell);
        if (closed.get(block.node_levels[pair.tail], block.node_levels[pair.head]) != 0) open_[cell] = 0;
      }
    }
  }

  Shape shape_;
  Partition groups_;                // No free dyad joins two of these.
  Partition levels_;                // The modes, split by the attributes of `blocks`.
  std::vector<std::uint8_t> open_;  // For each pair of levels.
  bool whole_ = false;
  bool listed_ = false;
  DyadMap<std::uint8_t> marks_;
  std::vector<Dyad> marks_list_;
};

}  // namespace ergm::detail
