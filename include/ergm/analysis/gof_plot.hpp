#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <ergm/analysis/features.hpp>
#include <ergm/analysis/gof_panels.hpp>
#include <ergm/analysis/plot_script.hpp>

namespace ergm {

namespace detail {

/// For an axis that shows the square roots of counts up to `top`.
inline std::vector<Tic> root_tics(double top) {
  std::vector<Tic> tics{{"0", 0}};
  for (double power = 1; power <= top; power *= 10) {
    for (const double count : {power, 2 * power, 3 * power, 5 * power, 8 * power}) {
      if (count > top || std::sqrt(count) - tics.back().position < 0.13 * std::sqrt(top)) continue;
      tics.push_back({count < 1e7 ? fixed_text(count, 0) : number_text(count, 2), std::sqrt(count)});
    }
  }
  return tics;
}

/// Data columns: place, the quantiles 2.5, 25, 75 and 97.5%, the observed value.
template <class Scale>
void add_gof_row(PlotScript& script, double place, const Draws& draws, double observed, Scale scale) {
  script.row({place, scale(draws.quantile(0.025)), scale(draws.quantile(0.25)), scale(draws.quantile(0.75)),
              scale(draws.quantile(0.975)), scale(observed)});
}

inline constexpr const char* wide_band = " with boxxyerror linecolor rgb '#c6dbef', ";
inline constexpr const char* narrow_band = " with boxxyerror linecolor rgb '#5b9bd0', ";

inline void draw_histogram_panel(PlotScript& script, const GofPanel& panel) {
  const bool unreachable = panel.labels.back() == "Inf";
  Index shown = panel.observed.size() - (unreachable ? 1 : 0);
  const auto peak = [&](Index k) { return std::max(panel.observed[k], Draws(panel.simulated, k).quantile(0.975)); };
  while (shown > 1 && peak(shown - 1) == 0) --shown;
  const double first = unreachable ? 1 : 0;
  const double step = round_step(static_cast<double>(shown) / 12);
  const double gap = unreachable ? 1.5 * step : 0;
  const double last = first + static_cast<double>(shown - 1) + gap;
  const auto root = [](double count) { return std::sqrt(count); };
  std::vector<Tic> tics;
  double top = 1;
  const std::string data = script.begin_data();
  for (Index k = 0; k < panel.observed.size(); ++k) {
    const bool apart = unreachable && k + 1 == panel.observed.size();
    if (k >= shown && !apart) continue;
    const double place = apart ? last : first + static_cast<double>(k);
    if (apart) script.line();
    if (apart || std::fmod(place, step) == 0) tics.push_back({apart ? "none" : panel.labels[as_size(k)], place});
    add_gof_row(script, place, Draws(panel.simulated, k), panel.observed[k], root);
    top = std::max(top, peak(k));
  }
  script.end_data();
  script.tics("x", tics);
  script.tics("y", root_tics(1.1 * top));
  script.line("set xrange [", std::min(first, last) - 0.3 - 0.4 * step, ':', last + 0.3 + 0.4 * step, ']');
  script.line("set yrange [", -0.03 * root(top), ':', 1.05 * root(top), ']');
  script.line("set xlabel ", plot_text(panel.title));
  script.line("set ylabel ", plot_text(panel.items + " (square-root scale)"));
  const std::string sides = shown > 50 ? "($1-0.5):($1+0.5)" : "($1-0.38):($1+0.38)";
  script.line("plot ", data, " using 1:2:", sides, ":2:5", wide_band, data, " using 1:2:", sides, ":3:4", narrow_band,
              data, " using 1:6 with linespoints pointtype 7 pointsize ", shown > 50 ? 0.3 : 0.55,
              " linewidth 1.2 linecolor rgb ", observed_colour);
}

/// Returns the width of the names.
inline int draw_statistics_panel(PlotScript& script, const GofPanel& panel) {
  double low = -3;
  double high = 3;
  const std::string data = script.begin_data();
  for (Index k = 0; k < panel.observed.size(); ++k) {
    const Draws draws(panel.simulated, k);
    const double unit = draws.varies() ? std::sqrt(draws.variance()) : 1;
    const auto standardise = [&](double value) { return (value - draws.mean()) / unit; };
    add_gof_row(script, static_cast<double>(k), draws, panel.observed[k], standardise);
    low = std::min({low, standardise(panel.observed[k]), standardise(draws.quantile(0.025))});
    high = std::max({high, standardise(panel.observed[k]), standardise(draws.quantile(0.975))});
  }
  script.end_data();
  const int names_width = script.row_names(panel.labels, 5);
  script.line("set xtics ", round_step((high - low) / 8), "; unset ylabel; set xrange [", low - 0.04 * (high - low),
              ':', high + 0.04 * (high - low), ']');
  script.line("set xlabel ", plot_text(panel.title + " (SDs from the mean)"));
  script.line("plot ", data, " using 2:1:2:5:($1-0.3):($1+0.3)", wide_band, data, " using 2:1:3:4:($1-0.3):($1+0.3)",
              narrow_band, data, " using 6:1 with points pointtype 7 pointsize 0.7 linecolor rgb ", observed_colour);
  script.line("unset label; unset lmargin");
  return names_width;
}

}  // namespace detail

/// For each panel, the observed values over the middle 50% and 95% of the simulated ones.
inline Plot gof_plot(const GoodnessOfFit& gof) {
  using namespace detail;
  if (gof.panels.empty()) fail("there are no panels to plot");
  const int count = static_cast<int>(gof.panels.size());
  const int columns = count == 4 ? 2 : std::min(count, 3);
  const int rows = (count + columns - 1) / columns;
  int column_width = 430;
  int row_height = 270;
  PlotScript script;
  script.line("set multiplot layout ", rows, ',', columns, " title ",
              plot_text(concat("Observed (red) and the middle 50% and 95% of ", gof.panels[0].simulated.rows(),
                               " simulations (blue)")));
  for (const GofPanel& panel : gof.panels) {
    // The counts of a triad census differ too much for one scale.
    if (panel.items.empty() || panel.name == facts_of(Feature::triad_census).name) {
      column_width = std::max(column_width, 260 + draw_statistics_panel(script, panel));
      row_height = std::max(row_height, 70 + 15 * static_cast<int>(panel.labels.size()));
    } else {
      draw_histogram_panel(script, panel);
    }
  }
  script.line("unset multiplot");
  return script.finish(std::max(520, column_width * columns), 30 + row_height * rows);
}

}  // namespace ergm
