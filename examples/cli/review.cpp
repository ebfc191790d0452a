// The commands that only look at saved fits: `show`, `diagnose`, `compare` and `plot`.

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <ergm/analysis/comparison_table.hpp>
#include <ergm/analysis/diagnostics.hpp>
#include <ergm/io/gnuplot.hpp>

#include "output.hpp"
#include "subject.hpp"

namespace cli {
namespace {

using ergm::detail::fail;

/// By default a model is named after its file.
std::string model_name(const Request& request, std::size_t index) {
  if (!request.model_names.empty()) return request.model_names[index];
  const std::string& path = request.saved_fits[index];
  const std::string file = path.substr(path.find_last_of('/') + 1);
  return file.ends_with(".json") ? file.substr(0, file.size() - 5) : file;
}

ergm::Comparison comparison_of(const Request& request) {
  if (!request.model_names.empty() && request.model_names.size() != request.saved_fits.size()) {
    fail("--names has ", request.model_names.size(), " names for ", request.saved_fits.size(), " fits");
  }
  std::vector<ergm::NamedFit> ladder;
  for (const std::string& path : request.saved_fits) {
    const ergm::SavedFit saved = read_saved_fit(path);
    ladder.push_back({model_name(request, ladder.size()), problem_of(saved), saved.fit});
  }
  return ergm::compare(ladder);
}

ergm::Plot picture_of(const Request& request) {
  if (request.picture == "coefficients" && request.saved_fits.size() > 1) {
    return ergm::coefficient_plot(comparison_of(request));
  }
  if (request.saved_fits.size() > 1) fail("the picture \"", request.picture, "\" is of one fit");
  const ergm::Fit fit = read_subject(request).fit;
  if (request.picture == "coefficients") return ergm::coefficient_plot(fit);
  return request.picture == "traces" ? ergm::trace_plot(fit) : ergm::path_plot(fit, request.axes);
}

}  // namespace

ExitStatus run_show(const Request& request) {
  const ergm::Fit fit = read_subject(request).fit;
  deliver(request, {.tables = {ergm::coefficient_table(fit)}, .fit = &fit});
  return fit.converged() ? answered : no_answer;
}

ExitStatus run_diagnose(const Request& request) {
  const ergm::Fit fit = read_subject(request).fit;
  ergm::Table table = ergm::diagnostics_table(ergm::diagnose(fit));
  if (!fit.converged()) table.notes.push_back("The fit gave no estimate. " + fit.message);
  deliver(request, {{table}, {{"names", fit.names}, {"notes", table.notes}}});
  return answered;
}

ExitStatus run_compare(const Request& request) {
  const ergm::Comparison comparison = comparison_of(request);
  deliver(request, {{ergm::comparison_table(comparison)},
                    {{"names", ergm::detail::all_names(comparison)}, {"notes", comparison.notes}}});
  return answered;
}

ExitStatus run_plot(const Request& request) {
  save(request.plot, ergm::detail::picture_bytes(request.plot, picture_of(request)));
  return answered;
}

}  // namespace cli
