#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <ergm/sampling/walk.hpp>

namespace ergm::detail {

/// On more dyads than this, a fresh draw is hardly ever accepted.
inline constexpr std::uint64_t most_redrawn_dyads = 66;

inline bool is_tiny(const Shape& shape) { return shape.dyad_count() <= most_redrawn_dyads; }

/// Draws all free dyads afresh, or all those of one node: a uniform number of ties, placed uniformly. Tiny graphs often
/// have coefficients so large that single toggles never get from one mode to another, such as the complete graph.
/// It knows nothing of degree limits.
[[gnu::noinline]] inline void redraw(Walk& walk) {
  const Shape& shape = walk.graph().shape();
  const Node only = walk.random.below(2 * shape.nodes);
  std::array<Dyad, most_redrawn_dyads> dyads{};
  std::uint32_t count = 0;
  std::uint32_t ties = 0;
  for (Node tail = 0; tail < shape.nodes; ++tail) {
    for (Node head = shape.directed() ? 0 : tail + 1; head < shape.nodes; ++head) {
      if ((only < shape.nodes && tail != only && head != only) || !walk.rules->space.contains({tail, head})) continue;
      dyads[count++] = {tail, head};
      ties += walk.graph().has_tie(tail, head) ? 1U : 0U;
    }
  }
  std::uint32_t wanted = walk.random.below(count + 1);
  double ratio = 1;  // choose(count, wanted) / choose(count, ties)
  for (std::uint32_t k = ties; k < wanted; ++k) ratio *= (count - k) / (k + 1.0);
  for (std::uint32_t k = wanted; k < ties; ++k) ratio /= (count - k) / (k + 1.0);
  std::size_t changed = 0;
  for (std::uint32_t k = 0; k < count; ++k) {
    const bool tied = walk.random.below(count - k) < wanted;
    wanted -= tied ? 1 : 0;
    if (tied != walk.graph().has_tie(dyads[k].tail, dyads[k].head)) dyads[changed++] = dyads[k];
  }
  const std::span<const Dyad> toggles(dyads.data(), changed);
  if (!walk.accepts(walk.toggle_all(toggles), ratio)) walk.toggle_all(toggles);
}

}  // namespace ergm::detail
