#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <ergm/graph/partition.hpp>
#include <ergm/model/contributions.hpp>
#include <ergm/model/term_builder.hpp>

namespace ergm::detail {

/// The functions of several terms of one count, and the node classes that they tell apart.
struct CountFunctions {
  CountFunctions(const Shape& shape, std::vector<CountPart> declared) : classes(shape), parts(std::move(declared)) {
    for (const CountPart& part : parts) classes.refine_by(part.classes);
  }

  Partition classes;
  std::vector<CountPart> parts;
};

/// Statistics that are sums of f(count, class) over items: nodes with their degree, or dyads with their shared
/// partners. It keeps the histogram of the counts, from which the statistics follow exactly at any decay, and a table
/// of what one more adds to the log-odds. Both grow with the largest count, so there is no cutoff.
class CountTable {
 public:
  CountTable(std::shared_ptr<const CountFunctions> functions, std::vector<double> coefficients)
      : functions_(std::move(functions)),
        stride_(functions_->classes.size()),
        coefficients_(std::move(coefficients)),
        weights_(coefficients_.size()) {
    grow();
  }

  [[nodiscard]] const Partition& classes() const { return functions_->classes; }

  /// Whether items of this declared class can add to any statistic.
  [[nodiscard]] bool needs_class(std::uint32_t node_class) const {
    return std::any_of(functions_->parts.begin(), functions_->parts.end(),
                       [&](const CountPart& part) { return part.only_class.value_or(node_class) == node_class; });
  }

  [[nodiscard]] std::size_t cell(std::uint32_t count, Node node) const {
    return stride_ == 1 ? count : count * stride_ + functions_->classes[node];
  }

  /// `weights` are the coefficients of the statistics, which for a decay is 0.
  void set_coefficients(const std::vector<double>& coefficients, const std::vector<double>& weights) {
    const auto moved = [&](const CountPart& part) {
      return part.decay && coefficients[*part.decay] != coefficients_[*part.decay];
    };
    if (std::any_of(functions_->parts.begin(), functions_->parts.end(), moved)) {
      rows_.clear();
      nudged_rows_.clear();
    }
    coefficients_ = coefficients;
    weights_ = weights;
    fold();
  }

  /// What an item in this cell adds to the log-probability.
  [[nodiscard]] double level(std::size_t cell) const { return levels_[cell]; }
  /// What raising its count by one adds.
  [[nodiscard]] double gain(std::size_t cell) const { return gains_[cell]; }

  void add_level(std::size_t cell, double scale, double* out) const { add_scaled(rows_[cell], scale, out); }
  void add_gain(std::size_t cell, double scale, double* out) const { add_scaled(steps_[cell], scale, out); }

  /// The least count from which, in this cell's class, every step up to this cell's adds the same to the statistics.
  [[nodiscard]] std::uint32_t kind_of_gain(std::size_t cell) const { return kinds_[cell]; }

  /// Makes the cell readable. Those that hold an item always are.
  void reserve(std::size_t cell) {
    while (cell >= gains_.size()) [[unlikely]] {
        grow();
      }
  }

  /// A negative number takes items out.
  void add_items(std::size_t cell, std::int64_t items) {
    reserve(cell);
    histogram_[cell] += items;
  }

  /// Changes the count of one item by `sign`.
  void shift_item(std::size_t cell, int sign) {
    --histogram_[cell];
    add_items(cell + static_cast<std::size_t>(sign) * stride_, 1);
  }

  void add_statistics(double* out) const {
    for (std::size_t cell = 0; cell < histogram_.size(); ++cell) {
      if (histogram_[cell] != 0) add_scaled(rows_[cell], static_cast<double>(histogram_[cell]), out);
    }
  }

  /// Adds the second derivative of each curved statistic in its decay, at the decay's place.
  void add_bends(double* out) {
    constexpr double nudge = 1e-5;
    if (nudged_rows_.size() != rows_.size()) tabulate_rows(nudged_rows_, nudge);
    for (const CountPart& part : functions_->parts) {
      // A statistic with several parts in one table has them all in each row.
      const auto same_decay = [&](const CountPart& other) { return other.decay == part.decay; };
      if (!part.decay || &*std::find_if(functions_->parts.begin(), functions_->parts.end(), same_decay) != &part)
        continue;
      for (std::size_t cell = 0; cell < histogram_.size(); ++cell) {
        const double scale = static_cast<double>(histogram_[cell]) / nudge;
        for (const Entry& entry : nudged_rows_[cell])
          out[*part.decay] += entry.statistic == part.decay ? scale * entry.value : 0;
        for (const Entry& entry : rows_[cell])
          out[*part.decay] -= entry.statistic == part.decay ? scale * entry.value : 0;
      }
    }
  }

 private:
  [[gnu::noinline]] void grow() {
    histogram_.resize(std::max(2 * histogram_.size(), 8 * stride_));
    fold();
  }

  void fold() {
    const std::size_t cells = histogram_.size();
    if (rows_.size() != cells + stride_) tabulate();
    levels_.resize(cells);
    gains_.resize(cells);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      levels_[cell] = dot(rows_[cell], weights_.data());
      gains_[cell] = dot(steps_[cell], weights_.data());
    }
  }

  /// Completes the rows, with every decay moved by `nudge`.
  void tabulate_rows(SparseRows& rows, double nudge) const {
    std::vector<Entry> entries;
    for (std::size_t cell = rows.size(); cell < histogram_.size() + stride_; ++cell) {
      const Node node = classes().representative(cell % stride_);
      entries.clear();
      for (const CountPart& part : functions_->parts) {
        const Count count{static_cast<std::uint32_t>(cell / stride_), part.classes.empty() ? 0 : part.classes[node],
                          part.decay ? coefficients_[*part.decay] + nudge : 0};
        if (part.only_class.value_or(count.node_class) == count.node_class)
          part.function(count, Emit(entries, part.first, part.size));
      }
      rows.append(entries);
    }
  }

  void tabulate() {
    tabulate_rows(rows_, 0);
    std::vector<Entry> entries;
    // Differences are taken statistic by statistic, so that one which does not change adds exactly nothing.
    steps_.clear();
    kinds_.clear();
    std::vector<double> step(coefficients_.size());
    for (std::size_t cell = 0; cell < histogram_.size(); ++cell) {
      add_scaled(rows_[cell + stride_], 1, step.data());
      add_scaled(rows_[cell], -1, step.data());
      entries.clear();
      for (const std::size_t end : {cell, cell + stride_}) {
        for (const Entry& entry : rows_[end])
          Emit(entries, 0)(entry.statistic, std::exchange(step[entry.statistic], 0));
      }
      steps_.append(entries);
      const bool alike = cell >= stride_ && std::equal(entries.begin(), entries.end(), steps_[cell - stride_].begin(),
                                                       steps_[cell - stride_].end());
      kinds_.push_back(alike ? kinds_[cell - stride_] : static_cast<std::uint32_t>(cell / stride_));
    }
  }

  std::shared_ptr<const CountFunctions> functions_;
  std::size_t stride_;  // The number of classes. Cells run through the classes, then through the counts.
  std::vector<double> gains_;
  std::vector<double> levels_;
  std::vector<std::int64_t> histogram_;
  SparseRows rows_;
  SparseRows nudged_rows_;
  SparseRows steps_;
  std::vector<std::uint32_t> kinds_;
  std::vector<double> coefficients_;
  std::vector<double> weights_;
};

}  // namespace ergm::detail
