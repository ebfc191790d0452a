#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include <ergm/sampling/problem.hpp>

namespace ergm::detail {

/// The log-odds of a tie given all other dyads: infinite where a constraint or an infinite coefficient decides it.
class ConditionalOdds {
 public:
  ConditionalOdds(const Problem& problem, const Vector& coefficients, bool given_observed = false)
      : rules_(problem.rules(given_observed)), finite_(to_list(coefficients)), change_(finite_.size()) {
    problem.check_coefficients(coefficients);
    for (std::size_t k = 0; k < finite_.size(); ++k) {
      if (!std::isinf(finite_[k])) continue;
      infinite_.push_back({k, finite_[k] > 0 ? 1.0 : -1.0, problem.parameters()[k].reach != Reach::dyad});
      finite_[k] = 0;
    }
    weights_ = finite_;
    for (std::size_t k = 0; k < weights_.size(); ++k) {
      if (problem.parameters()[k].initial_decay) weights_[k] = 0;
    }
  }

  /// The coefficients with 0 for the infinite ones.
  [[nodiscard]] const std::vector<double>& finite_coefficients() const { return finite_; }

  /// The state needs the right decays. If `weighted`, it has all of finite_coefficients(), which is quicker.
  double operator()(State& state, Dyad dyad, bool weighted) {
    const Toggle toggle = state.toggle_of(dyad);
    const double as_it_is = toggle.present ? infinity : -infinity;
    if (rules_->fixed_edges || !rules_->space.contains(dyad) ||
        !rules_->degrees.allows_toggle(state.graph(), dyad, toggle.present)) {
      return as_it_is;
    }
    if (weighted && infinite_.empty()) return state.log_odds(toggle);
    state.change(toggle, change_);
    double pull = 0;
    for (const Infinite& one : infinite_) {
      if (!one.held) pull += one.sign * change_[one.statistic];
      if (one.held && std::abs(change_[one.statistic]) > 1e-9) return as_it_is;
    }
    if (pull != 0) return pull * infinity;
    double sum = 0;
    for (std::size_t k = 0; k < weights_.size(); ++k) sum += weights_[k] * change_[k];
    return sum;
  }

 private:
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  struct Infinite {
    std::size_t statistic;
    double sign;
    bool held;  // The statistic depends on several dyads, and chains hold it at its value.
  };

  std::shared_ptr<const Rules> rules_;
  std::vector<double> finite_;
  std::vector<double> weights_;
  std::vector<Infinite> infinite_;
  std::vector<double> change_;
};

}  // namespace ergm::detail
