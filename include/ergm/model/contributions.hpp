#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <ergm/graph/kind.hpp>

namespace ergm {

namespace detail {

/// A non-zero value of one statistic.
struct Entry {
  std::uint32_t statistic = 0;
  double value = 0;
  friend bool operator==(const Entry&, const Entry&) = default;
};

/// Sparse vectors of statistics, end to end.
class SparseRows {
 public:
  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
  [[nodiscard]] std::size_t entry_count() const { return entries_.size(); }

  std::span<const Entry> operator[](std::size_t row) const {
    return {entries_.data() + ends_[row], entries_.data() + ends_[row + 1]};
  }

  void append(std::span<const Entry> row) {
    entries_.insert(entries_.end(), row.begin(), row.end());
    ends_.push_back(entries_.size());
  }

  void clear() {
    entries_.clear();
    ends_.resize(1);
  }

 private:
  std::vector<Entry> entries_;
  std::vector<std::size_t> ends_ = {0};
};

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

inline double dot(std::span<const Entry> row, const double* weights) {
  double sum = 0;
  for (const Entry& entry : row) sum += entry.value * weights[entry.statistic];
  return sum;
}

inline void add_scaled(std::span<const Entry> row, double scale, double* sums) {
  for (const Entry& entry : row) sums[entry.statistic] += scale * entry.value;
}

}  // namespace detail

/// Receives what one tie, node or dyad adds to a term's statistics. Those not mentioned get 0.
class Emit {
 public:
  Emit(std::vector<detail::Entry>& entries, std::uint32_t first) : entries_(&entries), first_(first) {}

  /// `statistic` counts from the term's first.
  void operator()(std::size_t statistic, double value) const {
    if (value != 0) entries_->push_back({first_ + static_cast<std::uint32_t>(statistic), value});
  }

 private:
  std::vector<detail::Entry>* entries_;
  std::uint32_t first_;
};

/// A small number for each node, such as Attribute::codes(). Empty means that all nodes are alike.
using NodeClasses = std::vector<std::uint32_t>;

/// x(tail, head) of a statistic that is a sum over ties.
using DyadFunction = std::function<void(Node tail, Node head, Emit emit)>;

/// Where a function of a count is evaluated.
struct Count {
  std::uint32_t value = 0;       ///< The degree, or the number of shared partners.
  std::uint32_t node_class = 0;  ///< Of the node; for shared partners, of the dyad's tail.
  double decay = 0;              ///< The present value of the term's decay, if it declared one.
};

/// f(degree) of a sum over nodes, or w(shared partners) of a sum over ties or dyads.
using CountFunction = std::function<void(Count count, Emit emit)>;

/// Which ties of a node a degree counts. Without direction the three are the same.
enum class Degrees { out, in, total };

/// The shared partners k of a directed dyad (i, j). Without direction the five are the same.
enum class PartnerType {
  otp,  ///< i -> k -> j
  itp,  ///< j -> k -> i
  rtp,  ///< i <-> k <-> j
  osp,  ///< i -> k <- j
  isp,  ///< i <- k -> j
};

/// How much of the graph the change statistic of a dyad (i, j) can depend on.
enum class Reach {
  dyad,        ///< Nothing but i and j.
  reciprocal,  ///< Also the tie from j to i.
  degrees,     ///< Also the in- and out-degrees of i and j.
  /// Anything, if i and j have a neighbour in common, in any direction. If not, only their degrees and the tie from j
  /// to i, and not which nodes they are.
  partners,
  global,  ///< Anything.
};

}  // namespace ergm
