#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include <ergm/formula/formula.hpp>
#include <ergm/model/statistics.hpp>

#include "support/catch.hpp"

namespace families_test {

using namespace ergm;
using Values = std::vector<double>;

/// Small graphs keep their caches in tables, and the test of every term holds those to the definitions. Here the same
/// ties lie among many isolates, whose attributes take many values, so that everything is hashed or computed afresh.
struct Embedding {
  static constexpr Node core = 90;

  Embedding(Kind kind, Node node_count) : shape{kind, node_count, kind == Kind::bipartite ? node_count / 2 : 0} {}

  [[nodiscard]] Dyad place(Dyad dyad) const {
    return {dyad.tail * (shape.nodes / core), dyad.head * (shape.nodes / core)};
  }

  [[nodiscard]] detail::State state(const TermList& model) const {
    Values group(shape.nodes);
    Values number(shape.nodes);
    std::iota(number.begin(), number.end(), 1000);
    for (Node node = 0; node < core; ++node) {
      group[place({node, node}).tail] = node % 3;
      number[place({node, node}).tail] = node % 7;
    }
    AnyNetwork network{Graph(shape)};
    network.set_attribute("group", group);
    network.set_attribute("number", number);
    return {shape, detail::declarations_of(model, network), {}};
  }

  Shape shape;
};

bool near(const Values& a, const Values& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](double x, double y) { return std::abs(x - y) <= 1e-9 * std::max(1.0, std::abs(y)); });
}

/// Terms to which isolates add nothing.
std::string formula_for(Kind kind) {
  std::string formula =
      "edges + nodecov('number') + nodematch('group', diff=TRUE) + absdiff('number') + nodefactor('number', levels=1:7)"
      "+ nodematch('number', diff=TRUE, levels=1:7) + nodemix('group') + twopath + threetrail + cycle(4)";
  if (kind == Kind::bipartite) {
    return formula + "+ b1degree(1:3, 'group') + gwb2degree + b1dsp(1:2) + gwb2dsp + gwnsp + b1nodematch('group')";
  }
  formula += "+ triangle + triangle('group') + transitiveties('group') + triadcensus(3)";
  if (kind == Kind::undirected) return formula + "+ kstar(2:3) + gwdegree + esp(0:3) + gwesp + dsp(1:3) + gwnsp";
  for (const char* type : {"OTP", "ITP", "RTP", "OSP", "ISP"}) {
    formula += detail::concat("+ gwesp(type='", type, "') + dsp(1:3, '", type, "')");
  }
  return formula + "+ mutual + mutual('number') + istar(2) + gwodegree + triadcensus(4:15)";
}

TEST_CASE("a large network with hashed caches and many node classes agrees with the small one inside it") {
  const Kind kind = GENERATE(Kind::undirected, Kind::directed, Kind::bipartite);
  const Node nodes = GENERATE(900U, 36000U);
  CAPTURE(kind_name(kind), nodes);
  const TermList model = parse_formula(formula_for(kind));
  const Embedding tight(kind, Embedding::core);
  const Embedding loose(kind, nodes);
  detail::State small = tight.state(model);
  detail::State large = loose.state(model);

  Random random(nodes);
  Values coefficients(small.size());
  for (double& coefficient : coefficients) coefficient = random.uniform();
  small.set_coefficients(coefficients);
  large.set_coefficients(coefficients);

  Values right(small.size());
  Values found(small.size());
  int faults = 0;
  for (int step = 0; step < 2400; ++step) {
    Dyad dyad{random.below(Embedding::core), random.below(Embedding::core)};
    if (step % 3 == 0) (step % 2 == 0 ? dyad.tail : dyad.head) = 0;  // A hub.
    if (step >= 1500 && step % 3 == 1) dyad = small.graph().ties()[random.below(small.graph().tie_count())];
    dyad = tight.shape.dyad(dyad.tail, dyad.head);
    if (!tight.shape.has_dyad(dyad.tail, dyad.head)) continue;
    const detail::Toggle in_small = small.toggle_of(dyad);
    const detail::Toggle in_large = large.toggle_of(loose.place(dyad));
    if (step < 1500 && in_small.present) continue;
    small.change(in_small, right);
    large.change(in_large, found);
    faults += near(found, right) && near({large.log_odds(in_large)}, {small.log_odds(in_small)}) ? 0 : 1;
    small.apply(in_small);
    large.apply(in_large);
  }
  CHECK(faults == 0);

  // Built afresh, so that a fault in the updates which both share would show.
  detail::State fresh = tight.state(model);
  fresh.set_coefficients(coefficients);
  for (const Dyad tie : small.graph().ties()) fresh.toggle(tie);
  fresh.statistics(right);
  for (detail::State* state : {&small, &large}) {
    state->statistics(found);
    CHECK(near(found, right));
  }
}

TEST_CASE("a degree term may tell more than 256 classes apart") {
  std::vector<Dyad> path;
  for (Node node = 1; node < 300; ++node) path.push_back({node - 1, node});
  Network<Undirected> network(300, path);
  Values numbers(300);
  std::iota(numbers.begin(), numbers.end(), 0);
  network.set_attribute("number", numbers);
  Values inner(300, 1);
  inner.front() = inner.back() = 0;
  CHECK(summary(terms::Concurrent{"number"}, network).values == inner);
  for (double& degree : inner) ++degree;
  CHECK(summary(terms::Sociality{terms::Levels::all()}, network).values == inner);
}

TEST_CASE("counts of partners and degrees have no cutoff") {
  std::vector<Dyad> ties;
  for (Node head = 1; head < 120; ++head) {
    for (Node tail = 0; tail < head; ++tail) ties.push_back({tail, head});
  }
  const Values values =
      summary(parse_formula("esp(118) + degree(119) + gwesp(5, TRUE)"), Network<Undirected>(120, ties)).values;
  CHECK(near(values, {7140, 120, 7140 * std::exp(5) * (1 - std::pow(1 - std::exp(-5), 118))}));
}

}  // namespace families_test
