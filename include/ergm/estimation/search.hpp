#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <ergm/estimation/boundary.hpp>
#include <ergm/estimation/search_verdicts.hpp>
#include <ergm/estimation/warm_start.hpp>
#include <ergm/numeric/hull.hpp>

namespace ergm::detail {

/// What an estimator decided to do next from a sample.
struct Step {
  Vector move;          ///< In the cloud's coordinates.
  double fraction = 0;  ///< Of the way from the sample's mean to the data.
};

/// The loop that MCMC-MLE and Robbins-Monro share: sample, check that the last step did no harm, back off if it did,
/// look into a sample that suggests there is no MLE, and otherwise let the estimator finish or step.
class Search {
 public:
  /// What differs between the estimators.
  struct Strategy {
    /// May enlarge the present sample. Returns the estimate, if the sample shows convergence.
    std::function<std::optional<Correction>(Search&)> finish;
    /// A step from the present sample of at most `radius` standard deviations.
    std::function<Step(Search&, double radius)> step;
  };

  Search(const Problem& problem, const FitOptions& options, const StartingPoint& start, Fit& fit, Monitor& monitor)
      : problem_(problem),
        options_(options),
        start_(start),
        fit_(fit),
        monitor_(monitor),
        tie_limit_(runaway_limit(problem, start_.expected_ties)),
        samples_(problem, {options.seed, Purpose::estimation, options.chains, options.threads, false, tie_limit_},
                 monitor),
        boundary_(problem, start, {options.seed, static_cast<std::uint64_t>(Purpose::probe) << 32U, false, tie_limit_},
                  monitor),

        scale_(samples_.all().sweep() + start_.expected_ties + problem.network().node_count()),
        first_time_(samples_.all().time() + 6 * start_.expected_ties) {
    samples_.all().set_gauge(score_gauge(problem, fit.coefficients, monitor));
  }

  /// Leaves the estimate in the fit, or throws a verdict.
  void run(const Strategy& strategy) {
    for (const Vector& suspect : start_.suspects) boundary_.examine(suspect, fit_.observed, start_.anchor);
    const Vector first = warm_start();
    // At so loose a precision the least sample is enough without the score, which would double its cost.
    if (precision_of(problem_, options_) > 0.15) samples_.all().set_gauge(std::nullopt);
    if (attempt(strategy, first)) return;
    samples_.reset(first_time_);
    // A poor start can lie beyond a phase transition. From the anchor, the way leads through sound models.
    if (!from_anchor_ && iterations_left() && attempt(strategy, start_.anchor)) return;
    if (problem_.has_targets() && last_) {
      // Targets that no graphs can average to look just the same to the search.
      examine_hull(last_->cloud, hull_exit(last_->cloud.points, last_->cloud.sampled_target));
      boundary_.examine(travel(), fit_.observed, start_.anchor);
    }
    if (iterations_left() || rejections_ > 2) throw failed_search(problem_, fit_, failed_by_slowness_);
    throw unfinished_search(problem_, fit_);
  }

  // For strategies. After `collect` or `grow` has returned false there is no cloud, and the strategy must give up.

  bool collect(double effective) { return look(samples_.collect(effective, longest_time())); }
  bool grow(double factor, double given_factor) { return look(samples_.grow(factor, given_factor, longest_time())); }

  [[nodiscard]] const Cloud& cloud() const { return *cloud_; }
  [[nodiscard]] const Vector& coefficients() const { return coefficients_; }
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const FitOptions& options() const { return options_; }
  [[nodiscard]] bool decays_wait() const { return free_.size() < free_coefficients(problem_, coefficients_).size(); }
  Samples& samples() { return samples_; }

  /// How much of its promise the last step kept: 1 if the mean moved as far towards the data as the step aimed.
  [[nodiscard]] double progress() const {
    if (!last_ || last_->size == 0) return 0;
    const Cloud& before = last_->cloud;
    const double left =
        inner(before.target, transposed_times(before.axes, cloud_->gap)) / inner(before.target, before.target);
    return (1 - left) / fit_.history[last_->iteration].step_length;
  }

