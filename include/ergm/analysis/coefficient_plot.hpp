#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <ergm/analysis/comparison_table.hpp>
#include <ergm/analysis/plot_script.hpp>

namespace ergm {

namespace detail {

/// Returns the clause of a plot command that draws the model's intervals.
inline std::string add_intervals(PlotScript& script, const Comparison& comparison, std::size_t index,
                                 const std::vector<std::string>& names) {
  const Fit& fit = comparison.models[index].fit;
  const auto count = static_cast<double>(comparison.models.size());
  const double shift = 0.7 * ((static_cast<double>(index) + 0.5) / count - 0.5);
  const std::vector<std::size_t> rows = rows_of(fit, names);
  std::vector<std::string> labels;
  const std::string data = script.begin_data();
  for (Index k = 0; k < fit.coefficients.size(); ++k) {
    const double value = fit.coefficients[k];
    const double place = static_cast<double>(rows[as_size(k)]) + shift;
    const double reach = std::isnan(standard_error(fit, k)) ? 0 : 1.959964 * standard_error(fit, k);
    if (std::isfinite(value)) {
      script.row({value, place, value - reach, value + reach});
    } else {
      labels.push_back(concat("set label '", value, "' at graph ", value < 0 ? 0.01 : 0.99, ", first ", place,
                              value < 0 ? " left" : " right", " textcolor rgb ", plot_colour(index)));
    }
  }
  script.row({0, -9, 0, 0});  // Out of sight, so that there is always something to plot.
  script.end_data();
  script.line(join(labels, "\n"));
  return concat(data, " using 1:2:3:4 with xerrorbars pointtype 7 pointsize 0.7 linewidth 2 linecolor rgb ",
                plot_colour(index), " title ", plot_text(comparison.models[index].name));
}

}  // namespace detail

/// Each model's estimates with their 95% intervals.
inline Plot coefficient_plot(const Comparison& comparison) {
  using namespace detail;
  if (comparison.models.empty()) fail("there are no models to plot");
  const std::vector<std::string> names = all_names(comparison);
  const int models = static_cast<int>(comparison.models.size());
  PlotScript script;
  std::vector<std::string> clauses;
  double low = 0;
  double high = 0;
  for (const ComparedModel& model : comparison.models) {
    require_converged(model.fit, model.name);
    clauses.push_back(add_intervals(script, comparison, clauses.size(), names));
    for (Index k = 0; k < model.fit.coefficients.size(); ++k) {
      const double value = model.fit.coefficients[k];
      if (std::isinf(value)) continue;
      const double reach = 2 * std::fmax(standard_error(model.fit, k), 0);
      low = std::min(low, value - reach);
      high = std::max(high, value + reach);
    }
  }
  const int names_width = script.row_names(names);
  const double margin = high > low ? 0.06 * (high - low) : 1;
  script.line("set xrange [", low - margin, ':', high + margin, "]; set errorbars 0");
  script.line("set yzeroaxis linecolor rgb '#555555' dashtype 2; set grid xtics linetype 1 linecolor rgb '#eeeeee'");
  script.line("set xlabel 'Coefficient, with its 95% interval'");
  if (models > 1) script.line("set key outside right top Left reverse samplen 2");
  script.line("plot ", join(clauses));
  return script.finish(names_width + (models > 1 ? 620 : 500), 90 + static_cast<int>(names.size()) * (18 + 8 * models));
}

inline Plot coefficient_plot(const Fit& fit) { return coefficient_plot(Comparison{{{"", fit}}}); }

}  // namespace ergm
