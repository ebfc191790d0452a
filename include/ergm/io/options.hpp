#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ergm {

enum class Layout { detect, edge_list, matrix };

/// What an empty cell of a matrix or of a weight column stands for.
enum class Blanks { detect, zero, missing };

/// How a file of delimited text is written. The reader works all this out, and where a file could be read two ways
/// it throws and names the field to set.
struct TextFormat {
  char separator = 0;              ///< A space stands for any run of spaces and tabs.
  char decimal = 0;                ///< '.' or ','.
  std::size_t skip = 0;            ///< Lines to pass over at the top.
  std::optional<bool> header{};    ///< Whether the first row names the columns.
  std::optional<bool> comments{};  ///< Whether lines that start with # or % are comments.
  Layout layout = Layout::detect;
  std::vector<std::string> columns{};  ///< Those with node ids, each by name or by position from 1.
  std::string weight{};                ///< The column of weights or of a covariate's values, likewise, or "none".
  Blanks blanks = Blanks::detect;
};

/// A dyad covariate in a file: rows of `from,to,value`, or a labelled matrix.
struct CovariateFile {
  std::string name{};
  std::string file{};
  TextFormat format{};
};

/// The files that go with a network's own, and what counts as a tie.
struct ReadOptions {
  std::string nodes{};    ///< A node table: the id, then attributes. It sets the node order and brings the isolates.
  std::string missing{};  ///< An edge list of the unobserved dyads. It overrides the network's file.
  std::vector<CovariateFile> dyad_covariates{};

  bool self_ties = false;              ///< Keep the self-ties of a directed network, and count (i, i) as a dyad.
  std::optional<double> min_weight{};  ///< The least weight of a tie. Without it, any weight above 0 is a tie.
  bool symmetrize = false;             ///< Read an asymmetric matrix as undirected: a tie either way is a tie.
  bool separate_ids = false;           ///< Each mode has its own ids, so that person 1 is not event 1.

  TextFormat format{};
  TextFormat nodes_format{};
  TextFormat missing_format{};
};

}  // namespace ergm
