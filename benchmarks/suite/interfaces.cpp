// What a run-time formula costs, and what a second thread gains.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cases.hpp"
#include "commands.hpp"
#include "measure.hpp"

namespace suite {
namespace interfaces {

struct Options {
  std::vector<std::string> words;
  std::uint64_t runs = 5;
};

using Work = std::function<void(std::uint64_t seed)>;

/// The two take turns on the same seeds, so that a change in the machine's speed falls on both.
void print_ratio(const std::string& name, std::uint64_t runs, const Work& first, const Work& second) {
  std::vector<double> first_seconds;
  std::vector<double> second_seconds;
  for (std::uint64_t seed = 1; seed <= runs; ++seed) {
    first_seconds.push_back(seconds_of([&] { first(seed); }));
    second_seconds.push_back(seconds_of([&] { second(seed); }));
  }
  print_row({name, figure(mean(first_seconds)), figure(mean(second_seconds)),
             figure(mean(first_seconds) / mean(second_seconds))});
}

template <class ModelType>
void compare_typed(const std::string& name, const ModelType& model, const Options& options) {
  for (const Case& one : own_cases()) {
    if (one.name != name || !chosen(name, options.words)) continue;
    const ergm::AnyNetwork network = one.network();
    if (ergm::Problem(model, network).names() != one.problem(network).names()) {
      ergm::detail::fail("the typed model of ", name, " is not its formula");
    }
    print_ratio(
        name, options.runs,
        [&](std::uint64_t seed) {
          ergm::mcmc_mle(one.problem(network), {seed, 1});
        },
        [&](std::uint64_t seed) {
          ergm::mcmc_mle(model, network, {seed, 1});
        });
  }
}

void run(const Options& options) {
  using namespace ergm::terms;
  std::printf("Mean seconds for the MLE.\n");
  print_header({"Case", "Formula", "Typed", "Ratio"});
  compare_typed("ecoli", ergm::Model{Edges{}, Degree{2, 3, 4, 5}, GwDegree{.decay = 0.25}}, options);
  compare_typed("florentine-triangle", ergm::Model{Edges{}, Triangle{}, NodeCov{"wealth"}}, options);
  compare_typed("kapferer", ergm::Model{Edges{}, GwDegree{0.25}, GwEsp{0.25}, GwDsp{0.25}}, options);
  compare_typed("dense", ergm::Model{Edges{}, NodeMatch{"group"}, GwEsp{1.5}}, options);

  print_header({"Case", "One thread", "Two threads", "Speed-up"});
  for (const Case& one : own_cases()) {
    if (!chosen(one.name, options.words)) continue;
    const ergm::AnyNetwork network = one.network();
    const auto on = [&](std::size_t threads) -> Work {
      return [&, threads](std::uint64_t seed) { ergm::mcmc_mle(one.problem(network), {seed, threads}); };
    };
    print_ratio(one.name, options.runs, on(1), on(2));
  }
}

}  // namespace interfaces

void add_interfaces(CLI::App& app) {
  const auto options = std::make_shared<interfaces::Options>();
  CLI::App& command = *app.add_subcommand("interfaces", "Time formulas against typed models, and threads");
  command.add_option("words", options->words, "Only the cases whose name holds one of these");
  command.add_option("--runs", options->runs, "Seeds");
  command.callback([options] { interfaces::run(*options); });
}

}  // namespace suite
