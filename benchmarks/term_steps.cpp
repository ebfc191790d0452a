// The cost of one step of the default sampler with each term, beside statnet's.
//
// Each model is `edges + nodecov("size") + term`. The term's coefficients are 0, and the first two keep the density and
// the hubs that the network starts with. The sparse networks of 10,000 and 100,000 nodes have the same degrees.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <numbers>
#include <sstream>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <ergm/formula/formula.hpp>

#define ERGM_PEER_SCRIPT ERGM_DATA_DIR "/../../benchmarks/term_steps.R"
#include "suite/measure.hpp"
#include "suite/peer.hpp"

namespace {

using namespace ergm;

std::vector<std::string> formulas_for(Kind kind) {
  const char* const undirected =
      "edges; meandeg; density; edgecov('kin'); nodecov('x'); nodefactor('g'); nodematch('g'); nodemix('g');"
      "absdiff('x'); absdiffcat('size'); sociality(nodes=2:40); kstar(2:3); kstar(2,'g'); degree(1:4);"
      "degree(1:4,'g'); degree(1:4,'g',TRUE); degrange(2,5); degree1.5; isolates; concurrent; altkstar(2,TRUE);"
      "gwdegree(0.5,TRUE); threetrail; triangle; triangle('g'); transitiveties; transitiveties('g'); cycle(4);"
      "triadcensus; balance; esp(0:3); dsp(0:3); nsp(0:3); gwesp(0.5,TRUE); gwdsp(0.5,TRUE); gwnsp(0.5,TRUE)";
  const char* const directed =
      "edges; nodeicov('x'); nodeocov('x'); nodeifactor('g'); nodeofactor('g'); diff('x'); sender(nodes=2:40);"
      "receiver(nodes=2:40); mutual; asymmetric; istar(2); ostar(2); idegree(1:4); odegree(1:4); idegrange(2,5);"
      "odegrange(2,5); idegree1.5; odegree1.5; gwidegree(0.5,TRUE); gwodegree(0.5,TRUE); twopath; m2star; threetrail;"
      "triangle; ttriple; ctriple; transitiveties; cyclicalties; cycle(4); triadcensus; gwesp(0.5,TRUE);"
      "gwesp(0.5,TRUE,type='ITP'); gwesp(0.5,TRUE,type='RTP'); gwesp(0.5,TRUE,type='OSP'); gwesp(0.5,TRUE,type='ISP');"
      "gwdsp(0.5,TRUE); gwdsp(0.5,TRUE,type='RTP'); gwdsp(0.5,TRUE,type='OSP'); gwnsp(0.5,TRUE)";
  const char* const bipartite =
      "edges; b1cov('x'); b2cov('x'); b1factor('g'); b2factor('g'); b1sociality(2:40); b2sociality(2:40); b1star(2);"
      "b2star(2); b1degree(1:4); b2degree(1:4); b1degrange(2,5); b2degrange(2,5); b1concurrent; b2concurrent;"
      "gwb1degree(0.5,TRUE); gwb2degree(0.5,TRUE); b1dsp(0:3); b2dsp(0:3); gwb1dsp(0.5,TRUE); gwb2dsp(0.5,TRUE);"
      "b1nodematch('g'); b2nodematch('g'); b1nodematch('g',alpha=0.5); cycle(4)";
  std::istringstream list(kind == Kind::undirected ? undirected : kind == Kind::directed ? directed : bipartite);
  std::vector<std::string> formulas;
  for (std::string formula; std::getline(list >> std::ws, formula, ';');) formulas.push_back(formula);
  return formulas;
}

/// A network, and the coefficients of edges and nodecov("size") that keep it as it is.
struct Setting {
  AnyNetwork network;
  std::vector<double> coefficients;
};

/// With hubs, a node's expected degree doubles with each step of its size, up to about 200.
Setting make_setting(Kind kind, Node nodes, bool hubs) {
  const Shape shape{kind, nodes, kind == Kind::bipartite ? nodes / 2 : 0};
  Random random(nodes);
  std::vector<double> size;
  std::vector<double> group;
  std::vector<double> x;
  std::vector<Node> stubs;
  for (Node node = 0; node < nodes; ++node) {
    const int doublings = std::min(6, std::countr_zero(node + 1) / 2);
    size.push_back(doublings);
    group.push_back(random.below(4));
    x.push_back(random.normal());
    stubs.insert(stubs.end(), hubs ? 1U << doublings : 1U, node);
  }
  const auto dyads = static_cast<double>(shape.dyad_count());
  const double ties = hubs ? nodes * (shape.directed() ? 5 : 2.5) : 0.3 * dyads;
  Graph graph(shape);
  std::vector<DyadValue> kin;
  while (static_cast<double>(graph.tie_count()) < ties) {
    const Dyad dyad = shape.dyad(stubs[random.below(stubs.size())], stubs[random.below(stubs.size())]);
    if (!shape.has_dyad(dyad.tail, dyad.head) || graph.has_tie(dyad.tail, dyad.head)) continue;
    graph.add(dyad.tail, dyad.head);
    kin.push_back({dyad, random.normal()});
  }
  const double odds = ties / (dyads - ties) / std::pow(static_cast<double>(stubs.size()) / nodes, 2);
  Setting setting{AnyNetwork(graph), {std::log(odds), hubs ? std::numbers::ln2 : 0}};
  setting.network.set_attribute("size", size);
  setting.network.set_attribute("g", group);
  setting.network.set_attribute("x", x);
  setting.network.set_dyad_covariate("kin", kin);
  return setting;
}

/// Of processor time, after as long a warm-up.
double nanoseconds_a_step(const Setting& setting, const std::string& term, double seconds) {
  const Problem problem(parse_formula("edges + nodecov('size') + " + term), setting.network);
  Vector coefficients = problem.null_coefficients();
  std::copy(setting.coefficients.begin(), setting.coefficients.end(), coefficients.data());
  Chain chain(problem, coefficients);
  const auto run = [&] {
    constexpr std::uint64_t batch = 8192;
    const std::clock_t start = std::clock();
    for (double steps = batch;; steps += batch) {
      chain.step(batch);
      const double spent = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      if (spent >= seconds) return 1e9 * spent / steps;
    }
  };
  run();
  return run();
}

/// NaN where statnet gave no time.
std::vector<double> peer_times(const Setting& setting, const std::vector<std::string>& terms, double seconds) {
  suite::Peer peer;
  peer.load(setting.network);
  suite::Peer::Answer answer = peer.ask({{"terms", detail::join(terms, ";")},
                                         {"coefficients", suite::Peer::list(setting.coefficients)},
                                         {"seconds", detail::number_text(seconds)}},
                                        3600);
  answer.values["nanoseconds"].resize(terms.size(), std::nan(""));
  return answer.values["nanoseconds"];
}

void print_table(Kind kind, const std::vector<std::string>& words, double seconds, bool alone) {
  std::vector<std::string> terms;
  for (const std::string& formula : formulas_for(kind)) {
    if (suite::chosen(formula, words)) terms.push_back(formula);
  }
  if (terms.empty()) return;
  const Setting dense = make_setting(kind, 100, false);
  const Setting sparse = make_setting(kind, 10'000, true);
  const Setting large = make_setting(kind, 100'000, true);
  const std::vector<double> unknown(terms.size(), std::nan(""));
  const std::vector<double> peer_dense = alone ? unknown : peer_times(dense, terms, seconds);
  const std::vector<double> peer_sparse = alone ? unknown : peer_times(sparse, terms, seconds);
  suite::print_header(
      {detail::concat(kind_name(kind), ", ns"), "dense 100", "statnet", "sparse 10^4", "statnet", "sparse 10^5"});
  for (std::size_t k = 0; k < terms.size(); ++k) {
    const auto ours = [&](const Setting& setting) {
      return suite::figure(nanoseconds_a_step(setting, terms[k], seconds));
    };
    suite::print_row({terms[k], ours(dense), suite::figure(peer_dense[k]), ours(sparse), suite::figure(peer_sparse[k]),
                      ours(large)});
    std::fflush(stdout);
  }
}

}  // namespace

int main(int count, char** arguments) {
  CLI::App app("The cost of a step for every term");
  std::vector<std::string> words;
  double seconds = 0.2;
  bool alone = false;
  app.add_option("words", words, "Only the terms that hold one of these");
  app.add_option("--seconds", seconds, "The least time of a measurement")->check(CLI::PositiveNumber);
  app.add_flag("--alone", alone, "Without statnet");
  CLI11_PARSE(app, count, arguments);
  for (const Kind kind : {Kind::undirected, Kind::directed, Kind::bipartite}) print_table(kind, words, seconds, alone);
}