  /// The longest step towards the data, as a fraction of the way, that stays inside the sample's convex hull. Data that
  /// lie exactly on the hull may lie on the boundary of all possible statistics, so that is looked into.
  double hull_step() {
    const HullExit exit = hull_exit(cloud_->points, cloud_->sampled_target);
    if (std::abs(exit.step - 1) < 1e-7 || (problem_.has_targets() && exit.step < 1 && fit_.history.size() % 16 == 0)) {
      examine_hull(*cloud_, exit);
    }
    return exit.step;
  }

 private:
  /// The last sample that did no harm, and the step from it that is being tried.
  struct Foothold {
    Cloud cloud;
    Vector coefficients;
    Vector step;      // In the statistics' coefficients.
    double size = 0;  // In standard deviations.
    int failures = 0;
    std::size_t iteration = 0;
  };

  [[nodiscard]] bool iterations_left() const { return std::cmp_less(fit_.history.size(), options_.most_iterations); }

  /// On a small network, ordinary steps from the MPLE are as quick.
  Vector warm_start() {
    Ensemble& ensemble = samples_.all();
    if (start_.mple_axes.cols() == 0 || !ensemble.gauge() || ensemble.sweep() < 100) return start_.start;

    WarmStart method(problem_, options_, start_, ensemble);
    const std::optional<Vector> start = method.run(monitor_);
    start_is_decisive_ = start && method.decisive();
    if (!start) ensemble.reset();
    return start.value_or(start_.start);
  }

