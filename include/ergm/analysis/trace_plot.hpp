#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <ergm/analysis/diagnostics.hpp>
#include <ergm/analysis/plot_script.hpp>

namespace ergm {

namespace detail {

inline void draw_trace(PlotScript& script, const Fit& fit, Index k, const ChainDiagnostic& diagnostic) {
  const Index length = fit.sample[0].rows();
  const Index stride = 1 + length * as_index(fit.sample.size()) / 1500;
  const double bandwidth = 0.3 * diagnostic.standard_deviation;
  std::vector<std::string> traces;
  std::vector<std::string> densities;
  for (const Matrix& chain : fit.sample) {
    const std::string data = script.begin_data();
    for (Index row = 0; row < length; row += stride) script.row({static_cast<double>(row + 1), chain(row, k)}, 10);
    script.end_data();
    const std::string style = concat(" with lines linecolor rgb ", plot_colour(traces.size()));
    traces.push_back(concat(data, " using 1:2", style, " linewidth 0.6"));
    densities.push_back(concat(data, " using 2:(1) smooth kdensity bandwidth ", bandwidth, style, " linewidth 1.3"));
  }
  const std::string observed = concat(" nohead front linewidth 1.5 dashtype 2 linecolor rgb ", observed_colour);
  const Draws draws(series_of(fit.sample, k));
  const std::string range = concat('[', std::min(draws.sorted().front(), diagnostic.observed) - bandwidth, ':',
                                   std::max(draws.sorted().back(), diagnostic.observed) + bandwidth, ']');
  script.line("set title ", plot_text(diagnostic.name), " offset 0,-0.7; set lmargin 9; set ytics ",
              round_step((draws.sorted().back() - draws.sorted().front()) / 5, 1e-30));
  script.line("set arrow 1 from graph 0, first ", diagnostic.observed, " to graph 1, first ", diagnostic.observed,
              observed);
  script.line("plot [1:", length, "] ", range, ' ', join(traces));
  script.line("set title 'Effective size ", fixed_text(diagnostic.effective_size, 0), ", R-hat ",
              fixed_text(diagnostic.r_hat, 3), "'; set ytics ('' 0); set lmargin 3");
  script.line("set arrow 1 from first ", diagnostic.observed, ", graph 0 to first ", diagnostic.observed, ", graph 1",
              observed);
  script.line("plot ", range, " [0:*] ", join(densities));
}

}  // namespace detail

/// Each chain's trace and density in the fit's last sample, with the observed value. Of a model with over 24
/// statistics, those that mixed worst.
inline Plot trace_plot(const Fit& fit) {
  using namespace detail;
  constexpr std::size_t most = 24;
  const std::vector<ChainDiagnostic> statistics = diagnose(fit).statistics;
  std::vector<std::size_t> shown(statistics.size());
  std::iota(shown.begin(), shown.end(), 0);
  std::erase_if(shown, [&](std::size_t k) { return statistics[k].standard_deviation == 0; });
  if (shown.empty()) fail("this fit kept no sample whose statistics vary, so there are no traces to plot");
  std::string title = "Traces and densities of each chain, and the observed values (dashed)";
  if (shown.size() > most) {
    title += concat(": the ", most, " slowest of ", shown.size(), " statistics");
    std::sort(shown.begin(), shown.end(), [&](std::size_t a, std::size_t b) {
      return std::pair(statistics[a].effective_size, a) < std::pair(statistics[b].effective_size, b);
    });
    shown.resize(most);
  }
  const int across = shown.size() > 6 ? 2 : 1;
  const int rows = (static_cast<int>(shown.size()) + across - 1) / across;
  PlotScript script;
  script.line("set multiplot layout ", rows, ',', 2 * across, " title ", plot_text(title));
  script.line("set tics font ',8'; set xtics offset 0,0.3; set tmargin 2.6; set bmargin 1.4");
  for (const std::size_t k : shown) draw_trace(script, fit, as_index(k), statistics[k]);
  script.line("unset multiplot");
  return script.finish(across == 1 ? 860 : 1500, 40 + 145 * rows);
}

}  // namespace ergm
