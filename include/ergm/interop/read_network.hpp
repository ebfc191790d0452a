#pragma once

#include <optional>
#include <string>
#include <utility>

#include <ergm/interop/igraph_formats.hpp>
#include <ergm/io/dl.hpp>
#include <ergm/io/edge_list.hpp>
#include <ergm/io/file_format.hpp>

// Needs igraph's C library.
namespace ergm {

/// Reads an edge list, a matrix, GraphML, GML, Pajek or UCINET DL, whichever the file's content shows it to be.
/// Without a `kind`, the network is of the kind that the file states, or else undirected.
inline AnyNetwork read_network(const std::string& path, std::optional<Kind> kind = {},
                               const ReadOptions& options = {}) {
  using detail::FileFormat;
  detail::Reading reading(path, kind, options);
  std::string text = detail::read_file(path);
  switch (detail::detect_format(path, text)) {
    case FileFormat::delimited:
      reading.read_delimited(std::move(text));
      break;
    case FileFormat::graphml:
      detail::read_graphml(reading.draft, std::move(text));
      break;
    case FileFormat::gml:
      detail::read_gml(reading.draft, text);
      break;
    case FileFormat::pajek:
      detail::read_pajek(reading.draft, text);
      break;
    case FileFormat::dl:
      detail::DlReader(reading.draft, text).read();
      break;
  }
  return reading.finish();
}

template <class KindTag>
Network<KindTag> read_network(const std::string& path, const ReadOptions& options = {}) {
  return Network<KindTag>(read_network(path, KindTag::kind, options));
}

}  // namespace ergm
