#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <ergm/formula/constraints.hpp>

#include "formula/people.hpp"
#include "support/catch.hpp"

namespace constraint_formula_test {

using namespace ergm;
using Limits = std::vector<std::uint32_t>;
using Dyads = std::vector<Dyad>;

Constraints read(const char* formula, Kind kind = Kind::undirected) {
  return parse_constraints(formula, six_people(kind));
}

/// The dyads that some blocks fix, as pairs of digits.
std::string fixed_by(const char* formula, Kind kind) {
  const FixedBlocks blocks = read(formula, kind).blocks.at(0);
  const Shape shape = six_people(kind).shape();
  const auto listed = [&](Node tail, Node head) {
    return std::count(blocks.level_pairs.begin(), blocks.level_pairs.end(),
                      Dyad{blocks.node_levels[tail], blocks.node_levels[head]}) > 0;
  };
  std::vector<std::string> fixed;
  for (Node i = 0; i < shape.nodes; ++i) {
    for (Node j = shape.directed() ? 0 : i; j < shape.nodes; ++j) {
      if (shape.has_dyad(i, j) && (listed(i, j) || (!shape.directed() && listed(j, i))))
        fixed.push_back(detail::concat(i, j));
    }
  }
  return detail::join(fixed, " ");
}

TEST_CASE("constraints on ties and degrees are read") {
  const auto flags = [](const Constraints& c) { return std::vector{c.edges, c.degrees, c.out_degrees, c.in_degrees}; };
  CHECK(flags(read("~ .")) == std::vector{false, false, false, false});
  CHECK(flags(read("~edges + nodedegrees")) == std::vector{true, true, false, false});
  CHECK(flags(read("odegrees", Kind::directed)) == std::vector{false, false, true, false});
  CHECK(flags(read("idegrees", Kind::directed)) == std::vector{false, false, false, true});
  CHECK(flags(read("b1degrees", Kind::bipartite)) == std::vector{false, false, true, false});
  CHECK(flags(read("b2degrees", Kind::bipartite)) == std::vector{false, false, false, true});

  const Constraints bounded = read("bd(maxout=6, minin=c(1, NA, rep(0, 4))) + bd(maxin=NA, minout=2)", Kind::directed);
  CHECK(bounded.out_limits.most == Limits{6});
  CHECK(bounded.out_limits.least == Limits{2});
  CHECK(bounded.in_limits.least == Limits{1, 0, 0, 0, 0, 0});
  CHECK(bounded.in_limits.most == Limits{~0U});
}

TEST_CASE("blocks fix the dyads that nodemix would count") {
  CHECK(fixed_by("blocks('sex')", Kind::undirected).empty());
  CHECK(fixed_by("blocks(~sex, levels2=diag(TRUE, 2))", Kind::undirected) == "02 03 14 15 23 45");
  CHECK(fixed_by("blocks('team', c('C', 'A'), 2)", Kind::undirected) == "12 25");
  CHECK(fixed_by("blocks('team', levels2=3)", Kind::directed) == "21 25");
  CHECK(fixed_by("blocks('sex', levels2=2)", Kind::bipartite) == "13");
}

TEST_CASE("lists of dyads come from dyad covariates") {
  CHECK(read("blockdiag(c('sex', 'team'))").block_diagonal == std::vector<std::string>{"sex", "team"});
  CHECK(read("fixedas(present=kin, absent='far')").fixed_dyads == Dyads{{0, 3}, {0, 5}, {1, 5}, {2, 5}});
  CHECK(read("fixedas(far) + fixedas(far)").fixed_dyads == Dyads{{0, 5}, {1, 5}});
  CHECK(read("fixallbut('far')").free_dyads == Dyads{{0, 5}, {1, 5}});
  CHECK(read("fixallbut(far) + fixallbut(kin)").free_dyads == Dyads{});
}

TEST_CASE("other constraints are refused by name") {
  CHECK_THROWS_WITH(read("degreedist"), mentions("\"degreedist\" is unknown or not supported"));
  CHECK_THROWS_WITH(read("edge"), mentions("did you mean edges?"));
  CHECK_THROWS_WITH(read("odegrees"), mentions("odegrees") && mentions("for directed"));
  CHECK_THROWS_WITH(read("b1degrees", Kind::directed), mentions("for bipartite"));
  CHECK_THROWS_WITH(read("bd(5)"), mentions("attribs"));
  CHECK_THROWS_WITH(read("bd(maxin=5)"), mentions("minout and maxout"));
  CHECK_THROWS_WITH(read("bd(maxout=-1)"), mentions("whole numbers"));
  CHECK_THROWS_WITH(read("bd(maxout=1:2)"), mentions("2 values for 6 nodes"));
  CHECK_THROWS_WITH(read("bd(maxout=1) + bd(maxout=2)"), mentions("twice"));
  CHECK_THROWS_WITH(read("blockdiag('rank')"), mentions("\"Di\" has no value"));
  CHECK_THROWS_WITH(read("blockdiag('sex', 'split')"), mentions("noncontig"));
  CHECK_THROWS_WITH(read("fixedas(present=far)"), mentions("\"Ann\" -- \"Flo\" should be present"));
  CHECK_THROWS_WITH(read("fixedas(absent=kin)"), mentions("should be absent"));
}

}  // namespace constraint_formula_test
