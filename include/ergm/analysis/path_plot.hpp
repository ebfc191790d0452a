#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <ergm/analysis/plot_script.hpp>
#include <ergm/estimation/fit.hpp>
#include <ergm/numeric/draws.hpp>

namespace ergm {

namespace detail {

using Axes = std::array<Index, 2>;

inline const Vector& path_target(const Fit& fit) {
  return fit.sample_target.size() > 0 ? fit.sample_target : fit.observed;
}

/// The two statistics whose means started farthest from the observed values, in the last cloud's standard deviations.
inline Axes farthest_axes(const Fit& fit, const Iteration& first, const Iteration& last) {
  std::vector<Index> order;
  std::vector<double> distances;
  for (Index k = 0; k < first.mean.size(); ++k) {
    const double spread = last.cloud.rows() > 1 ? std::sqrt(Draws(last.cloud, k).variance()) : 1;
    const bool moves = spread > 0 && !(as_size(k) < fit.offsets.size() && fit.offsets[as_size(k)]);
    distances.push_back(moves ? std::abs(first.mean[k] - path_target(fit)[k]) / spread : -1);
    order.push_back(k);
  }
  if (order.size() < 2) fail("the path needs a model with two statistics");
  std::sort(order.begin(), order.end(), [&](Index a, Index b) {
    return std::pair(distances[as_size(b)], a) < std::pair(distances[as_size(a)], b);
  });
  return {std::min(order[0], order[1]), std::max(order[0], order[1])};
}

inline Axes named_axes(const Fit& fit, const std::vector<std::string>& names) {
  if (names.size() != 2) fail("the path is drawn for two statistics, not ", names.size());
  const auto place = [&](const std::string& name) {
    const auto found = std::find(fit.names.begin(), fit.names.end(), name);
    if (found == fit.names.end()) fail("the model has no statistic \"", name, "\"; it has ", join(fit.names));
    return static_cast<Index>(found - fit.names.begin());
  };
  return {place(names[0]), place(names[1])};
}

inline void draw_clouds(PlotScript& script, const Fit& fit, const std::vector<std::size_t>& kept, Axes axes) {
  const Index x = axes[0];
  const Index y = axes[1];
  const std::string clouds = script.begin_data();
  for (const std::size_t step : kept) {
    const Iteration& one = fit.history[step];
    const auto number = static_cast<double>(step + 1);
    script.row({one.mean[x], one.mean[y], number}, 10);
    for (Index row = 0; row < one.cloud.rows(); ++row) script.row({one.cloud(row, x), one.cloud(row, y), number}, 10);
  }
  script.end_data();
  const std::string means = script.begin_data();
  for (const std::size_t step : kept) script.row({fit.history[step].mean[x], fit.history[step].mean[y]}, 10);
  script.end_data();
  const std::string target = script.begin_data();
  script.row({path_target(fit)[x], path_target(fit)[y]}, 10);
  script.end_data();
  script.line("set origin 0,0; set size 0.64,1; set offsets graph 0.03, graph 0.03, graph 0.03, graph 0.03");
  script.line("set autoscale fix; set key above Left reverse samplen 2");
  script.line("set xlabel ", plot_text(fit.names[as_size(x)]), "; set ylabel ", plot_text(fit.names[as_size(y)]));
  script.line(
      "plot ", clouds, " using 1:2:3 with points pointtype 7 pointsize 0.35 palette notitle, ", means,
      " with linespoints pointtype 7 pointsize 0.6 linewidth 1.5 linecolor rgb 'black' title 'Means of the samples', ",
      target, " with points pointtype 2 pointsize 2 linewidth 3 linecolor rgb ", observed_colour, " title 'Observed'");
}

inline void draw_progress(PlotScript& script, const Fit& fit, const std::vector<std::size_t>& kept) {
  const std::string data = script.begin_data();
  double farthest = 1;
  double nearest = 0.1;
  for (const std::size_t step : kept) {
    const double distance = std::clamp(fit.history[step].distance, 1e-3, 1e9);
    script.row({static_cast<double>(step + 1), distance, fit.history[step].step_length});
    farthest = std::max(farthest, distance);
    nearest = std::min(nearest, distance);
  }
  script.end_data();
  const std::size_t count = fit.history.size();
  const std::string style = " with linespoints pointtype 7 pointsize 0.9 palette";
  script.line("unset key; unset offsets; set lmargin 9; set xrange [0.5:", count, ".5]; set xtics ", 1 + count / 8);
  script.line("set origin 0.64,0.5; set size 0.36,0.47; unset xlabel; set ylabel 'Distance (SDs)'; set logscale y");
  script.line("plot [] [", nearest / 1.5, ':', farthest * 1.5, "] ", data, " using 1:2:1", style);
  script.line("set origin 0.64,0; set size 0.36,0.5; set ylabel 'Step length'; unset logscale y; set ytics 0.25");
  script.line("set xlabel 'Iteration", kept.size() < count ? " (gaps: rejected)'" : "'");
  script.line("plot [] [0:1.05] ", data, " using 1:3:1", style);
}

}  // namespace detail

/// The way that partial stepping took to the observed statistics: each sample's cloud in two statistics, then the
/// distance and the step length of each iteration. Samples that the estimator rejected are left out. By default the
/// statistics are the two that had farthest to go.
inline Plot path_plot(const Fit& fit, const std::vector<std::string>& statistics = {}) {
  using namespace detail;
  std::vector<std::size_t> kept;
  for (std::size_t step = 0; step < fit.history.size(); ++step) {
    if (!fit.history[step].rejected && fit.history[step].mean.size() > 0) kept.push_back(step);
  }
  if (kept.empty()) fail("this fit took no step from a sample, so there is no path to plot");
  const Axes axes = statistics.empty() ? farthest_axes(fit, fit.history[kept.front()], fit.history[kept.back()])
                                       : named_axes(fit, statistics);
  PlotScript script;
  script.line("set palette defined (0 '#f2c14e', 1 '#5ec27a', 2 '#2a9db0', 3 '#3d5aa9'); unset colorbox");
  script.line("set cbrange [", kept.front(), ".9:", kept.back() + 1, ".1]; set multiplot");
  draw_clouds(script, fit, kept, axes);
  draw_progress(script, fit, kept);
  script.line("unset multiplot");
  return script.finish(860, 460);
}

}  // namespace ergm
