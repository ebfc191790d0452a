#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ergm::detail {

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

inline double dot(std::span<const Entry> row, const double* weights) {
  double sum = 0;
  for (const Entry& entry : row) sum += entry.value * weights[entry.statistic];
  return sum;
}

inline void add_scaled(std::span<const Entry> row, double scale, double* sums) {
  for (const Entry& entry : row) sums[entry.statistic] += scale * entry.value;
}

}  // namespace ergm::detail
