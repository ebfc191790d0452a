// The MLE without its log-likelihood, on one thread and with default settings, here and in statnet.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cases.hpp"
#include "commands.hpp"
#include "measure.hpp"

namespace suite {
namespace statnet {

struct Options {
  std::vector<std::string> words;
  std::uint64_t runs = 9;
  std::uint64_t peer_runs = 3;
  double limit = 600;
};

/// The runs of one side that gave an estimate.
struct Runs {
  std::vector<double> seconds;
  std::vector<ergm::Vector> estimates;
};

/// In standard errors, the root mean square over the coefficients of their deviation between seeds.
double spread(const Runs& runs, const ergm::Vector& errors) {
  std::vector<double> spreads;
  for (ergm::Index k = 0; k < errors.size(); ++k) {
    if (errors[k] > 0) spreads.push_back(standard_deviation(entries_at(runs.estimates, k)) / errors[k]);
  }
  return root_mean_square(spreads);
}

/// In standard errors, the largest difference between the two mean estimates.
double gap(const Runs& ours, const Runs& theirs, const ergm::Vector& errors) {
  double largest = std::nan("");
  for (ergm::Index k = 0; k < errors.size(); ++k) {
    const double difference = mean(entries_at(ours.estimates, k)) - mean(entries_at(theirs.estimates, k));
    if (errors[k] > 0) largest = std::fmax(largest, std::abs(difference) / errors[k]);
  }
  return largest;
}

/// Prints the case's row, and returns the ratio of the times, or NaN.
double compare(const Case& one, const Options& options) {
  const ergm::AnyNetwork network = one.network();
  Runs ours;
  ergm::Vector errors;
  for (std::uint64_t seed = 1; seed <= options.runs; ++seed) {
    ergm::Fit fit;
    const double seconds =
        seconds_of([&] { fit = ergm::mcmc_mle(one.problem(network), {.seed = seed, .threads = 1}); });
    if (!fit.converged()) continue;
    ours.seconds.push_back(seconds);
    ours.estimates.push_back(fit.coefficients);
    errors = fit.standard_errors;
  }
  Peer peer;
  peer.load(network);
  Runs theirs;
  std::uint64_t finished = 0;
  for (std::uint64_t seed = 1; seed <= options.peer_runs; ++seed) {
    const Peer::Answer answer = peer.ask(one.job("mle", seed), options.limit);
    if (answer.timed_out) theirs.seconds.push_back(options.limit);
    if (answer.values.empty()) continue;
    theirs.seconds.push_back(answer.number("seconds"));
    theirs.estimates.push_back(ergm::detail::to_vector(answer.values.at("coefficients")));
    ++finished;
  }
  const double ratio = median(theirs.seconds) / median(ours.seconds);
  const std::string at_least = 2 * finished <= theirs.seconds.size() && !theirs.seconds.empty() ? ">" : "";
  using ergm::detail::concat;
  print_row({one.name, concat(network.node_count(), '/', network.graph().tie_count()), figure(median(ours.seconds)),
             at_least + figure(median(theirs.seconds)), at_least + figure(ratio), figure(spread(ours, errors)),
             figure(spread(theirs, errors)), figure(gap(ours, theirs, errors)),
             concat(ours.estimates.size(), '/', options.runs, ", ", finished, '/', options.peer_runs)});
  return ratio;
}

void run(const Options& options) {
  std::printf(
      "Median seconds on one thread. A spread is between seeds, and the gap is the largest between the two mean\n"
      "estimates, both in standard errors. The last column counts the runs that gave an estimate, here and there.\n");
  print_header({"Case", "Nodes/ties", "ergm, s", "statnet, s", "Ratio", "Spread", "Their spread", "Gap", "Estimates"});
  std::vector<double> ratios;
  for (const Case& one : all_cases()) {
    if (!chosen(one.name, options.words)) continue;
    if (const double ratio = compare(one, options); !std::isnan(ratio)) ratios.push_back(ratio);
  }
  if (ratios.empty()) return;
  std::printf("\nOver %zu cases the ratio is %s in geometric mean, and at least %s.\n", ratios.size(),
              figure(geometric_mean(ratios)).c_str(), figure(*std::min_element(ratios.begin(), ratios.end())).c_str());
}

}  // namespace statnet

void add_statnet(CLI::App& app) {
  const auto options = std::make_shared<statnet::Options>();
  CLI::App& command = *app.add_subcommand("statnet", "Fit the same models here and with statnet's ergm");
  command.add_option("words", options->words, "Only the cases whose name holds one of these");
  command.add_option("--runs", options->runs, "Seeds for this library");
  command.add_option("--peer-runs", options->peer_runs, "Seeds for statnet");
  command.add_option("--limit", options->limit, "Seconds after which a run of statnet is stopped");
  command.callback([options] { statnet::run(*options); });
}

}  // namespace suite
