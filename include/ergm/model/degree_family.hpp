#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <ergm/graph/graph.hpp>
#include <ergm/model/count_table.hpp>

namespace ergm::detail {

/// All sums over nodes of a function of one kind of degree.
class DegreeFamily {
 public:
  /// For a graph without ties.
  DegreeFamily(const Shape& shape, Degrees degrees, CountTable table) : degrees_(degrees), table_(std::move(table)) {
    for (Node node = 0; node < shape.nodes; ++node) table_.add_items(table_.cell(0, node), 1);
  }

  CountTable& table() { return table_; }
  [[nodiscard]] const CountTable& table() const { return table_; }

  [[nodiscard]] double log_odds(const Graph& graph, Dyad dyad, bool present) const {
    double sum = 0;
    for_each_end(graph, dyad, present, [&](std::size_t cell) { sum += table_.gain(cell); });
    return sum;
  }

  void add_change(const Graph& graph, Dyad dyad, bool present, double* out) const {
    for_each_end(graph, dyad, present, [&](std::size_t cell) { table_.add_gain(cell, 1, out); });
  }

  /// What a new tie adds to the log-odds at its tail (out) or at its head (in).
  [[nodiscard]] double end_log_odds(const Graph& graph, Node node, Side side) const {
    return counts(side) ? table_.gain(cell_of(graph, node)) : 0;
  }

  void add_end_change(const Graph& graph, Node node, Side side, double scale, double* out) const {
    if (counts(side)) table_.add_gain(cell_of(graph, node), scale, out);
  }

  /// Splits the classes until a new tie adds the same at each node of one.
  void refine(const Graph& graph, Partition& classes) const {
    classes.refine([&](Node node) { return table_.kind_of_gain(cell_of(graph, node)); });
  }

  /// Before the graph changes.
  void update(const Graph& graph, Dyad dyad, int sign) {
    for_each_end(graph, dyad, false, [&](std::size_t cell) { table_.shift_item(cell, sign); });
  }

 private:
  [[nodiscard]] bool counts(Side side) const { return degrees_ != (side == Side::out ? Degrees::in : Degrees::out); }

  [[nodiscard]] std::size_t cell_of(const Graph& graph, Node node, bool less_one = false) const {
    const Side side = degrees_ == Degrees::in ? Side::in : Side::out;
    const std::uint32_t degree = degrees_ == Degrees::total ? graph.total_degree(node) : graph.degree(node, side);
    return table_.cell(degree - (less_one ? 1 : 0), node);
  }

  /// Visits the cell of each end whose degree counts the tie, with one taken off that degree if asked.
  template <class Visit>
  [[gnu::always_inline]] void for_each_end(const Graph& graph, Dyad dyad, bool less_one, Visit visit) const {
    if (counts(Side::out)) visit(cell_of(graph, dyad.tail, less_one));
    if (counts(Side::in)) visit(cell_of(graph, dyad.head, less_one));
  }

  Degrees degrees_;
  CountTable table_;
};

}  // namespace ergm::detail
