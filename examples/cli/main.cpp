// The `ergm` program: a thin shell over the library. This source turns the command line into a Request, and is the
// only one that compiles CLI11 and the readers of networks.

#include <cstdio>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <ergm/core/progress.hpp>

#include "network_options.hpp"
#include "numbers.hpp"
#include "request.hpp"

namespace cli {
namespace {

using ergm::detail::fail;

class CommandLine {
 public:
  CommandLine() {
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", ERGM_VERSION);
    app_.footer("Exit status: 0 for an answer, 1 for a fit that gave none, 2 for bad input.");
    add_summary();
    add_fit();
    add_simulate();
    add_gof();
    add_predict();
    add_reviews();
    add_plot();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return app_.exit(error);
      fail(error.what(), "\nRun with --help for the options.");
    }
    if (chosen_ == nullptr) fail("name a command\n\n", app_.help());
    find_inputs(*app_.get_subcommands().front());
    check_outputs(request_);
    return chosen_(request_);
  }

 private:
  using Command = ExitStatus (*)(const Request&);

  CLI::App& command(const std::string& name, const std::string& description, Command run) {
    return *app_.add_subcommand(name, description)->callback([this, run] { chosen_ = run; });
  }

  static CLI::Option* add_count(CLI::App& to, const std::string& name, std::optional<std::uint64_t>& value,
                                const std::string& help) {
    const auto set = [name, &value](const std::string& text) { value = count_of(name, text); };
    return to.add_option_function<std::string>(name, set, help)->type_name("N");
  }

  static CLI::Option* add_list(CLI::App& to, const std::string& name, std::vector<double>& value,
                               const std::string& help) {
    const auto set = [name, &value](const std::string& text) { value = list_of(name, text); };
    return to.add_option_function<std::string>(name, set, help)->type_name("LIST");
  }

  static CLI::Option* add_words(CLI::App& to, const std::string& name, std::vector<std::string>& value,
                                const std::string& help) {
    return to.add_option(name, value, help)->delimiter(',')->allow_extra_args(false)->type_name("LIST");
  }

  /// Returns --model. Without it, the positional names a saved fit.
  CLI::Option* add_model(CLI::App& to,
                         const std::string& source_help = "Edge list, matrix, GraphML, GML, Pajek or DL file") {
    network_.add_to(to, source_help);
    to.add_option("--node-count", node_count_, "In place of any file: so many nodes and no ties; if bipartite, N,M")
        ->type_name("N");
    to.add_option("--constraints", request_.constraints, "Such as 'bd(maxout=6)' or 'edges'")->type_name("FORMULA");
    add_list(to, "--offset-coef", request_.offsets, "The coefficients of the offset(...) terms");
    for (const CLI::Option* const option : to.get_options()) {
      if (option->nonpositional()) beside_model_.push_back(option);
    }
    return to.add_option("--model", request_.model, "Such as 'edges + gwesp(0.25, fixed=TRUE)'")->type_name("FORMULA");
  }

  void add_chains(CLI::App& to) {
    add_count(to, "--seed", request_.seed, "By default 1, so a run repeats");
    add_count(to, "--threads", request_.threads, "By default all cores. It never changes a result");
    add_count(to, "--chains", request_.chains, "By default 4. No more cores than chains are used");
  }

  void add_simulation(CLI::App& to, const std::string& samples_help) {
    add_model(to, "A saved fit; or, with --model and --coef, the network's file");
    add_list(to, "--coef", request_.coefficients, "The coefficients; by default those of the saved fit");
    add_count(to, "--samples", request_.samples, samples_help);
    add_count(to, "--burnin", request_.burn_in, "Steps before a chain's first draw; by default, until it has settled");
    add_count(to, "--interval", request_.interval,
              "Steps between draws; by default, until they are nearly independent");
    add_chains(to);
  }

  void add_output(CLI::App& to) {
    to.add_flag("--json", request_.json, "Print one JSON object and nothing else");
    to.add_option("--format", request_.format, "Of the tables; by default text, or as the ending of --output says")
        ->check(CLI::IsMember({"text", "csv", "markdown", "latex"}));
    to.add_option("-o,--output", request_.output, "Write the tables to a .txt, .csv, .md or .tex file too")
        ->type_name("FILE");
  }

