#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include <ergm/analysis/slope.hpp>
#include <ergm/estimation/verdicts.hpp>
#include <ergm/numeric/lobatto.hpp>

namespace ergm::detail {

/// The change in the log-likelihood along a straight line of coefficients, origin + t direction: the integral of its
/// slope, over panels of the Lobatto rule. A small sample at each knot shows where panels must be split, and how to
/// share out the effort.
class PathIntegral {
 public:
  /// `error` is about the one wanted.
  PathIntegral(Samples& samples, Monitor& monitor, Vector origin, Vector direction, double error)
      : samples_(samples),
        monitor_(monitor),
        origin_(std::move(origin)),
        direction_(std::move(direction)),
        error_(error) {}

  /// From t = 0 to 1.
  void survey() {
    panels_.push_back(lay_panel(0, no_knot, add_knot(1)));
    weigh_knots();
  }

  /// The same up to t = infinity, where the data have the greatest direction . statistics of any graph. The panels
  /// end once half the graphs are at that extreme too.
  void survey_to_infinity() {
    std::size_t end = add_knot(0);
    while (knots_[end].slope.share_at_extreme < 0.5 && knots_.size() < most_knots) {
      // A few standard deviations, and few enough units of a count that a rare one does not vanish within them.
      const double natural = 6 / (knots_[end].slope.spread + 1e-6);
      const double start = knots_[end].at;
      const std::size_t first =
          std::exchange(end, add_knot(start + std::min(natural, std::clamp(natural / 4, 2.0, 300.0))));
      panels_.push_back(lay_panel(start, first, end));
    }
    add_knot(knots_[end].at, true);
    weigh_knots();
  }

  /// Halves the roughest panel until the rule's error is at most `allowed`, or the chains have taken `most_steps`.
  void split_panels(double allowed, double most_steps) {
    while (rule_error() > allowed && samples_.steps_taken() < most_steps && knots_.size() < most_knots) {
      Panel& roughest = *std::max_element(panels_.begin(), panels_.end(), [&](const Panel& a, const Panel& b) {
        return rule_error(a) < rule_error(b);
      });
      const Panel whole = roughest;
      const std::size_t middle = whole[whole.size() / 2];
      roughest = lay_panel(knots_[middle].at, middle, whole.back());
      panels_.push_back(lay_panel(knots_[whole.front()].at, whole.front(), middle));
    }
    weigh_knots();
  }

  /// The standard deviation that one step would give, if spread over the knots in the best way.
  [[nodiscard]] double difficulty() const {
    double sum = 0;
    for (const Knot& knot : knots_) sum += knot.difficulty();
    return sum;
  }

  /// Samples the knots again, aiming for each to add a variance of at most `rate` times its difficulty.
  void refine(double rate) {
    std::vector<Knot*> order;
    for (Knot& knot : knots_) {
      if (knot.variance() > rate * knot.difficulty()) order.push_back(&knot);
    }
    // Forwards, so that what is left of the burn-in errs the other way than in the survey.
    std::sort(order.begin(), order.end(),
              [](const Knot* a, const Knot* b) { return std::pair(a->at, a) < std::pair(b->at, b); });
    for (Knot* const knot : order) {
      const double growth = std::min(knot->variance() / (rate * knot->difficulty()) - 1, most_growth);
      samples_.all().set_time(knot->time);
      sample(*knot, std::max(least_sample, growth * knot->steps / knot->time));
    }
  }

  [[nodiscard]] double value() const {
    double sum = 0;
    for (const Knot& knot : knots_) sum += knot.weight * knot.slope.value;
    return sum;
  }

  /// From sampling: as it is, or as `refine(rate)` would leave it.
  [[nodiscard]] double variance(double rate = std::numeric_limits<double>::max()) const {
    double sum = 0;
    for (const Knot& knot : knots_) sum += std::min(knot.variance(), rate * knot.difficulty());
    return sum;
  }

  [[nodiscard]] double rule_error() const {
    double sum = 0;
    for (const Panel& panel : panels_) sum += rule_error(panel);
    return sum;
  }

