#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <ergm/core/limits.hpp>
#include <ergm/estimation/direct_fit.hpp>

namespace ergm {

namespace detail {

/// All graphs that `rules` allow, merged by their statistics, as one group. The statistics are taken at the decays in
/// `coefficients`, less `origin`.
class GraphCensus {
 public:
  GraphCensus(const Problem& problem, const Rules& rules, const Vector& coefficients, const Vector& origin,
              Monitor& monitor) {
    constexpr std::size_t most_entries = 50'000'000;
    if (problem.free_dyads() > limits::enumerated_dyads) {
      fail("a sum over all graphs needs at most ", limits::enumerated_dyads, " free dyads; this network has ",
           problem.free_dyads());
    }
    std::vector<Dyad> dyads;
    rules.space.for_each([&](Dyad dyad) { dyads.push_back(dyad); });
    State state = problem.state();
    state.set_coefficients(to_list(coefficients));
    const std::size_t ties = state.graph().tie_count();
    RowIndex index;
    std::vector<double> counts;
    std::vector<double> values(state.size());
    std::vector<Entry> row;
    // In Gray code order, each graph is one toggle from the last.
    for (std::uint64_t code = 0; code >> dyads.size() == 0; ++code) {
      if (code != 0) state.toggle(dyads[static_cast<std::size_t>(std::countr_zero(code))]);
      if (code % 4096 == 0) monitor.poll();
      if ((rules.fixed_edges && state.graph().tie_count() != ties) || !rules.degrees.admits(state.graph())) continue;
      state.statistics(values);
      row.clear();
      for (std::size_t k = 0; k < values.size(); ++k) Emit(row, 0)(k, values[k] - origin[as_index(k)]);
      const std::uint32_t number = index.insert(row);
      counts.resize(index.rows().size());
      ++counts[number];
      ++graphs_;
      if (index.rows().entry_count() > most_entries) fail("the graphs have too many distinct statistics to be summed");
    }
    for (std::size_t number = 0; number < counts.size(); ++number) {
      group_.insert(group_.end(), index.rows()[number].begin(), index.rows()[number].end());
      group_.push_back({end_of_outcome, std::log(counts[number])});
    }
  }

  [[nodiscard]] std::span<const Entry> group() const { return group_; }
  [[nodiscard]] double graphs() const { return graphs_; }

 private:
  std::vector<Entry> group_;
  double graphs_ = 0;
};

/// Up to this many free dyads, a sum over all graphs takes under a second, and settles what chains leave in doubt.
inline constexpr std::uint64_t summable_dyads = 21;

/// The likelihood at the decays in `coefficients`, as a sum over all graphs.
struct EnumeratedLikelihood {
  EnumeratedLikelihood(const Problem& problem, const Vector& coefficients, Monitor& monitor)
      : relative(!problem.rules()->dyad_independent()) {
    const Vector origin = problem.observed(coefficients);
    const auto all = std::make_shared<GraphCensus>(problem, *problem.rules(), coefficients, origin, monitor);
    const auto agreeing = std::make_shared<GraphCensus>(problem, *problem.rules(true), coefficients, origin, monitor);
    uniform = -std::log(all->graphs() / agreeing->graphs());
    groups = [all, agreeing, targets = problem.has_targets()](const GroupVisitor& visit) {
      visit(all->group(), -1);
      if (!targets) visit(agreeing->group(), 1);
    };
  }

  [[nodiscard]] LogLikelihood reported(double value) const { return {relative ? value - uniform : value, 0, relative}; }

  Groups groups;
  bool relative;
  double uniform;  ///< The log-likelihood if all graphs are equally likely.
};

inline void fit_by_enumeration(const Problem& problem, Fit& fit, Monitor& monitor) {
  fit.method = Method::exact;
  monitor.report({.stage = "enumeration"});
  const GroupsAt groups_at = [&](const Vector& coefficients) {
    return EnumeratedLikelihood(problem, coefficients, monitor).groups;
  };
  const EnumeratedLikelihood likelihood(problem, fit.coefficients, monitor);
  settle_infinities(problem, likelihood.groups, Reach::global, fit);
  const FiniteFit best = fit_with_decays(problem, likelihood.groups, groups_at, fit.coefficients);
  accept_exact(problem, best, fit);
  fit.log_likelihood = likelihood.reported(best.log_likelihood);
}

}  // namespace detail

/// The distribution of the statistics at some coefficients.
struct ExactMoments {
  /// The log of the sum over all graphs of exp(coefficients . statistics). An infinite coefficient restricts the sum to
  /// the graphs that it favours most, and adds nothing to the exponent.
  double log_normalising_constant = 0;
  Vector mean{};
  Matrix covariance{};
};

/// By a sum over all graphs, so for at most `limits::enumerated_dyads` free dyads. 21 take under a second.
inline ExactMoments exact_moments(const Problem& problem, const Vector& coefficients) {
  problem.check_coefficients(coefficients);
  detail::Monitor monitor;
  const detail::GraphCensus census(problem, *problem.rules(), coefficients, detail::zeros(problem.size()), monitor);
  const detail::Evaluation sum =
      detail::evaluate([&](const detail::GroupVisitor& visit) { visit(census.group(), -1); },
                       detail::without_decays(problem, coefficients), detail::identity(problem.size()));
  return {-sum.value, detail::scaled(-1, sum.gradient), sum.information};
}

/// The MLE by a sum over all graphs.
inline Fit exact_mle(const Problem& problem, const FitOptions& options = {}) {
  return detail::run_estimator(problem, options, Method::exact, [&](Fit& fit, detail::Monitor& monitor) {
    detail::fit_by_enumeration(problem, fit, monitor);
  });
}

template <Term ModelType, class NetworkType>
Fit exact_mle(const ModelType& model, const NetworkType& network, const FitOptions& options = {}) {
  return exact_mle(Problem(model, network), options);
}

}  // namespace ergm
