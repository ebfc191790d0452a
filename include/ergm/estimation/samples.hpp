#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <ergm/estimation/cloud.hpp>
#include <ergm/estimation/score_gauge.hpp>

namespace ergm::detail {

/// A chain with more ties than this has left the data behind for good. Stopping it bounds time and memory.
inline std::size_t runaway_limit(const Problem& problem, double expected_ties = 0) {
  const double ties = std::max(expected_ties, static_cast<double>(problem.network().graph().tie_count()));
  const double observed_share =
      1 - static_cast<double>(problem.missing_dyads()) / static_cast<double>(problem.free_dyads());
  return static_cast<std::size_t>((ties > 100'000 ? 1.5 * ties + 150'000 : 3 * ties) / observed_share) + 150;
}

/// Draws the samples of an estimator: of the model and, if dyads are missing, of those given the others.
class Samples {
 public:
  using Outcome = Ensemble::Outcome;

  Samples(const Problem& problem, EnsembleOptions options, Monitor& monitor)
      : problem_(problem), all_(problem, options, monitor) {
    options.given_observed = true;
    if (problem.missing_dyads() > 0) given_.emplace(problem, options, monitor);
  }

  [[nodiscard]] const Problem& problem() const { return problem_; }
  Ensemble& all() { return all_; }
  [[nodiscard]] const Ensemble& all() const { return all_; }
  [[nodiscard]] double given_time() const { return given_ ? given_->time() : 1; }
  [[nodiscard]] double steps_taken() const { return all_.steps_taken() + (given_ ? given_->steps_taken() : 0); }

  /// Starts a fresh sample, after `burn_in` autocorrelation times.
  void move_to(const Vector& coefficients, double burn_in = 1.5) {
    coefficients_ = coefficients;
    observed_ = problem_.observed(coefficients);
    all_.set_coefficients(coefficients, burn_in);
    if (given_) given_->set_coefficients(coefficients, burn_in);
  }

  /// Sends the chains back to the network's graph, expecting this autocorrelation time.
  void reset(double time) {
    all_.reset();
    all_.set_time(time);
    if (given_) given_->reset();
  }

  Outcome collect(double effective, double longest_time) {
    const Outcome outcome = all_.collect(effective, longest_time);
    return outcome == Outcome::done && given_ ? given_->collect(effective, longest_time) : outcome;
  }

  Outcome grow(double factor, double given_factor, double longest_time) {
    const Outcome outcome = factor > 1 ? all_.grow(factor, longest_time) : Outcome::done;
    return outcome == Outcome::done && given_ && given_factor > 1 ? given_->grow(given_factor, longest_time) : outcome;
  }

  /// The mean of the score gauge's H.
  [[nodiscard]] Matrix score_information() const {
    return detail::score_information(all_.mean_gauge_sums(), problem_.size());
  }

  /// The data's statistics: one row, or draws of them if dyads are missing.
  [[nodiscard]] Matrix data_draws() const { return given_ ? given_->draws() : as_row(observed_); }

  [[nodiscard]] Cloud cloud(const std::vector<Index>& free) const {
    Cloud cloud(all_.draws(), data_draws(), free, all_.chains());
    if (all_.gauged()) cloud.sharpen(all_.readings(), score_information(), all_.chains());
    if (problem_.curved()) cloud.bend = times(transposed(cloud.axes), times(bend(cloud.gap), cloud.axes));
    return cloud;
  }

  [[nodiscard]] const Vector& observed() const { return observed_; }

 private:
  /// What the decays add to the Hessian of the log-likelihood. A step (a, b) in the coefficients of a curved statistic
  /// g and its derivative moves the decay by b / coefficient, which adds (a b g' + b^2 g'' / 2) / coefficient.
  [[nodiscard]] Matrix bend(const Vector& gap) const {
    Vector second = given_ ? given_->mean_bends() : zeros(gap.size());
    if (!given_) {
      State state = problem_.state();
      state.set_coefficients(to_list(coefficients_));
      state.add_bends(as_span(second));
    }
    second = plus(second, -1, all_.mean_bends());
    Matrix hessian = zeros(gap.size(), gap.size());
    for (Index k = 0; k < gap.size(); ++k) {
      if (!problem_.parameter(k).initial_decay || coefficients_[k - 1] == 0) continue;
      hessian(k, k - 1) = hessian(k - 1, k) = gap[k] / coefficients_[k - 1];
      hessian(k, k) = second[k] / coefficients_[k - 1];
    }
    return hessian;
  }

  const Problem& problem_;
  Ensemble all_;
  std::optional<Ensemble> given_;
  Vector coefficients_;
  Vector observed_;
};

}  // namespace ergm::detail
