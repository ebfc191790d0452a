#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <ergm/core/matrix.hpp>
#include <ergm/graph/constraints.hpp>
#include <ergm/model/statistics.hpp>
#include <ergm/sampling/samplers.hpp>

namespace ergm {

/// What a model is held to, besides its terms.
struct Conditions {
  Constraints constraints{};
  /// The coefficients of the offset terms that were not given their own, in order.
  std::vector<double> offsets{};
  /// If given, estimators match these in place of the network's statistics: one for each coefficient that is not an
  /// offset. The network then supplies only the nodes and the graph that chains start from.
  std::vector<double> target_statistics{};
};

namespace detail {

template <class... A, class... B>
Inlined<A..., B...> operator+(Inlined<A...> /*first*/, Inlined<B...> /*second*/) {
  return {};
}

template <class T>
using InlinedIfPlain = std::conditional_t<NamedChangeTerm<T> && !DeclaredTerm<T>, Inlined<T>, Inlined<>>;

template <class ModelType>
struct InlinedOf {
  using Type = Inlined<>;
};
template <class... Terms>
struct InlinedOf<Model<Terms...>> {
  using Type = decltype((Inlined<>{} + ... + InlinedIfPlain<Terms>{}));
};

/// Puts the change terms in the order that State::log_odds expects.
inline void order_changes(std::vector<ChangePart>& /*parts*/, Inlined<> /*known*/, std::size_t /*next*/ = 0) {}

template <class First, class... Rest>
void order_changes(std::vector<ChangePart>& parts, Inlined<First, Rest...> /*known*/, std::size_t next = 0) {
  std::size_t found = next;
  while (dynamic_cast<const ChangeOf<First>*>(parts[found].term.get()) == nullptr) ++found;
  std::swap(parts[next], parts[found]);
  order_changes(parts, Inlined<Rest...>{}, next + 1);
}

/// A sampler and a model's term types, behind one call a batch of steps.
struct Kernel {
  std::function<void(Walk&, std::uint64_t steps)> run;
  bool weights_dyads = false;
};

}  // namespace detail

/// A model bound to a network, with its constraints and its sampler: all that chains and estimators need. It is the
/// last place where the model's type matters. It keeps what it needs of its arguments, and copies share that.
class Problem {
 public:
  template <Term ModelType, class NetworkType, class Sampler = AutomaticSampler>
  Problem(const ModelType& model, const NetworkType& network, const Conditions& conditions = {}, Sampler sampler = {}) {
    using Known = typename detail::InlinedOf<ModelType>::Type;
    detail::Declarations declared = detail::declarations_of(model, network);
    detail::order_changes(declared.changes, Known{});
    data_ = std::make_shared<Data>(network, std::move(declared), conditions);
    for (const bool given_observed : {false, true}) {
      if constexpr (std::is_same_v<Sampler, AutomaticSampler>) {
        sampler.plan(data_->declared, *rules(given_observed));
      } else if (rules()->needs_compound_moves()) {
        detail::fail("only the automatic sampler can keep degrees fixed or above a limit");
      }
      data_->kernels.push_back(
          {[sampler](detail::Walk& walk, std::uint64_t steps) { sampler.run(walk, steps, Known{}); },
           Sampler::weights_dyads});
    }
  }

  [[nodiscard]] const AnyNetwork& network() const { return data_->network; }
  [[nodiscard]] const Conditions& conditions() const { return data_->conditions; }
  /// The number of coefficients, offsets and decays included.
  [[nodiscard]] Index size() const { return detail::as_index(parameters().size()); }
  [[nodiscard]] std::vector<std::string> names() const { return detail::names_of(parameters()); }

  /// Offsets at their values, decays at their initial values, and 0 for the rest.
  [[nodiscard]] Vector null_coefficients() const {
    Vector coefficients(size());
    for (Index k = 0; k < size(); ++k) {
      coefficients[k] = parameter(k).offset_value.value_or(parameter(k).initial_decay.value_or(0));
    }
    return coefficients;
  }

  /// The network's statistics, or the targets. The coefficients matter only for their decays.
  [[nodiscard]] Vector observed(const Vector& coefficients) const {
    check_coefficients(coefficients);
    if (!curved()) return detail::to_vector(data_->observed);
    detail::State state = data_->state;
    state.set_coefficients(detail::to_list(coefficients));
    return detail::to_vector(detail::checked_statistics(state, parameters()));
  }

  [[nodiscard]] bool curved() const {
    return std::any_of(parameters().begin(), parameters().end(),
                       [](auto& one) { return one.initial_decay.has_value(); });
  }
  [[nodiscard]] bool has_targets() const { return !conditions().target_statistics.empty(); }
  [[nodiscard]] std::uint64_t free_dyads() const { return data_->free_dyads; }
  /// Of the free dyads, how many are unobserved.
  [[nodiscard]] std::uint64_t missing_dyads() const { return rules(true)->space.marked_dyads().size(); }

