// One large sparse network, simulated from known coefficients and then fitted.

#include <sys/resource.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "commands.hpp"
#include "design.hpp"
#include "measure.hpp"

namespace suite {
namespace scale {

struct Options {
  ergm::Node nodes = 10'000;
  std::size_t threads = 0;
  std::uint64_t seed = 1;
  int sweeps = 50;
  double gwesp = 1;
  bool mple_only = false;
};

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

void report(const std::string& stage, double seconds, const ergm::Vector& values) {
  std::vector<std::string> cells{stage, figure(seconds), std::isnan(seconds) ? "-" : figure(peak_megabytes())};
  for (const double value : values) cells.push_back(ergm::detail::number_text(value, 5));
  print_row(cells);
}

void require_convergence(const ergm::Fit& fit) {
  if (!fit.converged()) ergm::detail::fail(fit.message);
}

void run(const Options& options) {
  const Design design{"the model",
                      {.nodes = options.nodes},
                      R"(edges + nodematch("group") + gwdegree(0.5, fixed=TRUE) + gwesp(0.25, fixed=TRUE))",
                      {std::log(5.0 / options.nodes) - 0.25, 1, 0.5, options.gwesp}};
  const ergm::Vector truth = ergm::detail::to_vector(design.coefficients);
  ergm::AnyNetwork network;
  const double drawing = seconds_of([&] { network = design.draw(options.seed, options.sweeps); });
  std::printf("\n%u nodes and %zu ties. Peak memory is that of the whole process so far.\n", options.nodes,
              network.graph().tie_count());
  print_header({"Stage", "Seconds", "Peak MB", "edges", "nodematch", "gwdegree", "gwesp"});
  report("Simulation", drawing, truth);

  ergm::Fit fit;
  const ergm::FitOptions fit_options{.seed = options.seed, .threads = options.threads, .mple_standard_errors = false};
  const double pseudo = seconds_of([&] { fit = ergm::mple(problem_of(network, design.formula), fit_options); });
  require_convergence(fit);
  report("MPLE", pseudo, fit.coefficients);
  if (options.mple_only) return;

  const double full = seconds_of([&] { fit = ergm::mcmc_mle(problem_of(network, design.formula), fit_options); });
  require_convergence(fit);
  report("MLE", full, fit.coefficients);
  report("(MLE - truth) / se", std::nan(""), (fit.coefficients - truth).cwiseQuotient(fit.standard_errors));
  report("Monte Carlo error / se", std::nan(""), fit.mc_errors.cwiseQuotient(fit.standard_errors));
}

}  // namespace scale

void add_scale(CLI::App& app) {
  const auto options = std::make_shared<scale::Options>();
  CLI::App& command = *app.add_subcommand("scale", "Time and peak memory on a network of mean degree 5");
  command.add_option("nodes", options->nodes, "The number of nodes")->check(CLI::Range(100, 20'000'000));
  command.add_option("--threads", options->threads, "0 for all cores");
  command.add_option("--seed", options->seed);
  command.add_option("--sweeps", options->sweeps, "Steps for each node and tie, to simulate the network");
  command.add_option("--gwesp", options->gwesp, "The true coefficient of gwesp");
  command.add_flag("--mple-only", options->mple_only);
  command.callback([options] { scale::run(*options); });
}

}  // namespace suite
