#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include <ergm/analysis/table.hpp>
#include <ergm/core/matrix.hpp>
#include <ergm/numeric/draws.hpp>

namespace ergm {

/// One feature of the observed network beside that of simulated ones.
struct GofPanel {
  std::string name{};  ///< statnet's word for the feature, or "terms".
  std::string title{};
  std::string items{};  ///< What is counted; empty if the entries are statistics, each on its own scale.
  std::vector<std::string> labels{};
  Vector observed{};   ///< With missing dyads, the mean given the observed dyads.
  Matrix simulated{};  ///< One row a network.
  Vector p_values{};   ///< Two-sided.
};

struct GoodnessOfFit {
  std::vector<GofPanel> panels{};
  std::vector<std::string> notes{};

  /// Throws if there is none of that name.
  [[nodiscard]] const GofPanel& panel(const std::string& name) const {
    const auto found =
        std::find_if(panels.begin(), panels.end(), [&](const GofPanel& one) { return one.name == name; });
    if (found == panels.end()) detail::fail("the goodness of fit has no panel \"", name, '"');
    return *found;
  }
};

namespace detail {

/// Twice the smaller tail. The observed network counts as one more draw, which keeps the test valid and p above 0.
/// With missing dyads there are many observed values, and the tails are averaged over them.
inline double monte_carlo_p_value(const Draws& simulated, const Draws& observed) {
  const std::vector<double>& draws = simulated.sorted();
  double at_most = 0;
  double at_least = 0;
  for (const double value : observed.sorted()) {
    // Sums of fractions depend on their order, so equal graphs may differ in the last digits.
    const double slack = 1e-9 * std::min(1e6, std::max({std::abs(value), -draws.front(), draws.back()}));
    at_most += static_cast<double>(std::upper_bound(draws.begin(), draws.end(), value + slack) - draws.begin());
    at_least += static_cast<double>(draws.end() - std::lower_bound(draws.begin(), draws.end(), value - slack));
  }
  return std::min(1.0, 2 * (1 + std::min(at_most, at_least) / observed.size()) / (1 + simulated.size()));
}

}  // namespace detail

/// One table for each panel. The last has the notes.
inline std::vector<Table> gof_tables(const GoodnessOfFit& gof) {
  using namespace detail;
  std::vector<Table> tables;
  for (const GofPanel& panel : gof.panels) {
    Table table{panel.name,
                "Goodness of fit: " + panel.title,
                {{"label", panel.items.empty() ? "Statistic" : "Value"},
                 {"observed", "Observed"},
                 {"min", "Min"},
                 {"mean", "Mean"},
                 {"max", "Max"},
                 {"p_value", "MC p-value"}}};
    for (Index k = 0; k < panel.observed.size(); ++k) {
      const Draws draws(panel.simulated, k);
      const bool never_seen = panel.observed[k] == 0 && draws.sorted().back() == 0;
      if (never_seen && !panel.items.empty()) continue;
      table.add_row({{panel.labels[as_size(k)]},
                     statistic_cell(panel.observed[k]),
                     statistic_cell(draws.sorted().front()),
                     panel.items.empty() ? scaled_cell(draws.mean(), 2) : fixed_cell(draws.mean(), 2),
                     statistic_cell(draws.sorted().back()),
                     fixed_cell(panel.p_values[k], draws.size() > 2000 ? 5 : 3)});
    }
    tables.push_back(table);
  }
  if (!tables.empty()) tables.back().notes = gof.notes;
  return tables;
}

inline std::ostream& operator<<(std::ostream& out, const GoodnessOfFit& gof) {
  const std::vector<Table> tables = gof_tables(gof);
  for (const Table& table : tables) out << (&table == tables.data() ? "" : "\n") << table;
  return out;
}

}  // namespace ergm
