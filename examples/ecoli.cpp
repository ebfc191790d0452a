// Hummel, Handcock and Hunter's model of the E. coli regulatory network. Graphs drawn at its MPLE look nothing like
// the data, so a plain MCMC-MLE step from there fails. Partial steps get to the MLE.

#include <cstdio>
#include <iostream>

#include <ergm/ergm.hpp>

namespace {

void print_row(const char* label, const ergm::Vector& values) {
  std::printf("  %-14s", label);
  for (const double value : values) std::printf("%10.2f", value);
  std::printf("\n");
}

}  // namespace

int main() {
  using namespace ergm::terms;
  const auto network = ergm::read_edge_list<ergm::Undirected>(ERGM_DATA_DIR "/ecoli.edges.csv",
                                                              {.nodes = ERGM_DATA_DIR "/ecoli.nodes.csv"});
  const ergm::Problem problem(ergm::Model{Edges{}, Degree{2, 3, 4, 5}, GwDegree{.decay = 0.25}}, network);
  const char* const columns = "                     edges   degree2   degree3   degree4   degree5  gwdegree\n";

  const ergm::Fit mple = ergm::mple(problem, {.mple_standard_errors = false});
  std::printf("The MPLE, and the statistics of graphs drawn there:\n%s", columns);
  print_row("MPLE", mple.coefficients);
  print_row("simulated mean", ergm::simulate(problem, mple.coefficients).statistics.colwise().mean());
  print_row("observed", mple.observed);

  // Given a start, the fit leaves out its own warm start.
  const ergm::Fit mle = ergm::mcmc_mle(problem, {.initial = mple.coefficients});
  std::printf("\nSteps from the MPLE. Distances are from the simulated mean to the data, in standard deviations:\n");
  for (const ergm::Iteration& step : mle.history) {
    std::printf("  distance %7.2f   step length %4.2f%s\n", step.distance, step.step_length,
                step.rejected ? "   (backed off)" : "");
  }
  std::cout << '\n' << mle;
  if (!mle.converged()) return 1;

  const ergm::Vector published{{-5.06, -1.45, -2.35, -2.28, -2.91, 1.77}};
  std::printf("\nThe MLE took %.2f s:\n%s", mle.seconds, columns);
  print_row("this fit", mle.coefficients);
  print_row("published", published);
  return ((mle.coefficients - published).cwiseAbs().array() < mle.standard_errors.array() / 2).all() ? 0 : 1;
}