  /// Throws unless there is one for each statistic, none is NaN, and every decay is finite.
  void check_coefficients(const Vector& coefficients) const {
    if (coefficients.size() != size()) {
      detail::fail("there are ", coefficients.size(), " coefficients for ", size(),
                   " statistics: ", detail::join(names()));
    }
    for (Index k = 0; k < size(); ++k) {
      if (std::isnan(coefficients[k]) || (parameter(k).initial_decay && std::isinf(coefficients[k]))) {
        detail::fail("the coefficient of ", parameter(k).name, " is ", coefficients[k]);
      }
    }
  }

  // The rest is for the library.

  [[nodiscard]] const std::vector<detail::Parameter>& parameters() const { return data_->declared.parameters; }
  [[nodiscard]] const detail::Parameter& parameter(Index k) const { return parameters()[detail::as_size(k)]; }
  [[nodiscard]] const detail::Declarations& declarations() const { return data_->declared; }
  /// At the network's graph.
  [[nodiscard]] const detail::State& state() const { return data_->state; }
  /// Given the observed dyads, only the missing ones are free.
  [[nodiscard]] const std::shared_ptr<const detail::Rules>& rules(bool given_observed = false) const {
    return given_observed ? data_->rules_given_observed : data_->rules;
  }
  [[nodiscard]] const detail::Kernel& kernel(bool given_observed) const {
    return data_->kernels[given_observed ? 1 : 0];
  }

  /// The state of any graph of the network's shape, with the ties that are not free in `space` first.
  static detail::State state_of(const Graph& graph, const detail::Declarations& declared,
                                const detail::DyadSpace& space) {
    std::vector<Dyad> ties;
    ties.reserve(graph.tie_count());
    for (const bool free : {false, true}) {
      for (const Dyad tie : graph.ties()) {
        if (space.contains(tie) == free) ties.push_back(tie);
      }
    }
    return detail::state_with_ties(graph.shape(), declared, ties);
  }

 private:
  struct Data {
    Data(const AnyNetwork& bound, detail::Declarations terms, Conditions given)
        : network(bound),
          conditions(std::move(given)),
          declared(std::move(terms)),
          rules(make_rules(network, conditions.constraints, false)),
          rules_given_observed(make_rules(network, conditions.constraints, true)),
          free_dyads(rules->space.count()),
          state(state_of(network.graph(), declared, rules->space)),
          observed(detail::checked_statistics(state, declared.parameters)) {
      assign_offsets(conditions.offsets);
      if (!conditions.target_statistics.empty()) assign_targets(conditions.target_statistics);
    }

    static std::shared_ptr<const detail::Rules> make_rules(const AnyNetwork& network, const Constraints& constraints,
                                                           bool given_observed) {
      auto rules = std::make_shared<detail::Rules>(
          detail::Rules{detail::DyadSpace(network, constraints), detail::DegreeRules(network, constraints)});
      rules->fixed_edges = constraints.edges && !rules->fixes_tie_count();
      if (!given_observed) return rules;
      rules->space.keep_only(network.missing());
      if (!rules->space.marked_dyads().empty() &&
          (constraints.edges || constraints.degrees || constraints.out_degrees || constraints.in_degrees)) {
        detail::fail("missing dyads cannot be combined with the constraints edges, degrees, odegrees or idegrees: ",
                     "the counts that those hold fixed were not observed");
      }
      return rules;
    }

    void assign_offsets(const std::vector<double>& values) {
      std::vector<std::string> waiting;
      for (detail::Parameter& parameter : declared.parameters) {
        if (!parameter.offset) continue;
        if (!parameter.offset_value) {
          parameter.offset_value = waiting.size() < values.size() ? values[waiting.size()] : 0;
          waiting.push_back(parameter.name);
        }
        if (std::isnan(*parameter.offset_value)) detail::fail("the coefficient of ", parameter.name, " is NaN");
      }
      if (waiting.size() == values.size()) return;
      detail::fail(values.size(), " offset coefficients were given, and the model needs ", waiting.size(),
                   waiting.empty() ? "" : ", for ", detail::join(waiting));
    }

    void assign_targets(const std::vector<double>& targets) {
      if (!network.missing().empty()) detail::fail("target statistics cannot be combined with missing dyads");
      std::vector<std::string> names;
      for (std::size_t k = 0; k < observed.size(); ++k) {
        const detail::Parameter& parameter = declared.parameters[k];
        if (parameter.offset) continue;
        if (parameter.initial_decay) detail::fail("target statistics cannot determine ", parameter.name, ": fix it");
        if (names.size() < targets.size()) observed[k] = targets[names.size()];
        if (!std::isfinite(observed[k])) detail::fail("the target for ", parameter.name, " is ", observed[k]);
        names.push_back(parameter.name);
      }
      if (names.size() == targets.size()) return;
      detail::fail("there are ", targets.size(), " targets for ", names.size(), " statistics: ", detail::join(names));
    }

    AnyNetwork network;
    Conditions conditions;
    detail::Declarations declared;
    std::shared_ptr<const detail::Rules> rules;
    std::shared_ptr<const detail::Rules> rules_given_observed;
    std::uint64_t free_dyads;
    detail::State state;
    std::vector<double> observed;
    std::vector<detail::Kernel> kernels;
  };

  std::shared_ptr<Data> data_;
};

}  // namespace ergm
