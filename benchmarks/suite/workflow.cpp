// What users do besides finding the MLE, on one thread, here and in statnet. Both simulate at this library's MLE.
// The log-likelihood and goodness of fit follow each side's own fit, from which it takes its chain lengths.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cases.hpp"
#include "commands.hpp"
#include "measure.hpp"

namespace suite {
namespace workflow {

struct Options {
  std::vector<std::string> words{"ecoli", "sampson-triads", "mesa-gwesp", "magnolia", "dixon"};
  std::vector<std::string> tasks;
  std::uint64_t runs = 3;
  double limit = 900;
};

/// The effective size of the worst statistic of one chain, by the same estimator for both sides.
double effective_draws(const double* columns, std::size_t draws, std::size_t statistics) {
  double slowest = 1;
  for (std::size_t k = 0; k < statistics; ++k) {
    slowest = std::max(slowest, ergm::detail::autocorrelation_time({columns + k * draws, draws}, 1));
  }
  return static_cast<double>(draws) / slowest;
}

class Comparison {
 public:
  Comparison(const Case& one, const Options& options)
      : case_(one), options_(options), network_(one.network()), mle_(ergm::mcmc_mle(one.problem(network_))) {
    if (!mle_.converged()) ergm::detail::fail(one.name, ": ", mle_.message);
    peer_.load(network_);
  }

  void run() {
    if (chosen("mple", options_.tasks)) mple();
    if (chosen("simulate", options_.tasks)) simulation();
    if (!chosen("fit", options_.tasks)) return;
    const Peer::Answer answer = ask("fit");
    default_fit(answer);
    if (answer.values.empty()) return;
    log_likelihood(answer);
    goodness_of_fit(answer);
  }

 private:
  [[nodiscard]] ergm::Problem problem() const { return case_.problem(network_); }

  [[nodiscard]] Peer::Answer ask(const std::string& task, std::map<std::string, std::string> fields = {}) const {
    fields.merge(case_.job(task));
    fields["coefficients"] = Peer::list(ergm::detail::to_list(mle_.coefficients));
    return peer_.ask(fields, options_.limit);
  }

  void report(const std::string& task, double ours, const Peer::Answer& answer, const std::string& note = {},
              const char* seconds = "seconds", double their_units = 1) const {
    const double theirs = (answer.timed_out ? options_.limit : answer.number(seconds)) / their_units;
    const std::string at_least = answer.timed_out ? ">" : "";
    print_row({case_.name, task, figure(ours), at_least + figure(theirs), at_least + figure(theirs / ours), note});
  }

  void mple() const {
    const auto work = [&](std::uint64_t) { ergm::mple(problem(), {.threads = 1, .mple_standard_errors = false}); };
    report("MPLE", median_seconds(options_.runs, work), ask("mple"));
  }

  /// This library is asked for the error that statnet reports, which leaves out that of its quadrature.
  void log_likelihood(const Peer::Answer& answer) const {
    const double error = std::max(answer.number("error"), 0.001);
    ergm::LogLikelihood ours;
    const double seconds = median_seconds(options_.runs, [&](std::uint64_t seed) {
      ours = ergm::log_likelihood(problem(), mle_.coefficients, {.seed = seed, .threads = 1, .error = error});
    });
    report("loglik", seconds, answer,
           "errors " + figure(ours.mc_error) + " and " + figure(answer.number("error")) + "; values differ by " +
               figure(ours.value - answer.number("loglik")),
           "loglik_seconds");
  }

  void goodness_of_fit(const Peer::Answer& answer) const {
    const auto work = [&](std::uint64_t seed) {
      ergm::goodness_of_fit(problem(), mle_, {.simulation = {.seed = seed, .threads = 1}});
    };
    report("gof", median_seconds(options_.runs, work), answer, "100 graphs", "gof_seconds");
  }

  void simulation() const {
    const std::uint64_t interval = 2 * network_.graph().tie_count() + 16;
    const std::size_t samples = std::min<std::size_t>(20'000, 10'000'000 / interval);
    const std::size_t width = mle_.names.size();
    ergm::Matrix draws;
    const ergm::SimulateOptions options{samples, 100 * interval, interval, 1, 1, 1};
    const double seconds =
        seconds_of([&] { draws = ergm::simulate(problem(), mle_.coefficients, options).statistics; });
    const double ours = effective_draws(draws.data(), samples, width);
    const Peer::Answer answer = ask("simulate", {{"samples", std::to_string(samples)},
                                                 {"interval", std::to_string(interval)},
                                                 {"burn_in", std::to_string(100 * interval)}});
    const double theirs =
        answer.values.empty() ? std::nan("") : effective_draws(answer.values.at("statistics").data(), samples, width);
    report("1,000 draws", 1000 * seconds / ours, answer,
           "effective draws a second: " + figure(ours / seconds) + " and " + figure(theirs / answer.number("seconds")),
           "seconds", theirs / 1000);
  }

  void default_fit(const Peer::Answer& answer) const {
    const auto work = [&](std::uint64_t seed) { ergm::fit(problem(), {.seed = seed, .threads = 1}); };
    report("default fit", median_seconds(options_.runs, work), answer, "with its log-likelihood");
  }

  const Case& case_;
  const Options& options_;
  ergm::AnyNetwork network_;
  ergm::Fit mle_;
  Peer peer_;
};

void run(const Options& options) {
  print_header({"Case", "Task", "ergm, s", "statnet, s", "Ratio", "Note"});
  for (const Case& one : all_cases()) {
    // statnet's functions for these tasks each take constraints and decays in a way of their own.
    const bool plain = one.constraints.empty() && one.formula.find("fixed=FALSE") == std::string::npos;
    if (plain && chosen(one.name, options.words)) Comparison(one, options).run();
  }
}

}  // namespace workflow

void add_workflow(CLI::App& app) {
  const auto options = std::make_shared<workflow::Options>();
  CLI::App& command = *app.add_subcommand("workflow", "Time the rest of the workflow here and with statnet's ergm");
  command.add_option("words", options->words, "Only the cases whose name holds one of these");
  command.add_option("--tasks", options->tasks, "Only these; `fit` includes the log-likelihood and goodness of fit")
      ->delimiter(',')
      ->check(CLI::IsMember({"mple", "simulate", "fit"}));
  command.add_option("--runs", options->runs, "Seeds for this library; statnet runs once");
  command.add_option("--limit", options->limit, "Seconds after which a run of statnet is stopped");
  command.callback([options] { workflow::run(*options); });
}

}  // namespace suite
