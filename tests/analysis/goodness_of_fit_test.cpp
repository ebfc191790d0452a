#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include <ergm/analysis/goodness_of_fit.hpp>

#include "support/catch.hpp"
#include "support/oracle/parts.hpp"

namespace goodness_of_fit_test {

using namespace oracle;
using ergm::Feature;
using Counts = std::map<std::string, double>;

/// Each feature from its definition, on a full matrix.
class Definitions {
 public:
  explicit Definitions(const ergm::Graph& graph) : graph_(graph), n_(graph.node_count()), distance_(n_ * n_, far) {
    for_each_pair(true, [&](Node i, Node j) { distance_[i * n_ + j] = graph.has_tie(i, j) ? 1 : far; });
    for (Node k = 0; k < n_; ++k) {
      for_each_pair(true, [&](Node i, Node j) {
        distance_[i * n_ + j] = std::min(distance_[i * n_ + j], distance_[i * n_ + k] + distance_[k * n_ + j]);
      });
    }
  }

  [[nodiscard]] std::map<std::string, Counts> counts() const {
    std::map<std::string, Counts> all;
    for (Node i = 0; i < n_; ++i) {
      unsigned out = 0;
      unsigned in = 0;
      for (Node j = 0; j < n_; ++j) {
        out += graph_.has_tie(i, j) ? 1U : 0U;
        in += graph_.has_tie(j, i) ? 1U : 0U;
      }
      for (const char* name : {"degree", "odegree", i < graph_.shape().first_mode ? "b1degree" : "b2degree"}) {
        ++all[name][std::to_string(out)];
      }
      ++all["idegree"][std::to_string(in)];
    }
    for_each_pair(graph_.directed(), [&](Node i, Node j) {
      unsigned partners = 0;
      for (Node k = 0; k < n_; ++k)
        partners += k != i && k != j && graph_.has_tie(i, k) && graph_.has_tie(k, j) ? 1U : 0U;
      ++all["dspartners"][std::to_string(partners)];
      if (graph_.has_tie(i, j)) ++all["espartners"][std::to_string(partners)];
      ++all["distance"][distance_[i * n_ + j] == far ? "Inf" : std::to_string(distance_[i * n_ + j])];
      for (Node k = j + 1; k < n_ && !graph_.directed(); ++k) {
        ++all["triadcensus"][std::to_string(graph_.has_tie(i, j) + graph_.has_tie(i, k) + graph_.has_tie(j, k))];
      }
    });
    return all;
  }

 private:
  static constexpr unsigned far = 1'000'000;

  template <class Visit>
  void for_each_pair(bool ordered, Visit visit) const {
    for (Node i = 0; i < n_; ++i) {
      for (Node j = ordered ? 0 : i; j < n_; ++j) {
        if (i != j) visit(i, j);
      }
    }
  }

