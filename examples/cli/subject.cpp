#include "subject.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include <ergm/analysis/estimate_of.hpp>
#include <ergm/formula/formula.hpp>

#include "output.hpp"

namespace cli {
namespace {

using ergm::detail::as_index;
using ergm::detail::fail;

bool is_offset(const std::string& name) { return name.starts_with("offset("); }

/// The offsets that the formula leaves open, from a full list of coefficients; none if the list is not full.
std::vector<double> offsets_among(const ergm::SavedFit& subject, const std::vector<double>& coefficients) {
  std::vector<double> offsets;
  const auto parameters = ergm::detail::declarations_of(terms_of(subject.model), subject.network).parameters;
  for (std::size_t k = 0; k < parameters.size() && parameters.size() == coefficients.size(); ++k) {
    if (parameters[k].offset && !parameters[k].offset_value) offsets.push_back(coefficients[k]);
  }
  return offsets;
}

}  // namespace

ergm::SavedFit read_subject(const Request& request) {
  if (!request.load_network) return read_saved_fit(request.saved_fits.at(0));
  return {request.load_network(), request.model, request.constraints, request.offsets, request.targets};
}

ergm::TermList terms_of(const std::string& formula) { return ergm::parse_formula(formula); }

ergm::Problem problem_of(const ergm::SavedFit& subject) {
  ergm::Conditions conditions{.offsets = subject.offsets, .target_statistics = subject.target_statistics};
  if (!subject.constraints.empty())
    conditions.constraints = ergm::parse_constraints(subject.constraints, subject.network);
  return {terms_of(subject.model), subject.network, conditions};
}

ergm::Vector with_offsets(const ergm::Problem& problem, const std::vector<double>& list, const std::string& option) {
  const std::vector<std::string> names = problem.names();
  const auto offsets = static_cast<std::size_t>(std::count_if(names.begin(), names.end(), is_offset));
  if (list.size() != names.size() && list.size() + offsets != names.size()) {
    fail(option, " has ", list.size(), " values for ", names.size(), " coefficients: ", ergm::detail::join(names));
  }
  ergm::Vector coefficients = problem.null_coefficients();
  std::size_t next = 0;
  for (std::size_t k = 0; k < names.size(); ++k) {
    double& coefficient = coefficients[as_index(k)];
    if (!is_offset(names[k])) {
      coefficient = list[next++];
    } else if (list.size() == names.size() && list[next++] != coefficient) {
      fail(option, " gives ", names[k], " the value ", list[k], ", but that offset is ", coefficient);
    }
  }
  return coefficients;
}

Specified specify(const Request& request, ergm::SavedFit subject) {
  if (request.coefficients.empty()) {
    if (request.load_network) fail("give the coefficients with --coef, or a fit that `ergm fit --save` wrote");
    const ergm::Problem problem = problem_of(subject);
    return {problem, ergm::detail::estimate_of(problem, subject.fit), subject.fit};
  }
  if (request.offsets.empty()) {
    std::vector<double> offsets = offsets_among(subject, request.coefficients);
    if (!offsets.empty()) subject.offsets = std::move(offsets);
  }
  const ergm::Problem problem = problem_of(subject);
  return {problem, with_offsets(problem, request.coefficients, "--coef")};
}

ExitStatus run_summary(const Request& request) {
  const ergm::SavedFit subject = read_subject(request);
  const ergm::Summary summary = ergm::summary(terms_of(subject.model), subject.network);
  if (!subject.constraints.empty()) ergm::parse_constraints(subject.constraints, subject.network);
  std::vector<std::string> notes = subject.network.notes();
  if (const std::size_t missing = subject.network.missing().size(); missing > 0) {
    notes.push_back(ergm::detail::concat("The ", missing, " missing dyads count as absent ties here."));
  }
  Answer answer{.values = {{"names", summary.names}, {"observed", summary.values}, {"notes", notes}}};
  if (wants_tables(request)) {
    ergm::Table table{"summary", "", {{"name", "Statistic"}, {"observed", "Observed"}}, notes};
    for (std::size_t k = 0; k < summary.names.size(); ++k) {
      table.add_row({{summary.names[k]}, ergm::detail::statistic_cell(summary.values[k])});
    }
    answer.tables.push_back(table);
  }
  deliver(request, answer);
  return answered;
}

}  // namespace cli
