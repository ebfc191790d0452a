#pragma once

#include <string>
#include <utility>

#include <ergm/io/draft.hpp>
#include <ergm/io/file_format.hpp>
#include <ergm/io/text/edge_rows.hpp>
#include <ergm/io/text/matrix_rows.hpp>

namespace ergm::detail {

/// Reads an edge list or a matrix, whichever the text is, into a draft.
[[gnu::cold]] inline void read_dyad_table(Draft& draft, std::string text, const TextFormat& format, OptionNames names,
                                          KnownIds known) {
  if (const FileFormat found = detect_format(draft.source, text); found != FileFormat::delimited) {
    refuse(draft.source, 0,
           {"this is a ", format_name(found),
            " file, where delimited text is needed. To read a "
            "network from it takes igraph's C library and ergm::read_network"});
  }
  TextTable table(draft.source, std::move(text), format, names);
  table.find_start(is_edge_header);
  draft.labels = LabelIndex(table.bytes() / 16 + 1024);
  if (table.sample().empty() && !table.has_header()) {
    if (draft.use == Draft::Use::dyads) return;
    table.fail(0, {"the file is empty"});
  }
  const bool is_list = format.layout == Layout::edge_list || !format.columns.empty() || table.sample().empty() ||
                       (format.layout == Layout::detect && named_ends(table.header()).tail != no_column);
  if (!is_list) {
    const MatrixDetector detector(table, draft.two_mode);
    if (format.layout == Layout::matrix || detector.is_matrix()) {
      MatrixRows(table, draft, detector.layout()).read();
      return table.finish(draft.labels, draft.notes);
    }
  }
  EdgeRows(table, draft, known).read();
  table.finish(draft.labels, draft.notes);
}

}  // namespace ergm::detail
