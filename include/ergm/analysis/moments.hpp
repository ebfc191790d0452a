#pragma once

#include <cmath>
#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include <ergm/analysis/table.hpp>
#include <ergm/numeric/autocorrelation.hpp>
#include <ergm/numeric/linear_algebra.hpp>
#include <ergm/sampling/simulate.hpp>

namespace ergm {

/// The means and covariances of a model's statistics, from a simulation. See `exact_moments` for tiny graphs.
struct Moments {
  std::vector<std::string> names{};
  Vector mean{};
  Vector mc_errors{};  ///< Of the means. They allow for correlation between the draws.
  Matrix covariance{};
  std::vector<std::string> notes{};
};

inline Moments moments(const Simulation& simulation) {
  using namespace detail;
  const std::size_t chains = simulation.chains;
  const std::size_t draws = as_size(simulation.statistics.rows());
  if (draws < 2 || chains == 0) fail("means and covariances need at least 2 draws");
  const Vector mean = column_means(simulation.statistics);
  Moments result{simulation.names, mean, Vector(mean.size()),
                 gram(centred(simulation.statistics, mean), 1 / static_cast<double>(draws - 1)), simulation.notes};
  const std::size_t length = draws / chains;
  std::vector<double> by_chain(length * chains);
  for (Index k = 0; k < mean.size(); ++k) {
    for (std::size_t draw = 0; draw < by_chain.size(); ++draw) {
      by_chain[draw % chains * length + draw / chains] = simulation.statistics(as_index(draw), k);
    }
    const double effective_draws = static_cast<double>(draws) / autocorrelation_time(by_chain, chains);
    result.mc_errors[k] = std::sqrt(result.covariance(k, k) / effective_draws);
  }
  return result;
}

inline Moments moments(const Problem& problem, const Vector& coefficients, SimulateOptions options = {}) {
  options.samples = options.samples.value_or(detail::samples_for_means);
  return moments(simulate(problem, coefficients, options));
}

/// One row a statistic: its mean, and its row of the covariance matrix.
inline Table moments_table(const Moments& moments) {
  using namespace detail;
  Table table{"moments",
              "Means and covariances of the simulated statistics",
              {{"name", "Statistic"}, {"mean", "Mean"}, {"mc_se", "MC Error"}},
              moments.notes};
  for (const std::string& name : moments.names) table.columns.push_back({"covariance." + name, name});
  for (Index k = 0; k < moments.mean.size(); ++k) {
    std::vector<Cell> row{
        {moments.names[as_size(k)]}, scaled_cell(moments.mean[k], 3), scaled_cell(moments.mc_errors[k], 3)};
    for (Index j = 0; j < moments.mean.size(); ++j) row.push_back(scaled_cell(moments.covariance(k, j), 3));
    table.add_row(row);
  }
  return table;
}

inline std::ostream& operator<<(std::ostream& out, const Moments& moments) { return out << moments_table(moments); }

}  // namespace ergm
