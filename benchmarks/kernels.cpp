// The inner loops, under Google Benchmark. Items a second are steps, toggles, dyads or graphs.

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include <ergm/ergm.hpp>

namespace {

using namespace ergm::terms;
using ergm::Node;

ergm::Dyad random_dyad(Node nodes, ergm::Random& random) {
  const Node tail = random.below(nodes);
  return {tail, (tail + 1 + random.below(nodes - 1)) % nodes};
}

/// The benchmark's arguments are the number of nodes and the mean degree.
ergm::Network<ergm::Undirected> random_network(const benchmark::State& state) {
  const auto nodes = static_cast<Node>(state.range(0));
  ergm::Random random(1);
  std::vector<ergm::Dyad> ties(static_cast<std::size_t>(state.range(0) * state.range(1) / 2));
  for (ergm::Dyad& tie : ties) tie = random_dyad(nodes, random);
  return ergm::Network<ergm::Undirected>(nodes, ties);
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"nodes", "degree"})->Args({100, 30})->Args({1000, 5})->Args({100'000, 5});
}

void toggle_twice(benchmark::State& state) {
  ergm::Graph graph = random_network(state).graph();
  ergm::Random random(2);
  for ([[maybe_unused]] auto iteration : state) {
    const ergm::Dyad dyad = random_dyad(graph.node_count(), random);
    graph.toggle(dyad.tail, dyad.head);
    graph.toggle(dyad.tail, dyad.head);
  }
  state.SetItemsProcessed(2 * state.iterations());
}
BENCHMARK(toggle_twice)->Apply(sizes);

void shared_partners(benchmark::State& state) {
  const ergm::Graph graph = random_network(state).graph();
  ergm::Random random(2);
  for ([[maybe_unused]] auto iteration : state) {
    const ergm::Dyad dyad = random_dyad(graph.node_count(), random);
    benchmark::DoNotOptimize(graph.count_common(dyad.tail, ergm::Side::out, dyad.head, ergm::Side::out));
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(shared_partners)->Apply(sizes);

const ergm::Model closure_model{Edges{}, GwDegree{}, GwEsp{}};

template <class Sampler>
void steps(benchmark::State& state) {
  constexpr std::int64_t batch = 4096;
  const double edges = std::log(static_cast<double>(state.range(1)) / static_cast<double>(state.range(0)));
  ergm::Chain chain(ergm::Problem(closure_model, random_network(state), {}, Sampler{}),
                    ergm::Vector{{edges, 0.1, 0.1}});
  for ([[maybe_unused]] auto iteration : state) chain.step(batch);
  state.SetItemsProcessed(batch * state.iterations());
}
BENCHMARK(steps<ergm::Gibbs>)->Apply(sizes);
BENCHMARK(steps<ergm::Metropolis<ergm::TieNoTie>>)->Apply(sizes);
BENCHMARK(steps<ergm::AutomaticSampler>)->Apply(sizes);

void mple_design(benchmark::State& state) {
  const ergm::Problem problem(closure_model, random_network(state));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(ergm::mple_design(problem));
  state.SetItemsProcessed(static_cast<std::int64_t>(problem.free_dyads()) * state.iterations());
}
BENCHMARK(mple_design)->Apply(sizes)->Unit(benchmark::kMillisecond);

void enumeration(benchmark::State& state) {
  const ergm::Problem problem(closure_model, ergm::Network<ergm::Undirected>(6));
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(ergm::exact_moments(problem, ergm::Vector::Zero(3)));
  }
  state.SetItemsProcessed((std::int64_t{1} << problem.free_dyads()) * state.iterations());
}
BENCHMARK(enumeration)->Unit(benchmark::kMillisecond);

}  // namespace

BENCHMARK_MAIN();
