#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/graph/partition.hpp>
#include <ergm/model/row_index.hpp>
#include <ergm/model/term_builder.hpp>

namespace ergm::detail {

/// The functions x(tail, head) of all terms that are sums over ties, as one table over pairs of node classes.
/// Terms that would make the table too large for the cache stay outside it and are called for each dyad.
class DyadTable {
 public:
  static constexpr std::uint32_t most_classes = 256;

  DyadTable(const Shape& shape, std::vector<DyadPart> parts) : classes_(shape) {
    std::vector<DyadPart> tabled;
    for (DyadPart& part : parts) {
      Partition finer = classes_;
      if (part.classes) {
        finer.refine_by(*part.classes);
      } else {
        finer.refine([](Node node) { return node; });
      }
      const bool fits = finer.size() <= most_classes;
      if (fits) classes_ = std::move(finer);
      (fits ? tabled : direct_).push_back(std::move(part));
    }
    fill(shape, tabled);
  }

  [[nodiscard]] const Partition& classes() const { return classes_; }
  [[nodiscard]] const SparseRows& rows() const { return rows_.rows(); }
  [[nodiscard]] const std::vector<DyadPart>& direct_parts() const { return direct_; }

  [[nodiscard]] std::uint32_t row_of(Dyad dyad) const {
    // One byte a node keeps the classes of a million nodes in the cache.
    return cells_[class_of_[dyad.tail] * stride_ + class_of_[dyad.head]];
  }

  static void evaluate(const std::vector<DyadPart>& parts, Dyad dyad, std::vector<Entry>& entries) {
    entries.clear();
    for (const DyadPart& part : parts) part.function(dyad.tail, dyad.head, Emit(entries, part.first, part.size));
  }

 private:
  void fill(const Shape& shape, const std::vector<DyadPart>& parts) {
    stride_ = classes_.size();
    for (const std::uint32_t node_class : classes_.classes())
      class_of_.push_back(static_cast<std::uint8_t>(node_class));
    cells_.resize(stride_ * stride_);
    std::vector<Entry> entries;
    for (std::size_t a = 0; a < stride_; ++a) {
      for (std::size_t b = shape.directed() ? 0 : a; b < stride_; ++b) {
        const Dyad dyad{classes_.representative(a), classes_.representative(b)};
        entries.clear();
        if (!shape.bipartite() || shape.has_dyad(dyad.tail, dyad.head)) evaluate(parts, dyad, entries);
        cells_[a * stride_ + b] = rows_.insert(entries);
        if (!shape.directed()) cells_[b * stride_ + a] = cells_[a * stride_ + b];
      }
    }
  }

  Partition classes_;
  std::vector<std::uint8_t> class_of_;
  std::size_t stride_ = 0;
  std::vector<std::uint32_t> cells_;
  RowIndex rows_;
  std::vector<DyadPart> direct_;
};

/// The sums of a `DyadTable` over one graph's ties, or over its mutual pairs.
class DyadFamily {
 public:
  DyadFamily(std::shared_ptr<const DyadTable> table, std::size_t statistics)
      : table_(std::move(table)),
        direct_(!table_->direct_parts().empty()),
        log_odds_(table_->rows().size()),
        pending_(table_->rows().size()),
        touched_(table_->rows().size() + 1),
        weights_(statistics),
        sums_(statistics) {}

  [[nodiscard]] const DyadTable& table() const { return *table_; }

  void set_weights(const std::vector<double>& weights) {
    weights_ = weights;
    for (std::size_t row = 0; row < log_odds_.size(); ++row) log_odds_[row] = dot(table_->rows()[row], weights.data());
  }

  /// For each row of the table.
  [[nodiscard]] const std::vector<double>& row_log_odds() const { return log_odds_; }

  double log_odds(Dyad dyad, std::uint32_t row) {
    return direct_ ? log_odds_[row] + dot(direct_row(dyad), weights_.data()) : log_odds_[row];
  }

  void add_change(Dyad dyad, double scale, double* out) {
    add_scaled(table_->rows()[table_->row_of(dyad)], scale, out);
    if (direct_) add_scaled(direct_row(dyad), scale, out);
  }

  /// A toggle only counts its row; the statistics catch up when they are read.
  void update(Dyad dyad, std::uint32_t row, int sign) {
    Pending& pending = pending_[row];
    touched_[touched_count_] = row;
    touched_count_ += pending.touched ? 0 : 1;
    pending = {pending.count + sign, true};
    if (direct_) add_scaled(direct_row(dyad), sign, sums_.data());
  }

  void add_statistics(double* out) {
    for (std::size_t k = 0; k < touched_count_; ++k) {
      add_scaled(table_->rows()[touched_[k]], std::exchange(pending_[touched_[k]], {}).count, sums_.data());
    }
    touched_count_ = 0;
    for (std::size_t k = 0; k < sums_.size(); ++k) out[k] += sums_[k];
  }

 private:
  struct Pending {
    int count = 0;
    bool touched = false;
  };

  [[gnu::noinline]] std::span<const Entry> direct_row(Dyad dyad) {
    DyadTable::evaluate(table_->direct_parts(), dyad, entries_);
    return entries_;
  }

  std::shared_ptr<const DyadTable> table_;
  bool direct_;
  std::vector<double> log_odds_;
  std::vector<Pending> pending_;
  std::vector<std::uint32_t> touched_;
  std::size_t touched_count_ = 0;
  std::vector<double> weights_;
  std::vector<double> sums_;
  std::vector<Entry> entries_;
};

}  // namespace ergm::detail
