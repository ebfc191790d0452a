#pragma once

#include <string>
#include <vector>

#include <ergm/estimation/fit.hpp>
#include <ergm/graph/network.hpp>

namespace ergm {

/// A fit with all that is needed to go on from it, so that it still opens when the network's files have moved.
/// io/fit_json.hpp reads and writes it.
struct SavedFit {
  AnyNetwork network{};
  std::string model{};                      ///< The formula. It may be empty if the model is a type of your own.
  std::string constraints{};                ///< Their formula.
  std::vector<double> offsets{};            ///< As in `Conditions`.
  std::vector<double> target_statistics{};  ///< Likewise.
  Fit fit{};
};

}  // namespace ergm
