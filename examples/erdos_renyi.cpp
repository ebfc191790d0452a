// Why MCMC-MLE takes short steps. In the Erdős-Rényi model the log-likelihood ratio is known, so the two ways to
// estimate it from one sample can be held against the truth. Both are right near the sample's coefficient. Far away,
// importance sampling runs out of draws and rises without end; the lognormal form keeps a maximum.

#include <cmath>
#include <cstdio>

#include <ergm/estimation/approximations.hpp>
#include <ergm/sampling/simulate.hpp>
#include <ergm/terms/edges.hpp>

int main() {
  using ergm::Approximation;
  const ergm::Network<ergm::Undirected> network(40);
  const double dyads = 40.0 * 39 / 2;
  const ergm::Vector observed{{dyads / 3}};
  const double start = -1.1;  // The MLE is log(1/2) = -0.69.
  const ergm::Matrix sample =
      ergm::simulate(ergm::terms::Edges{}, network, ergm::Vector{{start}}, {.samples = 2000}).statistics;

  const auto log_likelihood = [&](double edges) { return edges * observed[0] - dyads * std::log1p(std::exp(edges)); };
  bool right_nearby = true;
  std::printf("coefficient      true  importance  lognormal\n");
  for (int tenths = -2; tenths <= 10; ++tenths) {
    const ergm::Vector step{{tenths / 10.0}};
    const double truth = log_likelihood(start + step[0]) - log_likelihood(start);
    const double importance = ergm::log_likelihood_ratio(sample, observed, step, Approximation::importance_sampling);
    const double lognormal = ergm::log_likelihood_ratio(sample, observed, step, Approximation::lognormal);
    std::printf("%11.2f %9.2f %11.2f %10.2f\n", start + step[0], truth, importance, lognormal);
    if (tenths == 1) right_nearby = std::abs(importance - truth) < 0.3 && std::abs(lognormal - truth) < 0.3;
  }
  return right_nearby ? 0 : 1;
}