 private:
  static constexpr double least_sample = 16;
  /// A short sample misjudges its error, and makes poor use of the controls.
  static constexpr double most_growth = 4;
  static constexpr std::size_t most_knots = 1000;
  static constexpr std::size_t no_knot = ~std::size_t{0};
  static constexpr double longest_time = 1e10;

  struct Knot {
    double at = 0;
    bool to_infinity = false;
    double weight = 0;  // 0 once its panel has been split.
    Slope slope{};
    double steps = 0;  // Of all its samples.
    double time = 0;

    [[nodiscard]] double variance() const { return weight * weight * slope.variance; }
    [[nodiscard]] double difficulty() const { return std::sqrt(variance() * steps); }
  };

  using Panel = std::array<std::size_t, lobatto::points.size()>;  // Places in `knots_`.

  [[nodiscard]] double width(const Panel& panel) const { return knots_[panel.back()].at - knots_[panel.front()].at; }

  [[nodiscard]] double rule_error(const Panel& panel) const {
    lobatto::Values values{};
    lobatto::Values variances{};
    for (std::size_t k = 0; k < panel.size(); ++k) {
      values[k] = knots_[panel[k]].slope.value;
      variances[k] = knots_[panel[k]].slope.variance;
    }
    return width(panel) * lobatto::error(values, variances);
  }

  void weigh_knots() {
    for (Knot& knot : knots_) knot.weight = knot.to_infinity ? 1 : 0;
    for (const Panel& panel : panels_) {
      for (std::size_t k = 0; k < panel.size(); ++k) knots_[panel[k]].weight += width(panel) * lobatto::weights[k];
    }
  }

  /// `first` is the knot at `start`, if there is one already. It goes backwards, since chains mostly mix faster nearer
  /// the origin: then the time from one knot gives the next enough burn-in.
  Panel lay_panel(double start, std::size_t first, std::size_t last) {
    const double end = knots_[last].at;
    Panel panel{};
    panel.back() = last;
    samples_.all().set_time(knots_[last].time);
    for (std::size_t k = panel.size() - 1; k-- > 0;) {
      panel[k] = k == 0 && first != no_knot ? first : add_knot(start + lobatto::points[k] * (end - start));
    }
    return panel;
  }

  std::size_t add_knot(double at, bool to_infinity = false) {
    // On a tiny graph, much of the slope can come from graphs rarer than one in a thousand.
    const double cheap_steps = is_tiny(samples_.problem().network().shape()) ? 60'000 : 4'000;
    const double effective =
        std::max((to_infinity ? 3 : 1) * least_sample, cheap_steps / std::max(samples_.all().time(), 20.0));
    sample(knots_.emplace_back(Knot{.at = at, .to_infinity = to_infinity}), effective);
    return knots_.size() - 1;
  }

  /// Pools a new sample with the knot's earlier ones.
  void sample(Knot& knot, double effective) {
    const Vector coefficients = plus(origin_, knot.at, direction_);
    monitor_.report({.stage = "log-likelihood", .iteration = ++samples_drawn_, .coefficients = to_list(coefficients)});
    // Chains start a good part of the path away, and b times of burn-in leave a bias of about spread^2 e^-2b / 40.
    samples_.move_to(coefficients, std::max(1.5, std::log(1 + spread_ * spread_ / (8 * error_)) / 2));
    if (samples_.collect(effective, longest_time) != Ensemble::Outcome::done) {
      throw degenerate_verdict(
          "in the long runs for the log-likelihood, a simulated graph ran away to far more ties than the network has");
    }
    Slope slope = measure_slope(samples_, direction_, knot.to_infinity);
    const double steps = samples_.all().steps_in_sample();
    const double share = steps / (steps + knot.steps);
    slope.value = share * slope.value + (1 - share) * knot.slope.value;
    slope.variance = share * share * slope.variance + (1 - share) * (1 - share) * knot.slope.variance;
    knot.slope = slope;
    knot.steps += steps;
    knot.time = samples_.all().time();
    spread_ = slope.spread;
  }

  Samples& samples_;
  Monitor& monitor_;
  Vector origin_;
  Vector direction_;
  double error_;
  double spread_ = 30;  // In the last sample.

  std::vector<Knot> knots_;
  std::vector<Panel> panels_;
  int samples_drawn_ = 0;
};

}  // namespace ergm::detail
