#pragma once

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/model/model.hpp>
#include <ergm/model/state.hpp>

namespace ergm {

namespace detail {

/// What a model, a term list or a single term declares for this network.
template <Term ModelType, class NetworkType>
Declarations declarations_of(const ModelType& model, const NetworkType& network) {
  if constexpr (requires { ModelType::template check_kinds<NetworkType>(); }) {
    ModelType::template check_kinds<NetworkType>();
  } else {
    Model<ModelType>::template check_kinds<NetworkType>();
  }
  TermBuilder builder(network);
  declare(model, builder);
  Declarations declared = std::move(builder).finish();
  if (declared.parameters.empty()) fail("the model has no statistics");
  return declared;
}

inline std::vector<std::string> names_of(const std::vector<Parameter>& parameters) {
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  return names;
}

/// The state whose graph has these ties, in this order.
inline State state_with_ties(const Shape& shape, const Declarations& declared, std::span<const Dyad> ties) {
  State state(shape, declared, ties);
  constexpr std::size_t batch = 32;
  for (std::size_t k = 0; k < ties.size(); ++k) {
    if (k % batch == 0 && state.graph().worth_prefetching())
      state.graph().prefetch(ties.subspan(k, std::min(batch, ties.size() - k)), true);
    state.toggle(ties[k]);
  }
  return state;
}

/// Throws if one is not finite.
inline std::vector<double> checked_statistics(State& state, const std::vector<Parameter>& parameters) {
  std::vector<double> values(state.size());
  state.statistics(values);
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (!std::isfinite(values[k])) fail("the statistic ", parameters[k].name, " is ", values[k], " on this network");
  }
  return values;
}

}  // namespace detail

/// A network's statistics. A missing dyad counts as no tie. A curved term gives its statistic at the initial decay,
/// and then the derivative in the decay.
struct Summary {
  std::vector<std::string> names{};
  std::vector<double> values{};
};

template <Term ModelType, class NetworkType>
Summary summary(const ModelType& model, const NetworkType& network) {
  const detail::Declarations declared = detail::declarations_of(model, network);
  detail::State state = detail::state_with_ties(network.shape(), declared, network.graph().ties());
  return {detail::names_of(declared.parameters), detail::checked_statistics(state, declared.parameters)};
}

}  // namespace ergm
