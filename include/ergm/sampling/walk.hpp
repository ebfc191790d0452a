#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numbers>
#include <span>

#include <ergm/core/random.hpp>
#include <ergm/graph/degree_rules.hpp>
#include <ergm/graph/dyad_space.hpp>
#include <ergm/model/state.hpp>
#include <ergm/sampling/dyad_picker.hpp>
#include <ergm/sampling/tie_sources.hpp>

namespace ergm::detail {

/// The graphs that a chain may visit.
struct Rules {
  DyadSpace space;
  DegreeRules degrees;
  bool fixed_edges = false;  ///< Set only if the degrees do not fix the number of ties already.

  /// Whether some graphs cannot be reached by single toggles.
  [[nodiscard]] bool needs_compound_moves() const { return degrees.has_lower_limits(); }
  /// Whether the dyads are free of each other.
  [[nodiscard]] bool dyad_independent() const { return !fixed_edges && !degrees.any(); }
  [[nodiscard]] bool fixes_tie_count() const {
    return fixed_edges || degrees.fixed(Side::out) || degrees.fixed(Side::in);
  }
};

/// Moves take turns in runs of this length, not at random, so the processor predicts whose turn it is. Each keeps the
/// distribution by itself, so none needs the others' probabilities.
inline constexpr std::uint64_t run_length = 32;

/// Whether log(x) < limit, for x > 0. The bits of a double, read as an integer, are its logarithm to within 0.03, so
/// the true one is rarely needed.
[[gnu::always_inline]] inline bool log_is_below(double x, double limit) {
  constexpr double ln2 = std::numbers::ln2;
  const double rough = static_cast<double>(std::bit_cast<std::int64_t>(x)) * (0x1p-52 * ln2) - (1023 - 0.043) * ln2;
  const double room = limit - rough;
  if (std::abs(room) > 0.0301) [[likely]] {
    return room > 0;
  }
  return std::log(x) < limit;
}

/// Where a chain stands in the moves of turnover.hpp. Rewiring, which never runs beside them, borrows the cursor.
struct Turnover {
  Random random;  ///< For the additions' dyads alone, so that they can be drawn ahead.
  TieSources sources{};
  bool adding = true;
  std::uint32_t cursor = 0;  ///< Among the free ties, or one past the last.
};

/// All that a sampler works on: the state of one chain, and the rules for moving it.
struct Walk {
  State state;
  std::shared_ptr<const Rules> rules;
  DyadPicker picker;
  Random random;
  Turnover turnover;
  /// So many ties are not free. They stand first in Graph::ties() and stay there.
  std::uint32_t fixed_ties = 0;
  bool unrestricted = false;  ///< Every pair of distinct nodes may be toggled at any time.
  std::uint64_t steps = 0;

  std::uint64_t last_tuning = 0;  ///< In steps.
  std::uint64_t steps_between_tunings = 0;
  double gap_log_odds = 0;  ///< See `Worm`.
  /// With a fixed number of ties, a chain roams near that number under the extra log-odds
  /// `tilt - stiffness * (the other ties)`. See `Relaxation`.
  double tilt = 0;
  double stiffness = 0;

  [[nodiscard]] const Graph& graph() const { return state.graph(); }
  [[nodiscard]] std::uint32_t free_ties() const { return static_cast<std::uint32_t>(graph().tie_count()) - fixed_ties; }

  /// Whether to fit the moves to the present graph. That is ever more rarely, so that the chain settles to one kernel.
  bool tuning_is_due() {
    if (steps < last_tuning + steps_between_tunings) return false;
    last_tuning = steps;
    steps_between_tunings = 2 * steps_between_tunings + 4 * std::uint64_t{free_ties()} + 500;
    return true;
  }

  /// Removals take the ties in turn. In the order of a file, that would strip one node after another.
  void shuffle_free_ties() { state.shuffle_ties(fixed_ties, random); }

  /// There must be one. Without direction or modes, it is as likely to be spelt backwards.
  Dyad random_free_tie() {
    std::uint64_t fraction = random.bits();
    const Dyad tie = graph().ties()[fixed_ties + Random::take(fraction, free_ties())];
    const Node turn =
        graph().shape().kind == Kind::undirected ? (tie.tail ^ tie.head) & (0U - Random::take(fraction, 2)) : 0;
    return {tie.tail ^ turn, tie.head ^ turn};
  }

  /// There must be one.
  Node random_neighbour(Node node, Side side) {
    return graph().neighbours(node, side)[random.below(graph().degree(node, side))];
  }

  [[nodiscard, gnu::always_inline]] bool allows(const Toggle& toggle) const {
    if (unrestricted) return toggle.dyad.tail != toggle.dyad.head;
    return rules->space.contains(toggle.dyad) && rules->degrees.allows_toggle(graph(), toggle.dyad, toggle.present);
  }

  /// The log of the probability after the toggle over that before. Prepares State::apply.
  template <class... Known>
  [[gnu::always_inline]] double log_gain(const Toggle& toggle, Known... known) {
    double log_odds = state.log_odds(toggle, known...);
    const auto present = static_cast<std::int64_t>(toggle.present);
    if (stiffness != 0) log_odds += tilt - stiffness * static_cast<double>(free_ties() - present);
    return static_cast<double>(1 - 2 * present) * log_odds;
  }

  /// Toggles distinct dyads, and returns the log of the probability after over that before.
  double toggle_all(std::span<const Dyad> dyads) {
    double sum = 0;
    for (const Dyad dyad : dyads) {
      const Toggle toggle = state.toggle_of(dyad);
      sum += log_gain(toggle);
      state.apply(toggle);
    }
    return sum;
  }

  /// The Metropolis-Hastings decision. `ratio` is the probability of proposing the way back over that of the move.
  [[gnu::always_inline]] bool accepts(double log_gain, double ratio) {
    return log_is_below(random.uniform() / ratio, log_gain);
  }
};

}  // namespace ergm::detail
