#pragma once

#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <ergm/io/edge_list.hpp>

namespace cli {

/// The options that say where a network is and how to read it. It must outlive the parsing of the command line.
struct NetworkOptions {
  std::string file;
  bool directed = false;
  bool bipartite = false;
  std::vector<std::string> covariates;  ///< Each is NAME=FILE.
  ergm::ReadOptions read;

  /// Returns the positional NETWORK, which is required.
  CLI::Option* add_to(CLI::App& command) {
    command.add_option("--nodes", read.nodes, "Node table: the id, then attributes");
    command.add_flag("--directed", directed, "Ties run from the first column to the second");
    command.add_flag("--bipartite", bipartite, "The first column is mode 1 and the second mode 2");
    command.add_flag("--self-ties", read.self_ties, "Keep the self-ties of a directed network");
    command.add_option("--missing", read.missing, "Edge list of the unobserved dyads");
    command.add_option("--dyad-covariate", covariates, "NAME=FILE")->allow_extra_args(false);
    return command.add_option("NETWORK", file, "The network's file")->required();
  }

  [[nodiscard]] ergm::AnyNetwork load() const {
    using ergm::Kind;
    ergm::ReadOptions options = read;
    for (const std::string& text : covariates) {
      options.dyad_covariates.push_back({text.substr(0, text.find('=')), text.substr(text.find('=') + 1)});
    }
    return ergm::read_edge_list(file,
                                directed    ? Kind::directed
                                : bipartite ? Kind::bipartite
                                            : Kind::undirected,
                                options);
  }

  /// The files that load() reads.
  [[nodiscard]] std::vector<std::string> files() const {
    std::vector<std::string> paths{file, read.nodes, read.missing};
    for (const std::string& text : covariates) paths.push_back(text.substr(text.find('=') + 1));
    std::erase(paths, "");
    return paths;
  }

  /// The words of a command line that give these options again.
  [[nodiscard]] std::vector<std::string> arguments() const {
    std::vector<std::string> words{file};
    if (!read.nodes.empty()) words.insert(words.end(), {"--nodes", read.nodes});
    if (!read.missing.empty()) words.insert(words.end(), {"--missing", read.missing});
    for (const std::string& text : covariates) words.insert(words.end(), {"--dyad-covariate", text});
    if (directed) words.emplace_back("--directed");
    if (bipartite) words.emplace_back("--bipartite");
    if (read.self_ties) words.emplace_back("--self-ties");
    return words;
  }
};

}  // namespace cli
