#pragma once

#include <igraph.h>

#include <charconv>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/interop/igraph_draft.hpp>
#include <ergm/interop/pajek_sections.hpp>
#include <ergm/io/text_file.hpp>

// GraphML, GML and Pajek: igraph parses them, and this guards against what it would misread without a word.
namespace ergm::detail {

/// Parses the text with one of igraph's readers and adds its ties to the draft, and its nodes if there are none yet.
/// Returns whether the graph is directed.
template <class Read>
bool read_with_igraph(Draft& draft, std::string text, Read read, std::string_view label_names, bool both_ways = false) {
  const IgraphScope scope(draft.source);
  const File stream(fmemopen(text.data(), text.size(), "r"));
  if (!stream) refuse(draft.source, 0, {"cannot hand the text to igraph"});
  OwnedGraph graph(scope, [&](igraph_t* empty) { return read(empty, stream.get()); });
  if (draft.labels.size() == 0) {
    draft.attributes = igraph_attributes(scope, graph.get(), false);
    list_attributed_nodes(draft, static_cast<std::size_t>(igraph_vcount(graph.get())), label_names);
  }
  if (igraph_vcount(graph.get()) != draft.labels.size()) refuse(draft.source, 0, {"a tie names an unknown node"});
  add_igraph_ties(draft, graph.get(), igraph_attributes(scope, graph.get(), true), both_ways);
  for (const std::string& warning : IgraphScope::warnings()) {
    // Nested attributes are those of a drawing, and character references are decoded beforehand.
    if (!warning.starts_with("Composite")) add_note(draft.notes, {draft.source, ": ", warning});
  }
  return igraph_is_directed(graph.get());
}

/// How often an XML element of this name starts.
inline std::size_t count_elements(std::string_view text, std::string_view start) {
  std::size_t count = 0;
  for (std::size_t place = text.find(start); place < text.size(); place = text.find(start, place + 1)) {
    count += text.substr(place + start.size(), 1).find_first_of(" \t\r\n>") == 0 ? 1U : 0U;
  }
  return count;
}

inline void read_graphml(Draft& draft, std::string text) {
  if (count_elements(text, "<graph") > 1) refuse(draft.source, 0, {"the file holds several graphs, or nested ones"});
  if (count_elements(text, "<hyperedge") > 0) refuse(draft.source, 0, {"a hyperedge is not a tie"});
  const std::size_t declared = count_elements(text, "<node");
  bool has_directed = false;
  bool has_undirected = false;
  for (const std::string_view quote : {"\"", "'"}) {
    has_directed |= text.find(message({" directed=", quote, "true"})) < text.size();
    has_undirected |= text.find(message({" directed=", quote, "false"})) < text.size();
    // A node that lacks a Boolean attribute would get FALSE, where it should get a blank.
    const std::string boolean = message({"attr.type=", quote, "boolean", quote});
    for (std::size_t place = text.find(boolean); place < text.size(); place = text.find(boolean, place)) {
      text.replace(place, boolean.size(), "attr.type=\"string\" ");
    }
  }
  const auto read = [](igraph_t* graph, std::FILE* stream) { return igraph_read_graph_graphml(graph, stream, 0); };
  const bool directed = read_with_igraph(draft, std::move(text), read, "name id");
  if (directed ? has_undirected : has_directed) {
    refuse(draft.source, 0, {"some edges have another direction than the graph's edgedefault"});
  }
  if (declared > 0 && draft.labels.size() > declared)
    refuse(draft.source, 0, {"an edge names a node that is not declared"});
  draft.stated_kind = directed ? Kind::directed : Kind::undirected;
}

/// GML is ASCII, so NetworkX writes an accented letter as &#233;. igraph leaves that as it is.
inline std::string with_characters_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t place = text.find("&#"); place < text.size(); place = text.find("&#")) {
    plain += text.substr(0, place);
    text.remove_prefix(place + 2);
    unsigned code = 0;
    const auto digits =
        static_cast<std::size_t>(std::from_chars(text.data(), text.data() + text.size(), code).ptr - text.data());
    if (code < ' ' || code > 0x10FFFF || text.substr(digits, 1) != ";") {
      plain += "&#";
      continue;
    }
    text.remove_prefix(digits + 1);
    if (code < 0x80) {
      plain += code == '"' ? "&quot;" : code == '&' ? "&amp;" : std::string(1, static_cast<char>(code));
      continue;
    }
    unsigned more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;  // Bytes of UTF-8 after the first.
    plain += static_cast<char>(0xFF80U >> more | code >> 6 * more);
    while (more-- > 0) plain += static_cast<char>(0x80U | (code >> 6 * more & 0x3FU));
  }
  return plain += text;
}

inline void read_gml(Draft& draft, std::string_view text) {
  const bool directed = read_with_igraph(draft, with_characters_decoded(text), igraph_read_graph_gml, "name label id");
  draft.stated_kind = directed ? Kind::directed : Kind::undirected;
}

inline void read_pajek(Draft& draft, std::string_view text) {
  using Sections = PajekSections;
  const Sections sections(draft, text);
  if (draft.two_mode && !sections.two_mode()) {
    refuse(draft.source, 0, {"\"*Vertices\" does not give the size of a first mode, so the network is not bipartite"});
  }
  draft.two_mode = sections.two_mode();
  const bool has_arcs = !draft.two_mode && (sections.has(Sections::arcs) || sections.has(Sections::matrix));
  for (const Sections::Section section : {Sections::arcs, Sections::matrix, Sections::edges}) {
    if (!sections.has(section) && (section != Sections::edges || draft.labels.size() > 0)) continue;
    read_with_igraph(draft, sections.with_only(section), igraph_read_graph_pajek, "name",
                     has_arcs && section == Sections::edges);
  }
  draft.attributes.insert(draft.attributes.end(), sections.partitions().begin(), sections.partitions().end());
  if (has_arcs && sections.has(Sections::edges))
    add_note(draft.notes, {draft.source, ": read the *Edges as ties both ways"});
  if (has_arcs && !sections.has(Sections::arcs)) {
    draft.state_direction_unless_symmetric();
  } else {
    draft.stated_kind = draft.two_mode ? Kind::bipartite : has_arcs ? Kind::directed : Kind::undirected;
  }
}

}  // namespace ergm::detail
