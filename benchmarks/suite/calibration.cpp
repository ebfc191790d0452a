// Whether the stated errors are true: standard errors over networks, and Monte Carlo errors over seeds.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "commands.hpp"
#include "design.hpp"
#include "measure.hpp"

namespace suite {
namespace calibration {

struct Options {
  std::vector<std::string> words;
  std::size_t networks = 500;
  std::size_t seeds = 200;
  bool mple = false;
};

std::vector<Design> designs() {
  const std::string closure = R"(edges + nodematch("group") + gwesp(0.25, fixed=TRUE))";
  const std::string reciprocity = R"(edges + mutual + nodematch("group"))";
  const ergm::Shape directed{.kind = ergm::Kind::directed, .nodes = 100};
  return {{"undirected", {.nodes = 150}, closure, {-4.6, 1.2, 0.7}},
          {"directed", directed, reciprocity + " + gwesp(0.25, fixed=TRUE)", {-4.2, 2, 1, 0.4}},
          {"curved", {.nodes = 200}, R"(edges + nodematch("group") + gwesp(fixed=FALSE))", {-4.9, 2, 0.8, 0.4}},
          {"missing", {.nodes = 150}, closure, {-4.6, 1.2, 0.7}, "", 0.1},
          {"bipartite",
           {.kind = ergm::Kind::bipartite, .nodes = 220, .first_mode = 150},
           R"(edges + b1factor("sex") + gwb1degree(0.5, fixed=TRUE))",
           {-3.8, 0.4, 0.8}},
          {"capped", directed, reciprocity, {-3.5, 2, 1}, "bd(maxout=5)"}};
}

/// The converged ones of fit(1) .. fit(count), which run side by side.
std::vector<ergm::Fit> converged_fits(std::size_t count, const std::function<ergm::Fit(std::uint64_t seed)>& fit) {
  std::vector<ergm::Fit> fits(count);
  ergm::detail::Monitor monitor;
  ergm::detail::parallel_for(count, 0, monitor, [&](std::size_t index) {
    fits[index] = fit(index + 1);
    fits[index].sample.clear();
    fits[index].history.clear();
  });
  std::erase_if(fits, [](const ergm::Fit& one) { return !one.converged() || one.standard_errors.size() == 0; });
  return fits;
}

std::vector<double> each(const std::vector<ergm::Fit>& fits, const std::function<double(const ergm::Fit&)>& value) {
  std::vector<double> values(fits.size());
  std::transform(fits.begin(), fits.end(), values.begin(), value);
  return values;
}

void measure(const Design& design, const Options& options) {
  const auto problem = [&](std::uint64_t seed) {
    return problem_of(design.draw(seed), design.formula, design.constraints);
  };
  const std::vector<ergm::Fit> over_networks = converged_fits(options.networks, [&](std::uint64_t seed) {
    return options.mple ? ergm::mple(problem(seed), {seed, 1}) : ergm::mcmc_mle(problem(seed), {seed, 1});
  });
  const ergm::Problem first = problem(1);
  const std::vector<ergm::Fit> over_seeds = converged_fits(options.mple ? 0 : options.seeds, [&](std::uint64_t seed) {
    return ergm::fit(first, {seed, 1});
  });
  using Fit = const ergm::Fit&;
  const auto error_ratio = [&](const auto& value, const auto& error) {
    return figure(root_mean_square(each(over_seeds, error)) / standard_deviation(each(over_seeds, value)));
  };

  std::printf("\n%s: %u nodes and about %zu ties. %zu of %zu networks and %zu of %zu seeds gave an estimate.\n",
              design.name.c_str(), design.shape.nodes, first.network().graph().tie_count(), over_networks.size(),
              options.networks, over_seeds.size(), options.seeds);
  print_header({"Coefficient", "Truth", "Bias / se", "Coverage, %", "MC error / spread"});
  for (ergm::Index k = 0; k < first.size(); ++k) {
    const double truth = design.coefficients[static_cast<std::size_t>(k)];
    const std::vector<double> scores =
        each(over_networks, [&](Fit fit) { return (fit.coefficients[k] - truth) / fit.standard_errors[k]; });
    print_row({first.parameter(k).name, figure(truth), figure(mean(scores)),
               figure(mean(scores, [](double score) { return std::abs(score) < 1.96 ? 100 : 0; })),
               error_ratio([&](Fit fit) { return fit.coefficients[k]; }, [&](Fit fit) { return fit.mc_errors[k]; })});
  }
  print_row({"log-likelihood", "-", "-", "-",
             error_ratio([](Fit fit) { return fit.log_likelihood->value; },
                         [](Fit fit) { return fit.log_likelihood->mc_error; })});
}

}  // namespace calibration

void add_calibration(CLI::App& app) {
  const auto options = std::make_shared<calibration::Options>();
  CLI::App& command =
      *app.add_subcommand("calibration", "Coverage of 95% intervals, and honesty of Monte Carlo errors");
  command.add_option("words", options->words, "Only the models whose name holds one of these");
  command.add_option("--networks", options->networks, "Simulated from each model, for the coverage");
  command.add_option("--seeds", options->seeds, "Fits of one network, for the Monte Carlo errors");
  command.add_flag("--mple", options->mple, "The coverage of the MPLE's intervals instead");
  command.callback([options] {
    for (const Design& design : calibration::designs()) {
      if (chosen(design.name, options->words)) calibration::measure(design, *options);
    }
  });
}

}  // namespace suite
