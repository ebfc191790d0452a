#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/graph/kind.hpp>
#include <ergm/model/sparse_rows.hpp>

namespace ergm {

/// Receives what one tie, node or dyad adds to a term's statistics. Those not mentioned get 0.
class Emit {
 public:
  /// For the library. The term has `count` statistics, from `first`.
  Emit(std::vector<detail::Entry>& entries, std::uint32_t first,
       std::uint32_t count = std::numeric_limits<std::uint32_t>::max())
      : entries_(&entries), first_(first), count_(count) {}

  /// `statistic` counts from the term's first.
  void operator()(std::size_t statistic, double value) const {
    if (statistic >= count_)
      detail::fail("a term with ", count_, " statistics emitted number ", statistic, ", counting from 0");
    if (value != 0) entries_->push_back({first_ + static_cast<std::uint32_t>(statistic), value});
  }

 private:
  std::vector<detail::Entry>* entries_;
  std::uint32_t first_;
  std::uint32_t count_;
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
