// The commands that run a model at known coefficients: `simulate`, `gof` and `predict`.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include <ergm/analysis/goodness_of_fit.hpp>
#include <ergm/analysis/moments.hpp>
#include <ergm/analysis/prediction.hpp>
#include <ergm/io/dyad_files.hpp>
#include <ergm/io/gnuplot.hpp>
#include <ergm/io/write.hpp>

#include "output.hpp"
#include "subject.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

using ergm::AnyNetwork;
using ergm::Dyad;
using ergm::Index;
using ergm::Node;
using ergm::Table;
using ergm::detail::concat;
using ergm::detail::fail;

ergm::SimulateOptions simulation_options(const Request& request, std::size_t default_samples, Work& work) {
  ergm::SimulateOptions options{.samples = request.samples.value_or(default_samples),
                                .burn_in = request.burn_in,
                                .interval = request.interval,
                                .given_observed = request.given_observed,
                                .progress = work.progress()};
  options.seed = request.seed.value_or(options.seed);
  options.chains = request.chains.value_or(options.chains);
  options.threads = request.threads.value_or(options.threads);
  if (options.samples == 0U) fail("--samples must be at least 1");
  return options;
}

/// Times `compute(model, work)`, and adds to its answer what all three commands give. The last table holds the notes.
template <class Compute>
ExitStatus run(const Request& request, ergm::SavedFit subject, Compute compute) {
  Answer answer;
  {
    Work work;
    const Specified model = specify(request, std::move(subject));
    const AnyNetwork& network = model.problem.network();
    if (request.given_observed && network.missing().empty()) fail("--given-observed: the network has no missing dyads");
    answer = compute(model, work);
    std::vector<std::string>& notes = answer.tables.back().notes;
    notes.insert(notes.begin(), network.notes().begin(), network.notes().end());
    answer.values.insert(answer.values.begin(), {{"names", model.problem.names()},
                                                 {"coef", ergm::detail::to_list(model.coefficients)},
                                                 {"notes", notes},
                                                 {"seconds", work.seconds()}});
  }
  if (answer.tables.back().columns.empty()) answer.tables.clear();
  deliver(request, answer);
  return answered;
}

/// Writes the node table now, and returns what writes each draw.
ergm::GraphVisitor network_writer(const Request& request, const AnyNetwork& network, std::size_t samples) {
  if (request.networks.empty()) return {};
  check_output_path(request, request.networks + "-nodes.csv");
  ergm::write_node_table(request.networks + "-nodes.csv", network);
  return [&request, &network, digits = std::to_string(samples).size()](std::size_t draw, const ergm::Graph& graph) {
    const std::string number = std::to_string(draw + 1);
    const std::string path = concat(request.networks, '-', std::string(digits - number.size(), '0'), number, ".csv");
    check_output_path(request, path);
    ergm::write_edge_list(path, graph, network);
  };
}

/// Adds a column for each statistic.
void add_statistics(Table& table, const std::string& prefix, const std::vector<std::string>& names,
                    const ergm::Matrix& rows) {
  for (Index k = 0; k < rows.cols(); ++k) {
    const std::string name = prefix + names[ergm::detail::as_size(k)];
    ergm::Column& column = table.columns.emplace_back(ergm::Column{name, name});
    for (Index row = 0; row < rows.rows(); ++row) column.cells.push_back(ergm::detail::statistic_cell(rows(row, k)));
  }
}

std::vector<Dyad> all_dyads(const ergm::Shape& shape) {
  constexpr std::size_t most = 2'000'000;
  if (shape.dyad_count() > most) fail("--all lists at most ", most, " dyads, and the network has ", shape.dyad_count());
  std::vector<Dyad> dyads;
  for (Node tail = 0; tail < (shape.bipartite() ? shape.first_mode : shape.nodes); ++tail) {
    for (Node head = shape.directed() ? 0 : std::max(tail, shape.first_mode); head < shape.nodes; ++head) {
      if (shape.has_dyad(tail, head)) dyads.push_back({tail, head});
    }
  }
  return dyads;
}

/// Absent if the request names none.
std::optional<std::vector<Dyad>> requested_dyads(const Request& request, const AnyNetwork& network) {
  if (request.all_dyads) return all_dyads(network.shape());
  if (request.dyads.empty() && request.dyads_file.empty()) {
    return request.given_observed ? std::optional(network.missing()) : std::nullopt;
  }
  std::vector<Dyad> dyads;
  if (!request.dyads_file.empty()) dyads = ergm::read_dyads(request.dyads_file, network);
  // The two modes of a bipartite network may share labels, so tails take the first node of a label and heads the last.
  std::unordered_map<std::string, Dyad> nodes;
  for (Node node = 0; node < network.node_count() && !request.dyads.empty(); ++node) {
    nodes.try_emplace(network.label(node), Dyad{node, node}).first->second.head = node;
  }
  for (const auto& labels : request.dyads) {
    for (const std::string& label : labels) {
      if (!nodes.contains(label)) fail("--dyad: the network has no node \"", label, '"');
    }
    dyads.push_back({nodes[labels[0]].tail, nodes[labels[1]].head});
  }
  return dyads;
}

