#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include <ergm/sampling/compound_moves.hpp>
#include <ergm/sampling/proposals.hpp>
#include <ergm/sampling/redraw.hpp>
#include <ergm/sampling/turnover.hpp>
#include <ergm/sampling/walk.hpp>
#include <ergm/sampling/worm.hpp>

namespace ergm {

namespace detail {

/// Calls run(turn, steps) for the next `steps` steps.
template <class Run>
void take_turns(Walk& walk, std::uint64_t steps, Run run) {
  while (steps > 0) {
    const std::uint64_t now = std::min(steps, run_length - walk.steps % run_length);
    run(walk.steps / run_length, now);
    walk.steps += now;
    steps -= now;
  }
}

/// At most one run, flattened as `turn_over` is.
template <class ProposalType, class Known>
[[gnu::noinline, gnu::flatten]] void metropolis_steps(const ProposalType& proposal, Walk& walk, std::uint64_t steps,
                                                      Known known) {
  for (; steps > 0; --steps) {
    const Candidate candidate = candidate_of(proposal, walk);
    if (!(candidate.ratio > 0) || !walk.allows(candidate.toggle)) continue;
    if (walk.accepts(walk.log_gain(candidate.toggle, known), candidate.ratio)) walk.state.apply(candidate.toggle);
  }
}

}  // namespace detail

// Users name the samplers below and the proposals, but their members are for the library.

/// Draws a uniform free dyad afresh: it is tied with probability logistic(coefficients . change statistics).
struct Gibbs {
  static constexpr bool weights_dyads = false;

  template <class Known>
  void run(detail::Walk& walk, std::uint64_t steps, Known known) const {
    for (; steps > 0; --steps) {
      const detail::Toggle toggle = walk.state.toggle_of(walk.picker.draw(walk.random.bits(), walk.random));
      if (!walk.allows(toggle)) continue;
      const double uniform = walk.random.uniform();
      if (detail::log_is_below(uniform / (1 - uniform), walk.log_gain(toggle, known))) walk.state.apply(toggle);
    }
  }
};

/// Metropolis-Hastings with proposals that take equal turns: `Metropolis{TieNoTie{}, TwoPath{}}`.
template <class... Proposals>
class Metropolis {
  static_assert(((detail::Proposal<Proposals> || detail::BuiltInProposal<Proposals>)&&...),
                "ergm: a proposal needs `Move propose(const Graph&, Random&) const`");
  static_assert((!(std::is_same_v<Proposals, TwoPath> || std::is_same_v<Proposals, Reciprocation>) || ...),
                "ergm: TwoPath and Reciprocation cannot reach every graph; add TieNoTie or UniformDyad");

 public:
  static constexpr bool weights_dyads = !(std::is_same_v<Proposals, UniformDyad> || ...);

  Metropolis() = default;
  explicit Metropolis(Proposals... proposals) : proposals_(std::move(proposals)...) {}

  template <class Known>
  void run(detail::Walk& walk, std::uint64_t steps, Known known) const {
    detail::take_turns(walk, steps, [&](std::uint64_t turn, std::uint64_t now) {
      std::uint64_t index = 0;
      const auto offer = [&](const auto& proposal) {
        if (index++ == turn % sizeof...(Proposals)) detail::metropolis_steps(proposal, walk, now, known);
      };
      std::apply([&](const Proposals&... proposals) { (offer(proposals), ...); }, proposals_);
    });
  }

 private:
  std::tuple<Proposals...> proposals_;
};

/// The default: Metropolis-Hastings with the proposals that suit the model's terms and constraints. It is the only
/// sampler that can keep degrees fixed or above a limit.
class AutomaticSampler {
 public:
  static constexpr bool weights_dyads = true;

  void plan(const detail::Declarations& declared, const detail::Rules& rules) {
    const Shape& shape = rules.space.shape();
    const auto closes = [](const detail::Parameter& parameter) { return parameter.reach == Reach::partners; };
    const bool closure =
        !declared.partners.empty() || std::any_of(declared.parameters.begin(), declared.parameters.end(), closes);
    const bool tiny = detail::is_tiny(shape) && !rules.degrees.any();
    toggles_ = {{.two_paths = closure && !shape.bipartite() && !rules.space.listed(),
                 .reverses = !declared.mutual_pairs.empty() && !rules.space.listed()},
                !tiny && !rules.needs_compound_moves()};
    turns_.fill(Turn::toggle);
    if (tiny) turns_[4] = Turn::redraw;
    if (!rules.needs_compound_moves()) return;
    turns_[2] = turns_[3] = Turn::trail;
    if (rules.degrees.fixed(Side::out)) turns_.fill(rules.degrees.limited(Side::in) ? Turn::trail : Turn::move_head);
    if (rules.degrees.fixed(Side::in)) turns_.fill(rules.degrees.limited(Side::out) ? Turn::trail : Turn::move_tail);
    if (rules.degrees.fixed(Side::out) && rules.degrees.fixed(Side::in))
      std::fill(turns_.begin() + 1, turns_.end(), Turn::worm);
  }

  template <class Known>
  void run(detail::Walk& walk, std::uint64_t steps, Known known) const {
    detail::take_turns(walk, steps, [&](std::uint64_t count, std::uint64_t now) {
      const Turn turn = turns_[count % turns_.size()];
      if (turn == Turn::toggle) {
        detail::turn_over(walk, toggles_, now, known);
      } else if (turn == Turn::redraw) {
        for (; now > 0; --now) {
          if (walk.random.below(8) == 0) detail::redraw(walk);
        }
      } else if (turn == Turn::trail) {
        for (detail::AlternatingTrail trail(walk); now > 0; --now) trail.step();
      } else if (turn == Turn::worm) {
        detail::Worm worm(walk, looks_nearby(walk, count));
        if (walk.tuning_is_due()) worm.fit_weight();
        for (std::uint64_t step = walk.steps; step < walk.steps + now; ++step) {
          if (step % detail::Worm::length == 0) worm.run();
        }
      } else {
        const bool nearby = looks_nearby(walk, count) && walk.graph().directed();
        for (; now > 0; --now) detail::rewire(walk, turn == Turn::move_head ? Side::in : Side::out, nearby);
      }
    });
  }

 private:
  enum class Turn { toggle, redraw, move_head, move_tail, worm, trail };

  /// Whether a move that keeps the number of ties should favour nearby nodes. In a dense graph nearly all nodes are
  /// near.
  [[nodiscard]] bool looks_nearby(const detail::Walk& walk, std::uint64_t count) const {
    const bool relational = toggles_.sources.two_paths || toggles_.sources.reverses;
    return relational && (count % 8 == 1 || 10 * walk.graph().tie_count() < walk.graph().shape().dyad_count());
  }

  std::array<Turn, 8> turns_{};
  detail::TurnoverPlan toggles_;
};

}  // namespace ergm
