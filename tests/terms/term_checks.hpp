#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <ergm/model/statistics.hpp>

#include "terms/cases.hpp"

namespace term_definitions {

/// Walks a term through random graphs beside its definition. Every check throws an InputError that names the fault.
class TermWalk {
 public:
  TermWalk(const ergm::TermList& term, const Case& right, const Plain& start)
      : right_(&right),
        plain_(start),
        declared_(ergm::detail::declarations_of(term, start.network())),
        state_(ergm::detail::state_with_ties(start.shape, declared_, start.network().graph().ties())),
        coefficients_(state_.size()) {
    plain_.decay = right.decay;
    check_statistics(expected());
  }

  /// A curved term gets another decay too.
  void draw_coefficients(ergm::Random& random) {
    for (double& coefficient : coefficients_) coefficient = random.normal();
    if (curved()) coefficients_.back() = plain_.decay = right_->decay + random.uniform();
    state_.set_coefficients(coefficients_);
  }

  /// Checks the change statistics and the log-odds before and after the toggle, and then the statistics.
  void toggle(ergm::Dyad dyad) {
    const Values before = expected();
    plain_.toggle(dyad);
    const Values after = expected();
    Values gain = after;
    for (std::size_t k = 0; k < gain.size(); ++k) {
      gain[k] = plain_.y(dyad.tail, dyad.head) ? after[k] - before[k] : before[k] - after[k];
    }
    check_change(dyad, gain);
    state_.apply(state_.toggle_of(dyad));
    check_change(dyad, gain);
    check_statistics(after);
  }

  /// The change statistic of each dyad must be a function of what its reach lets it see. `seen` holds those met so far.
  void check_reach(std::map<Values, double>& seen) {
    if (curved() && plain_.decay != right_->decay) return;
    Values change(state_.size());
    for (const ergm::Dyad dyad : plain_.dyads()) {
      state_.change(state_.toggle_of(dyad), change);
      for (std::size_t k = 0; k < change.size(); ++k) {
        Values view = within_reach(dyad, declared_.parameters[k].reach);
        if (view.empty()) continue;
        view.push_back(static_cast<double>(k));
        compare("reach", k, change[k], seen.try_emplace(view, change[k]).first->second);
      }
    }
  }

 private:
  [[nodiscard]] bool curved() const { return declared_.parameters.back().initial_decay.has_value(); }

  Values expected() {
    Values values = right_->definition(plain_);
    if (!curved()) return values;
    const auto at = [&](double step) {
      Plain moved = plain_;
      moved.decay += step;
      return right_->definition(moved)[0];
    };
    constexpr double step = 1e-3;
    values.push_back((8 * (at(step) - at(-step)) - (at(2 * step) - at(-2 * step))) / (12 * step));
    return values;
  }

  void compare(const char* what, std::size_t k, double found, double right) const {
    if (std::abs(found - right) <= (curved() ? 1e-7 : 1e-10) * std::max(1.0, std::abs(right))) return;
    ergm::detail::fail(what, " of ", declared_.parameters[k].name, ": ", found, ", not ", right);
  }

  void check_statistics(const Values& right) {
    if (right.size() != state_.size()) ergm::detail::fail(state_.size(), " statistics, not ", right.size());
    Values found(right.size());
    state_.statistics(found);
    for (std::size_t k = 0; k < found.size(); ++k) {
      compare("value", k, found[k], right[k]);
      const ergm::Bounds bounds = declared_.parameters[k].bounds;
      compare("bounds", k, std::clamp(right[k], bounds.lower, bounds.upper), right[k]);
    }
  }

  void check_change(ergm::Dyad dyad, const Values& right) {
    Values found(right.size());
    state_.change(state_.toggle_of(dyad), found);
    double log_odds = 0;
    for (std::size_t k = 0; k < found.size(); ++k) {
      compare("change", k, found[k], right[k]);
      if (!declared_.parameters[k].initial_decay) log_odds += coefficients_[k] * right[k];
    }
    compare("log-odds", 0, state_.log_odds(state_.toggle_of(dyad)), log_odds);
  }

  /// Empty if the change may depend on anything.
  [[nodiscard]] Values within_reach(ergm::Dyad dyad, ergm::Reach reach) const {
    using ergm::Reach;
    G g = plain_;
    const Node i = dyad.tail;
    const Node j = dyad.head;
    const auto near_both = [&](Node k) { return (g.y(i, k) || g.y(k, i)) && (g.y(j, k) || g.y(k, j)); };
    if (reach == Reach::global || (reach == Reach::partners && g.over_nodes(near_both) > 0)) return {};
    Values view = reach == Reach::partners ? Values{} : Values{1.0 * i, 1.0 * j};
    if (reach >= Reach::reciprocal) view.push_back(g.shape.directed() && g.y(j, i));
    if (reach < Reach::degrees) return view;
    for (const Node end : {i, j}) {
      view.push_back(g.over_nodes([&](Node k) { return k != i && k != j && g.y(end, k); }));
      view.push_back(g.over_nodes([&](Node k) { return k != i && k != j && g.y(k, end); }));
    }
    return view;
  }

  const Case* right_;
  Plain plain_;
  ergm::detail::Declarations declared_;
  ergm::detail::State state_;
  Values coefficients_;
};

/// The first fault of a term on graphs of one shape, from empty to complete, or "".
inline std::string first_fault(const ergm::TermList& term, const Case& right, const ergm::Shape& shape,
                               ergm::Random& random) {
  std::map<Values, double> seen;
  try {
    for (const double density : {0.0, 0.1, 0.2, 0.4, 0.7, 1.0}) {
      const Plain start(shape, density, random);
      const std::vector<ergm::Dyad> dyads = start.dyads();
      TermWalk walk(term, right, start);
      for (int step = 0; step < 8; ++step) {
        if (step == 4) walk.draw_coefficients(random);
        if (step % 2 == 0 && density < 0.5) walk.check_reach(seen);
        walk.toggle(dyads[random.below(dyads.size())]);
      }
    }
  } catch (const ergm::InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace term_definitions