  void add_summary() {
    CLI::App& to = command("summary", "The network's statistics", run_summary);
    add_model(to)->required();
    add_count(to, "--seed", request_.seed, "Accepted, like --threads, and not needed");
    add_count(to, "--threads", request_.threads, "");
    add_output(to);
  }

  void add_fit() {
    CLI::App& to = command("fit", "Estimate a model's coefficients", run_fit);
    add_model(to)->required();
    add_list(to, "--target-stats", request_.targets, "Match these in place of the network's statistics");
    to.add_option("--method", request_.method, "By default mle")
        ->check(CLI::IsMember({"mle", "mple", "robbins-monro"}));
    to.add_flag("--no-loglik", request_.no_log_likelihood, "Leave out the log-likelihood, AIC and BIC");
    to.add_option("--loglik-error", request_.log_likelihood_error,
                  "The log-likelihood's largest error; by default 0.25")
        ->check(CLI::Range(1e-4, 1e9).description(""));
    to.add_flag("--no-se", request_.no_standard_errors, "With --method mple, do not simulate for standard errors");
    to.add_option("--init", request_.init, "Start from these coefficients, or from a saved fit")->type_name("LIST|FIT");
    to.add_option("--precision", request_.precision,
                  "The largest Monte Carlo error, in standard errors; by default 0.04");
    to.add_option("--approximation", request_.approximation, "Of the likelihood ratio, in a step of the MLE")
        ->check(CLI::IsMember({"automatic", "lognormal", "importance-sampling"}));
    add_count(to, "--iterations", request_.iterations, "Give up after so many; by default 100");
    to.add_flag("--no-enumeration", request_.no_enumeration, "Run chains even where all graphs could be summed");
    to.add_option("--save", request_.save, "Save the fit, with its network, for the other commands")->type_name("FILE");
    add_chains(to);
    add_output(to);
  }

  void add_simulate() {
    CLI::App& to = command("simulate", "Draw networks from a model", run_simulate);
    add_simulation(to, "By default 100, or 1000 with --moments");
    to.add_flag("--given-observed", request_.given_observed, "Draw only the missing dyads");
    to.add_flag("--moments", request_.moments, "Show the statistics' means and covariances in place of the draws");
    to.add_option("--networks", request_.networks, "Write PREFIX-001.csv and so on, and PREFIX-nodes.csv")
        ->type_name("PREFIX");
    add_output(to);
  }

  void add_gof() {
    CLI::App& to = command("gof", "Goodness of fit: the network beside simulated ones", run_gof);
    add_simulation(to, "By default 100");
    add_words(to, "--features", request_.features,
              "Of degree, idegree, odegree, b1degree, b2degree, espartners, dspartners, distance, triadcensus, model");
    to.add_option("--terms", request_.terms, "Other statistics to compare")->type_name("FORMULA");
    add_count(to, "--distance-sources", request_.distance_sources, "By default all nodes, or 512 of over 4096");
    to.add_option("--plot", request_.plot, "Draw the panels in an .svg, .png or .pdf file")->type_name("FILE");
    add_output(to);
  }

  void add_predict() {
    CLI::App& to = command("predict", "The probabilities of ties", run_predict);
    add_simulation(to, "For marginal probabilities; by default 1000");
    CLI::Option* const top =
        add_count(to, "--top", request_.top, "So many of the likeliest absent ties; by default 20");
    CLI::Option* const all = to.add_flag("--all", request_.all_dyads, "Every dyad")->excludes(top);
    const auto add_dyads = [this](const std::vector<std::string>& labels) {
      if (labels.size() % 2 != 0) fail("--dyad takes two nodes");
      for (std::size_t k = 0; k < labels.size(); k += 2) request_.dyads.push_back({labels[k], labels[k + 1]});
    };
    to.add_option_function<std::vector<std::string>>("--dyad", add_dyads, "This dyad. Repeatable")
        ->type_size(2)
        ->allow_extra_args(false)
        ->type_name("FROM TO")
        ->excludes(top, all);
    to.add_option("--dyads", request_.dyads_file, "The dyads of an edge list")->type_name("FILE")->excludes(top, all);
    to.add_flag("--marginal", request_.marginal, "Under the model, not given the rest of the network")->excludes(top);
    to.add_flag("--given-observed", request_.given_observed,
                "Given the observed dyads; by default for all missing ones")
        ->excludes(top);
    to.add_flag("--change-stats", request_.change_statistics, "Show each dyad's change statistics too");
    add_output(to);
  }

