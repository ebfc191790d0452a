#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <ostream>
#include <string>

#include <ergm/analysis/criteria.hpp>
#include <ergm/analysis/table.hpp>
#include <ergm/estimation/fit.hpp>
#include <ergm/numeric/p_values.hpp>

namespace ergm {

namespace detail {

inline constexpr const char* stars_legend = "*** p < 0.001, ** p < 0.01, * p < 0.05";
inline constexpr const char* relative_log_likelihood_note =
    "The log-likelihood is relative to the model in which all graphs that satisfy the constraints are equally likely.";

inline const char* stars_of(double p) {
  if (p < 0.001) return "***";
  if (p < 0.01) return "**";
  return p < 0.05 ? "*" : "";
}

/// NaN if there is none: for an offset, for an infinite coefficient, and for a fit without valid standard errors.
inline double standard_error(const Fit& fit, Index k) {
  return k < fit.standard_errors.size() && fit.standard_errors[k] > 0 ? fit.standard_errors[k] : std::nan("");
}

inline const char* method_title(Method method) {
  switch (method) {
    case Method::exact:
      return "Exact maximum likelihood estimate";
    case Method::mple:
      return "Maximum pseudo-likelihood estimate";
    case Method::robbins_monro:
      return "Maximum likelihood estimate by Robbins-Monro";
    default:
      return "Monte Carlo maximum likelihood estimate";
  }
}

inline Table failure_table(const Fit& fit) {
  Table table{"coefficients",
              concat("No estimate (", status_name(fit.status), "). ", fit.message),
              {{"name", "Term"}, {"reached", "Stopped at"}},
              fit.notes};
  if (fit.status != Status::cancelled && fit.status != Status::iteration_limit) return table;
  for (Index k = 0; k < fit.coefficients.size(); ++k) {
    table.add_row({{fit.names[as_size(k)]}, scaled_cell(fit.coefficients[k], 4)});
  }
  return table;
}

inline std::string likelihood_line(const Fit& fit, const LogLikelihood& likelihood) {
  const std::string error = " (Monte Carlo error " + fixed_text(likelihood.mc_error, 2) + ')';
  return concat("Log-likelihood: ", fixed_text(likelihood.value, 2), likelihood.mc_error > 0 ? error : "",
                "   AIC: ", fixed_text(aic(fit).value_or(0), 2), "   BIC: ", fixed_text(bic(fit).value_or(0), 2));
}

}  // namespace detail

/// Estimates with Wald tests, and the log-likelihood, AIC and BIC beneath. For a fit that gave no estimate: why not.
inline Table coefficient_table(const Fit& fit) {
  using namespace detail;
  if (!fit.converged()) return failure_table(fit);
  Table table{"coefficients",
              method_title(fit.method),
              {{"name", "Term"},
               {"coef", "Estimate"},
               {"se", "Std. Error"},
               {"mc_se", "MC Error"},
               {"z", "z value"},
               {"p_value", "Pr(>|z|)"}}};
  for (Index k = 0; k < fit.coefficients.size(); ++k) {
    const double error = standard_error(fit, k);
    const double z = fit.coefficients[k] / error;
    const bool simulated = k < fit.mc_errors.size() && fit.mc_errors[k] > 0;
    Cell p = p_value_cell(normal_p_value(z));
    p.stars = concat(' ', stars_of(normal_p_value(z)));
    table.add_row({{fit.names[as_size(k)]},
                   scaled_cell(fit.coefficients[k], 4),
                   scaled_cell(error, 4),
                   simulated ? scaled_cell(fit.mc_errors[k], error < 0.01 ? 6 : 5) : Cell{},
                   fixed_cell(z, 2),
                   p});
  }
  std::erase_if(table.columns, [](const Column& column) { return column.key != "name" && !is_numeric(column); });
  if (table.columns.back().key == "p_value") table.notes.emplace_back(stars_legend);
  if (fit.log_likelihood) {
    table.notes.push_back(likelihood_line(fit, *fit.log_likelihood));
    if (fit.log_likelihood->relative) table.notes.emplace_back(relative_log_likelihood_note);
  }
  table.notes.insert(table.notes.end(), fit.notes.begin(), fit.notes.end());
  return table;
}

inline std::ostream& operator<<(std::ostream& out, const Fit& fit) { return out << coefficient_table(fit); }

}  // namespace ergm
