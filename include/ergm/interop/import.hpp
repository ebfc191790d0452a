#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/io/assemble.hpp>
#include <ergm/io/draft.hpp>

namespace ergm {

/// What a graph in memory may not say itself.
struct ImportOptions {
  std::vector<std::string> labels{};  ///< One for each node, in order.
  Node nodes = 0;                     ///< The number of nodes, where pairs of numbers would leave isolates out.
  Node first_mode = 0;                ///< Bipartite only: the number of nodes of mode 1, which come first.

  // These mean what they do in ReadOptions.
  bool self_ties = false;
  std::optional<double> min_weight{};
  bool symmetrize = false;
};

namespace detail {

/// The taking over of a graph in memory: the caller lists the nodes and adds the ties to `draft`.
class Import {
 public:
  Import(const char* source, std::optional<Kind> kind, const ImportOptions& options)
      : draft(source, Draft::Use::network), kind_(kind), options_(options) {
    draft.two_mode = kind == Kind::bipartite;
    draft.min_weight = options.min_weight;
  }

  void list_nodes(std::size_t count, std::size_t first_mode) {
    const std::vector<std::string>& labels = options_.labels;
    draft.check_node_count(static_cast<double>(count), 0);
    if (!labels.empty() && labels.size() != count) {
      refuse(draft.source, 0, {"there are ", counted(labels.size(), "label"), " for ", counted(count, "node")});
    }
    if (draft.two_mode && (first_mode == 0 || first_mode > count)) {
      refuse(draft.source, 0, {"a bipartite network needs first_mode, a number from 1 to ", count});
    }
    for (std::size_t node = 0; node < count; ++node) {
      draft.list_node(labels.empty() ? message({node + 1}) : labels[node], draft.two_mode && node >= first_mode ? 1 : 0,
                      0);
    }
  }

  AnyNetwork finish() {
    return assemble(draft, kind_, {.self_ties = options_.self_ties, .symmetrize = options_.symmetrize});
  }

  Draft draft;

 private:
  std::optional<Kind> kind_;
  const ImportOptions& options_;
};

/// Throws if the network has missing dyads, which `target` would show as absent ties.
inline void check_fully_observed(const AnyNetwork& network, const char* target) {
  if (network.missing().empty()) return;
  fail("the network has missing dyads, which ", target,
       " would show as absent ties. If that is meant, pass network.with_graph(network.graph())");
}

}  // namespace detail
}  // namespace ergm
