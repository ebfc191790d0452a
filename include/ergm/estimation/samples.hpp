#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <ergm/estimation/cloud.hpp>
#include <ergm/sampling/ensemble.hpp>

namespace ergm::detail {

/// Draws the samples of an estimator: of the model and, if dyads are missing, of those given the others.
class Samples {
 public:
  using Outcome = Ensemble::Outcome;

  Samples(const Problem& problem, EnsembleOptions options, Monitor& monitor)
      : problem_(problem), all_(problem, options, monitor) {
    options.given_observed = true;
    if (problem.missing_dyads() > 0) given_.emplace(problem, options, monitor);
  }

  Ensemble& all() { return all_; }
  [[nodiscard]] double given_time() const { return given_ ? given_->time() : 1; }
  [[nodiscard]] double steps_taken() const { return all_.steps_taken() + (given_ ? given_->steps_taken() : 0); }

  /// Starts a fresh sample, after `burn_in` autocorrelation times.
  void move_to(const Vector& coefficients, double burn_in = 1.5) {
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

  /// The data's statistics: one row, or draws of them if dyads are missing.
  [[nodiscard]] Matrix data_draws() const { return given_ ? given_->draws() : as_row(observed_); }
  [[nodiscard]] Cloud cloud(const std::vector<Index>& free) const { return {all_.draws(), data_draws(), free}; }
  [[nodiscard]] const Vector& observed() const { return observed_; }

 private:
  const Problem& problem_;
  Ensemble all_;
  std::optional<Ensemble> given_;
  Vector observed_;
};

}  // namespace ergm::detail
