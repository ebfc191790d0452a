#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <ergm/analysis/estimate_of.hpp>
#include <ergm/analysis/features.hpp>
#include <ergm/analysis/geodesics.hpp>
#include <ergm/analysis/gof_panels.hpp>
#include <ergm/analysis/histograms.hpp>
#include <ergm/sampling/simulate.hpp>
#include <ergm/terms/triad_census.hpp>

namespace ergm {

struct GofOptions {
  std::vector<Feature> features{};  ///< If empty, statnet's choice for the kind of network.
  std::optional<TermList> terms{};  ///< Any other statistics, which make the panel "terms".
  /// From how many nodes, chosen at random, distances are measured. By default from all, or from 512 of over 4,096.
  std::optional<std::size_t> distance_sources{};
  SimulateOptions simulation{};
};

namespace detail {

/// How to fill one panel.
struct GofGauge {
  GofPanel panel;  ///< Without labels for a histogram, whose length is not known yet.
  std::function<std::vector<double>(const Graph&)> measure;  ///< Empty for the model's statistics.
};

/// For each gauge, for each graph, its values.
using Readings = std::vector<std::vector<std::vector<double>>>;

/// The same for every graph, so that the p-values are exact even where the counts are estimates.
inline std::vector<Node> distance_sources(Node nodes, const GofOptions& options, std::vector<std::string>& notes) {
  const std::size_t count = options.distance_sources.value_or(nodes > 4096 ? 512 : std::max<Node>(nodes, 1));
  if (count == 0) fail("distances need at least one source");
  std::vector<Node> sources(nodes);
  std::iota(sources.begin(), sources.end(), 0);
  if (count >= nodes) return sources;
  Random random(options.simulation.seed);
  for (std::size_t k = 0; k < count; ++k) std::swap(sources[k], sources[k + random.below(nodes - k)]);
  sources.resize(count);
  notes.push_back(concat("Distances were measured from the same ", count, " of the ", nodes,
                         " nodes in every network, and scaled up to all pairs."));
  return sources;
}

/// The terms are declared for `network`, whose shape every graph is given.
inline GofGauge terms_gauge(GofPanel panel, const TermList& terms, const AnyNetwork& network) {
  Declarations declared = declarations_of(terms, network);
  panel.labels = names_of(declared.parameters);
  return {std::move(panel), [declared = std::move(declared), shape = network.shape()](const Graph& graph) {
            State state = state_with_ties(shape, declared, graph.ties());
            return checked_statistics(state, declared.parameters);
          }};
}

inline GofGauge triad_gauge(GofPanel panel, Shape shape) {
  if (shape.self_ties) fail("the triad census is not defined with self-ties");
  if (shape.bipartite()) shape = {.nodes = shape.nodes};
  GofGauge gauge =
      terms_gauge(std::move(panel), TermList().add(terms::TriadCensus{terms::Levels::all()}), AnyNetwork(Graph(shape)));
  for (std::string& label : gauge.panel.labels) label.erase(0, label.find('.') + 1);
  return gauge;
}

inline GofGauge gauge_of(Feature feature, const Problem& problem, const GofOptions& options,
                         std::vector<std::string>& notes) {
  const Shape shape = problem.network().shape();
  const FeatureFacts& facts = facts_of(feature);
  if (!includes(facts.kinds, shape.kind)) {
    fail("goodness of fit: ", facts.name, " does not apply to this network, which is ", kind_name(shape.kind));
  }
  if (problem.has_targets() && feature != Feature::model) {
    fail("goodness of fit: ", facts.name, " needs an observed network, and this model has only target statistics");
  }
  GofPanel panel{std::string(facts.name), std::string(facts.title), std::string(facts.items)};
  switch (feature) {
    case Feature::edgewise_partners:
      return {panel, edgewise_partner_histogram};
    case Feature::dyadwise_partners:
      return {panel, dyadwise_partner_histogram};
    case Feature::distance:
      return {panel, [sources = distance_sources(shape.nodes, options, notes)](const Graph& graph) {
                return distance_histogram(graph, sources);
              }};
    case Feature::triad_census:
      return triad_gauge(panel, shape);
    case Feature::model:
      panel.labels = problem.names();
      return {panel, {}};
    default:
      const Side side = feature == Feature::in_degree ? Side::in : Side::out;
      const Node first = feature == Feature::second_mode_degree ? shape.first_mode : 0;
      const Node last = feature == Feature::first_mode_degree ? shape.first_mode : shape.nodes;
      return {panel, [=](const Graph& graph) { return degree_histogram(graph, side, first, last); }};
  }
}

inline std::vector<GofGauge> gauges_of(const Problem& problem, const GofOptions& options,
                                       std::vector<std::string>& notes) {
  std::vector<Feature> features = options.features;
  if (features.empty()) {
    features = problem.has_targets() ? std::vector{Feature::model} : default_features(problem.network().shape().kind);
  }
  std::vector<GofGauge> gauges;
  for (auto feature = features.begin(); feature != features.end(); ++feature) {
    if (std::find(features.begin(), feature, *feature) == feature)
      gauges.push_back(gauge_of(*feature, problem, options, notes));
  }
  if (!options.terms) return gauges;
  if (problem.has_targets()) fail("goodness of fit: other terms need an observed network, not target statistics");
  gauges.push_back(terms_gauge({"terms", "Other statistics"}, *options.terms, problem.network()));
  return gauges;
}

inline Readings read_simulated(const Problem& problem, const Vector& coefficients, const std::vector<GofGauge>& gauges,
                               const SimulateOptions& options, std::vector<std::string>& notes) {
  Readings readings(gauges.size(), std::vector<std::vector<double>>(sample_count(problem, options)));
  Monitor monitor(options.progress);
  monitor.report({.stage = "goodness of fit"});
  const Simulation simulation = simulate_chains(problem, coefficients, options, monitor, [&](auto draw, Chain& chain) {
    for (std::size_t k = 0; k < gauges.size(); ++k) {
      readings[k][draw] = gauges[k].measure ? gauges[k].measure(chain.graph()) : to_list(chain.statistics());
    }
  });
  notes.insert(notes.end(), simulation.notes.begin(), simulation.notes.end());
  return readings;
}

inline Readings read_observed(const Problem& problem, const Vector& coefficients, const std::vector<GofGauge>& gauges,
                              SimulateOptions options, std::vector<std::string>& notes) {
  if (problem.missing_dyads() > 0) {
    notes.emplace_back("Observed values are means over networks whose missing dyads were drawn from the model.");
    options.given_observed = true;
    return read_simulated(problem, coefficients, gauges, options, notes);
  }
  Readings readings;
  for (const GofGauge& gauge : gauges) {
    readings.push_back(
        {gauge.measure ? gauge.measure(problem.network().graph()) : to_list(problem.observed(coefficients))});
  }
  return readings;
}

inline GofPanel fill_panel(GofPanel panel, const std::vector<std::vector<double>>& observed,
                           const std::vector<std::vector<double>>& simulated) {
  std::size_t width = 0;
  for (const auto* const rows : {&observed, &simulated}) {
    for (const std::vector<double>& row : *rows) width = std::max(width, row.size());
  }
  // The pairs with no path are counted first and shown last.
  const std::size_t shift = panel.name == facts_of(Feature::distance).name ? 1 : 0;
  while (panel.labels.size() < width) {
    const std::size_t value = panel.labels.size() + shift;
    panel.labels.push_back(value < width ? std::to_string(value) : "Inf");
  }
  const auto matrix_of = [&](const std::vector<std::vector<double>>& rows) {
    Matrix matrix = Matrix::Zero(as_index(rows.size()), as_index(width));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t k = 0; k < rows[row].size(); ++k)
        matrix(as_index(row), as_index((k + width - shift) % width)) = rows[row][k];
    }
    return matrix;
  };
  const Matrix observed_rows = matrix_of(observed);
  panel.simulated = matrix_of(simulated);
  panel.observed.resize(as_index(width));
  panel.p_values.resize(as_index(width));
  for (Index k = 0; k < as_index(width); ++k) {
    const Draws values(observed_rows, k);
    panel.observed[k] = values.mean();
    panel.p_values[k] = monte_carlo_p_value(Draws(panel.simulated, k), values);
  }
  return panel;
}

}  // namespace detail

