#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/core/matrix.hpp>
#include <ergm/core/progress.hpp>

namespace ergm {

enum class Status {
  converged,
  no_mle,           ///< The observed statistics are on the boundary of those possible.
  not_identified,   ///< Some statistics are collinear.
  degenerate,       ///< No coefficients give graphs like the observed one.
  iteration_limit,  ///< The estimator gave up without knowing why.
  cancelled,
};

constexpr std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 6> names{"converged",  "no_mle",          "not_identified",
                                                  "degenerate", "iteration_limit", "cancelled"};
  return names[static_cast<std::size_t>(status)];
}

/// What produced an estimate. `exact` is the MLE found without a chain.
enum class Method { exact, mple, robbins_monro, mcmc_mle };

constexpr std::string_view method_name(Method method) {
  constexpr std::array<std::string_view, 4> names{"exact", "mple", "robbins-monro", "mcmc-mle"};
  return names[static_cast<std::size_t>(method)];
}

/// One sample of an estimator, and the step that it took from there.
struct Iteration {
  Vector coefficients{};  ///< Where the sample was drawn.
  Vector mean{};          ///< Of its statistics; if a chain ran away, that chain's last statistics.
  Matrix cloud{};         ///< Up to 200 of its draws, one a row.
  double distance = 0;    ///< From the mean to the observed statistics, in standard deviations.
  /// The fraction of that way which the next step aimed at; 0 if the sample was rejected.
  double step_length = 0;
  bool rejected = false;  ///< The step to here did harm, and the estimator backed off.
  double steps = 0;       ///< Of all chains.
};

struct LogLikelihood {
  double value = 0;
  double mc_error = 0;  ///< Monte Carlo and quadrature error together; 0 if exact.
  /// Under constraints on ties or degrees the number of graphs is unknown, so `value` is the log-likelihood less that
  /// of the model in which all graphs that satisfy the constraints are equally likely.
  bool relative = false;
};

/// The result of an estimator. Unless `status` is `converged`, the coefficients are only where it had got to, and may
/// be empty.
struct Fit {
  Status status = Status::iteration_limit;
  std::string message{};  ///< Unless converged: the cause, the statistics involved, and what to try.
  Method method = Method::mcmc_mle;
  std::vector<std::string> names{};
  Vector coefficients{};
  /// 0 for offsets and infinite coefficients. Empty, with a note, if there are no valid ones.
  Vector standard_errors{};
  Vector mc_errors{};                ///< The Monte Carlo errors of the coefficients.
  Matrix covariance{};               ///< Of the coefficients; empty if `standard_errors` is.
  std::vector<bool> offsets{};       ///< Which coefficients were given, not estimated.
  Vector observed{};                 ///< The network's statistics, or the targets.
  std::uint64_t observed_dyads = 0;  ///< Those that are free and not missing: the sample size of the BIC.
  /// Exact fits have it; for others see `log_likelihood` and `fit`.
  std::optional<LogLikelihood> log_likelihood{};
  std::vector<std::string> notes{};  ///< The network's notes, and what was fixed at infinity or loosened.

  std::vector<Iteration> history{};
  /// The last sample, one matrix for each chain with one row a draw. Empty if no chain ran.
  std::vector<Matrix> sample{};
  /// What that sample's mean should match: `observed`, or with missing dyads the mean given the observed dyads.
  Vector sample_target{};
  double autocorrelation_time = 0;  ///< Of that sample's slowest statistic, in steps.
  double seconds = 0;

  [[nodiscard]] bool converged() const { return status == Status::converged; }
};

/// How a step of MCMC-MLE approximates the log-likelihood ratio from a sample.
enum class Approximation {
  automatic,            ///< Lognormal on the way, where it is the steadier; importance sampling for the last step.
  lognormal,            ///< The statistics are taken to be normal.
  importance_sampling,  ///< The draws are reweighted.
};

/// For every estimator. Each ignores what does not concern it.
struct FitOptions {
  std::uint64_t seed = 1;
  std::size_t threads = 0;  ///< 0 for all cores. It never changes the result.
  std::size_t chains = 4;   ///< A fit uses at most this many cores.
  Vector initial{};         ///< Where to start, one value for each coefficient. If empty, a warm start from the MPLE.
  /// The largest Monte Carlo error of a coefficient, in standard errors. By default 0.04, and more on networks of over
  /// 50,000 ties, with a note.
  std::optional<double> precision{};
  Approximation approximation = Approximation::automatic;
  int most_iterations = 100;
  /// Whether `mcmc_mle` may sum over all graphs when there are at most 21 free dyads.
  bool enumerate_tiny = true;
  /// Whether `mple` simulates to get standard errors that are valid under dependence.
  bool mple_standard_errors = true;
  ProgressCallback progress{};
};

}  // namespace ergm
