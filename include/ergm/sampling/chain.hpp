#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

#include <ergm/core/matrix.hpp>
#include <ergm/core/random.hpp>
#include <ergm/sampling/problem.hpp>
#include <ergm/sampling/relaxation.hpp>

namespace ergm {

struct ChainOptions {
  std::uint64_t seed = 1;
  std::uint64_t stream = 0;     ///< Chains that differ in seed or stream are independent.
  bool given_observed = false;  ///< Only the missing dyads change.
  /// A chain with more ties than this has run away, and takes no more steps.
  std::size_t tie_limit = std::numeric_limits<std::size_t>::max();
};

/// One Markov chain over the graphs of a problem. It starts at the network's graph.
class Chain {
 public:
  Chain(Problem problem, const Vector& coefficients, const ChainOptions& options = {})
      : problem_(std::move(problem)),
        kernel_(&problem_.kernel(options.given_observed)),
        walk_{problem_.state(),
              problem_.rules(options.given_observed),
              detail::DyadPicker(problem_.rules(options.given_observed)->space, problem_.state().tie_sums().table(),
                                 kernel_->weights_dyads),
              Random(options.seed, options.stream, options.given_observed ? 1 : 0),
              {Random(options.seed, options.stream, options.given_observed ? 3 : 2)}},
        tie_limit_(options.tie_limit) {
    const detail::Rules& rules = *walk_.rules;
    walk_.unrestricted = rules.space.whole() && !rules.degrees.any() && !rules.space.shape().self_ties;
    for (const Dyad tie : graph().ties()) walk_.fixed_ties += rules.space.contains(tie) ? 0U : 1U;
    walk_.shuffle_free_ties();
    set_coefficients(coefficients);
  }

  /// Keeps the graph.
  void set_coefficients(const Vector& coefficients) {
    nudge_coefficients(coefficients);
    const std::vector<double>& log_odds = walk_.state.tie_sums().row_log_odds();
    // With a fixed number of ties, no term sets the level of the log-odds.
    walk_.picker.follow(log_odds,
                        walk_.rules->fixes_tie_count() ? walk_.picker.intercept_for(log_odds, walk_.free_ties()) : 0);
    walk_.steps_between_tunings = 0;
  }

  /// The same, but cheaper: the proposals stay tuned to the earlier coefficients. The chain is just as exact.
  void nudge_coefficients(const Vector& coefficients) {
    problem_.check_coefficients(coefficients);
    coefficients_ = coefficients;
    relaxation_.set_coefficients(problem_, walk_, coefficients_);
  }

  /// Back to the network's graph. The random stream goes on.
  void reset() {
    walk_.state = problem_.state();
    walk_.shuffle_free_ties();
    nudge_coefficients(coefficients_);
  }

  /// To another graph, which must satisfy the constraints. Dyads that are not free keep the network's values.
  void reset(const Graph& start) {
    graph().check_same_shape(start);
    const detail::Rules& rules = *walk_.rules;
    const Graph& observed = problem_.state().graph();
    Graph merged(start.shape());
    for (const Graph* const source : {&observed, &start}) {
      for (const Dyad tie : source->ties()) {
        if (rules.space.contains(tie) == (source == &start)) merged.add(tie.tail, tie.head);
      }
    }
    if (!rules.degrees.admits(merged) || (rules.fixed_edges && merged.tie_count() != observed.tie_count())) {
      detail::fail("the graph does not satisfy the constraints");
    }
    walk_.state = Problem::state_of(merged, problem_.declarations(), rules.space);
    walk_.shuffle_free_ties();
    nudge_coefficients(coefficients_);
  }

  /// Makes so many proposals: about so many with a fixed number of ties or an infinite coefficient.
  /// Returns false if the chain has run away.
  bool step(std::uint64_t steps = 1) {
    constexpr std::uint64_t steps_between_checks = 512;
    if (walk_.picker.empty()) return true;
    if (relaxation_.active()) {
      relaxation_.run(problem_, *kernel_, walk_, steps, tie_limit_);
      steps = 0;
    }
    while (steps > 0 && graph().tie_count() <= tie_limit_) {
      const std::uint64_t now = std::min(steps, steps_between_checks);
      kernel_->run(walk_, now);
      steps -= now;
    }
    return graph().tie_count() <= tie_limit_;
  }

  [[nodiscard]] const Graph& graph() const { return walk_.graph(); }
  [[nodiscard]] const Vector& coefficients() const { return coefficients_; }

  /// Of the present graph.
  Vector statistics() {
    Vector values(problem_.size());
    walk_.state.statistics(detail::as_span(values));
    return values;
  }

  /// Lets a chain with a fixed number of ties or an infinite coefficient learn from its steps so far how to go faster.
  /// Call it between batches, not between draws.
  void retune() { relaxation_.retune(walk_); }

  /// For the library, which must leave the graph as it is.
  detail::State& state() { return walk_.state; }

 private:
  Problem problem_;
  const detail::Kernel* kernel_;
  detail::Walk walk_;
  detail::Relaxation relaxation_;
  Vector coefficients_;
  std::size_t tie_limit_;
};

}  // namespace ergm