/// Compares the network with networks simulated at these coefficients. Throws `Cancelled`.
inline GoodnessOfFit goodness_of_fit(const Problem& problem, const Vector& coefficients,
                                     const GofOptions& options = {}) {
  using namespace detail;
  constexpr std::size_t most_networks = 1'000'000;
  if (const std::size_t networks = options.simulation.samples.value_or(1); networks == 0 || networks > most_networks) {
    fail("goodness of fit takes from 1 to ", most_networks, " simulated networks, not ", networks);
  }
  if (options.simulation.given_observed) fail("goodness of fit simulates every dyad: leave given_observed unset");
  GoodnessOfFit gof;
  const std::vector<GofGauge> gauges = gauges_of(problem, options, gof.notes);
  const Readings simulated = read_simulated(problem, coefficients, gauges, options.simulation, gof.notes);
  const Readings observed = read_observed(problem, coefficients, gauges, options.simulation, gof.notes);
  for (std::size_t k = 0; k < gauges.size(); ++k) {
    gof.panels.push_back(fill_panel(gauges[k].panel, observed[k], simulated[k]));
  }
  return gof;
}

/// At the estimate. The fit knows how fast the chains mix there, which saves a pilot run.
inline GoodnessOfFit goodness_of_fit(const Problem& problem, const Fit& fit, GofOptions options = {}) {
  // With targets or missing dyads, chains start far from a typical graph, and only a pilot can tell when they arrive.
  if (fit.autocorrelation_time > 0 && !problem.has_targets() && problem.missing_dyads() == 0) {
    const auto steps = [&](double times) {
      return static_cast<std::uint64_t>(std::ceil(times * fit.autocorrelation_time));
    };
    if (!options.simulation.burn_in) options.simulation.burn_in = steps(6);
    if (!options.simulation.interval) options.simulation.interval = steps(1);
  }
  return goodness_of_fit(problem, detail::estimate_of(problem, fit), options);
}

}  // namespace ergm
