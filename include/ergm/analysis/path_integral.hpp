#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <ergm/estimation/samples.hpp>
#include <ergm/estimation/verdicts.hpp>

namespace ergm::detail {

/// The change in the log-likelihood along a straight line of coefficients, origin + t direction. Its slope there is the
/// mean of direction . (data - statistics), and its curvature is minus the variance of that, so one sample gives both.
/// The trapezoid rule with its end correction uses both, and is exact for cubics.
class PathIntegral {
 public:
  PathIntegral(Samples& samples, Monitor& monitor, Vector origin, Vector direction)
      : samples_(samples), monitor_(monitor), origin_(std::move(origin)), direction_(std::move(direction)) {}

  /// Lays the knots from t = 0 to 1 with small samples, closer where the statistics vary more, but no closer than
  /// `least_width` unless the slope jumps between two. `fineness` scales every width.
  void survey(double least_width, double fineness) {
    add_knot(0);
    while (knots_.back().at < 1) {
      const double left = 1 - knots_.back().at;
      add_knot(1 - left * (1 - 1 / std::ceil(left / (fineness * std::clamp(next_width(), least_width, 0.25)) - 1e-9)));
    }
    for (std::size_t k = 0; k + 1 < knots_.size() && knots_.size() < most_knots;) {
      if (!hides_jump(k)) {
        ++k;
        continue;
      }
      const Knot middle{.at = knots_[k].at + width(k) / 2};
      survey_at(*knots_.insert(knots_.begin() + static_cast<std::ptrdiff_t>(k) + 1, middle));
    }
  }

  /// The same up to t = infinity, where the data have the greatest direction . statistics of any graph. Once a good
  /// share of the graphs are at that extreme too, minus the log of that share is all that is left to gain.
  void survey_to_infinity() {
    for (add_knot(0); knots_.back().share_at_extreme < 0.5 && knots_.size() < most_knots;) {
      add_knot(knots_.back().at + std::min(next_width(), std::clamp(next_width() / 4, 0.7, 100.0)));
    }
    sample(knots_.emplace_back(Knot{.at = knots_.back().at, .remainder = true}), 2 * survey_size);
  }

  /// The standard deviation that one step would give, if spread over the knots in the best way.
  [[nodiscard]] double difficulty() const {
    double sum = 0;
    for (std::size_t k = 0; k < knots_.size(); ++k) sum += knot_difficulty(k);
    return sum;
  }

  /// Samples the knots again, so that each has a variance of at most `rate` times its difficulty. The survey's samples
  /// chose the effort, so using them too would bias the result. They are kept only if `keep_survey`.
  void refine(double rate, bool keep_survey) {
    for (std::size_t k = knots_.size(); k-- > 0;) {
      const double allowed = rate * knot_difficulty(k) / (weight(k) * weight(k));
      Knot& knot = knots_[k];
      if (keep_survey && knot.variance <= allowed) continue;
      samples_.all().set_time(knot.time);
      sample(knot, std::max(2 * survey_size, allowed > 0 ? 0.7 * knot.effective * knot.variance / allowed : 0));
      for (int round = 0; knot.variance > allowed && allowed > 0 && round < 8; ++round) {
        const double factor = std::clamp(1.02 * knot.variance / allowed, 1.05, 2.0);
        require(samples_.grow(factor, factor, longest_time));
        measure(knot);
      }
    }
  }

  [[nodiscard]] double value() const {
    double sum = 0;
    for (std::size_t k = 0; k < knots_.size(); ++k)
      sum += weight(k) * knots_[k].slope + end_weight(k) * knots_[k].curvature;
    return sum;
  }

  /// From sampling, and from the rule.
  [[nodiscard]] double variance() const {
    double sampling = 0;
    double rule = 0;
    double rule_noise = 0;
    for (std::size_t k = 0; k < knots_.size(); ++k) {
      const Knot& knot = knots_[k];
      sampling += weight(k) * weight(k) * knot.variance + end_weight(k) * end_weight(k) * knot.curvature_variance();
      // The miss is width^3 / 12 of the next derivative. The rule's error is width^5 / 720 of the one after, which is
      // taken to be at most 2 / width times as large.
      if (k > 0) rule += width(k - 1) * miss(k - 1) / 30;
      rule_noise += std::pow((width(k - 1) * width(k - 1) + width(k) * width(k)) / 60, 2) * knot.curvature_variance();
    }
    return sampling + std::max(0.0, rule * rule - rule_noise);
  }

 private:
  static constexpr double survey_size = 24;
  static constexpr std::size_t most_knots = 1000;
  static constexpr double longest_time = 1e10;

  struct Knot {
    double at = 0;
    bool remainder = false;  // Then `slope` is the whole integral from here on.
    double slope = 0;
    double curvature = 0;
    double variance = 0;  // Of the slope.
    double effective = 0;
    double time = 0;
    double share_at_extreme = 0;
    Vector control{};  // The weights of the score that best cancel the slope's noise; empty if none help.

    [[nodiscard]] double curvature_variance() const { return 2 * curvature * curvature / effective; }
  };

  /// Neighbouring samples overlap well if they are two standard deviations apart.
  [[nodiscard]] double next_width() const { return 2 / std::sqrt(std::abs(knots_.back().curvature) + 1e-12); }