  CLI::Option* add_fits(CLI::App& to) {
    return to.add_option("FIT", request_.saved_fits, "Written by `ergm fit --save`")->required();
  }

  void add_reviews() {
    CLI::App& show = command("show", "The coefficient table of a saved fit", run_show);
    CLI::App& diagnose = command("diagnose", "How well the chains of a saved fit mixed", run_diagnose);
    CLI::App& compare = command("compare", "Saved fits side by side, with likelihood-ratio tests", run_compare);
    add_fits(show)->expected(1);
    add_fits(diagnose)->expected(1);
    add_fits(compare);
    add_words(compare, "--names", request_.model_names, "Of the models; by default those of the files");
    for (CLI::App* const to : {&show, &diagnose, &compare}) add_output(*to);
  }

  void add_plot() {
    CLI::App& to = command("plot", "Draw a saved fit with gnuplot; see also `gof --plot`", run_plot);
    to.add_option("PICTURE", request_.picture)->required()->check(CLI::IsMember({"coefficients", "traces", "path"}));
    add_fits(to);
    to.add_option("-o,--output", request_.plot, "An .svg, .png or .pdf file, or .gp for the script")
        ->required()
        ->type_name("FILE");
    add_words(to, "--names", request_.model_names, "Of the models whose coefficients are drawn");
    add_words(to, "--axes", request_.axes, "The two statistics of the path");
  }

  [[nodiscard]] ergm::AnyNetwork network_without_ties() const {
    using ergm::Kind, ergm::Node;
    const std::vector<double> counts = list_of("--node-count", node_count_);
    if (!network_.files().empty()) fail("--node-count takes the place of every file of the network");
    if (counts.size() != (network_.bipartite ? 2 : 1)) fail("--node-count takes one count, or two with --bipartite");
    ergm::Shape shape{.kind = network_.directed ? Kind::directed : Kind::undirected,
                      .self_ties = network_.read.self_ties};
    for (const double count : counts) {
      if (count < 0 || count > ergm::limits::nodes || count != std::floor(count)) {
        fail("--node-count takes whole numbers up to the limit of ", ergm::limits::nodes, ", not ", count);
      }
      shape.first_mode = shape.nodes;
      shape.nodes += static_cast<Node>(count);
    }
    if (network_.bipartite) shape.kind = Kind::bipartite;
    return ergm::AnyNetwork(ergm::Graph(shape));
  }

  void find_inputs(const CLI::App& chosen) {
    const CLI::Option* const model = chosen.get_option_no_throw("--model");
    if (model != nullptr && model->empty()) {
      if (network_.file.empty()) fail("name a saved fit, or a network with --model and --coef");
      for (const CLI::Option* const option : beside_model_) {
        if (!option->empty()) fail(option->get_name(), " needs --model: a saved fit has its own network and model");
      }
      request_.saved_fits = {network_.file};
    } else if (model != nullptr) {
      const bool needs_ties = chosen_ != run_simulate && request_.targets.empty() && !request_.marginal;
      if (network_.file.empty() && (needs_ties || (network_.read.nodes.empty() && node_count_.empty()))) {
        fail("name the network's file", needs_ties ? "" : ", or give --nodes or --node-count");
      }
      request_.load_network = [this] { return node_count_.empty() ? network_.load() : network_without_ties(); };
    }
    request_.input_files = request_.load_network ? network_.files() : request_.saved_fits;
    request_.input_files.push_back(request_.dyads_file);
    if (!parse_list(request_.init)) request_.input_files.push_back(request_.init);
  }

  CLI::App app_{"Fits exponential-family random graph models.", "ergm"};
  NetworkOptions network_;
  std::string node_count_;
  std::vector<const CLI::Option*> beside_model_;
  Request request_;
  Command chosen_ = nullptr;
};

int complain(const char* message, ExitStatus status = bad_input) {
  std::fprintf(stderr, "ergm: %s\n", message);
  return status;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  try {
    return cli::CommandLine().run(argc, argv);
  } catch (const ergm::Cancelled&) {
    return cli::complain("cancelled", cli::no_answer);
  } catch (const std::bad_alloc&) {
    return cli::complain(
        "out of memory. Each chain holds a copy of the graph, so fewer --chains or --samples may help");
  } catch (const std::exception& error) {
    return cli::complain(error.what());
  }
}
