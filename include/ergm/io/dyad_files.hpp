#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/io/draft.hpp>
#include <ergm/io/options.hpp>
#include <ergm/io/text/dyad_table.hpp>
#include <ergm/io/text_file.hpp>

// Files that say something about the dyads of a network that is already there. They are matched with it by label.
namespace ergm {

namespace detail {

[[gnu::cold]] inline LabelIndex index_labels(const AnyNetwork& network, const std::string& source) {
  const Shape& shape = network.shape();
  LabelIndex nodes(2 * std::size_t{shape.nodes});
  for (Node node = 0; node < shape.nodes; ++node) {
    if (nodes.add(network.label(node), shape.bipartite() && node >= shape.first_mode ? 1 : 0) == node) continue;
    refuse(source, 0, {"two nodes of the network have the label ", Quoted{network.label(node)}});
  }
  return nodes;
}

/// Gives the draft's ties the node numbers of the network. A matrix must have all of its nodes and no others.
[[gnu::cold]] inline void match_labels(Draft& draft, const Shape& shape, const LabelIndex& nodes) {
  if (draft.unlabelled) refuse(draft.source, 0, {"the matrix needs labels, by which it is matched with the network"});
  std::vector<Node> places(draft.labels.size());
  for (Node node = 0; node < places.size(); ++node) {
    places[node] = nodes.find_in_any_mode(draft.labels.label(node), draft.labels.mode(node));
    if (places[node] != no_node) continue;
    refuse(draft.source, draft.lines[node],
           {Quoted{draft.labels.label(node)},
            " is not a node of the network. Nodes "
            "without ties come from a node table"});
  }
  for (Node node = 0; node < shape.nodes && draft.lists_nodes; ++node) {
    if (draft.labels.find_in_any_mode(nodes.label(node), 0) != no_node) continue;
    refuse(draft.source, 0, {"the matrix lacks the node ", Quoted{nodes.label(node)}});
  }
  if (!draft.missing.empty()) refuse(draft.source, 0, {"there is no value for ", draft.describe(draft.missing[0])});
  // A triangle of zeros is half a matrix, which only the matrix's own order of nodes shows.
  if (draft.both_ways && !shape.directed() && draft.is_triangular()) draft.both_ways = false;
  for (Dyad& dyad : draft.ties) {
    const Dyad given = dyad;
    dyad = {places[given.tail], places[given.head]};
    if (dyad.tail == dyad.head || shape.has_dyad(dyad.tail, dyad.head)) continue;
    refuse(draft.source, 0, {"the pair ", draft.describe(given), " is within one mode"});
  }
}

[[gnu::cold]] inline void read_against(const AnyNetwork& network, Draft& draft, const TextFormat& format,
                                       OptionNames names) {
  const LabelIndex nodes = index_labels(network, draft.source);
  draft.two_mode = network.shape().bipartite();
  read_dyad_table(draft, read_file(draft.source), format, names, {.labels = &nodes});
  match_labels(draft, network.shape(), nodes);
}

/// Throws if a dyad has two values. Without direction, a full matrix must be symmetric and half a matrix serves.
[[gnu::cold]] inline std::vector<DyadValue> covariate_entries(const AnyNetwork& network, const Draft& draft) {
  const Shape& shape = network.shape();
  const bool half = draft.lists_nodes && !draft.both_ways && !draft.two_mode;
  std::vector<DyadValue> entries(draft.ties.size() * (half && shape.directed() ? 2 : 1));
  std::size_t count = 0;
  DyadMap<std::uint32_t> places(shape.nodes, draft.ties.size() / 8);  // One more than the dyad's place in `entries`.
  std::size_t repeats = 0;
  for (std::size_t row = 0; row < draft.ties.size(); ++row) {
    const Dyad dyad = shape.dyad(draft.ties[row].tail, draft.ties[row].head);
    const double value = draft.values[row];
    if (!shape.has_dyad(dyad.tail, dyad.head)) continue;
    if (const std::uint32_t place = places.get(dyad.tail, dyad.head); place != 0) {
      const double before = entries[place - 1].value;
      ++repeats;
      if (std::abs(before - value) <= 1e-12 * std::abs(value)) continue;
      refuse(draft.source, 0,
             {network.describe(dyad), " has two values, ", number_text(before), " and ", number_text(value)});
    }
    entries[count++] = {dyad, value};
    places.set(dyad.tail, dyad.head, static_cast<std::uint32_t>(count));
    if (half && shape.directed()) entries[count++] = {{dyad.head, dyad.tail}, value};
  }
  if (draft.both_ways && !shape.directed() && repeats < count) {
    refuse(draft.source, 0, {"the network is undirected, but the matrix is not symmetric"});
  }
  while (entries.size() > count) entries.pop_back();
  return entries;
}

}  // namespace detail

/// Reads pairs of the network's labels from an edge list, in the order of its rows, or from a labelled matrix.
[[gnu::cold]] inline std::vector<Dyad> read_dyads(const std::string& path, const AnyNetwork& network,
                                                  const TextFormat& format = {}) {
  detail::Draft draft(path, detail::Draft::Use::dyads);
  detail::read_against(network, draft, format, {"", "the TextFormat's "});
  for (const Dyad dyad : draft.ties) {
    if (network.shape().has_dyad(dyad.tail, dyad.head)) continue;
    detail::refuse(path, 0, {"no tie can join ", detail::Quoted{network.label(dyad.tail)}, " with itself"});
  }
  return std::move(draft.ties);
}

/// Gives the network a dyad covariate from rows of `from,to,value`, where the others are 0, or from a labelled matrix.
[[gnu::cold]] inline void read_dyad_covariate(AnyNetwork& network, const CovariateFile& covariate) {
  detail::Draft draft(covariate.file, detail::Draft::Use::covariate);
  detail::read_against(network, draft, covariate.format, detail::covariate_option_names);
  network.set_dyad_covariate(covariate.name, detail::covariate_entries(network, draft));
  for (std::string& note : draft.notes) network.add_note(std::move(note));
}

namespace detail {

/// Reads the missing dyads and the covariates that the options name.
[[gnu::cold]] inline void read_dyad_files(AnyNetwork& network, const ReadOptions& options) {
  if (!options.missing.empty()) {
    Draft draft(options.missing, Draft::Use::dyads);
    read_against(network, draft, options.missing_format, missing_option_names);
    std::size_t kept = 0;
    for (const Dyad dyad : draft.ties) {
      if (network.shape().has_dyad(dyad.tail, dyad.head)) draft.ties[kept++] = dyad;
    }
    network.add_missing({draft.ties.data(), kept});
    for (std::string& note : draft.notes) network.add_note(std::move(note));
  }
  for (const CovariateFile& covariate : options.dyad_covariates) {
    if (network.dyad_covariates().contains(covariate.name)) {
      refuse(covariate.file, 0, {"there is a dyad covariate called ", Quoted{covariate.name}, " already"});
    }
    read_dyad_covariate(network, covariate);
  }
}

}  // namespace detail
}  // namespace ergm
