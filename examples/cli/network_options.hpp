#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include <CLI/CLI.hpp>

#include <ergm/io/edge_list.hpp>
#ifdef ERGM_HAS_IGRAPH
#include <ergm/interop/read_network.hpp>
#endif

namespace cli {

/// The options that say where a network is and how to read it. It must outlive the parsing of the command line.
struct NetworkOptions {
  std::string file;
  bool directed = false;
  bool undirected = false;
  bool bipartite = false;
  std::vector<std::string> covariates;  ///< Each is NAME=FILE.
  ergm::TextFormat covariate_format;
  ergm::ReadOptions read;

  /// `file_help` describes the positional NETWORK.
  void add_to(CLI::App& command, const std::string& file_help) {
    const std::string group = "Network";
    const auto flag = [&](const char* name, bool& value, const char* help) {
      return command.add_flag(name, value, help)->group(group);
    };
    const auto path = [&](const char* name, std::string& value, const char* help) {
      command.add_option(name, value, help)->type_name("FILE")->group(group);
    };
    path("--nodes", read.nodes, "Node table: the id, then attributes. It sets the node order and brings the isolates");
    CLI::Option* const arcs = flag("--directed", directed, "Ties run from the first column to the second");
    CLI::Option* const modes =
        flag("--bipartite", bipartite, "The first column is mode 1, the second mode 2")->excludes(arcs);
    flag("--undirected", undirected, "Ignore the direction that the file states")->excludes(arcs)->excludes(modes);
    path("--missing", read.missing, "Edge list of the unobserved dyads");
    command
        .add_option("--dyad-covariate", covariates, "Rows of from,to,value or a labelled matrix, for edgecov(\"NAME\")")
        ->type_name("NAME=FILE")
        ->allow_extra_args(false)
        ->group(group);
    flag("--self-ties", read.self_ties, "Keep the self-ties of a directed network");
    flag("--symmetrize", read.symmetrize, "Read an asymmetric matrix as undirected: a tie either way is a tie");
    flag("--separate-ids", read.separate_ids, "Each mode has its own ids, so that person 1 is not event 1");
    add_choice(command, "--min-weight", "NUMBER", "The least weight of a tie; by default any above 0", group,
               [this](const std::string& text) {
                 read.min_weight = ergm::detail::parse_number(text);
                 return read.min_weight.has_value();
               });
    add_format(command, "--", read.format,
               "Files that could be read two ways (also as --nodes-*, --missing-* and --covariate-*)");
    add_format(command, "--nodes-", read.nodes_format, "");
    add_format(command, "--missing-", read.missing_format, "");
    add_format(command, "--covariate-", covariate_format, "");
    command.add_option("NETWORK", file, file_help);
  }

  /// Without a network's file, the nodes of the node table with no ties.
  [[nodiscard]] ergm::AnyNetwork load() const {
    ergm::ReadOptions options = read;
    options.dyad_covariates = covariate_files();
    std::optional<ergm::Kind> kind;
    if (directed) kind = ergm::Kind::directed;
    if (undirected) kind = ergm::Kind::undirected;
    if (bipartite) kind = ergm::Kind::bipartite;
    if (file.empty()) return ergm::read_nodes(kind.value_or(ergm::Kind::undirected), options);
#ifdef ERGM_HAS_IGRAPH
    return ergm::read_network(file, kind, options);
#else
    return ergm::read_edge_list(file, kind, options);
#endif
  }

  /// The files that load() reads.
  [[nodiscard]] std::vector<std::string> files() const {
    std::vector<std::string> paths{file, read.nodes, read.missing};
    for (const ergm::CovariateFile& covariate : covariate_files()) paths.push_back(covariate.file);
    std::erase(paths, "");
    return paths;
  }

 private:
  [[nodiscard]] std::vector<ergm::CovariateFile> covariate_files() const {
    std::vector<ergm::CovariateFile> found;
    for (const std::string& text : covariates) {
      const std::size_t equals = text.find('=');
      if (equals == 0 || equals >= text.size() - 1 || text.empty()) {
        throw ergm::InputError("--dyad-covariate needs NAME=FILE, not \"" + text + '"');
      }
      found.push_back({text.substr(0, equals), text.substr(equals + 1), covariate_format});
    }
    return found;
  }

  /// `set` takes the option's value and returns whether it is one of `values`. An empty group hides the option.
  static void add_choice(CLI::App& command, const std::string& name, const std::string& values, const char* help,
                         const std::string& group, const std::function<bool(const std::string&)>& set) {
    const auto take = [=](const CLI::results_t& words) {
      if (!set(words[0])) throw CLI::ValidationError(name, "expected " + values + ", not \"" + words[0] + '"');
      return true;
    };
    command.add_option(name, CLI::callback_t(take), help)->type_name(values)->group(group);
  }

  /// Sets `field` to the value at the place that `word` has in `words`.
  template <class Field>
  static bool choose(Field& field, const std::string& word, const std::vector<std::string>& words,
                     std::initializer_list<std::type_identity_t<Field>> values) {
    const auto found = std::find(words.begin(), words.end(), word);
    if (found != words.end()) field = values.begin()[found - words.begin()];
    return found != words.end();
  }

  static void add_format(CLI::App& command, const std::string& prefix, ergm::TextFormat& format,
                         const std::string& group) {
    using Word = const std::string&;
    const auto add = [&](const char* name, const char* values, const char* help, const std::function<bool(Word)>& set) {
      add_choice(command, prefix + name, values, help, group, set);
    };
    add("header", "yes|no", "Whether the first row names the columns", [&format](Word word) {
      return choose(format.header, word, {"yes", "no"}, {true, false});
    });
    add("layout", "edge-list|matrix", "What the table is", [&format](Word word) {
      return choose(format.layout, word, {"edge-list", "matrix"}, {ergm::Layout::edge_list, ergm::Layout::matrix});
    });
    add("columns", "A,B", "The columns with node ids, by name or by position from 1", [&format](Word word) {
      format.columns = CLI::detail::split(word, ',');
      return !word.empty();
    });
    add("weight", "COLUMN|none", "The column of weights",
        [&format](Word word) { return !(format.weight = word).empty(); });
    add("blanks", "zero|missing", "What an empty cell of a matrix or of the weights is", [&format](Word word) {
      return choose(format.blanks, word, {"zero", "missing"}, {ergm::Blanks::zero, ergm::Blanks::missing});
    });
    add("separator", "comma|semicolon|tab|space|CHARACTER", "What separates the cells", [&format](Word word) {
      format.separator = word[0];
      return word.size() == 1 ||
             choose(format.separator, word, {"comma", "semicolon", "tab", "\\t", "space"}, {',', ';', '\t', '\t', ' '});
    });
    add("decimal", "point|comma", "The decimal mark", [&format](Word word) {
      return choose(format.decimal, word, {"point", ".", "comma", ","}, {'.', '.', ',', ','});
    });
    add("comments", "yes|no", "Whether lines that start with # or % are comments", [&format](Word word) {
      return choose(format.comments, word, {"yes", "no"}, {true, false});
    });
    add("skip", "LINES", "Lines to pass over at the top", [&format](Word word) {
      const char* const end = word.data() + word.size();
      const auto result = std::from_chars(word.data(), end, format.skip);
      return result.ec == std::errc{} && result.ptr == end;
    });
  }
};

}  // namespace cli
