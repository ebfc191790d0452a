#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/io/options.hpp>
#include <ergm/io/text_file.hpp>

namespace ergm {
namespace detail {

inline std::vector<std::vector<std::string>> read_rows(const std::string& path) {
  std::vector<std::vector<std::string>> rows{{""}};
  for (const char c : read_file(path)) {
    if (c == '\n') {
      rows.push_back({""});
    } else if (c == ',') {
      rows.back().emplace_back();
    } else if (c != '"' && c != '\r') {
      rows.back().back() += c;
    }
  }
  std::erase(rows, std::vector<std::string>{""});
  if (rows.empty()) fail(path, " is empty");
  return rows;
}

inline std::vector<DyadValue> read_dyad_values(const std::string& path, const AnyNetwork& network) {
  std::map<std::string, Node> nodes;
  for (Node node = 0; node < network.node_count(); ++node) nodes[network.label(node)] = node;
  const auto rows = read_rows(path);
  std::vector<DyadValue> values;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    const auto node = [&](std::size_t column) {
      if (!nodes.contains(rows[row].at(column))) fail(path, ": unknown node \"", rows[row][column], '"');
      return nodes[rows[row][column]];
    };
    values.push_back({{node(0), node(1)}, rows[row].size() > 2 ? parse_number(rows[row][2]).value_or(1) : 1});
  }
  return values;
}

}  // namespace detail

/// Reads a list of pairs of the network's labels, in the order of the file.
inline std::vector<Dyad> read_dyads(const std::string& path, const AnyNetwork& network) {
  std::vector<Dyad> dyads;
  for (const DyadValue& entry : detail::read_dyad_values(path, network)) dyads.push_back(entry.dyad);
  return dyads;
}

/// Reads a list of ties, one a row.
inline AnyNetwork read_edge_list(const std::string& path, Kind kind, const ReadOptions& options = {}) {
  std::vector<std::vector<std::string>> table{{"id"}};
  Shape shape{.kind = kind, .self_ties = options.self_ties};
  if (options.nodes.empty()) {
    const auto rows = detail::read_rows(path);
    std::map<std::string, bool> seen;
    for (std::size_t column = 0; column < 2; ++column) {
      for (std::size_t row = 1; row < rows.size(); ++row) {
        if (seen.emplace(rows[row].at(column), true).second) table.push_back({rows[row][column]});
      }
      if (column == 0 && shape.bipartite()) shape.first_mode = static_cast<Node>(seen.size());
    }
  } else {
    table = detail::read_rows(options.nodes);
    for (const auto& row : table) shape.first_mode += shape.bipartite() && row.at(1) == "1" ? 1U : 0U;
  }
  shape.nodes = static_cast<Node>(table.size() - 1);
  const auto column = [&](std::size_t place) {
    std::vector<std::string> values;
    for (std::size_t row = 1; row < table.size(); ++row) values.push_back(table[row].at(place));
    return values;
  };
  std::vector<Dyad> ties = read_dyads(path, AnyNetwork(Graph(shape), column(0)));
  const std::size_t rows = ties.size();
  std::erase_if(ties, [&](Dyad tie) { return tie.tail == tie.head && !shape.self_ties; });
  AnyNetwork network(Graph(shape, ties), column(0));
  if (network.graph().tie_count() < rows) network.add_note("repeated ties or self-ties were left out");
  for (std::size_t place = 1; place < table[0].size(); ++place) network.set_attribute(table[0][place], column(place));
  if (!options.missing.empty()) network.add_missing(read_dyads(options.missing, network));
  for (const CovariateFile& covariate : options.dyad_covariates) {
    network.set_dyad_covariate(covariate.name, detail::read_dyad_values(covariate.file, network));
  }
  return network;
}

template <class KindTag>
Network<KindTag> read_edge_list(const std::string& path, const ReadOptions& options = {}) {
  return Network<KindTag>(read_edge_list(path, KindTag::kind, options));
}

}  // namespace ergm