  const ergm::Graph& graph_;
  Node n_;
  std::vector<unsigned> distance_;
};

std::vector<Feature> features_of(const Shape& shape) {
  std::vector<Feature> features = ergm::detail::default_features(shape.kind);
  features.push_back(Feature::dyadwise_partners);
  if (!shape.directed()) features.push_back(Feature::triad_census);
  std::erase(features, Feature::model);
  return features;
}

ergm::Problem edges_problem(const ergm::Graph& graph) {
  ergm::TermList terms;
  edges().tell(terms);
  return {terms, ergm::AnyNetwork(graph)};
}

Counts observed_counts(const ergm::GofPanel& panel) {
  Counts counts;
  for (std::size_t k = 0; k < panel.labels.size(); ++k) {
    if (const double count = panel.observed[static_cast<Index>(k)]; count != 0) counts[panel.labels[k]] = count;
  }
  return counts;
}

const ergm::SimulateOptions one_draw{.samples = 1, .burn_in = 0, .interval = 1, .chains = 1};

TEST_CASE("Observed goodness-of-fit distributions equal their definitions") {
  const Shape shape =
      GENERATE(undirected(1), undirected(64), undirected(150), directed(131), with_self_ties(20), bipartite(30, 70));
  const double mean_degree = GENERATE(0.0, 1.3, 3.0, 25.0);
  CAPTURE(shape.nodes, mean_degree);
  ergm::Random random(shape.nodes);
  std::vector<Dyad> ties = dyads_of(shape);
  std::erase_if(ties, [&](Dyad) { return random.uniform() * shape.nodes >= mean_degree; });
  const ergm::Graph graph(shape, ties);
  std::map<std::string, Counts> right = Definitions(graph).counts();
  const ergm::GoodnessOfFit gof = ergm::goodness_of_fit(edges_problem(graph), Vector{{-2.0}},
                                                        {.features = features_of(shape), .simulation = one_draw});
  CHECK(gof.panels.size() >= 3);
  for (const ergm::GofPanel& panel : gof.panels) {
    INFO(panel.name);
    CHECK(observed_counts(panel) == right[panel.name]);
  }
}

TEST_CASE("Distances from a sample of nodes are scaled to all pairs, with a note") {
  constexpr Node nodes = 5001;  // Every node of a ring sees the same distances.
  ergm::Graph ring(undirected(nodes));
  for (Node node = 0; node < nodes; ++node) ring.add(node, (node + 1) % nodes);
  const ergm::GoodnessOfFit gof = ergm::goodness_of_fit(edges_problem(ring), Vector{{-8.0}},
                                                        {.features = {Feature::distance}, .simulation = one_draw});
  for (const Index k : {0, 100, 2499}) CHECK_THAT(gof.panels[0].observed[k], WithinRel(double{nodes}, 1e-12));
  CHECK(observed_counts(gof.panels[0]).count("Inf") == 0);
  CHECK_THAT(gof.notes.at(0), mentions("512 of the 5001"));
}

/// The distribution of one count over all graphs, or over those that agree with the observed dyads.
std::map<double, double> exact_distribution(const Setting& setting, const Vector& theta, bool given_observed,
                                            const std::string& panel, const std::string& label) {
  std::map<double, double> distribution;
  std::vector<double> features;
  double total = 0;
  for_each_graph(setting.observed.shape, [&](const Adjacency& y) {
    if (given_observed && !setting.agrees_where_observed(y)) return;
    setting.measure(y, features);
    const double weight = std::exp(Setting::log_weight(setting.natural(theta), features));
    distribution[panel == "model" ? y.ties()
                                  : Definitions(ergm::Graph(y.shape, y.tie_list())).counts()[panel][label]] += weight;
    total += weight;
  });
  for (auto& entry : distribution) entry.second /= total;
  return distribution;
}

TEST_CASE("Simulated distributions and p-values equal those of enumeration, also with missing dyads") {
  Setting setting{.observed = with_ties(undirected(5), {{0, 1}, {1, 2}, {0, 2}}),
                  .parts = {edges(), triangles(undirected(5))}};
  if (GENERATE(false, true)) setting.missing = {{2, 3}, {1, 3}};
  const Vector theta{{-0.3, 0.4}};
  ergm::TermList more;
  edges().tell(more);
  const ergm::GoodnessOfFit gof =
      ergm::goodness_of_fit(setting.problem(), theta, {.terms = more, .simulation = {.samples = 8000, .threads = 1}});
  CHECK(gof.panel("terms").simulated.col(0) == gof.panel("model").simulated.col(0));
  for (const auto& [name, label] : Counts{{"degree", 0}, {"espartners", 1}, {"distance", 1}, {"model", 0}}) {
    const ergm::GofPanel& panel = gof.panel(name);
    const auto k = static_cast<Index>(label);
    const auto all = exact_distribution(setting, theta, false, name, panel.labels[static_cast<std::size_t>(k)]);
    const auto given = exact_distribution(setting, theta, true, name, panel.labels[static_cast<std::size_t>(k)]);
    double simulated = 0;
    double observed = 0;
    double at_most = 0;
    double at_least = 0;
    for (const auto& draw : all) {
      for (const auto& data : given) {
        const double weight = draw.second * data.second;
        simulated += weight * draw.first;
        observed += weight * data.first;
        at_most += draw.first <= data.first ? weight : 0;
        at_least += draw.first >= data.first ? weight : 0;
      }
    }
    INFO(name);
    CHECK_THAT(panel.simulated.col(k).mean(), WithinAbs(simulated, 0.1));
    CHECK_THAT(panel.observed[k], WithinAbs(observed, 0.06));
    CHECK_THAT(panel.p_values[k], WithinAbs(std::min(1.0, 2 * std::min(at_most, at_least)), 0.05));
  }
}

TEST_CASE("Goodness of fit is the same on any number of threads", "[threads]") {
  const ergm::Problem problem = edges_problem(ergm::Graph(directed(40)));
  const auto run = [&](std::size_t threads) {
    return ergm::goodness_of_fit(
        problem, Vector{{-2.0}},
        {.features = {Feature::triad_census, Feature::distance}, .simulation = {.threads = threads}});
  };
  const ergm::GoodnessOfFit one = run(1);
  const ergm::GoodnessOfFit several = run(4);
  for (const char* name : {"triadcensus", "distance"})
    CHECK(one.panel(name).simulated == several.panel(name).simulated);
  CHECK(one.panel("triadcensus").labels.size() == 16);
  CHECK(one.panel("triadcensus").simulated.row(0).sum() == 40.0 * 39 * 38 / 6);
  CHECK(one.panel("triadcensus").p_values[0] == 2.0 / 101);
}

TEST_CASE("Goodness of fit refuses what it cannot compare") {
  const ergm::Problem problem = edges_problem(ergm::Graph(undirected(4)));
  CHECK_THROWS_WITH(ergm::goodness_of_fit(problem, Vector{{0.0}}, {.features = {Feature::in_degree}}),
                    mentions("idegree"));
  CHECK_THROWS_WITH(ergm::goodness_of_fit(problem, ergm::Fit{.status = ergm::Status::degenerate}),
                    mentions("degenerate"));
  CHECK_THROWS_WITH(ergm::feature_named("geodesic"), mentions("distance"));
  const ergm::Problem targeted = Setting{.observed = {undirected(4)}, .parts = {edges()}}.problem({}, {2.5});
  CHECK(ergm::goodness_of_fit(targeted, Vector{{0.0}}).panels.at(0).observed[0] == 2.5);
  CHECK_THROWS_WITH(ergm::goodness_of_fit(targeted, Vector{{0.0}}, {.features = {Feature::degree}}),
                    mentions("target"));
}

}  // namespace goodness_of_fit_test
