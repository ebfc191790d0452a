#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <ergm/analysis/fit.hpp>

#include "support/fit_checks.hpp"

namespace crossings_test {

using namespace oracle;

/// Adds two terms that the constraint and the offset leave room for. A decay is hard enough to estimate beside one.
void add_terms(Setting& setting) {
  const Shape& shape = setting.observed.shape;
  const bool is_curved = !setting.parts.empty() && setting.parts[0].curved;
  if (!setting.rule.counts_ties && !is_curved) setting.parts.push_back(edges());
  if (setting.rule.counts_ties || is_curved || shape.self_ties) setting.parts.push_back(same_colour());
  if (is_curved || shape.self_ties) return;
  setting.parts.push_back(setting.rule.counts_ties ? geometric("gwdsp", Counted::dyad_partners)
                                                   : two_stars(Counted::in_degrees));
}

struct Case {
  std::uint64_t seed;
  Likelihood likelihood;
};

/// A network for each crossing. Some crossings leave too few graphs for any to have an MLE.
const std::vector<Case>& cases() {
  static const std::vector<Case> found = [] {
    std::vector<Case> list;
    std::uint64_t seed = 0;
    for (const Shape& shape : {undirected(5), directed(4), bipartite(3, 4), with_self_ties(3)}) {
      for_each_crossing(shape, 2, [&](Setting setting, std::size_t missing) {
        ergm::Random random(++seed, effort());
        add_terms(setting);
        if (const auto likelihood = draw_estimable(setting, random, missing, 8)) list.push_back({seed, *likelihood});
      });
    }
    return list;
  }();
  return found;
}

// To run one case: ergm_tests "Estimates and log-likelihoods*" --section SEED
TEST_CASE("Estimates and log-likelihoods are exact in every crossing") {
  for (const Case& one : cases()) {
    DYNAMIC_SECTION(one.seed) {
      const ergm::Problem problem = one.likelihood.setting().problem();
      INFO(one.likelihood.setting().describe());
      const Estimate truth = one.likelihood.maximise().value();
      const std::vector<double> mle = ergm::detail::to_list(truth.coefficients);
      const std::vector<double> errors = ergm::detail::to_list(truth.standard_errors);
      CAPTURE(mle, errors);
      for (const bool exact : {true, false}) {
        const ergm::Fit fit = exact ? ergm::exact_mle(problem) : ergm::fit(problem, by_chains(one.seed));
        CAPTURE(exact);
        CHECK(judge(one.likelihood, fit) == right);
        CHECK(fit.log_likelihood.has_value() == fit.converged());
      }
    }
  }
}

TEST_CASE("The crossings that have an MLE cover every feature") {
  for (const char* const feature : {"undirected", "bipartite", "self-ties", "odegrees", "blockdiag", "bd(out 1..8)",
                                    "offset(disjoint", "offset(degree(1), -inf", "fixed=FALSE", "missing 0"}) {
    CAPTURE(feature);
    CHECK(std::count_if(cases().begin(), cases().end(), [&](const Case& one) {
            return one.likelihood.setting().describe().find(feature) != std::string::npos;
          }) >= 8);
  }
}

}  // namespace crossings_test
