#include <cstddef>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <ergm/formula/formula.hpp>
#include <ergm/model/statistics.hpp>

#include "formula/people.hpp"
#include "support/catch.hpp"

namespace formula_test {

using namespace ergm;
using Table = std::vector<std::pair<std::string, std::string>>;

/// "name=value" for each statistic, or the message of the error.
std::string outcome(const std::string& formula, const AnyNetwork& network = six_people(), bool values = true) {
  static const Registry registry = standard_terms();
  try {
    Summary found = summary(parse_formula(formula, registry), network);
    for (std::size_t k = 0; values && k < found.names.size(); ++k)
      found.names[k] += '=' + detail::number_text(found.values[k], 6);
    return detail::join(found.names, " ");
  } catch (const InputError& error) {
    return std::string("error: ") + error.what();
  }
}

void check_outcomes(const Table& table, Kind kind = Kind::undirected, bool values = true) {
  for (const auto& row : table) {
    INFO(row.first);
    CHECK(outcome(row.first, six_people(kind), values) == row.second);
  }
}

void check_errors(const Table& table, const AnyNetwork& network = six_people()) {
  for (const auto& row : table) {
    INFO(row.first.substr(0, 100));
    CHECK_THAT(outcome(row.first, network), mentions("error: ") && mentions(row.second));
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int k = 0; k < times; ++k) all += text;
  return all;
}

TEST_CASE("a formula may be written in any of R's ways") {
  for (const char* formula :
       {"edges+degree(1:2)", "~ edges + degree(c(1, 2))", "faux.mesa_2 ~ edges() + degree(d = 1:2)",
        "waves[[1]]~edges + # the baseline\r\n +\tdegree(c(1L, 4 / 2), by = NULL)",
        "(edges + (degree(1))) + degree(2e0)", "edges\xc2\xa0+ `degree`(0:1 + 1, homo = F, )",
        "edges + degree(-(-1:-2))", "edges + degree(2^0:2^1)"}) {
    INFO(formula);
    CHECK(outcome(formula) == "edges=4 degree1=4 degree2=2");
  }
}

TEST_CASE("levels are chosen by position, name, flag or size") {
  check_outcomes({
      {"nodefactor('team')", "nodefactor.team.b=5 nodefactor.team.C=1"},
      {"nodefactor('team', levels=3:2)", "nodefactor.team.C=1 nodefactor.team.b=5"},
      {"nodefactor('team', levels=-c(1, 3))", "nodefactor.team.b=5"},
      {"nodefactor('team', levels=c(TRUE, FALSE))", "nodefactor.team.A=2 nodefactor.team.C=1"},
      {"nodefactor('team', levels=-LARGEST)", "nodefactor.team.A=2 nodefactor.team.C=1"},
      {"nodefactor('team', levels=SMALLEST(2))", "nodefactor.team.A=2 nodefactor.team.C=1"},
      {"nodefactor('sex', levels=LARGEST)", "nodefactor.sex.M=3"},
      {"nodefactor('sex', levels=NULL)", "nodefactor.sex.F=5 nodefactor.sex.M=3"},
      {"nodefactor('sex', base=0)", "nodefactor.sex.F=5 nodefactor.sex.M=3"},
      {"nodefactor('year')", "nodefactor.year.10=3 nodefactor.year.11=2"},
      {"nodefactor('year', levels=I(9))", "nodefactor.year.9=3"},
      {"nodefactor(c('year', 'sex'), levels=1)", "nodefactor.year.sex.10.F=1"},
      {"nodemix('sex', levels2=diag(TRUE, 2))", "mix.sex.F.F=1 mix.sex.M.M=0"},
      {"nodemix('sex', levels2='F.M')", "mix.sex.F.M=3"},
      {"absdiffcat('height')", "absdiff.height.0.1=2 absdiff.height.0.2=1 absdiff.height.0.3=0"},
  });
  check_outcomes({{"nodemix('sex', levels2=matrix(c(F, T, F, F), 2, byrow=TRUE))", "mix.sex.F.M=2"}}, Kind::directed);
  check_outcomes({{"b1cov('rank') + b1factor('rank', levels=3)", "b1cov.rank=7 b1factor.rank.3=1"}}, Kind::bipartite);
}

TEST_CASE("a node attribute may be computed") {
  check_outcomes({
      {"nodecov(~ (year - 9)^2 / 2)", "nodecov.(year-9)^2/2=5.5"},
      {"nodecov(~abs(year - mean(year)))", "nodecov.abs(year-mean(year))=5.33333"},
      {"nodecov(~log(year * 1e5))", "nodecov.log(year*1e+05)=110.399"},
      {"nodefactor(~year > 9 & !paid)", "nodefactor.year>9&!paid.TRUE=2"},
      {"nodefactor(~sex == 'F')", "nodefactor.sex==\"F\".TRUE=5"},
      {"nodematch(~team %in% c('A', 'C'))", "nodematch.team%in%c(\"A\",\"C\")=3"},
      {"nodecov('paid') + edgecov(kin) + edgecov('kin', 'w')", "nodecov.paid=5 edgecov.kin=1.5 edgecov.w=1.5"},
  });
}

// The names are those that statnet's ergm 4.12 gives.
TEST_CASE("statistics have statnet's names") {
  check_outcomes(
      {{"gwdegree(0.5) + gwesp + gwnsp(1e-4, T)", "gwdegree gwdegree.decay gwesp gwesp.decay gwnsp.fixed.1e-04"},
       {"gwdegree(log(2), TRUE, cutoff=9) + altkstar(2, TRUE)", "gwdeg.fixed.0.693147180559945 altkstar.2"},
       {"gwdegree(1, TRUE, 'sex') + altkstar", "gwdeg1.sex.F gwdeg1.sex.M altkstar altkstar.lambda"},
       {"degree(1:2, 'sex')", "deg1.sex.F deg2.sex.F deg1.sex.M deg2.sex.M"},
       {"degree(1, 'sex', TRUE) + degrange(1, 3, 'sex')", "deg1.homophily.sex deg1to3.sexF deg1to3.sexM"},
       {"degrange(2) + concurrent('sex', 2) + kstar(2, 'sex')", "deg2+ concurrent.sexM kstar2.sex"},
       {"absdiff('year', 2) + diff('year', 0, 'h-t', 'posonly')", "absdiff2.year diff0.posonly.h-t.year"},
       {"offset(gwesp + edges) + triangles('sex', TRUE, 1)",
        "offset(gwesp) offset(gwesp.decay) offset(edges) triangle.sex.F"},
       {"triadcensus + sociality('sex', nodes=2)", "triadcensus.1 triadcensus.2 triadcensus.3 sociality2.sex"}},
      Kind::undirected, false);
  check_outcomes(
      {{"gwesp + dgwdsp(1, TRUE, type='osp') + nsp(1, 'ISP')", "gwesp.OTP gwesp.OTP.decay gwdsp.OSP.fixed.1 nsp.ISP1"},
       {"mutual('sex') + mutual('sex', diff=T, keep=1) + mutual(by='sex', levels=2)",
        "mutual.sex mutual.same.sex.F mutual.by.sex.M"},
       {"nodemix('sex') + threetrail(4) + triadcensus(8)",
        "mix.sex.M.F mix.sex.F.M mix.sex.M.M threetrail.LRL triadcensus.030T"},
       {"gwidegree(1, TRUE) + gwodegree + idegrange(2, 5)", "gwideg.fixed.1 gwodegree gwodegree.decay ideg2to5"}},
      Kind::directed, false);
  check_outcomes({{"b2sociality + gwb1dsp + gwb2degree(1, TRUE)",
                   "b2sociality5 b2sociality6 gwb1dsp gwb1dsp.decay gwb2deg.fixed.1"},
                  {"b1nodematch('sex', byb2attr='paid')", "b1nodematch.sex.FALSE b1nodematch.sex.TRUE"}},
                 Kind::bipartite, false);
}

TEST_CASE("a formula that cannot be read says where and why") {
  check_errors({
      {"", "expected a term"},
      {"edges +", "after `edges +`: expected a term"},
      {"edges triangle", "found triangle"},
      {"edges - triangle", "found -"},
      {"edges + triangle ~ isolates", "found ~"},
      {"kstar(2", "expected a comma or )"},
      {"nodematch('sex)", "never closed"},
      {"nodematch(“sex”)", "curly quotes"},
      {"nodecov('year'):nodefactor('sex')", "interactions"},
      {"edges + 3", "3 is not a term"},
      {"edges + gwdegre(0.5)", "did you mean gwdegree?"},
      {"NodeMach('sex')", "did you mean nodematch?"},
      {"degree(system('ls'))", "the function system is not supported"},
      {"offset(edges, 2)", "offset takes a term"},
      {"offset(offset(edges))", "already an offset"},
  });
}

TEST_CASE("an argument is never ignored or guessed at") {
  check_errors({
      {"edges(1)", "edges: too many arguments"},
      {"gwesp(alpha=0.5)", "gwesp: there is no argument \"alpha\"; it takes decay, fixed"},
      {"gwesp(fixed=TRUE)", "decay is needed"},
      {"gwesp(decay=1, decay=2)", "given twice"},
      {"gwesp(TRUE)", "expected one number"},
      {"gwesp(0.5, 'yes')", "TRUE or FALSE"},
      {"gwesp(Inf, TRUE)", "must be finite"},
      {"gwdegree(0/0)", "must be finite"},
      {"gwdegree(attr='sex')", "must be fixed"},
      {"esp(1, 'UTP')", "type must be"},
      {"degree(1.5)", "whole number"},
      {"degree(-1)", "at least 0"},
      {"degree(1, homophily=TRUE)", "attribute is needed"},
      {"degree(1, levels=1)", "no attribute"},
      {"degrange(3, 2)", "holds no degree"},
      {"cycle(2)", "at least 3"},
      {"cycle(4, semi=TRUE)", "not supported"},
      {"sociality('sex', levels=1)", "levels is not supported"},
      {"triangle(diff=TRUE)", "needs an attribute"},
      {"nodematch(sex)", "needs quotes"},
      {"nodematch('Sect')", "no node attribute \"Sect\""},
      {"nodematch('rank')", "\"Di\" has no value"},
      {"nodecov(~rank > 1)", "\"Di\" has no value"},
      {"nodecov('team')", "must be a finite number"},
      {"nodecov(~log(year - 9))", "\"-Inf\" for node \"Ann\""},
      {"nodecov(~1:2)", "2 values for 6 nodes"},
      {"absdiff('year', 2000)", "is Inf"},
      {"nodefactor('team', levels='B')", "the levels are A, b, C"},
      {"nodefactor('year', levels=10)", "no level at position 10"},
      {"nodefactor('team', levels=c(1, -2))", "cannot be mixed"},
      {"nodefactor('team', levels=c(1, 1))", "chosen twice"},
      {"nodefactor('team', base=1, levels=2)", "not both"},
      {"nodemix('team', b1levels=1)", "bipartite"},
      {"nodemix('team', levels2=diag(TRUE, 2))", "3 rows"},
      {"edgecov('friends')", "it has far, kin"},
  });
}

TEST_CASE("input past a limit is refused before it is built") {
  AnyNetwork large(Graph({Kind::undirected, 100'000}));
  std::vector<double> numbers(large.node_count());
  std::iota(numbers.begin(), numbers.end(), 0);
  large.set_attribute("id", numbers);
  check_errors({{"nodemix('id')", "limit"},
                {"nodefactor('id')", "limit"},
                {"sociality", "limit"},
                {"degree(0:4000, 'id')", "limit"},
                {"absdiffcat('id')", "more than"}},
               large);
  check_errors({
      {"degree(1:1e9)", "limit"},
      {"degree(rep(1, 1e9))", "limit"},
      {"degree(1:6000)", "limit"},
      {"degree(1e10)", "too large"},
      {"cycle(1000000)", "limit"},
      {repeated("degree(1:900000) + ", 5000) + "edges", "limit"},
      {repeated("edges + ", 20'000) + "edges", "limit"},
      {repeated("edges + ", 6000) + "edges", "limit"},
      {repeated("(", 90'000), "nesting"},
      {repeated("offset(", 10'000), "nesting"},
      {"degree(" + repeated("-", 90'000), "nesting"},
      {"degree(" + repeated("1+", 40'000) + "1)", "nesting"},
  });
}

struct Reaching {
  static constexpr const char* name = "reaching";
  double gap = 0;
  [[nodiscard]] double change(const Graph& /*graph*/, Node tail, Node head) const { return head - tail >= gap; }
};

TEST_CASE("a registry takes users' terms") {
  Registry registry = standard_terms();
  registry.add(Reaching{3});
  registry.add("beyond(gap)", [](Arguments& given) { return Reaching{given.number("gap", 2) + 1}; });
  CHECK(summary(parse_formula("reaching + beyond + beyond(3) + edges", registry), six_people()).values ==
        std::vector<double>{3, 3, 1, 4});
  CHECK_THROWS_WITH(parse_formula("beyon", registry), mentions("did you mean beyond?"));
  CHECK_THROWS_WITH(parse_formula("beyond"), mentions("unknown"));
}

}  // namespace formula_test
