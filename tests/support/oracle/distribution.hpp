#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <limits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "support/oracle/setting.hpp"

namespace oracle {

/// The environment variable ERGM_TEST_EFFORT multiplies the length of every chain, to look for a smaller bias.
inline std::size_t effort() {
  const char* const text = std::getenv("ERGM_TEST_EFFORT");
  return text == nullptr ? 1 : std::max<std::size_t>(1, std::strtoul(text, nullptr, 10));
}

/// The probability of each graph, and a test of whether a chain has it.
class Distribution {
 public:
  /// An exact sampler exceeds this in about one of a million comparisons.
  static constexpr double alarm = 4.75;

  Distribution(const Setting& setting, const Vector& theta, bool given_observed = false) {
    const std::vector<double> natural = setting.natural(theta);
    std::vector<double> features;
    double total = 0;
    for_each_graph(setting.observed.shape, [&](const Adjacency& y) {
      if (!setting.rule.admits(y, setting.observed) || (given_observed && !setting.agrees_where_observed(y))) return;
      setting.measure(y, features);
      const double log_weight = Setting::log_weight(natural, features);
      if (std::isinf(log_weight)) return;
      graphs_.push_back({y.bits, std::exp(log_weight), features});
      total += graphs_.back().probability;
    });
    std::sort(graphs_.begin(), graphs_.end(), [](const Entry& a, const Entry& b) {
      return std::pair(a.probability, a.bits) > std::pair(b.probability, b.bits);
    });
    for (std::size_t k = 0; k < graphs_.size(); ++k) {
      graphs_[k].probability /= total;
      place_[graphs_[k].bits] = k;
    }
  }

  [[nodiscard]] std::size_t size() const { return graphs_.size(); }

  /// How far successive graphs of `draw` are from the distribution, in standard normal deviations: the worst of the
  /// frequencies of the graphs and the mean of each feature. It is infinite if one is outside the support.
  /// The draws may be correlated, since their noise is measured between batches.
  double discrepancy(std::size_t draws, const std::function<const ergm::Graph&()>& draw) const {
    const std::size_t length = draws * effort() / batches;
    Table visits(batches, std::vector<double>(size()));
    for (std::vector<double>& batch : visits) {
      for (std::size_t k = 0; k < length; ++k) {
        const auto found = place_.find(Adjacency::of(draw()).bits);
        if (found == place_.end()) return std::numeric_limits<double>::infinity();
        batch[found->second] += 1 / static_cast<double>(length);
      }
    }
    double worst = departure(frequency_residuals(visits, least_expected / static_cast<double>(length * batches)));
    for (std::size_t f = 0; f < graphs_[0].features.size(); ++f) {
      worst = std::max(worst, departure(mean_residuals(visits, f)));
    }
    return worst;
  }

 private:
  static constexpr std::size_t batches = 32;
  static constexpr double least_expected = 64;

  struct Entry {
    std::uint64_t bits;
    double probability;
    std::vector<double> features;
  };

  /// One row a batch.
  using Table = std::vector<std::vector<double>>;

  /// Pearson's residuals. Rare graphs are pooled until a cell has probability `least`.
  [[nodiscard]] Table frequency_residuals(const Table& visits, double least) const {
    Table residuals(batches);
    double rest = 1;
    for (std::size_t first = 0, last = 0; first < size(); first = last) {
      double probability = 0;
      while (last < size() && (probability < least || rest - probability < least)) {
        probability += graphs_[last++].probability;
      }
      rest -= probability;
      for (std::size_t b = 0; b < batches; ++b) {
        double share = 0;
        for (std::size_t k = first; k < last; ++k) share += visits[b][k];
        residuals[b].push_back((share - probability) / std::sqrt(probability));
      }
    }
    return residuals;
  }

  /// Nothing for a feature that so seldom varies that its batch means would be far from normal.
  [[nodiscard]] Table mean_residuals(const Table& visits, std::size_t feature) const {
    Table residuals(batches, {0.0});
    double unusual = 0;
    for (std::size_t k = 0; k < size(); ++k) {
      const double value = graphs_[k].features[feature] - graphs_[0].features[feature];
      if (std::abs(value) < 1e-9) continue;
      unusual += graphs_[k].probability;
      for (std::size_t b = 0; b < batches; ++b) residuals[b][0] += (visits[b][k] - graphs_[k].probability) * value;
    }
    return unusual < 0.05 ? Table(batches) : residuals;
  }

  /// The squared mean residual over its variance between batches is about F-distributed. Its degrees of freedom are
  /// Satterthwaite's, and Paulson's formula makes it normal.
  static double departure(Table residuals) {
    const auto dot = [](const std::vector<double>& a, const std::vector<double>& b) {
      double sum = 0;
      for (std::size_t k = 0; k < a.size(); ++k) sum += a[k] * b[k];
      return sum;
    };
    constexpr double count = batches;
    std::vector<double> mean(residuals[0].size());
    for (std::size_t k = 0; k < mean.size(); ++k) {
      for (const std::vector<double>& batch : residuals) mean[k] += batch[k] / count;
      for (std::vector<double>& batch : residuals) batch[k] -= mean[k];
    }
    if (dot(mean, mean) < 1e-18) return 0;
    double variance = 0;
    double squared_covariance = 0;
    for (std::size_t a = 0; a < batches; ++a) {
      variance += dot(residuals[a], residuals[a]) / (count - 1);
      for (std::size_t b = 0; b < a; ++b) {
        squared_covariance += std::pow(dot(residuals[a], residuals[b]), 2) * 2 / (count * (count - 1));
      }
    }
    if (variance < 1e-24) return std::numeric_limits<double>::infinity();
    const double spread = 2.0 / 9 / std::max(1.0, variance * variance / squared_covariance);
    const double noise_spread = spread / (count - 1);
    const double root = std::cbrt(count * dot(mean, mean) / variance);
    return ((1 - noise_spread) * root - (1 - spread)) / std::sqrt(spread + noise_spread * root * root);
  }

  std::vector<Entry> graphs_;  // The likeliest first.
  std::unordered_map<std::uint64_t, std::size_t> place_;
};

}  // namespace oracle
