// A Bayesian posterior by the exchange algorithm of Murray, Ghahramani and MacKay, as Caimo and Friel use it for ERGMs.
//
// The likelihood's normalising constant is unknown. But if a move from theta to theta' comes with a graph y' drawn at
// theta', the constants cancel from the acceptance ratio, which is exp((theta' - theta) . (g(y) - g(y'))) times the
// ratio of the priors. The network here is so small that the exact posterior can be summed to check the result.

#include <cmath>
#include <cstdio>

#include <ergm/ergm.hpp>

namespace {

using ergm::Vector;

/// Independent standard normals.
double log_prior(const Vector& theta) { return -theta.squaredNorm() / 2; }

/// Weighted sums that give the mean and the standard deviation of each coefficient.
struct Posterior {
  double weight = 0;
  Vector sums = Vector::Zero(2);
  Vector squares = Vector::Zero(2);

  void add(const Vector& theta, double mass) {
    weight += mass;
    sums += mass * theta;
    squares += mass * theta.cwiseAbs2();
  }
  [[nodiscard]] double mean(int k) const { return sums[k] / weight; }
  [[nodiscard]] double deviation(int k) const { return std::sqrt(squares[k] / weight - mean(k) * mean(k)); }
};

Posterior by_exchange(const ergm::Problem& problem, const Vector& observed) {
  ergm::Random random(1);
  Vector theta = Vector::Zero(2);
  ergm::Chain chain(problem, theta);
  Posterior posterior;
  for (int move = -1'000; move < 40'000; ++move) {
    const Vector proposed = theta + 0.9 * Vector{{random.normal(), random.normal()}};
    chain.nudge_coefficients(proposed);
    chain.reset();
    chain.step(800);  // A chain too short to forget the observed graph would widen the posterior.
    const double log_ratio =
        (proposed - theta).dot(observed - chain.statistics()) + log_prior(proposed) - log_prior(theta);
    if (std::log(random.uniform()) < log_ratio) theta = proposed;
    if (move >= 0) posterior.add(theta, 1);
  }
  return posterior;
}

Posterior on_a_grid(const ergm::Problem& problem, const Vector& observed) {
  Posterior posterior;
  for (int row = -20; row <= 20; ++row) {
    for (int column = -20; column <= 20; ++column) {
      const Vector theta{{0.25 * row, 0.25 * column}};
      const double log_likelihood = theta.dot(observed) - ergm::exact_moments(problem, theta).log_normalising_constant;
      posterior.add(theta, std::exp(log_likelihood + log_prior(theta)));
    }
  }
  return posterior;
}

}  // namespace

int main() {
  const ergm::Network<ergm::Undirected> network(5, {{0, 1}, {0, 2}, {1, 2}, {2, 3}});
  const ergm::Problem problem(ergm::Model{ergm::terms::Edges{}, ergm::terms::Triangle{}}, network);
  const Vector observed = problem.observed(Vector::Zero(2));
  const Posterior sampled = by_exchange(problem, observed);
  const Posterior exact = on_a_grid(problem, observed);

  bool agree = true;
  std::printf("Posterior mean (SD)   Exchange algorithm   Exact\n");
  for (const int k : {0, 1}) {
    std::printf("%-21s %6.3f (%.3f)      %6.3f (%.3f)\n", problem.names()[k == 0 ? 0 : 1].c_str(), sampled.mean(k),
                sampled.deviation(k), exact.mean(k), exact.deviation(k));
    // Each limit is about four Monte Carlo errors.
    agree = agree && std::abs(sampled.mean(k) - exact.mean(k)) < 0.12 * exact.deviation(k) &&
            std::abs(sampled.deviation(k) / exact.deviation(k) - 1) < 0.05;
  }
  return agree ? 0 : 1;
}
