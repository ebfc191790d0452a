#include <string>
#include <vector>

#include <ergm/formula/formula.hpp>

#include "support/catch.hpp"
#include "terms/closure_cases.hpp"
#include "terms/degree_cases.hpp"
#include "terms/dyadic_cases.hpp"
#include "terms/term_checks.hpp"

namespace every_term_test {

using namespace term_definitions;

std::vector<Case> all_cases() {
  Cases cases;
  add_covariate_cases(cases);
  add_factor_cases(cases);
  add_mixing_cases(cases);
  add_reciprocity_cases(cases);
  add_degree_cases<Role::both>(cases, "");
  add_degree_cases<Role::out>(cases, "o");
  add_degree_cases<Role::in>(cases, "i");
  add_degree_cases<Role::b1>(cases, "b1");
  add_degree_cases<Role::b2>(cases, "b2");
  add_path_cases(cases);
  add_partner_cases<Pairs::ties>(cases, "esp");
  add_partner_cases<Pairs::dyads>(cases, "dsp");
  add_partner_cases<Pairs::non_ties>(cases, "nsp");
  add_partner_cases<Pairs::b1>(cases, "b1dsp");
  add_partner_cases<Pairs::b2>(cases, "b2dsp");
  add_closure_cases(cases);
  add_bipartite_match_cases<Role::b1>(cases, 1);
  add_bipartite_match_cases<Role::b2>(cases, 2);
  return cases.all;
}

const std::string no_fault;
const std::vector<ergm::Shape> shapes = {{Kind::undirected, 8}, {Kind::directed, 7}, {Kind::bipartite, 11, 5}};

TEST_CASE("every registered term has a definition on each of its kinds") {
  const std::vector<Case> cases = all_cases();
  for (const std::string& name : ergm::standard_terms().names()) {
    Kind kinds = Kind::any;
    Kind tested{};
    for (const Case& known : cases) {
      if (known.formula.substr(0, known.formula.find('(')) != name) continue;
      kinds = known.kinds;
      tested = tested | known.tested_kinds;
    }
    INFO(name);
    for (const ergm::Shape& shape : shapes) CHECK((!includes(kinds, shape.kind) || includes(tested, shape.kind)));
  }
}

TEST_CASE("every term agrees with its definition, bounds and reach, typed and from a formula") {
  const ergm::Registry registry = ergm::standard_terms();
  ergm::Random random(1);
  for (const Case& right : all_cases()) {
    const ergm::TermList parsed = ergm::parse_formula(right.formula, registry);
    for (const ergm::Shape& shape : shapes) {
      INFO(right.formula << " on a network that is " << kind_name(shape.kind));
      const ergm::AnyNetwork network = Plain(shape, 0.5, random).network();
      if (!includes(right.kinds, shape.kind)) {
        CHECK_THROWS_WITH(ergm::summary(parsed, network), mentions("this term is for"));
      } else if (includes(right.tested_kinds, shape.kind)) {
        CHECK(ergm::summary(parsed, network).names == ergm::summary(right.typed, network).names);
        CHECK(first_fault(right.typed, right, shape, random) == no_fault);
        CHECK(first_fault(parsed, right, shape, random) == no_fault);
      }
    }
  }
}

TEST_CASE("with self-ties, a dyad-independent term agrees with its definition and any other is refused") {
  const ergm::Shape shape{.kind = Kind::directed, .nodes = 5, .self_ties = true};
  ergm::Random random(2);
  const ergm::AnyNetwork plain = Plain({Kind::directed, 5}, 0.5, random).network();
  for (const Case& right : all_cases()) {
    if (!includes(right.kinds, shape.kind) || !includes(right.tested_kinds, shape.kind)) continue;
    INFO(right.formula);
    const bool independent = ergm::detail::declarations_of(right.typed, plain).parameters[0].reach == ergm::Reach::dyad;
    const std::string fault = first_fault(right.typed, right, shape, random);
    CHECK((independent ? fault.empty() : fault.find("not defined with self-ties") != std::string::npos));
  }
}

TEST_CASE("every term gives an answer or an input error on networks with no node, one or two") {
  ergm::Random random(3);
  for (const ergm::Shape shape : {ergm::Shape{Kind::undirected, 0},
                                  {Kind::undirected, 1},
                                  {Kind::directed, 0},
                                  {Kind::directed, 2},
                                  {Kind::bipartite, 1, 1},
                                  {Kind::bipartite, 2, 0}}) {
    Plain tiny(shape, 1, random);
    int answers = 0;
    for (const Case& right : all_cases()) {
      INFO(right.formula << " on " << shape.nodes << " nodes");
      try {
        const Values found = ergm::summary(right.typed, tiny.network()).values;
        ++answers;
        tiny.decay = right.decay;
        const bool has_arguments = right.formula.find('\'') != std::string::npos;  // Its levels may be absent.
        if (!has_arguments && tie_count(tiny) > 0) CHECK(found[0] == Approx(right.definition(tiny)[0]).margin(1e-12));
      } catch (const ergm::InputError&) {
        continue;
      }
    }
    CHECK(answers > 50);
  }
}

template <ergm::Reach Claimed>
struct Triangles {
  static constexpr const char* name = "triangles";
  static constexpr ergm::Reach reach = Claimed;
  double scale = 1;
  ergm::Bounds bounds{};

  [[nodiscard]] double change(const ergm::Graph& graph, Node tail, Node head) const {
    return scale * graph.count_common(tail, ergm::Side::out, head, ergm::Side::out);
  }
};

TEST_CASE("the checks of a term catch a wrong value, bound or reach") {
  const auto fault_of = [](auto term) {
    Cases cases;
    const Case& right = cases.one("", term, [](G g) { return triangles(g, 3); });
    ergm::Random random(4);
    return first_fault(right.typed, right, shapes[0], random);
  };
  using Honest = Triangles<ergm::Reach::partners>;
  CHECK(fault_of(Honest{}) == no_fault);
  CHECK_THAT(fault_of(Honest{.scale = 1.001}), mentions("change") || mentions("value"));
  CHECK_THAT(fault_of(Honest{.bounds = {0, 55}}), mentions("bounds"));
  CHECK_THAT(fault_of(Triangles<ergm::Reach::degrees>{}), mentions("reach"));
}

}  // namespace every_term_test
