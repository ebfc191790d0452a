// `ergm fit`. This is the only source that compiles the estimators.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <ergm/analysis/fit.hpp>
#include <ergm/analysis/fit_table.hpp>
#include <ergm/estimation/mcmc_mle.hpp>
#include <ergm/estimation/mple.hpp>
#include <ergm/estimation/robbins_monro.hpp>

#include "numbers.hpp"
#include "output.hpp"
#include "subject.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

using ergm::Fit;
using ergm::Problem;

/// The coefficients that the earlier fit has by name, and the null ones for the rest.
ergm::Vector carried_over(const Problem& problem, const Fit& earlier, const std::string& path) {
  ergm::Vector initial = problem.null_coefficients();
  const std::vector<std::string> names = problem.names();
  bool any = false;
  for (ergm::Index k = 0; k < earlier.coefficients.size(); ++k) {
    const std::string& name = earlier.names[ergm::detail::as_size(k)];
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end() || name.starts_with("offset(") || !std::isfinite(earlier.coefficients[k])) continue;
    initial[found - names.begin()] = earlier.coefficients[k];
    any = true;
  }
  if (!any) ergm::detail::fail("--init: ", path, " has no coefficient of this model");
  return initial;
}

ergm::FitOptions options_of(const Request& request) {
  ergm::FitOptions options{.precision = request.precision,
                           .enumerate_tiny = !request.no_enumeration,
                           .mple_standard_errors = !request.no_standard_errors};
  options.seed = request.seed.value_or(options.seed);
  options.threads = request.threads.value_or(options.threads);
  options.chains = request.chains.value_or(options.chains);
  if (request.iterations)
    options.most_iterations = static_cast<int>(std::min<std::uint64_t>(*request.iterations, 1'000'000));
  if (request.approximation == "lognormal") options.approximation = ergm::Approximation::lognormal;
  if (request.approximation == "importance-sampling") options.approximation = ergm::Approximation::importance_sampling;
  return options;
}

Fit estimate(const Request& request, const Problem& problem, const ergm::FitOptions& options) {
  if (request.method == "mple") return ergm::mple(problem, options);
  Fit fit = request.method == "mle" ? ergm::mcmc_mle(problem, options) : ergm::robbins_monro(problem, options);
  if (!request.no_log_likelihood) {
    ergm::add_log_likelihood(
        problem, fit, {options.seed, options.threads, options.chains, request.log_likelihood_error, options.progress});
  }
  return fit;
}

/// `earlier` is the fit that --init names, if it names one.
Fit timed_fit(const Request& request, const ergm::SavedFit& subject, const std::optional<Fit>& earlier) {
  Work work;
  const Problem problem = problem_of(subject);
  ergm::FitOptions options = options_of(request);
  options.progress = work.progress();
  if (earlier) {
    options.initial = carried_over(problem, *earlier, request.init);
  } else if (!request.init.empty()) {
    options.initial = with_offsets(problem, list_of("--init", request.init), "--init");
  }
  Fit fit = estimate(request, problem, options);
  if (request.no_log_likelihood) fit.log_likelihood.reset();
  fit.seconds = work.seconds();
  return fit;
}

}  // namespace

ExitStatus run_fit(const Request& request) {
  ergm::SavedFit subject = read_subject(request);
  std::optional<Fit> earlier;
  if (!request.init.empty() && !parse_list(request.init)) earlier = read_saved_fit(request.init).fit;
  subject.fit = timed_fit(request, subject, earlier);
  deliver(request, {.tables = {ergm::coefficient_table(subject.fit)}, .fit = &subject.fit});
  if (!request.save.empty() && subject.fit.status != ergm::Status::cancelled) write_saved_fit(request.save, subject);
  return subject.fit.converged() ? answered : no_answer;
}

}  // namespace cli