  /// Of the interval after knot k; 0 beyond either end.
  [[nodiscard]] double width(std::size_t k) const {
    return k < knots_.size() - 1 ? knots_[k + 1].at - knots_[k].at : 0;
  }
  [[nodiscard]] double weight(std::size_t k) const {
    return (width(k - 1) + width(k)) / 2 + (knots_[k].remainder ? 1 : 0);
  }
  [[nodiscard]] double end_weight(std::size_t k) const {
    return (width(k) * width(k) - width(k - 1) * width(k - 1)) / 12;
  }

  /// Of the change in slope over the interval after knot k, the part that the curvatures at its ends do not explain.
  [[nodiscard]] double miss(std::size_t k) const {
    return knots_[k + 1].slope - knots_[k].slope - width(k) * (knots_[k].curvature + knots_[k + 1].curvature) / 2;
  }

  /// Whether the curve is too far from a cubic there, beyond what the noise in the samples would make it seem.
  [[nodiscard]] bool hides_jump(std::size_t k) const {
    double noise = 0;
    for (const Knot* const knot : {&knots_[k], &knots_[k + 1]}) {
      noise += knot->variance + width(k) * width(k) * knot->curvature_variance() / 4;
    }
    const double size = std::abs(miss(k));
    return size > 3 * std::sqrt(noise) && size > 0.1 * std::abs(knots_[k + 1].slope - knots_[k].slope) &&
           width(k) * size > 0.03;
  }

  [[nodiscard]] double knot_difficulty(std::size_t k) const {
    return weight(k) * std::sqrt(knots_[k].variance * knots_[k].effective * knots_[k].time);
  }

  void add_knot(double at) { survey_at(knots_.emplace_back(Knot{.at = at})); }
  void survey_at(Knot& knot) { sample(knot, std::clamp(4'000 / samples_.all().time(), survey_size, 200.0)); }

  void sample(Knot& knot, double effective) {
    const Vector coefficients = plus(origin_, knot.at, direction_);
    monitor_.report({.stage = "log-likelihood", .iteration = ++samples_drawn_, .coefficients = to_list(coefficients)});
    // Every knot's burn-in errs the same way, so it is longer than an estimator's.
    samples_.move_to(coefficients, knot.time > 0 ? 3 : 1.5);
    require(samples_.collect(effective, longest_time));
    measure(knot);
  }

  static void require(Ensemble::Outcome outcome) {
    if (outcome == Ensemble::Outcome::done) return;
    throw degenerate_verdict(
        "in the long runs for the log-likelihood, a simulated graph ran away to far more ties than the network has");
  }

  void measure(Knot& knot) {
    const bool surveying = knot.time == 0;
    knot.slope = knot.curvature = knot.variance = 0;
    knot.effective = samples_.all().effective_size();
    knot.time = samples_.all().time();
    for (const double sign : {-1, 1}) {
      const Matrix draws = centred(sign < 0 ? samples_.all().draws() : samples_.data_draws(), samples_.observed());
      Matrix heights = transposed(as_row(times(draws, direction_)));
      const auto count = static_cast<double>(heights.rows());
      Matrix at_extreme = heights;
      for (Index row = 0; row < heights.rows(); ++row) at_extreme(row, 0) = std::abs(heights(row, 0)) < 1e-8 ? 1 : 0;
      const double share = std::max(column_means(at_extreme)[0], 0.5 / count);
      if (sign < 0) knot.share_at_extreme = share;
      // To first order, the error of log(share) is that of the mean of these.
      if (knot.remainder) heights = scaled(1 / share, at_extreme);
      knot.curvature += knot.remainder ? 0 : sign * covariance_of(heights)(0, 0);
      if (sign < 0 && samples_.all().gauged()) {
        if (surveying) knot.control = control_for(draws, heights);
        if (knot.control.size() > 0) heights = controlled(heights, knot.control);
      }
      knot.slope += sign * (knot.remainder ? std::log(share) : column_means(heights)[0]);
      knot.variance += variance_of_mean(heights);
    }
  }

  [[nodiscard]] double variance_of_mean(const Matrix& series) const {
    const auto count = static_cast<double>(series.rows());
    return variances_of_sums(centred(series, column_means(series)), samples_.all().chains())[0] / (count * count);
  }

  /// The score has mean 0, so taking any fixed combination of it from the heights keeps their mean.
  [[nodiscard]] Matrix controlled(const Matrix& heights, const Vector& control) const {
    return plus(heights, -1, transposed(as_row(times(samples_.all().readings(), control))));
  }

  /// H^-1 cov(statistics, heights), as in `Cloud::sharpen`. It comes from the survey alone: weights that were fitted to
  /// the sample they correct would bias every knot the same way.
  [[nodiscard]] Vector control_for(const Matrix& draws, const Matrix& heights) const {
    const Vector covariances = scaled(1 / static_cast<double>(draws.rows()),
                                      transposed_times(centred(draws, column_means(draws)), column(heights, 0)));
    Vector control = Orthogonalised(samples_.score_information(), 1e-7).solve(covariances);
    return variance_of_mean(controlled(heights, control)) < 0.7 * variance_of_mean(heights) ? control : Vector();
  }

  Samples& samples_;
  Monitor& monitor_;
  Vector origin_;
  Vector direction_;
  std::vector<Knot> knots_;

  int samples_drawn_ = 0;
};

}  // namespace ergm::detail
