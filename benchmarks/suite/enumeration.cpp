// Random graphs and models on 5 to 7 nodes, fitted by chains and judged by the tests' sum over all graphs.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "commands.hpp"
#include "design.hpp"
#include "measure.hpp"
#include "support/oracle/judge.hpp"
#include "support/oracle/parts.hpp"

namespace suite {
namespace enumeration {

using namespace oracle;

struct Options {
  std::size_t cases = 1000;
  std::uint64_t first = 1;
  std::uint64_t seed = 0;
  bool verbose = false;
};

std::vector<Part> terms_for(const Shape& shape) {
  const Part gwesp = geometric("gwesp", Counted::tie_partners);
  const Part gwdsp = geometric("gwdsp", Counted::dyad_partners);
  if (shape.directed()) {
    return {mutual(),
            triangles(shape),
            gwesp,
            same_colour(),
            two_stars(Counted::in_degrees, "istar(2)"),
            nodes_of_degree(1, Counted::out_degrees, "odegree"),
            geometric("gwidegree", Counted::in_degrees)};
  }
  if (shape.bipartite()) return {two_stars(), nodes_of_degree(1), same_colour(), gwdsp};
  return {two_stars(),
          triangles(shape),
          gwesp,
          gwdsp,
          same_colour(),
          ages(),
          nodes_of_degree(0),
          nodes_of_degree(2),
          geometric("gwdegree", Counted::out_degrees)};
}

/// Edges and one to three other terms.
Setting draw_setting(std::uint64_t number) {
  const std::vector<Shape> shapes{undirected(5), undirected(5), undirected(6), undirected(6),   undirected(6),
                                  undirected(7), undirected(7), directed(5),   bipartite(3, 3), bipartite(3, 4)};
  ergm::Random random(number);
  const Shape shape = shapes[random.below(shapes.size())];
  Setting setting{random_graph(shape, 0.2 + 0.5 * random.uniform(), random), {edges()}};
  std::vector<Part> pool = terms_for(shape);
  for (std::uint32_t count = 1 + random.below(3); count > 0; --count) {
    std::swap(pool[random.below(pool.size())], pool.back());
    setting.parts.push_back(pool.back());
    pool.pop_back();
  }
  return setting;
}

/// The oracle's terms are named by formulas, so the fit uses the library's own terms.
ergm::Fit fit_by_chains(const Setting& setting, std::uint64_t seed) {
  std::vector<std::string> terms;
  for (const Part& part : setting.parts) terms.push_back(part.name);
  const ergm::Problem problem = problem_of(network_of(setting.observed), ergm::detail::join(terms, " + "));
  return ergm::fit(problem, {.seed = seed, .threads = 1, .enumerate_tiny = false});
}

void print_history(const ergm::Fit& fit) {
  for (const ergm::Iteration& iteration : fit.history) {
    std::printf("  distance %8.3f  step %5.3f%s  at", iteration.distance, iteration.step_length,
                iteration.rejected ? " rejected" : "");
    for (const double coefficient : iteration.coefficients) std::printf(" %8.3f", coefficient);
    std::printf("\n");
  }
}

void run(const Options& options) {
  struct Tally {
    int agree = 0;
    int disagree = 0;
  };
  std::map<ergm::Status, Tally> tallies;
  std::mutex mutex;
  ergm::detail::Monitor monitor;
  ergm::detail::parallel_for(options.cases, 0, monitor, [&](std::size_t index) {
    const std::uint64_t number = options.first + index;
    const Setting setting = draw_setting(number);
    const ergm::Fit fit = fit_by_chains(setting, number + options.seed);
    const std::string verdict = judge(Likelihood(setting), fit);
    const std::lock_guard lock(mutex);
    ++(verdict == right ? tallies[fit.status].agree : tallies[fit.status].disagree);
    if (verdict == right && !options.verbose) return;
    std::printf("--first %s --cases 1: %s\n  %s\n", std::to_string(number).c_str(), setting.describe().c_str(),
                verdict.c_str());
    if (options.verbose) print_history(fit);
  });
  print_header({"Status", "Agree", "Disagree"});
  int disagreements = 0;
  for (const auto& [status, tally] : tallies) {
    print_row({std::string(ergm::status_name(status)), figure(tally.agree), figure(tally.disagree)});
    disagreements += tally.disagree;
  }
  if (disagreements > 0) throw CLI::RuntimeError(1);
}

}  // namespace enumeration

void add_enumeration(CLI::App& app) {
  const auto options = std::make_shared<enumeration::Options>();
  CLI::App& command = *app.add_subcommand("enumeration", "Hold fits by chains against sums over all graphs");
  command.add_option("--cases", options->cases, "How many");
  command.add_option("--first", options->first, "The number of the first case, which decides its graph and model");
  command.add_option("--seed", options->seed, "Other chains for the same cases");
  command.add_flag("--verbose", options->verbose, "Print every case, with the steps of its fit");
  command.callback([options] { enumeration::run(*options); });
}

}  // namespace suite
