#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <ergm/sampling/walk.hpp>

// The automatic sampler's toggles. A chain proposes additions until one is refused, then removals until one is, and so
// on (a lifted chain: Turitsyn, Chertkov and Vucelja 2011). Removals go through the free ties in turn, so that none
// waits long for its chance.
//
// It is exact on a wider space: the ties in a uniform order, a cursor that is uniform on 0 .. ties, and a direction. An
// addition at the cursor sends the tie there to the end, and a removal at the cursor undoes just that. With k other
// ties, the addition multiplies a state's probability by its odds / (k + 2).
namespace ergm::detail {

struct TurnoverPlan {
  TieSources::Wanted sources;
  /// Other moves do not keep the order of the ties uniform, so beside them the cursor must jump at random.
  bool in_turn = true;
};

/// On a graph too large for the cache, a step is mostly a chain of waits for memory. This draws the dyads of the next
/// steps from a copy of the random stream, so that their waits overlap. The steps then draw nearly all the same ones.
[[gnu::noinline]] inline void look_ahead(const Walk& walk, std::uint64_t steps) {
  const Graph& graph = walk.graph();
  Random random = walk.turnover.random;
  std::array<Dyad, run_length + 2> dyads{};
  std::size_t count = 0;
  for (std::size_t k = 0; k <= steps / 2; ++k) {
    dyads[count++] = walk.turnover.sources.draw(graph, walk.picker, random);
    const std::size_t next = walk.fixed_ties + walk.turnover.cursor + 1 + k;
    if (next < graph.tie_count()) dyads[count++] = graph.ties()[next];
  }
  graph.prefetch(std::span(dyads).first(count), true);
}

/// At most one run. Flattened, because in a large program the compiler runs out of patience with inlining long before
/// it gets here.
template <class Known>
[[gnu::noinline, gnu::flatten]] void turn_over(Walk& walk, const TurnoverPlan& plan, std::uint64_t steps, Known known) {
  const Graph& graph = walk.graph();
  Turnover& at = walk.turnover;
  if (walk.tuning_is_due())
    at.sources.fit(walk.state, walk.picker, graph.ties().subspan(walk.fixed_ties), plan.sources);
  if (graph.worth_prefetching()) look_ahead(walk, steps);
  // Where every toggle is accepted, the chain would cycle but for a fresh direction and a rest now and then.
  bool adding = at.adding;
  if (walk.steps % run_length == 0) {
    adding = walk.random.below(2) == 0;
    steps -= walk.random.below(2);
  }
  std::uint32_t cursor = std::min(at.cursor, walk.free_ties());
  for (; steps > 0; --steps) {
    const std::uint32_t ties = walk.free_ties();
    Toggle toggle;
    bool possible = false;
    if (adding) {
      toggle = walk.state.toggle_of(at.sources.draw(graph, walk.picker, at.random));
      possible = !toggle.present;
    } else {
      cursor = !plan.in_turn ? walk.random.below(ties + 1) : cursor < ties ? cursor + 1 : 0;
      possible = cursor < ties;
      if (possible) toggle = walk.state.removal_of(walk.fixed_ties + cursor);
    }
    toggle.number = walk.fixed_ties + cursor;
    if (possible && walk.allows(toggle)) {
      const double ratio = (ties + (adding ? 2 : 1)) * at.sources.chance(graph, walk.picker, toggle);
      const double uniform = walk.random.uniform();
      if (log_is_below(adding ? uniform * ratio : uniform / ratio, walk.log_gain(toggle, known))) {
        walk.state.apply(toggle);
        continue;
      }
    }
    adding = !adding;
  }
  at.adding = adding;
  at.cursor = cursor;
}

}  // namespace ergm::detail
