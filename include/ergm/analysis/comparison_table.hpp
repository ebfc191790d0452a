#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include <ergm/analysis/comparison.hpp>

namespace ergm {

namespace detail {

/// Every model's names in the order of first appearance, with a repeat where one model has it.
inline std::vector<std::string> all_names(const Comparison& comparison) {
  std::vector<std::string> names;
  for (const ComparedModel& model : comparison.models) {
    for (auto name = model.fit.names.begin(); name != model.fit.names.end(); ++name) {
      const auto needed = std::count(model.fit.names.begin(), name + 1, *name);
      if (std::count(names.begin(), names.end(), *name) < needed) names.push_back(*name);
    }
  }
  return names;
}

/// For each of the fit's coefficients, its place in all_names.
inline std::vector<std::size_t> rows_of(const Fit& fit, const std::vector<std::string>& names) {
  std::vector<std::size_t> rows;
  std::vector<bool> taken(names.size());
  for (const std::string& name : fit.names) {
    std::size_t row = 0;
    while (taken[row] || names[row] != name) ++row;
    taken[row] = true;
    rows.push_back(row);
  }
  return rows;
}

inline Cell in_brackets(Cell cell) {
  if (cell.number) cell.text = '(' + cell.text + ')';
  return cell;
}

/// Adds a column of values and a column of their errors, for the rows of comparison_table.
inline void add_model_columns(Table& table, const std::vector<std::string>& names, const ComparedModel& model) {
  const Fit& fit = model.fit;
  const std::string key = concat("model", (table.columns.size() + 1) / 2);
  Table part{.columns = {{key, model.name}, {key + "_se", "(error)"}}};
  part.columns[0].cells.resize(names.size());
  part.columns[1].cells.resize(names.size());
  const std::vector<std::size_t> rows = rows_of(fit, names);
  for (Index k = 0; k < fit.coefficients.size(); ++k) {
    const std::size_t row = rows[as_size(k)];
    part.columns[0].cells[row] = scaled_cell(fit.coefficients[k], 3);
    part.columns[0].cells[row].stars = stars_of(normal_p_value(fit.coefficients[k] / standard_error(fit, k)));
    part.columns[1].cells[row] = in_brackets(scaled_cell(standard_error(fit, k), 3));
  }
  const auto add = [&](double value, double error) {
    part.add_row({fixed_cell(value, 2), error > 0 ? in_brackets(fixed_cell(error, 2)) : Cell{}});
  };
  const double none = std::nan("");
  const LogLikelihood likelihood = fit.log_likelihood.value_or(LogLikelihood{none});
  add(likelihood.value, likelihood.mc_error);
  add(aic(fit).value_or(none), 2 * likelihood.mc_error);
  add(bic(fit).value_or(none), 2 * likelihood.mc_error);
  add(model.test ? model.test->statistic : none, model.test ? model.test->mc_error : 0);
  part.add_row({model.test ? fixed_cell(model.test->degrees_of_freedom, 0) : Cell{}});
  part.add_row({model.test ? p_value_cell(model.test->p_value) : Cell{}});
  table.columns.insert(table.columns.end(), part.columns.begin(), part.columns.end());
}

}  // namespace detail

/// The models side by side: coefficients, then log-likelihood, AIC, BIC and the test against the model to the left.
inline Table comparison_table(const Comparison& comparison) {
  using namespace detail;
  const std::vector<std::string> names = all_names(comparison);
  Table table{"comparison",
              "Comparison of models",
              {{"name", "Term"}},
              {stars_legend, "In brackets: standard errors of coefficients, and Monte Carlo errors of the rest.",
               "Each likelihood-ratio (LR) test is against the model to the left."}};
  for (const std::string& name : names) table.add_row({{name}});
  for (const char* const name : {"Log-likelihood", "AIC", "BIC", "LR statistic", "LR df", "LR p-value"}) {
    table.add_row({{name}});
  }
  bool relative = false;
  for (const ComparedModel& model : comparison.models) {
    add_model_columns(table, names, model);
    relative = relative || (model.fit.log_likelihood && model.fit.log_likelihood->relative);
    if (model.fit.method == Method::mple) table.notes.push_back(model.name + " is a pseudo-likelihood estimate.");
  }
  if (relative) table.notes.emplace_back(relative_log_likelihood_note);
  table.notes.insert(table.notes.end(), comparison.notes.begin(), comparison.notes.end());
  return table;
}

inline std::ostream& operator<<(std::ostream& out, const Comparison& comparison) {
  return out << comparison_table(comparison);
}

}  // namespace ergm
