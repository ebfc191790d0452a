#pragma once

#include <cstddef>
#include <string_view>

#include <ergm/io/message.hpp>
#include <ergm/io/text/characters.hpp>

namespace ergm::detail {

enum class FileFormat { delimited, graphml, gml, pajek, dl };

[[gnu::cold]] inline const char* format_name(FileFormat format) {
  if (format == FileFormat::graphml) return "GraphML";
  if (format == FileFormat::gml) return "GML";
  if (format == FileFormat::pajek) return "Pajek";
  return format == FileFormat::dl ? "UCINET DL" : "delimited text";
}

/// The format that the start of a file shows, whatever its name. Throws if it is one that the library does not read.
[[gnu::cold]] inline FileFormat detect_format(std::string_view source, std::string_view text) {
  const auto unknown = [source](const char* name) {
    refuse(source, 0, {"this is ", name, ". Save the network as an edge list, a matrix, GraphML, GML, Pajek or DL"});
  };
  if (starts_like(text, "%%matrixmarket")) unknown("a Matrix Market file");
  std::string_view line;
  const auto next_line = [&] {
    do {
      line = trimmed(take_line(text));
    } while (!text.empty() && (line.empty() || line[0] == '#' || line[0] == '%'));
  };
  next_line();
  if (starts_like(line, "<graphml")) return FileFormat::graphml;
  if (starts_like(line, "<?xml") || starts_like(line, "<!") || starts_like(line, "<gexf") ||
      starts_like(line, "<html")) {
    const auto holds = [&](const char* tag) { return line.find(tag) < line.size() || text.find(tag) < text.size(); };
    if (holds("<graphml")) return FileFormat::graphml;
    unknown(holds("<gexf") ? "GEXF" : "a web page or other XML");
  }
  if (starts_like(line, "*vertices") || starts_like(line, "*network")) return FileFormat::pajek;
  if (starts_like(line, "*node data") || starts_like(line, "*tie data")) unknown("a VNA file");
  if (starts_like(line, "nodedef>")) unknown("a GDF file");
  if (line == "{" || line == "[" || line.starts_with("{\"") || line.starts_with("[{") || line.starts_with("[["))
    unknown("JSON");
  const std::string_view word = line.substr(0, line.find_first_of(" \t[,"));
  const std::string_view rest = trimmed(line.substr(word.size()));
  if (is_among(word, "graph digraph strict") && line.find('{') < line.size()) unknown("a Graphviz file");
  if (is_among(word, "dl") && (rest.empty() || rest.find('=') < rest.size() || starts_like(rest, "n ")))
    return FileFormat::dl;
  if (is_among(word, "creator version") && text.find('[') < text.size() && text.find("graph") < 4096)
    return FileFormat::gml;
  if (word == "graph" && rest.empty()) next_line();
  if (word == "graph" && (rest.empty() ? line : rest).starts_with('[')) return FileFormat::gml;
  return FileFormat::delimited;
}

}  // namespace ergm::detail
