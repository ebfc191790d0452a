#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <ergm/core/random.hpp>
#include <ergm/model/sparse_rows.hpp>

namespace ergm::detail {

/// Numbers distinct sparse rows in the order in which they first appear.
class RowIndex {
 public:
  std::uint32_t insert(std::span<const Entry> row) {
    const std::size_t slot = find(row);
    if (slots_[slot] != 0) return slots_[slot] - 1;
    rows_.append(row);
    const auto count = static_cast<std::uint32_t>(rows_.size());
    slots_[slot] = count;
    if (2 * rows_.size() > slots_.size()) {
      slots_.assign(4 * slots_.size(), 0);
      for (std::uint32_t known = 0; known < count; ++known) slots_[find(rows_[known])] = known + 1;
    }
    return count - 1;
  }

  [[nodiscard]] const SparseRows& rows() const { return rows_; }

 private:
  [[nodiscard]] std::size_t find(std::span<const Entry> row) const {
    std::uint64_t hash = 0;
    for (const Entry& entry : row) {
      hash =
          std::rotl((hash + entry.statistic + 1) * golden_ratio_bits, 29) ^ std::bit_cast<std::uint64_t>(entry.value);
    }
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = mix_bits(hash) & mask;
    for (; slots_[slot] != 0; slot = (slot + 1) & mask) {
      const std::span<const Entry> known = rows_[slots_[slot] - 1];
      if (std::equal(row.begin(), row.end(), known.begin(), known.end())) break;
    }
    return slot;
  }

  SparseRows rows_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);  // One more than the row's number.
};

}  // namespace ergm::detail
