#pragma once

// From formulas to a problem. Its source is the only one that compiles the terms and the samplers.

#include <optional>
#include <string>
#include <vector>

#include <ergm/io/saved_fit.hpp>
#include <ergm/sampling/problem.hpp>

#include "request.hpp"

namespace cli {

/// Reads what a command works on: a saved fit, or else the network, with the request's formulas and no fit yet.
ergm::SavedFit read_subject(const Request& request);

ergm::TermList terms_of(const std::string& formula);
ergm::Problem problem_of(const ergm::SavedFit& subject);

/// The list may leave out the offsets.
ergm::Vector with_offsets(const ergm::Problem& problem, const std::vector<double>& list, const std::string& option);

/// A model at --coef, or else at the saved estimate.
struct Specified {
  ergm::Problem problem;
  ergm::Vector coefficients;
  std::optional<ergm::Fit> fit{};  ///< If the coefficients are its estimate.
};
Specified specify(const Request& request, ergm::SavedFit subject);

}  // namespace cli
