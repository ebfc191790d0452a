#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <ergm/core/logistic.hpp>
#include <ergm/core/random.hpp>
#include <ergm/graph/dyad_space.hpp>
#include <ergm/model/dyad_family.hpp>

namespace ergm::detail {

/// Draws dyads in constant time, each in proportion to a weight of its row in the table of sums over ties: a cell by
/// Walker's alias method, then two of its nodes. A draw may be a pair that is not free; the caller must reject it.
class DyadPicker {
 public:
  DyadPicker(const DyadSpace& space, const DyadTable& table, bool weighted)
      : layout_(lay_out(space, table, weighted)),
        shape_(space.shape()),
        nodes_(layout_->nodes.data()),
        cells_(layout_->cells.data()),
        aliases_(layout_->cells.size()),
        chances_(table.rows().size()) {
    set_weights(std::vector<double>(chances_.size(), 1));
  }

  [[nodiscard]] bool empty() const { return aliases_.empty(); }

  /// The amount to add to every row's log-odds so that about so many ties are expected, under the sums over ties alone.
  [[nodiscard]] double intercept_for(const std::vector<double>& row_log_odds, double ties) const {
    double odds = 1e-300;
    for (const Cell& cell : layout_->cells)
      odds += cell.dyads * std::exp(std::clamp(row_log_odds[cell.row], -500.0, 30.0));
    return std::log((ties + 1) / odds);
  }

  /// Weights each dyad by its probability under the sums over ties alone. A floor keeps rare kinds of tie mixing.
  void follow(const std::vector<double>& row_log_odds, double intercept) {
    if (!layout_->weighted) return;
    std::vector<double> weights;
    weights.reserve(row_log_odds.size());
    for (const double log_odds : row_log_odds) weights.push_back(logistic(std::max(log_odds + intercept, -500.0)));
    double dyads = 0;
    double total = 0;
    for (const Cell& cell : layout_->cells) {
      dyads += cell.dyads;
      total += cell.dyads * weights[cell.row];
    }
    for (double& weight : weights) weight += 0.1 * total / dyads;
    set_weights(weights);
  }

  /// The probability of drawing a given dyad of this row.
  [[nodiscard]] double chance(std::uint32_t row) const { return chances_[row]; }

  /// `fraction` is a random word, of which the caller may have taken a few bits.
  [[gnu::always_inline]] Dyad draw(std::uint64_t fraction, Random& random) const {
    const std::uint32_t column = Random::take(fraction, aliases_.size());
    const Alias alias = aliases_[column];
    const std::uint32_t use_other = 0U - static_cast<std::uint32_t>((fraction >> 32U) > alias.threshold);
    const Cell& cell = cells_[column ^ ((column ^ alias.other) & use_other)];
    fraction = random.bits();
    const Node tail = nodes_[cell.first_tail + Random::take(fraction, cell.tails)];
    return shape_.dyad(tail, nodes_[cell.first_head + Random::take(fraction, cell.heads)]);
  }

 private:
  struct Cell {
    std::uint32_t first_tail = 0;
    std::uint32_t tails = 0;
    std::uint32_t first_head = 0;
    std::uint32_t heads = 0;
    std::uint32_t row = 0;
    double dyads = 0;  // One over the probability of drawing a given dyad from the cell.
  };

  struct Layout {
    std::vector<Node> nodes;
    std::vector<Cell> cells;
    bool weighted = false;
  };

  struct Alias {
    std::uint32_t threshold = 0;
    std::uint32_t other = 0;
  };

  static std::shared_ptr<const Layout> lay_out(const DyadSpace& space, const DyadTable& table, bool weighted) {
    auto layout = std::make_shared<Layout>();
    layout->weighted = weighted;
    if (space.listed()) {
      for (const Dyad dyad : space.marked_dyads()) {
        const auto first = static_cast<std::uint32_t>(layout->nodes.size());
        layout->cells.push_back({first, 1, first + 1, 1, table.row_of(dyad), 1});
        layout->nodes.insert(layout->nodes.end(), {dyad.tail, dyad.head});
      }
      return layout;
    }
    Partition classes = table.classes();
    space.refine(classes);
    if (!weighted || space.cell_count(classes) > 500'000) {
      layout->weighted = false;
      classes = Partition(space.shape());
      space.refine(classes);
    }
    const ClassMembers members(classes);
    layout->nodes.assign(members.all().begin(), members.all().end());
    const auto place = [&](std::span<const Node> nodes) {
      return static_cast<std::uint32_t>(nodes.data() - members.all().data());
    };
    space.for_each_cell(classes, members, [&](const DyadSpace::Cell& cell) {
      const auto tails = static_cast<std::uint32_t>(cell.tails.size());
      const auto heads = static_cast<std::uint32_t>(cell.heads.size());
      const double spellings = cell.within_class() && !space.shape().directed() ? 2 : 1;
      layout->cells.push_back({place(cell.tails), tails, place(cell.heads), heads,
                               table.row_of({cell.tails[0], cell.heads[0]}), 1.0 * tails * heads / spellings});
    });
    return layout;
  }

  /// Vose's construction.
  void set_weights(const std::vector<double>& row_weights) {
    std::vector<double> mass;
    mass.reserve(aliases_.size());
    double total = 0;
    for (const Cell& cell : layout_->cells) total += mass.emplace_back(cell.dyads * row_weights[cell.row]);
    for (std::size_t row = 0; row < chances_.size(); ++row) chances_[row] = row_weights[row] / total;
    std::vector<std::uint32_t> light;
    std::vector<std::uint32_t> heavy;
    for (std::uint32_t cell = 0; cell < mass.size(); ++cell) {
      mass[cell] *= static_cast<double>(mass.size()) / total;
      aliases_[cell] = {0, cell};
      (mass[cell] < 1 ? light : heavy).push_back(cell);
    }
    while (!light.empty() && !heavy.empty()) {
      const std::uint32_t small = light.back();
      const std::uint32_t large = heavy.back();
      aliases_[small] = {static_cast<std::uint32_t>(std::max(mass[small], 0.0) * 0x1p32), large};
      light.pop_back();
      mass[large] -= 1 - mass[small];
      if (mass[large] >= 1) continue;
      heavy.pop_back();
      light.push_back(large);
    }
  }

  std::shared_ptr<const Layout> layout_;
  Shape shape_;
  const Node* nodes_;
  const Cell* cells_;
  std::vector<Alias> aliases_;
  std::vector<double> chances_;
};

}  // namespace ergm::detail
