#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <ergm/sampling/ensemble.hpp>

namespace ergm {

struct SimulateOptions {
  std::optional<std::size_t> samples{};  ///< By default 100, or 1,000 for moments and marginal probabilities.
  /// Steps before a chain's first draw, and between draws. If absent, a pilot run sets them so that the chains have
  /// settled and the draws are nearly independent.
  std::optional<std::uint64_t> burn_in{};
  std::optional<std::uint64_t> interval{};
  std::uint64_t seed = 1;
  std::size_t chains = 4;
  std::size_t threads = 0;      ///< 0 for all cores. It never changes the result.
  bool given_observed = false;  ///< Keep the observed dyads, and draw only the missing ones.
  ProgressCallback progress{};  ///< If it cancels, `simulate` throws `Cancelled`.
};

struct Simulation {
  std::vector<std::string> names{};
  /// One row a draw. Draw d is from chain d % chains.
  Matrix statistics{};
  std::size_t chains = 1;
  std::uint64_t interval = 0;
  std::vector<std::string> notes{};
};

/// Sees draw number `draw`. Calls for different chains may run at once, on different threads.
using GraphVisitor = std::function<void(std::size_t draw, const Graph& graph)>;

namespace detail {

[[noreturn]] inline void fail_as_too_dense(std::size_t tie_limit) {
  fail("at these coefficients a simulated graph passed ", tie_limit, " ties: the model is degenerate there");
}

/// The default for means, which need more draws than a picture of the spread does.
inline constexpr std::size_t samples_for_means = 1000;

/// Throws if they are too many.
inline std::size_t sample_count(const Problem& problem, const SimulateOptions& options) {
  const std::size_t samples = options.samples.value_or(100);

  constexpr std::size_t most_values = 250'000'000;
  if (samples <= most_values / as_size(problem.size())) return samples;
  fail(samples, " draws of ", problem.size(), " statistics are more than the limit of ", most_values, " values");
}

/// Calls visit(draw, chain) at every draw.
inline Simulation simulate_chains(const Problem& problem, const Vector& coefficients, const SimulateOptions& options,
                                  Monitor& monitor, const std::function<void(std::size_t, Chain&)>& visit) {
  problem.check_coefficients(coefficients);
  if (options.interval == std::uint64_t{0}) fail("the interval between draws must be at least 1");
  const std::size_t samples = sample_count(problem, options);
  const std::size_t tie_limit = std::max<std::size_t>(5'000'000, 4 * problem.network().graph().tie_count());
  Ensemble ensemble(
      problem, {options.seed, Purpose::simulation, options.chains, options.threads, options.given_observed, tie_limit},
      monitor);
  ensemble.set_coefficients(coefficients, 3);
  Simulation result{problem.names(), Matrix(as_index(samples), problem.size()), options.chains};
  if (!options.burn_in || !options.interval) {
    const double longest_time = 300 * (ensemble.sweep() + problem.network().node_count());
    const Ensemble::Outcome outcome = ensemble.collect(48, longest_time);
    if (outcome == Ensemble::Outcome::ran_away) fail_as_too_dense(tie_limit);
    if (outcome == Ensemble::Outcome::too_slow) {
      result.notes.emplace_back("The chains mix very slowly at these coefficients, so the draws are not independent.");
      ensemble.set_time(longest_time / 4);
    }
  }
  result.interval = options.interval.value_or(static_cast<std::uint64_t>(std::ceil(1.25 * ensemble.time())));
  const double steps = static_cast<double>(result.interval) * static_cast<double>(samples);
  ensemble.for_each_chain(steps / static_cast<double>(options.chains), [&](std::size_t index, Chain& chain) {
    if (index >= samples) return;
    if (!ensemble.step(chain, options.burn_in.value_or(0))) fail_as_too_dense(tie_limit);
    chain.retune();
    std::vector<double> values(as_size(problem.size()));
    for (std::size_t draw = index; draw < samples; draw += options.chains) {
      monitor.poll();
      if (!ensemble.step(chain, result.interval)) fail_as_too_dense(tie_limit);
      chain.state().statistics(values);
      for (Index k = 0; k < problem.size(); ++k) result.statistics(as_index(draw), k) = values[as_size(k)];
      if (visit) visit(draw, chain);
    }
  });
  return result;
}

}  // namespace detail

/// Draws graphs from the model at these coefficients, and returns their statistics.
inline Simulation simulate(const Problem& problem, const Vector& coefficients, const SimulateOptions& options = {},
                           const GraphVisitor& visit = {}) {
  detail::Monitor monitor(options.progress);
  monitor.report({.stage = "simulation"});
  return detail::simulate_chains(problem, coefficients, options, monitor, [&](std::size_t draw, Chain& chain) {
    if (visit) visit(draw, chain.graph());
  });
}

template <Term ModelType, class NetworkType>
Simulation simulate(const ModelType& model, const NetworkType& network, const Vector& coefficients,
                    const SimulateOptions& options = {}) {
  return simulate(Problem(model, network), coefficients, options);
}

inline std::vector<Graph> simulate_graphs(const Problem& problem, const Vector& coefficients,
                                          const SimulateOptions& options = {}) {
  std::vector<Graph> graphs(detail::sample_count(problem, options));
  simulate(problem, coefficients, options, [&](std::size_t draw, const Graph& graph) { graphs[draw] = graph; });
  return graphs;
}

}  // namespace ergm