Table predict(const Request& request, const Specified& model, const std::optional<std::vector<Dyad>>& dyads,
              Work& work) {
  ergm::TiePredictor predictor(model.problem, model.coefficients);
  std::vector<ergm::TiePrediction> ties;
  std::vector<std::string> notes;
  std::string title = "Probability of each tie, given the rest of the network";
  const bool marginal = request.marginal || request.given_observed;
  if (marginal) {
    if (!dyads) fail("--marginal needs dyads: give --dyad, --dyads or --all");
    ties = predictor.marginal_probabilities(*dyads, simulation_options(request, 1000, work), &notes);
    title =
        concat("Probability of each tie", request.given_observed ? ", given the observed dyads" : " under the model");
  } else if (dyads) {
    for (const Dyad dyad : *dyads) ties.push_back({dyad, predictor.probability(dyad)});
  } else {
    ties = predictor.likely_ties(request.top.value_or(20), work.progress());
    title = "The likeliest absent ties, given the rest of the network";
  }
  if (!model.problem.network().missing().empty() && (!marginal || request.change_statistics)) {
    notes.emplace_back(
        "In the rest of the network, missing dyads count as absent ties; --given-observed imputes them.");
  }
  Table table = ergm::prediction_table(ties, model.problem.network());
  table.title = title;
  table.notes = notes;
  if (!request.change_statistics) return table;
  ergm::Matrix changes(ties.size(), model.problem.size());
  for (Index row = 0; row < changes.rows(); ++row) {
    changes.row(row) = predictor.change_statistics(ties[ergm::detail::as_size(row)].dyad);
  }
  add_statistics(table, "change.", model.problem.names(), changes);
  return table;
}

}  // namespace

ExitStatus run_simulate(const Request& request) {
  return run(request, read_subject(request), [&](const Specified& model, Work& work) {
    const ergm::SimulateOptions options = simulation_options(request, request.moments ? 1000 : 100, work);
    const ergm::Simulation simulation =
        ergm::simulate(model.problem, model.coefficients, options,
                       network_writer(request, model.problem.network(), options.samples.value_or(0)));
    Answer answer{{{.key = "statistics", .notes = simulation.notes}},
                  {{"interval", static_cast<double>(simulation.interval)}, {"statistics", simulation.statistics}}};
    if (request.moments) {
      const ergm::Moments moments = ergm::moments(simulation);
      answer.tables = {ergm::moments_table(moments)};
      answer.values.emplace_back("mean", ergm::detail::to_list(moments.mean));
      answer.values.emplace_back("covariance", moments.covariance);
    } else if (wants_tables(request)) {
      add_statistics(answer.tables[0], "", simulation.names, simulation.statistics);
    }
    return answer;
  });
}

ExitStatus run_gof(const Request& request) {
  ergm::GofOptions options{.distance_sources = request.distance_sources};
  for (const std::string& name : request.features) options.features.push_back(ergm::feature_named(name));
  if (!request.terms.empty()) options.terms = terms_of(request.terms);
  if (!request.plot.empty()) ergm::detail::plot_format_of(request.plot);  // Refuses a bad ending before the work.
  ergm::GoodnessOfFit gof;
  run(request, read_subject(request), [&](const Specified& model, Work& work) {
    options.simulation = simulation_options(request, 100, work);
    gof = model.fit ? ergm::goodness_of_fit(model.problem, *model.fit, options)
                    : ergm::goodness_of_fit(model.problem, model.coefficients, options);
    return Answer{ergm::gof_tables(gof)};
  });
  if (!request.plot.empty()) save(request.plot, ergm::detail::picture_bytes(request.plot, ergm::gof_plot(gof)));
  return answered;
}

ExitStatus run_predict(const Request& request) {
  ergm::SavedFit subject = read_subject(request);
  if (!subject.target_statistics.empty() && !request.marginal) {
    fail("a fit to target statistics has no observed network to condition on: give --marginal");
  }
  const std::optional<std::vector<Dyad>> dyads = requested_dyads(request, subject.network);
  return run(request, std::move(subject),
             [&](const Specified& model, Work& work) { return Answer{{predict(request, model, dyads, work)}}; });
}

}  // namespace cli
