#pragma once

#include <string>
#include <vector>

namespace ergm {

/// A dyad covariate in a file: rows of `from,to,value`, or a labelled matrix.
struct CovariateFile {
  std::string name{};
  std::string file{};
};

/// The files that go with a network's own.
struct ReadOptions {
  std::string nodes{};    ///< A node table: the id, then attributes. It sets the node order and brings the isolates.
  std::string missing{};  ///< An edge list of the unobserved dyads. It overrides the network's file.
  std::vector<CovariateFile> dyad_covariates{};
  bool self_ties = false;  ///< Keep the self-ties of a directed network, and count (i, i) as a dyad.
};

}  // namespace ergm
