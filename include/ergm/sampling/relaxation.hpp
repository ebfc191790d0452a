#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <ergm/sampling/problem.hpp>

namespace ergm::detail {

/// Stands for an infinite coefficient wherever a number is needed: 0 times it is 0, and no sum of others offsets it.
inline constexpr double practically_infinite = 1e30;

/// Constraints that single toggles cannot keep without getting stuck: a fixed number of ties, and an infinite
/// coefficient of a dependent statistic (with no node of degree 2, no node could get from degree 1 to 3).
///
/// The chain roams a wider space, under a penalty for straying, and its clock counts only the looks that find it on
/// the constraint. A Markov chain watched only on a subset has the conditional distribution there, whatever the
/// penalty, which is tuned for speed alone.
class Relaxation {
 public:
  /// Gives the state these coefficients, with finite stand-ins.
  void set_coefficients(const Problem& problem, Walk& walk, const Vector& coefficients) {
    coefficients_ = to_list(coefficients);
    held_.clear();
    statistics_.resize(coefficients_.size());
    hold(problem, walk, coefficients);
    if (walk.rules->fixed_edges && walk.stiffness == 0) {
      ties_ = walk.free_ties();
      stiffen(walk, 1 / tie_variance);
    }
    active_ = walk.rules->fixed_edges || !held_.empty();
    apply_penalty(walk);
  }

  [[nodiscard]] bool active() const { return active_; }

  /// Takes about `steps` steps and ends on the constraint, unless the ties pass `tie_limit` first.
  void run(const Problem& problem, const Kernel& kernel, Walk& walk, std::uint64_t steps, std::size_t tie_limit) {
    const double looks = static_cast<double>(steps) / steps_between_looks;
    const auto patience = static_cast<double>(held_.empty() ? 200 : 200 + 4 * walk.graph().tie_count());
    double misses = 0;
    int strikes = 0;
    for (double hits = 0; hits < looks * hit_rate_ && walk.graph().tie_count() <= tie_limit;) {
      kernel.run(walk, steps_between_looks);
      if (look(walk)) {
        ++hits;
        misses = 0;
        strikes = 0;
      } else if (++misses > patience) {
        recover(problem, walk, ++strikes);
        misses = 0;
      }
    }
  }

  /// Adjusts the penalties to what the looks since the last call found.
  void retune(Walk& walk) {
    if (tally_.looks < 32) return;
    walk.tilt -= walk.stiffness * tally_.excess_ties / tally_.looks;
    if (walk.stiffness > 1 / tie_variance && tally_.hits > 0.5 * tally_.looks) stiffen(walk, 0.7 * walk.stiffness);
    if (tally_.held < 0.3 * tally_.looks) penalty_ = std::min(1.25 * penalty_ + 0.5, harshest_penalty);
    if (tally_.held > 0.9 * tally_.looks) penalty_ *= 0.8;
    if (!held_.empty()) apply_penalty(walk);
    hit_rate_ = std::max(tally_.hits / tally_.looks, 0.05);
    tally_ = {};
  }

 private:
  static constexpr double tie_variance = 6;
  static constexpr double harshest_penalty = 1e4;
  static constexpr std::uint64_t steps_between_looks = 24;

  struct Held {
    std::size_t statistic;
    double sign;
    double value;
    const std::string* name;
  };

  struct Tally {
    double looks = 0;
    double hits = 0;
    double held = 0;
    double excess_ties = 0;
  };

  /// For a chain that has been off the constraint for long. A harsher penalty can also freeze it there, so ever more
  /// rarely the penalty starts again, and in the end so does the chain.
  void recover(const Problem& problem, Walk& walk, int strikes) {
    constexpr int most_strikes = 400;
    if (strikes > most_strikes)
      fail("no graph was found in which the statistics with infinite coefficients are at their bounds");
    if (strikes >= 8 && std::has_single_bit(static_cast<unsigned>(strikes))) penalty_ = 0;
    retune(walk);
    if (walk.rules->fixed_edges && strikes > 4) stiffen(walk, std::min(1.2 * walk.stiffness, harshest_penalty));
    if (strikes == most_strikes) {
      walk.state = problem.state();
      penalty_ = harshest_penalty;
    }
    apply_penalty(walk);
  }

  /// Keeps the pull at the network's number of ties as it is.
  void stiffen(Walk& walk, double stiffness) const {
    walk.tilt += (stiffness - walk.stiffness) * (ties_ - 0.5);
    walk.stiffness = stiffness;
  }

  static bool same(double a, double b) { return std::abs(a - b) <= 1e-9 * (1 + std::abs(b)); }

  /// An infinite coefficient holds its statistic at the observed value, which must be its extreme. A sum over ties
  /// needs no help: the coefficient just forbids or forces some dyads, unless the constraints stand in the way.
  void hold(const Problem& problem, const Walk& walk, const Vector& coefficients) {
    for (std::size_t k = 0; k < coefficients_.size(); ++k) {
      if (!std::isinf(coefficients_[k])) continue;
      const Parameter& parameter = problem.parameters()[k];
      const Held held{k, coefficients_[k], problem.observed(coefficients)[as_index(k)], &parameter.name};
      const bool forbids_ties = held.sign < 0 && held.value == 0;
      if (parameter.reach != Reach::dyad || (!walk.rules->dyad_independent() && !forbids_ties)) held_.push_back(held);
      coefficients_[k] = std::copysign(practically_infinite, coefficients_[k]);
    }
  }

  static bool holds(const Held& held, double value) {
    if (same(value, held.value)) return true;
    if ((value > held.value) != (held.sign > 0)) return false;
    fail("the coefficient ", held.sign, " holds ", *held.name, " at its ", held.sign > 0 ? "greatest" : "least",
         " value, but the network has ", held.value, " and other graphs have ", value);
  }

  void apply_penalty(Walk& walk) {
    for (const Held& held : held_)
      coefficients_[held.statistic] = std::copysign(penalty_, coefficients_[held.statistic]);
    walk.state.set_coefficients(coefficients_);
  }

  bool look(Walk& walk) {
    const double excess_ties = walk.rules->fixed_edges ? walk.free_ties() - ties_ : 0;
    if (!held_.empty()) walk.state.statistics(statistics_);
    const bool held = std::all_of(held_.begin(), held_.end(),
                                  [&](const Held& one) { return holds(one, statistics_[one.statistic]); });
    const bool hit = held && excess_ties == 0;
    tally_ = {tally_.looks + 1, tally_.hits + (hit ? 1 : 0), tally_.held + (held ? 1 : 0),
              tally_.excess_ties + excess_ties};
    return hit;
  }

  bool active_ = false;
  std::vector<double> coefficients_;
  std::vector<Held> held_;
  std::vector<double> statistics_;
  double ties_ = 0;
  double penalty_ = 2;
  double hit_rate_ = 0.15;
  Tally tally_;
};

}  // namespace ergm::detail
