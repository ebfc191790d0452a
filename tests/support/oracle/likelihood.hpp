#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <Eigen/Cholesky>

#include "support/oracle/setting.hpp"

namespace oracle {

struct Estimate {
  Vector coefficients{};
  Vector standard_errors{};  ///< 0 for offsets.
  double log_likelihood = 0;
};

/// The likelihood of a setting's observed dyads, from every graph that satisfies its constraint.
class Likelihood {
 public:
  /// Of the statistics that belong to the estimated coefficients.
  struct Moments {
    double log_total = 0;
    Vector mean{};
    Matrix covariance{};
  };

  explicit Likelihood(Setting setting) : setting_(std::move(setting)), estimated_(setting_.estimated()) {
    std::map<std::vector<double>, Class> classes;
    std::vector<double> features;
    for_each_graph(setting_.observed.shape, [&](const Adjacency& y) {
      if (!setting_.rule.admits(y, setting_.observed)) return;
      setting_.measure(y, features);
      Class& found = classes[features];
      ++found.graphs;
      if (setting_.agrees_where_observed(y)) ++found.like_observed;
    });
    for (const auto& entry : classes)
      classes_.push_back({entry.first, entry.second.graphs, entry.second.like_observed});
  }

  [[nodiscard]] const Setting& setting() const { return setting_; }

  /// Keeps only the graphs in which a feature has its observed value, and no longer estimates its coefficient.
  /// For models that are not curved.
  void condition_on(Index feature) {
    const double value = observed(feature);
    std::erase_if(classes_, [&](const Class& one) { return std::abs(at(one.features, feature) - value) > 1e-9; });
    std::erase(estimated_, feature);
  }

  /// Whether a feature is observed at its greatest value or, if `sign` is negative, its least. No dyad may be missing.
  [[nodiscard]] bool at_bound(Index feature, double sign) const {
    const double value = observed(feature);
    return std::none_of(classes_.begin(), classes_.end(), [&](const Class& one) {
      return std::copysign(1, sign) * (at(one.features, feature) - value) > 1e-9;
    });
  }

  /// Holds at 0 each coefficient whose statistic is a combination of earlier ones. Returns whether there was one.
  bool drop_collinear() {
    const Vector zero = setting_.coefficients([] { return 0.0; });
    const std::vector<Index> all = std::exchange(estimated_, {});
    for (const Index k : all) {
      estimated_.push_back(k);
      const Eigen::LLT<Matrix> solver(moments(zero).covariance);
      if (solver.info() != Eigen::Success || solver.matrixLLT().diagonal().minCoeff() < 1e-6) estimated_.pop_back();
    }
    return estimated_ != all;
  }

  [[nodiscard]] double log_likelihood(const Vector& theta) const {
    return weigh(theta, true).log_total - weigh(theta, false).log_total;
  }

  /// That of the model in which every graph that satisfies the constraint is as likely as the next.
  [[nodiscard]] double uniform_log_likelihood() const {
    return log_likelihood(Vector::Zero(setting_.coefficients([] { return 0.0; }).size()));
  }

  [[nodiscard]] Moments moments(const Vector& theta, bool given_observed = false) const {
    const Weights weights = weigh(theta, given_observed);
    const std::vector<std::vector<double>> slopes = natural_slopes(theta);
    const auto size = static_cast<Index>(slopes.size());
    Moments result{weights.log_total, Vector::Zero(size), Matrix::Zero(size, size)};
    Vector deviation(size);
    double seen = 0;
    for (std::size_t c = 0; c < classes_.size(); ++c) {
      const double probability = weights.probabilities[c];
      if (probability == 0) continue;
      for (Index k = 0; k < size; ++k) {
        deviation[k] = Setting::log_weight(at(slopes, k), classes_[c].features) - result.mean[k];
      }
      // West's update, which stays accurate when nearly all the weight is on one class.
      const double share = probability / (seen + probability);
      for (Index k = 0; k < size; ++k) {
        result.mean[k] += share * deviation[k];
        for (Index l = 0; l < size; ++l) result.covariance(k, l) += seen * share * deviation[k] * deviation[l];
      }
      seen += probability;
    }
    return result;
  }

  /// From the information at any coefficients; empty if that is not positive definite.
  [[nodiscard]] Vector standard_errors(const Vector& theta) const {
    const Eigen::LLT<Matrix> solver(Matrix(moments(theta).covariance - moments(theta, true).covariance));
    if (solver.info() != Eigen::Success) return {};
    const Matrix covariance = solver.solve(Matrix::Identity(solver.rows(), solver.rows()));
    Vector errors = Vector::Zero(theta.size());
    for (Index k = 0; k < covariance.rows(); ++k) errors[at(estimated_, k)] = std::sqrt(covariance(k, k));
    return errors;
  }

