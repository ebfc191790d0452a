#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <ergm/analysis/estimate_of.hpp>
#include <ergm/analysis/fit_table.hpp>

namespace ergm {

/// One rung of a ladder of models.
struct NamedFit {
  std::string name;
  Problem problem;
  Fit fit;
};

/// Of a model against the one before it.
struct LikelihoodRatioTest {
  double statistic = 0;  ///< Twice the larger model's gain in log-likelihood.
  double mc_error = 0;   ///< Of the statistic.
  int degrees_of_freedom = 0;
  double p_value = 1;
};

struct ComparedModel {
  std::string name{};
  Fit fit{};
  std::optional<LikelihoodRatioTest> test{};  ///< Absent for the first model, and with a note where none is valid.
};

struct Comparison {
  std::vector<ComparedModel> models{};
  std::vector<std::string> notes{};
};

namespace detail {

/// Whether the two have the same ties and missing dyads: node for node, or else by their labels.
inline bool same_observations(const AnyNetwork& a, const AnyNetwork& b) {
  if (a.shape() != b.shape() || a.graph().tie_count() != b.graph().tie_count()) return false;
  if (a.graph() == b.graph() && a.missing() == b.missing()) return true;
  std::unordered_map<std::string, Node> node_of_b;
  for (Node node = 0; node < b.node_count(); ++node) node_of_b.emplace(b.label(node), node);
  std::vector<Node> in_b;
  for (Node node = 0; node < a.node_count(); ++node) {
    const auto found = node_of_b.find(a.label(node));
    if (found == node_of_b.end()) return false;
    in_b.push_back(found->second);
  }
  std::vector<Dyad> missing;
  for (const Dyad dyad : a.missing()) missing.push_back(b.shape().dyad(in_b[dyad.tail], in_b[dyad.head]));
  std::sort(missing.begin(), missing.end());
  const auto tied_in_b = [&](Dyad tie) { return b.graph().has_tie(in_b[tie.tail], in_b[tie.head]); };
  return missing == b.missing() && std::all_of(a.graph().ties().begin(), a.graph().ties().end(), tied_in_b);
}

inline void check_comparable(const NamedFit& first, const NamedFit& other) {
  const auto refuse = [&](const char* why) { fail(first.name, " and ", other.name, " cannot be compared: ", why); };
  estimate_of(other.problem, other.fit, other.name);
  if (other.problem.has_targets())
    fail(other.name, " was fitted to target statistics, so there is no network to compare it on");
  if (!same_observations(first.problem.network(), other.problem.network())) refuse("their networks differ");
  if (!(first.problem.conditions().constraints == other.problem.conditions().constraints) ||
      first.problem.free_dyads() != other.problem.free_dyads()) {
    refuse("their constraints differ");
  }
}

/// Where `within` has the statistic that `model` has at k, as an offset or not.
inline std::optional<Index> find_statistic(const NamedFit& model, Index k, const NamedFit& within) {
  const std::string& name = model.problem.parameter(k).name;
  const auto curved = [](const Problem& problem, Index at) {
    return problem.parameter(at).initial_decay || (at + 1 < problem.size() && problem.parameter(at + 1).initial_decay);
  };
  std::optional<Index> found;
  for (Index j = 0; j < within.problem.size(); ++j) {
    const std::string& other = within.problem.parameter(j).name;
    if (other != name && other != "offset(" + name + ')' && name != "offset(" + other + ')') continue;
    // Two attributes or covariates of one name may differ.
    const double value = model.fit.observed[k];
    if (!curved(model.problem, k) && std::abs(within.fit.observed[j] - value) > 1e-8 * std::abs(value)) continue;
    if (!found || other == name) found = j;
  }
  return found;
}

/// Whether fixing some estimated coefficients of `larger` gives `smaller`, going by the statistics' names.
inline bool nested(const NamedFit& smaller, const NamedFit& larger) {
  for (Index k = 0; k < smaller.problem.size(); ++k) {
    const std::optional<Index> j = find_statistic(smaller, k, larger);
    const std::optional<double> ours = smaller.problem.parameter(k).offset_value;
    const std::optional<double> theirs = j ? larger.problem.parameter(*j).offset_value : 0.0;
    if (theirs && theirs != ours) return false;
  }
  for (Index j = 0; j < larger.problem.size(); ++j) {
    if (larger.problem.parameter(j).offset_value.value_or(0) != 0 && !find_statistic(larger, j, smaller)) return false;
  }
  return true;
}

/// Why the statistic does not have its chi-squared distribution; empty if it does.
inline std::string obstacle_to_test(const NamedFit& smaller, const NamedFit& larger) {
  if (!smaller.fit.log_likelihood || !larger.fit.log_likelihood) return "a log-likelihood is missing";
  if (smaller.fit.log_likelihood->relative != larger.fit.log_likelihood->relative) {
    return "only one log-likelihood is relative";
  }
  if (!nested(smaller, larger)) return "neither has all the statistics of the other, so go by AIC or BIC";
  if (estimated_count(smaller.fit) == estimated_count(larger.fit)) return "they are the same model";
  for (Index j = 0; j < larger.problem.size(); ++j) {
    const Parameter& parameter = larger.problem.parameter(j);
    if (parameter.offset) continue;
    const std::optional<Index> k = find_statistic(larger, j, smaller);
    if (!k && parameter.initial_decay) return parameter.name + " has no meaning in the smaller model";
    if (k && smaller.problem.parameter(*k).offset && std::isinf(smaller.fit.coefficients[*k])) {
      return "the smaller model fixes " + parameter.name + " at infinity";
    }
  }
  return "";
}

inline std::optional<LikelihoodRatioTest> test_pair(const NamedFit& before, const NamedFit& after,
                                                    std::vector<std::string>& notes) {
  const bool grows = estimated_count(before.fit) <= estimated_count(after.fit);
  const NamedFit& smaller = grows ? before : after;
  const NamedFit& larger = grows ? after : before;
  const std::string pair = concat(after.name, " against ", before.name);
  if (const std::string obstacle = obstacle_to_test(smaller, larger); !obstacle.empty()) {
    notes.push_back(concat("No test of ", pair, ": ", obstacle, '.'));
    return std::nullopt;
  }
  const LogLikelihood low = smaller.fit.log_likelihood.value_or(LogLikelihood{});
  const LogLikelihood high = larger.fit.log_likelihood.value_or(LogLikelihood{});
  LikelihoodRatioTest test{2 * (high.value - low.value), 2 * std::hypot(high.mc_error, low.mc_error),
                           estimated_count(larger.fit) - estimated_count(smaller.fit)};
  const auto p_at = [&](double errors) {
    return chi_squared_p_value(test.statistic + errors * test.mc_error, test.degrees_of_freedom);
  };
  test.p_value = p_at(0);
  if (p_at(2) < 0.05 && p_at(-2) > 0.05) {
    notes.push_back(concat("Within two Monte Carlo errors, the p-value of ", pair, " could be anything from ",
                           number_text(p_at(2), 2), " to ", number_text(p_at(-2), 2), '.'));
  }
  const auto infinite = [](const Fit& fit) {
    return std::count_if(fit.coefficients.begin(), fit.coefficients.end(), [](double x) { return std::isinf(x); });
  };
  if (infinite(larger.fit) > infinite(smaller.fit)) {
    notes.push_back("The test of " + pair + " is rough, since an added coefficient is infinite.");
  }
  return test;
}

}  // namespace detail

/// Tests each model against the one before it, where one is nested in the other. Throws unless all are estimates for
/// the same network under the same constraints.
inline Comparison compare(const std::vector<NamedFit>& ladder) {
  if (ladder.empty()) detail::fail("there are no models to compare");
  Comparison comparison;
  for (std::size_t k = 0; k < ladder.size(); ++k) {
    detail::check_comparable(ladder[0], ladder[k]);
    comparison.models.push_back({ladder[k].name, ladder[k].fit});
    if (k > 0) comparison.models.back().test = detail::test_pair(ladder[k - 1], ladder[k], comparison.notes);
  }
  return comparison;
}

}  // namespace ergm
