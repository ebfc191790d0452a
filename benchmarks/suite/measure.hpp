#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/core/matrix.hpp>

namespace suite {

inline double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// NaN if there are no values, as are the summaries below.
inline double median(std::vector<double> values) {
  if (values.empty()) return std::nan("");
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Of work(1) .. work(runs).
inline double median_seconds(std::uint64_t runs, const std::function<void(std::uint64_t seed)>& work) {
  std::vector<double> seconds;
  for (std::uint64_t seed = 1; seed <= runs; ++seed) seconds.push_back(seconds_of([&] { work(seed); }));
  return median(seconds);
}

inline double mean(const std::vector<double>& values, const std::function<double(double)>& of = std::identity{}) {
  double sum = 0;
  for (const double value : values) sum += of(value);
  return sum / static_cast<double>(values.size());
}

inline double geometric_mean(const std::vector<double>& values) {
  return std::exp(mean(values, [](double value) { return std::log(value); }));
}

inline double root_mean_square(const std::vector<double>& values) {
  return std::sqrt(mean(values, [](double value) { return value * value; }));
}

inline double standard_deviation(const std::vector<double>& values) {
  const double centre = mean(values);
  const auto count = static_cast<double>(values.size());
  return std::sqrt(mean(values, [&](double value) { return (value - centre) * (value - centre); }) * count /
                   (count - 1));
}

inline std::vector<double> entries_at(const std::vector<ergm::Vector>& vectors, ergm::Index k) {
  std::vector<double> entries;
  entries.reserve(vectors.size());
  for (const ergm::Vector& vector : vectors) entries.push_back(vector[k]);
  return entries;
}

/// Three significant digits, or more before the point, or a dash for NaN.
inline std::string figure(double value) {
  if (std::isnan(value)) return "-";
  return std::abs(value) >= 100 ? ergm::detail::number_text(std::round(value)) : ergm::detail::number_text(value, 3);
}

/// A row of a Markdown table, ready for the manual.
inline void print_row(const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) std::printf(&cell == cells.data() ? "| %-22s " : "| %12s ", cell.c_str());
  std::printf("|\n");
}

inline void print_header(const std::vector<std::string>& cells) {
  std::vector<std::string> rules(cells.size(), "-----------:");
  rules[0] = std::string(22, '-');
  std::printf("\n");
  print_row(cells);
  print_row(rules);
}

/// With no words, every name is chosen.
inline bool chosen(const std::string& name, const std::vector<std::string>& words) {
  return words.empty() || std::any_of(words.begin(), words.end(),
                                      [&](const std::string& word) { return name.find(word) != std::string::npos; });
}

}  // namespace suite