  /// The maximum that Fisher scoring climbs to, unless it is at infinity or not unique. With missing dyads or a decay
  /// it may be a local one.
  [[nodiscard]] std::optional<Estimate> maximise() const {
    return maximise(setting_.coefficients([] { return 0.0; }), true);
  }

  [[nodiscard]] std::optional<Estimate> maximise(Vector theta, bool cold = false) const {
    const auto size = static_cast<Index>(estimated_.size());
    for (int iteration = 0; iteration < 400; ++iteration) {
      const Moments all = moments(theta);
      const Moments given = moments(theta, true);
      const Vector score = given.mean - all.mean;
      Matrix information = all.covariance - given.covariance;
      // A decay has no effect while its coefficient is 0.
      if (cold && iteration < 3) information.diagonal().array() += 0.1;
      Eigen::LLT<Matrix> solver(information);
      const bool concave = solver.info() == Eigen::Success;
      if (!concave && solver.compute(all.covariance).info() != Eigen::Success) return std::nullopt;
      const Matrix covariance = solver.solve(Matrix::Identity(size, size));
      const Vector step = covariance.lazyProduct(score);
      if (size > 0 && !(covariance.diagonal().maxCoeff() < largest_variance)) return std::nullopt;
      const double value = given.log_total - all.log_total;
      if (score.dot(step) < 1e-13 && !(cold && iteration < 3)) {
        if (!concave) return std::nullopt;
        Estimate estimate{theta, Vector::Zero(theta.size()), value};
        for (Index k = 0; k < size; ++k) estimate.standard_errors[at(estimated_, k)] = std::sqrt(covariance(k, k));
        return estimate;
      }
      theta = climb(theta, step, value, score.dot(step));
    }
    return std::nullopt;
  }

 private:
  /// On the way to a boundary the variance grows without limit, while the gain of a step is about its inverse.
  static constexpr double largest_variance = 1e9;

  /// Graphs with the same features.
  struct Class {
    std::vector<double> features{};
    double graphs = 0;
    double like_observed = 0;  // Those of them that agree with the observed dyads.
  };

  struct Weights {
    double log_total = 0;
    std::vector<double> probabilities{};
  };

  template <class Value>
  static const Value& at(const std::vector<Value>& values, Index k) {
    return values[static_cast<std::size_t>(k)];
  }

  [[nodiscard]] double observed(Index feature) const {
    std::vector<double> features;
    setting_.measure(setting_.observed, features);
    return at(features, feature);
  }

  [[nodiscard]] Weights weigh(const Vector& theta, bool given_observed) const {
    const std::vector<double> natural = setting_.natural(theta);
    std::vector<double> weights;
    weights.reserve(classes_.size());
    for (const Class& one : classes_) {
      weights.push_back(std::log(given_observed ? one.like_observed : one.graphs) +
                        Setting::log_weight(natural, one.features));
    }
    const double largest = *std::max_element(weights.begin(), weights.end());
    double total = 0;
    for (double& weight : weights) total += weight = std::exp(weight - largest);
    for (double& weight : weights) weight /= total;
    return {largest + std::log(total), weights};
  }

  /// The derivative of the natural parameters in each estimated coefficient, by central differences.
  [[nodiscard]] std::vector<std::vector<double>> natural_slopes(const Vector& theta) const {
    constexpr double half_width = 0x1p-14;
    std::vector<std::vector<double>> slopes;
    for (const Index k : estimated_) {
      Vector moved = theta;
      moved[k] = theta[k] + half_width;
      std::vector<double> slope = setting_.natural(moved);
      moved[k] = theta[k] - half_width;
      const std::vector<double> below = setting_.natural(moved);
      for (std::size_t f = 0; f < slope.size(); ++f) {
        slope[f] = slope[f] == below[f] ? 0 : (slope[f] - below[f]) / (2 * half_width);
      }
      slopes.push_back(std::move(slope));
    }
    return slopes;
  }

  /// Halves the step until it gains a fair part of what its slope promises.
  [[nodiscard]] Vector climb(const Vector& theta, const Vector& step, double value, double slope) const {
    for (double length = std::min(1.0, 2 / step.norm()); length > 1e-9; length /= 2) {
      Vector next = theta;
      for (Index k = 0; k < step.size(); ++k) next[at(estimated_, k)] += length * step[k];
      if (log_likelihood(next) >= value + 0.25 * length * slope - 1e-13) return next;
    }
    return theta;
  }

  Setting setting_;
  std::vector<Index> estimated_;
  std::vector<Class> classes_;
};

}  // namespace oracle