  /// Returns whether it converged.
  bool attempt(const Strategy& strategy, const Vector& start) {
    coefficients_ = start;
    from_anchor_ = start == start_.anchor;
    free_ = free_coefficients(problem_, start, false);
    last_.reset();
    radius_ = std::numeric_limits<double>::infinity();
    rejections_ = 0;
    samples_.all().set_time(good_time_ = first_time_);
    while (iterations_left()) {
      fit_.coefficients = coefficients_;
      monitor_.report({std::string(method_name(fit_.method)), static_cast<int>(fit_.history.size()) + 1,
                       last_ ? last_->cloud.distance : Progress{}.distance, to_list(coefficients_)});
      const double steps_before = samples_.steps_taken();
      samples_.move_to(coefficients_, 1);
      // Where draws cost next to nothing, more of them save iterations.
      const double effective =
          std::max(12 + 1.5 * static_cast<double>(free_.size()), std::min(200.0, 20'000 / good_time_));
      std::optional<Correction> estimate;
      const bool sampled = start_is_decisive_ ? collect_near_data(effective) : collect(effort_ * effective);
      if (sampled && !harmful() && cloud_->relations.empty()) {
        free_decays_when_near();
        if (cloud_->relations.empty()) estimate = strategy.finish(*this);
      }
      record(samples_.steps_taken() - steps_before);
      if (std::exchange(start_is_decisive_, false))
        check_decisive_start(problem_, fit_, outcome_ == Ensemble::Outcome::too_slow);
      if (estimate) {
        conclude(*estimate);
        return true;
      }
      if (cloud_ && !harmful()) {
        advance(strategy);
      } else if (!back_off()) {
        break;
      }
    }
    return false;
  }

  /// Like `collect`, but it stops once the chains have left the data. Waiting for them to settle elsewhere takes long,
  /// and a sample that spans their way there is so wide that the data seem near.
  bool collect_near_data(double effective) {
    for (double patience = 8 * scale_;; patience *= 2) {
      const Ensemble::Outcome outcome = samples_.collect(effective, std::min(patience, longest_time()));
      const Vector present = samples_.all().densest_statistics();
      // In the pseudo-likelihood's standard deviations, which do not depend on the sample.
      const double distance = length(transposed_times(start_.mple_axes, plus(present, -1, fit_.observed)));
      if (problem_.missing_dyads() == 0 && distance > 100 && far_from_data(fit_, present, free_))
        return look(Ensemble::Outcome::too_slow);
      if (outcome != Ensemble::Outcome::too_slow || patience >= longest_time()) return look(outcome);
    }
  }

  /// From the anchor to here.
  [[nodiscard]] Vector travel() const {
    Vector way = zeros(problem_.size());
    for (const Index k : free_) way[k] = coefficients_[k] - start_.anchor[k];
    return way;
  }

  /// Mixing that gets much worse from one step to the next means that the chains have found a second mode.
  [[nodiscard]] double longest_time() const {
    const double usual = 300 * scale_ + 100'000;
    return start_is_decisive_ ? usual : std::min(std::max(usual, 10 * good_time_), 1000 * scale_ + 300'000);
  }

  bool look(Ensemble::Outcome outcome) {
    outcome_ = outcome;
    cloud_.reset();
    if (outcome == Ensemble::Outcome::done) cloud_ = samples_.cloud(free_);
    return cloud_.has_value();
  }

  /// Far from the MLE, and above all where a curved term's coefficient is near 0, a step in its decay means nothing.
  void free_decays_when_near() {
    if (!decays_wait() || cloud_->distance > 2) return;
    free_ = free_coefficients(problem_, coefficients_);
    cloud_ = samples_.cloud(free_);
  }

  /// Whether the step to here lowered the likelihood, by the trapezoid rule on its slope, or threw the statistics off.
  [[nodiscard]] bool harmful() const {
    if (!last_ || last_->size == 0) return false;
    const double gain = inner(last_->step, plus(last_->cloud.gap, 1, cloud_->gap)) / 2;
    const double distance = length(transposed_times(last_->cloud.axes, cloud_->gap));
    return gain < -0.3 || distance > 1.5 * last_->cloud.distance + 3;
  }

  void record(double steps) {
    constexpr Index most_draws = 200;
    Iteration& iteration = fit_.history.emplace_back();
    iteration.coefficients = coefficients_;
    iteration.steps = steps;
    iteration.mean = cloud_ ? cloud_->mean : samples_.all().densest_statistics();
    const Vector gap = cloud_ ? cloud_->gap : plus(samples_.observed(), -1, iteration.mean);
    iteration.distance = cloud_  ? cloud_->distance
                         : last_ ? length(transposed_times(last_->cloud.axes, gap))
                                 : std::numeric_limits<double>::infinity();
    if (!cloud_) return;
    const Matrix draws = samples_.all().draws();
    iteration.cloud = Matrix(std::min(most_draws, draws.rows()), draws.cols());
    for (Index row = 0; row < iteration.cloud.rows(); ++row) {
      for (Index k = 0; k < draws.cols(); ++k)
        iteration.cloud(row, k) = draws(row * draws.rows() / iteration.cloud.rows(), k);
    }
  }

  void advance(const Strategy& strategy) {
    good_time_ = samples_.all().time();
    if (last_) radius_ = std::max(radius_, 1.5 * last_->size);
    Vector push = zeros(problem_.size());
    for (const Vector& relation : cloud_->relations) push = plus(push, 1, unstick(relation));
    const Step step = cloud_->target.size() > 0 ? strategy.step(*this, radius_) : Step{};
    const Vector whole =
        with_safe_decays(problem_, coefficients_, cloud_->axes, plus(push, 1, times(cloud_->axes, step.move)));
    // A sample in which something hardly varies asks for an enormous step in it, and knows nothing of what lies there.
    constexpr double largest_effect = 4;
    const double fraction = cloud_->distance < 1 && cloud_->relations.empty()
                                ? 1
                                : std::min(1.0, largest_effect / boundary_.toggles().largest_effect(whole));
    fit_.history.back().step_length = fraction * step.fraction;
    const double size = fraction * length(step.move) + (cloud_->relations.empty() ? 0 : 1);
    last_ = Foothold{std::move(*cloud_), coefficients_, scaled(fraction, whole), size, 0, fit_.history.size() - 1};
    coefficients_ = after_step(problem_, coefficients_, last_->step);
    check_decays(problem_, coefficients_);
  }

  /// A step for a combination of statistics that never varied in the sample.
  Vector unstick(const Vector& relation) {
    boundary_.examine(relation, cloud_->data_mean, coefficients_, fit_.history.size() > 4);
    const double unit = boundary_.toggles().typical_change(relation);
    const double gap = inner(relation, cloud_->gap) / unit;
    if (std::abs(gap) > 1e-4) return scaled(std::copysign(1 / unit, gap), relation);
    samples_.all().set_time(std::min(2 * samples_.all().time(), longest_time()));
    return zeros(problem_.size());
  }

  /// Shortens the last step. Returns false if it is time to give up.
  bool back_off() {
    fit_.history.back().rejected = true;

    failed_by_slowness_ = outcome_ == Ensemble::Outcome::too_slow;
    rejections_ += failed_by_slowness_ ? 3 : 1;
    samples_.reset(good_time_);
    if (!last_) {
      for (const Index k : free_) coefficients_[k] = (coefficients_[k] + start_.anchor[k]) / 2;
      return !from_anchor_ && !std::exchange(halved_start_, true);
    }
    if (last_->size == 0 || (!from_anchor_ && rejections_ > 3 && last_->cloud.distance > 4)) return false;
    // A small sample can be wrong about a step, so while samples are cheap they grow and the search goes on.
    const bool cheap = samples_.steps_taken() < 2e7;
    if (cheap && cloud_) effort_ *= 1.3;
    // After several failures it is the foothold that is in doubt, and it is sampled again.
    const double shrink = ++last_->failures > 3 ? 0 : cloud_ ? 0.5 : 0.35;
    last_->step = scaled(shrink, last_->step);
    last_->size *= shrink;
    if (shrink > 0) radius_ = last_->size;
    fit_.history[last_->iteration].step_length *= shrink;
    coefficients_ = after_step(problem_, last_->coefficients, last_->step);
    return rejections_ <= (cheap && cloud_ ? 30 : 12);
  }

  void examine_hull(const Cloud& cloud, const HullExit& exit) {
    boundary_.examine(without_dust(times(cloud.sampled_axes, exit.normal), cloud.spreads, 1e-7), cloud.data_mean,
                      coefficients_);
  }

  void conclude(const Correction& estimate) {
    const Vector coefficients = after_step(problem_, coefficients_, estimate.step);
    accept_estimate(problem_, coefficients, estimate.covariance_root, fit_);
    for (Index k = 0; k < problem_.size(); ++k) {
      if (estimate.standard_errors[k] == 0) continue;
      fit_.mc_errors[k] = std::sqrt(estimate.mc_variances()[k]) * fit_.standard_errors[k] / estimate.standard_errors[k];
    }
    fit_.history.back().step_length = 1;
    fit_.autocorrelation_time = samples_.all().time();
    fit_.sample_target = cloud_->data_mean;
    const Matrix draws = samples_.all().draws();
    const Index length = draws.rows() / as_index(options_.chains);
    for (Index first = 0; first < draws.rows(); first += length)
      fit_.sample.emplace_back(draws.middleRows(first, length));
  }

  const Problem& problem_;
  const FitOptions& options_;
  const StartingPoint& start_;
  Fit& fit_;
  Monitor& monitor_;
  std::size_t tie_limit_;
  Samples samples_;
  BoundaryTest boundary_;
  std::vector<Index> free_;
  double scale_;          // The size of the network, in steps.
  double first_time_;     // A guess at the autocorrelation time.
  double good_time_ = 0;  // The autocorrelation time of the last good sample.

  Vector coefficients_;
  Ensemble::Outcome outcome_ = Ensemble::Outcome::done;
  std::optional<Cloud> cloud_;
  std::optional<Foothold> last_;
  bool start_is_decisive_ = false;
  bool from_anchor_ = false;
  bool halved_start_ = false;
  double radius_ = 0;
  double effort_ = 1;  // A factor on the size of each first sample.
  int rejections_ = 0;

  bool failed_by_slowness_ = false;
};

}  // namespace ergm::detail
