#include <cmath>
#include <limits>
#include <sstream>
#include <string>

#include <ergm/analysis/fit_table.hpp>
#include <ergm/io/table_formats.hpp>

#include "support/catch.hpp"

namespace tables_test {

ergm::Fit example_fit() {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return {.status = ergm::Status::converged,
          .names = {"edges", "nodecov.income", "nodematch.é", "offset(mutual)"},
          .coefficients = ergm::Vector{{-1.959964, 2.5e-7, -infinity, 0.5}},
          .standard_errors = ergm::Vector{{0.5, 2.5e-7, 0, 0}},
          .mc_errors = ergm::Vector{{0.01, 5e-9, 0, 0}},
          .offsets = {false, false, false, true},
          .observed_dyads = 100,
          .log_likelihood = ergm::LogLikelihood{-50, 0.2},
          .notes = {"A note."}};
}

ergm::Table awkward_table() {
  ergm::Table table{"", "50% & more", {{"name", "Name"}, {"value", "Value"}}, {"a_b"}};
  table.add_row({{"=SUM(A1)"}, {"-1.50", -1.5004, "**"}});
  table.add_row({{"[a|b], \"c\"\n\\input{x}"}});
  table.add_row({{"-7"}, {"<0.0001", 1e-20}});
  return table;
}

TEST_CASE("A fit prints as an aligned table with tests, AIC and BIC") {
  std::ostringstream out;
  out << example_fit();
  CHECK(out.str() == R"(Monte Carlo maximum likelihood estimate

Term            Estimate  Std. Error  MC Error  z value  Pr(>|z|)
edges            -1.9600      0.5000   0.01000    -3.92   <0.0001 ***
nodecov.income   2.5e-07     2.5e-07     5e-09     1.00    0.3173
nodematch.é         -Inf
offset(mutual)    0.5000

*** p < 0.001, ** p < 0.01, * p < 0.05
Log-likelihood: -50.00 (Monte Carlo error 0.20)   AIC: 106.00   BIC: 113.82
A note.
)");
}

TEST_CASE("A table shows no error or estimate that the fit does not vouch for") {
  ergm::Fit fit = example_fit();
  fit.standard_errors = fit.mc_errors = ergm::Vector();
  fit.log_likelihood.reset();
  CHECK(ergm::coefficient_table(fit).columns.size() == 2);
  CHECK_FALSE(ergm::aic(fit));
  fit.status = ergm::Status::degenerate;
  fit.message = "It ran away.";
  CHECK(ergm::to_text(ergm::coefficient_table(fit)) == "No estimate (degenerate). It ran away.\n\nA note.\n");
  fit.status = ergm::Status::cancelled;
  CHECK_THAT(ergm::to_text(ergm::coefficient_table(fit)),
             mentions("Stopped at") && mentions("-1.96") && !mentions("Estimate"));
}

TEST_CASE("CSV keeps numbers unrounded and text inert") {
  CHECK(ergm::to_csv(awkward_table()) ==
        "Name,Value\n'=SUM(A1),-1.5004\n\"[a|b], \"\"c\"\"\n\\input{x}\",\n-7,1e-20\n");
}

TEST_CASE("Markdown and LaTeX escape their own markup") {
  CHECK_THAT(ergm::to_markdown(awkward_table()), mentions(R"(| \[a\|b\], "c" \\input{x} |)") &&
                                                     mentions("| :-- | --: |") && mentions(R"(-1.50\*\*)") &&
                                                     mentions(R"(a\_b)"));
  CHECK_THAT(ergm::to_latex(awkward_table()),
             mentions(R"(\caption{50\% \& more})") && mentions(R"({}[a$|$b], "c" \textbackslash{}input\{x\})") &&
                 mentions(R"($-$1.50\rlap{$^{**}$})") && mentions("$<$0.0001") && mentions("{tabular}{lr"));
}

TEST_CASE("Chi-squared tails equal the published critical values") {
  using ergm::detail::chi_squared_p_value;
  CHECK_THAT(chi_squared_p_value(3.841459, 1), WithinRel(0.05, 1e-5));
  CHECK_THAT(chi_squared_p_value(9.210340, 2), WithinRel(0.01, 1e-5));
  CHECK_THAT(chi_squared_p_value(20.515006, 5), WithinRel(0.001, 1e-5));
  CHECK_THAT(chi_squared_p_value(124.342113, 100), WithinRel(0.05, 1e-5));
  CHECK_THAT(chi_squared_p_value(4001 - 2.0 / 3, 4001), WithinAbs(0.5, 1e-4));  // The median.
  CHECK(chi_squared_p_value(-0.1, 3) == 1);
}

}  // namespace tables_test
