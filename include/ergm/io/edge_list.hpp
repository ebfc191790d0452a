#pragma once

#include <optional>
#include <string>
#include <utility>

#include <ergm/graph/network.hpp>
#include <ergm/io/assemble.hpp>
#include <ergm/io/dyad_files.hpp>
#include <ergm/io/options.hpp>
#include <ergm/io/text/dyad_table.hpp>
#include <ergm/io/text/node_table.hpp>
#include <ergm/io/text_file.hpp>

namespace ergm {

namespace detail {

/// The reading of one network: a reader of some format fills `draft`, and finish() joins the other files to it.
class Reading {
 public:
  [[gnu::cold]] Reading(const std::string& path, std::optional<Kind> kind, const ReadOptions& options)
      : draft(path, Draft::Use::network), kind_(kind), options_(options) {
    draft.two_mode = kind == Kind::bipartite;
    draft.min_weight = options.min_weight;
    if (!options.nodes.empty()) table_ = &nodes_.emplace(options.nodes, options.nodes_format);
  }

  [[gnu::cold]] void read_delimited(std::string text) {
    read_dyad_table(draft, std::move(text), options_.format, network_option_names, {.table = table_});
  }

  [[gnu::cold]] AnyNetwork finish() {
    if (draft.labels.size() == 0 && table_ == nullptr) refuse(draft.source, 0, {"there are no ties and no nodes"});
    AnyNetwork network = assemble(draft, kind_, options_, table_);
    read_dyad_files(network, options_);
    return network;
  }

  Draft draft;

 private:
  std::optional<Kind> kind_;
  const ReadOptions& options_;
  std::optional<NodeTable> nodes_;
  NodeTable* table_ = nullptr;
};

}  // namespace detail

/// Reads delimited text: a list of ties, one a row, or an adjacency matrix. Without a `kind`, the network is
/// undirected unless the file says otherwise. What was merged or left out is in the network's notes().
[[gnu::cold]] inline AnyNetwork read_edge_list(const std::string& path, std::optional<Kind> kind,
                                               const ReadOptions& options = {}) {
  detail::Reading reading(path, kind, options);
  reading.read_delimited(detail::read_file(path));
  return reading.finish();
}

template <class KindTag>
Network<KindTag> read_edge_list(const std::string& path, const ReadOptions& options = {}) {
  return Network<KindTag>(read_edge_list(path, KindTag::kind, options));
}

/// Reads a file that is known to be a matrix. A bipartite network's rows are its first mode.
template <class KindTag>
Network<KindTag> read_matrix(const std::string& path, ReadOptions options = {}) {
  options.format.layout = Layout::matrix;
  return read_edge_list<KindTag>(path, options);
}

/// The nodes of the table `options.nodes` with no ties, to simulate on or to fit target statistics to.
inline AnyNetwork read_nodes(Kind kind, const ReadOptions& options) {
  if (options.nodes.empty()) detail::fail("a network without ties needs a node table");
  return detail::Reading(options.nodes, kind, options).finish();
}

}  // namespace ergm
