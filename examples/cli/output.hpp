#pragma once

// All that the program writes. Its source is the only one that compiles nlohmann-json.

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <ergm/analysis/table.hpp>
#include <ergm/io/saved_fit.hpp>

#include "request.hpp"

namespace cli {

/// A command's result.
struct Answer {
  using Value = std::variant<std::optional<double>, std::vector<double>, ergm::Matrix, std::vector<std::string>>;

  std::vector<ergm::Table> tables{};  ///< For readers. In JSON each is an object of columns under "tables".
  std::vector<std::pair<std::string, Value>> values{};  ///< For JSON alone.
  const ergm::Fit* fit = nullptr;                       ///< Likewise.
};

/// To standard output, to the output file, or to both, as requested.
void deliver(const Request& request, const Answer& answer);

/// Whether deliver() will look at the tables, if it is worth not making them.
inline bool wants_tables(const Request& request) { return !request.json || !request.output.empty(); }

/// Whole or not at all. Ctrl-C waits for it, so that no temporary file is left either.
void save(const std::string& path, const std::string& bytes);

ergm::SavedFit read_saved_fit(const std::string& path);
void write_saved_fit(const std::string& path, const ergm::SavedFit& saved);

}  // namespace cli
