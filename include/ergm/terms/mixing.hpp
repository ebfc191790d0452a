#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/graph/constraints.hpp>
#include <ergm/terms/groups.hpp>

namespace ergm {

namespace terms {

/// For each cell of an attribute's mixing matrix but the first, the number of ties in it. Cells run down the columns,
/// with tails as rows; without direction, through the upper triangle.
struct NodeMix {
  static constexpr std::string_view name = "nodemix";
  Attr attr{};
  Levels levels{};      ///< The rows and columns of a network with one mode.
  Levels levels2 = -1;  ///< The cells. By name, a cell is "row.column".
  Levels b1levels{};    ///< The rows of a bipartite network.
  Levels b2levels{};    ///< Its columns.

  void declare(TermBuilder& builder) const;
};

}  // namespace terms

namespace detail {

/// The chosen cells of a mixing matrix.
struct MixingCells {
  MixingCells(const AnyNetwork& network, const terms::NodeMix& mix) {
    const Shape& shape = network.shape();
    if (shape.bipartite() ? !mix.levels.is_all() : !mix.b1levels.is_all() || !mix.b2levels.is_all()) {
      fail("a bipartite network takes b1levels and b2levels, and any other takes levels");
    }
    const bool two_modes = shape.bipartite();
    const NodeGroups rows(network, required(mix.attr), two_modes ? mix.b1levels : mix.levels,
                          two_modes ? Role::b1 : Role::both);
    const NodeGroups columns = two_modes ? NodeGroups(network, mix.attr, mix.b2levels, Role::b2) : rows;
    if (rows.size() * columns.size() > limits::mixing_cells) {
      fail("a mixing matrix of ", rows.size(), " by ", columns.size(), " levels is past the limit of ",
           limits::mixing_cells, " cells");
    }
    const auto first_column = static_cast<std::uint32_t>(two_modes ? rows.size() : 0);
    class_count = static_cast<std::uint32_t>(first_column + columns.size() + 1);
    for (Node node = 0; node < shape.nodes; ++node) {
      const std::uint32_t column = columns[node] == NodeGroups::none ? class_count - 1 : first_column + columns[node];
      classes.push_back(rows[node] != NodeGroups::none ? rows[node] : column);
    }
    std::vector<Dyad> all;
    std::vector<std::string> labels;
    for (std::uint32_t column = 0; column < columns.size(); ++column) {
      for (std::uint32_t row = 0; row < (shape.kind == Kind::undirected ? column + 1 : rows.size()); ++row) {
        all.push_back({row, first_column + column});
        labels.push_back(rows.labels[row] + '.' + columns.labels[column]);
      }
    }
    const Levels chosen = mix.levels2.for_matrix(rows.size(), columns.size(), shape.kind == Kind::undirected);
    for (const std::uint32_t place : chosen.choose(labels)) {
      cells.push_back(all[place]);
      names.push_back(rows.total_name("mix") + '.' + labels[place]);
    }
  }

  NodeClasses classes;  // The two modes have different classes. The last is for levels that were left out.
  std::uint32_t class_count = 0;
  std::vector<Dyad> cells;  // Pairs of classes.
  std::vector<std::string> names;
};

}  // namespace detail

inline void terms::NodeMix::declare(TermBuilder& builder) const {
  detail::MixingCells mixing(builder.network(), *this);
  builder.statistics(std::move(mixing.names));
  detail::DyadMap<std::uint32_t> numbers(mixing.class_count, mixing.cells.size());  // One more than the statistic's.
  for (std::uint32_t k = 0; k < mixing.cells.size(); ++k)
    numbers.set(mixing.cells[k].tail, mixing.cells[k].head, k + 1);
  builder.sum_over_ties(mixing.classes,
                        [numbers, classes = mixing.classes, shape = builder.shape()](Node tail, Node head, Emit emit) {
                          const Dyad cell = shape.dyad(classes[tail], classes[head]);
                          const std::uint32_t number = numbers.get(cell.tail, cell.head);
                          if (number != 0) emit(number - 1, 1);
                        });
}

/// The constraint that fixes every dyad which this term would count: statnet's `blocks`.
/// `fixed_blocks(network, {.attr = "sex", .levels2 = {"F.F", "M.M"}})` leaves only dyads between the sexes free.
inline FixedBlocks fixed_blocks(const AnyNetwork& network, const terms::NodeMix& cells) {
  detail::MixingCells mixing(network, cells);
  return {std::move(mixing.classes), std::move(mixing.cells)};
}

}  // namespace ergm
