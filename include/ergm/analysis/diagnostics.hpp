#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include <ergm/analysis/table.hpp>
#include <ergm/estimation/fit.hpp>
#include <ergm/numeric/autocorrelation.hpp>
#include <ergm/numeric/draws.hpp>

namespace ergm {

/// How the chains sampled one statistic. For one that never varied, the last three are NaN.
struct ChainDiagnostic {
  std::string name{};
  double observed = 0;
  double mean = 0;
  double standard_deviation = 0;
  double deviation = 0;       ///< The mean less the observed value, in standard deviations.
  double effective_size = 0;  ///< How many independent draws the sample is worth.
  double r_hat = 0;           ///< Split R-hat: near 1 if the halves of all chains agree.
};

struct Diagnostics {
  std::vector<ChainDiagnostic> statistics{};  ///< Empty if no chain ran.
  std::size_t chains = 0;
  std::size_t draws = 0;  ///< Of each chain.
};

namespace detail {

/// One column of every chain, end to end.
inline std::vector<double> series_of(const std::vector<Matrix>& chains, Index column) {
  std::vector<double> series;
  for (const Matrix& chain : chains) {
    for (Index row = 0; row < chain.rows(); ++row) series.push_back(chain(row, column));
  }
  return series;
}

/// The square root of the variance over all half-chains, over that within them (Gelman and Rubin's ratio).
inline double split_r_hat(std::span<const double> series, std::size_t chains) {
  const std::size_t length = series.size() / chains;
  const std::size_t half = length / 2;
  std::vector<double> means;
  double within = 0;
  for (std::size_t first = 0; first < series.size(); first += length) {
    for (const std::span<const double> part :
         {series.subspan(first, half), series.subspan(first + length - half, half)}) {
      const Draws draws({part.begin(), part.end()});
      means.push_back(draws.mean());
      within += draws.variance() / static_cast<double>(2 * chains);
    }
  }
  return std::sqrt(1 - 1 / static_cast<double>(half) + Draws(means).variance() / within);
}

}  // namespace detail

/// Each chain is a matrix with one row a draw.
inline Diagnostics diagnose(const std::vector<std::string>& names, const std::vector<Matrix>& chains,
                            const Vector& observed) {
  using namespace detail;
  if (chains.empty()) return {};
  for (const Matrix& chain : chains) {
    if (chain.rows() < 4 || chain.rows() != chains[0].rows()) fail("chains must be of one length, at least 4 draws");
    if (as_size(chain.cols()) != names.size() || chain.cols() != observed.size()) {
      fail("a chain has ", chain.cols(), " statistics for ", names.size(), " names and ", observed.size(), " values");
    }
  }
  Diagnostics result{.chains = chains.size(), .draws = as_size(chains[0].rows())};
  for (Index k = 0; k < observed.size(); ++k) {
    const std::vector<double> series = series_of(chains, k);
    const Draws draws(series);
    const double spread = std::sqrt(draws.variance());
    const bool varies = draws.varies();
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    result.statistics.push_back({names[as_size(k)], observed[k], draws.mean(), varies ? spread : 0,
                                 varies ? (draws.mean() - observed[k]) / spread : none,
                                 varies ? draws.size() / autocorrelation_time(series, chains.size()) : none,
                                 varies ? split_r_hat(series, chains.size()) : none});
  }
  return result;
}

/// Of the fit's last sample. With missing dyads, "observed" is the mean given the observed dyads.
inline Diagnostics diagnose(const Fit& fit) { return diagnose(fit.names, fit.sample, fit.sample_target); }

inline Table diagnostics_table(const Diagnostics& diagnostics) {
  using namespace detail;
  Table table{"diagnostics",
              concat("Chain diagnostics: ", diagnostics.chains, " chains of ", diagnostics.draws, " draws"),
              {{"name", "Statistic"},
               {"observed", "Observed"},
               {"mean", "Mean"},
               {"sd", "SD"},
               {"deviation", "Off by (SD)"},
               {"effective_size", "Effective size"},
               {"r_hat", "Split R-hat"}}};
  if (diagnostics.statistics.empty()) table.title = "This fit kept no sample, so there are no chains to diagnose.";
  std::vector<std::string> unmixed;
  for (const ChainDiagnostic& one : diagnostics.statistics) {
    table.add_row({{one.name},
                   statistic_cell(one.observed),
                   scaled_cell(one.mean, 2),
                   scaled_cell(one.standard_deviation, 2),
                   fixed_cell(one.deviation, 3),
                   fixed_cell(one.effective_size, 0),
                   fixed_cell(one.r_hat, 3)});
    if (one.r_hat > 1.05) unmixed.push_back(one.name);
  }
  if (!unmixed.empty()) {
    table.notes.push_back("The chains disagree (R-hat over 1.05) on " + join(unmixed) + '.');
    table.notes.emplace_back(
        "Short chains can do so by chance. Fit again with a smaller precision: R-hat should fall.");
  }
  return table;
}

inline std::ostream& operator<<(std::ostream& out, const Diagnostics& diagnostics) {
  return out << diagnostics_table(diagnostics);
}

}  // namespace ergm
