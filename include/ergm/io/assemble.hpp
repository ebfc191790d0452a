#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/io/draft.hpp>
#include <ergm/io/node_order.hpp>
#include <ergm/io/options.hpp>

// Turns a draft into a network, with a note for all that is merged or left out.
namespace ergm::detail {

/// The kind that was asked for, or else the one that the source states, or else undirected.
[[gnu::cold]] inline Kind settle_kind(Draft& draft, std::optional<Kind> asked) {
  if (asked == Kind::any) refuse(draft.source, 0, {"a network is undirected, directed or bipartite"});
  const Kind kind = asked.value_or(draft.stated_kind.value_or(Kind::undirected));
  if (!draft.stated_kind || kind == draft.stated_kind || kind == Kind::bipartite) return kind;
  if (kind == Kind::directed || draft.two_mode) {
    refuse(draft.source, 0,
           {"the network is ", kind_name(*draft.stated_kind), ", so it cannot be read as ", kind_name(kind)});
  }
  add_note(draft.notes, {draft.source, ": read a ", kind_name(*draft.stated_kind), " network as undirected"});
  return kind;
}

/// Leaves one of each pair of mirrored entries of a matrix. Throws if an entry has no mirror image, unless that is
/// asked for, or the matrix is triangular and the network is said to be undirected.
[[gnu::cold]] inline void fold_mirror_images(Draft& draft, bool symmetrize, bool said_undirected) {
  constexpr double tied = 1;
  constexpr double unknown = 2;
  DyadMap<double> entries(draft.labels.size(), draft.ties.size() / 8);
  for (const Dyad dyad : draft.ties) entries.set(dyad.tail, dyad.head, tied);
  for (const Dyad dyad : draft.missing) entries.set(dyad.tail, dyad.head, unknown);
  const bool triangular = said_undirected && draft.is_triangular();
  std::size_t one_sided = 0;
  for (std::vector<Dyad>* const dyads : {&draft.ties, &draft.missing}) {
    std::size_t kept = 0;
    for (const Dyad dyad : *dyads) {
      const double mirror = entries.get(dyad.head, dyad.tail);
      const bool mirrored = mirror == entries.get(dyad.tail, dyad.head);
      if (!mirrored && !symmetrize && !triangular) {
        refuse(draft.source, 0,
               {"the matrix is not symmetric: ", draft.describe(dyad),
                " differs from its reverse. "
                "Read it with --directed (in C++, Directed), or with --symmetrize (in C++, symmetrize) "
                "to take a tie either way as a tie"});
      }
      one_sided += mirrored ? 0U : 1U;
      if (mirrored ? dyad.tail <= dyad.head : mirror != tied) (*dyads)[kept++] = dyad;
    }
    while (dyads->size() > kept) dyads->pop_back();
  }
  if (one_sided > 0) add_note(draft.notes, {draft.source, ": mirrored ", counted(one_sided, "cell"), " of the matrix"});
}

/// Renumbers the dyads and takes out those of a node with itself, unless the shape has them. Returns how many it took.
[[gnu::noinline]] inline std::size_t renumber(std::vector<Dyad>& dyads, const NodeOrder& order, Shape shape,
                                              const std::string& source) {
  std::size_t kept = 0;
  for (const Dyad given : dyads) {
    const Dyad dyad = shape.dyad(order.places[given.tail], order.places[given.head]);
    if (shape.has_dyad(dyad.tail, dyad.head)) {
      dyads[kept++] = dyad;
    } else if (dyad.tail != dyad.head) {
      refuse(source, 0,
             {Quoted{order.labels[dyad.tail]}, " and ", Quoted{order.labels[dyad.head]},
              " are tied, but they are of the same mode"});
    }
  }
  const std::size_t removed = dyads.size() - kept;
  while (dyads.size() > kept) dyads.pop_back();
  return removed;
}

/// The ties in order, each once. So the graph does not depend on the order of a file's rows, and is built with half
/// the cache misses.
[[gnu::noinline]] inline std::vector<Dyad> sorted_and_distinct(std::vector<Dyad>&& given, Node nodes) {
  const std::vector<Dyad> ties = std::move(given);  // Freed before the graph is built.
  std::vector<Node> ends(std::size_t{nodes} + 1);
  for (const Dyad tie : ties) ++ends[tie.tail + 1];
  for (Node node = 0; node < nodes; ++node) ends[node + 1] += ends[node];
  std::vector<Dyad> sorted(ties.size());
  for (const Dyad tie : ties) sorted[ends[tie.tail]++] = tie;
  for (Node node = 0; node < nodes; ++node) {
    std::sort(sorted.begin() + (node == 0 ? 0 : ends[node - 1]), sorted.begin() + ends[node]);
  }
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  return sorted;
}

[[gnu::noinline]] inline Graph graph_of_distinct(Shape shape, const std::vector<Dyad>& ties) {
  Graph graph = Graph::empty_with_room(shape, ties);
  for (const Dyad tie : ties) graph.add(tie.tail, tie.head);
  return graph;
}

[[gnu::cold]] inline Graph build_graph(Draft& draft, const NodeOrder& order, Shape shape) {
  const std::string& source = draft.source;
  if (const std::size_t self_ties = renumber(draft.ties, order, shape, source); self_ties > 0) {
    add_note(draft.notes, {source, ": left out ", counted(self_ties, "self-tie")});
  }
  const std::size_t listed = draft.ties.size();
  const std::vector<Dyad> ties = sorted_and_distinct(std::move(draft.ties), shape.nodes);
  if (ties.size() < listed) {
    add_note(draft.notes, {source, ": merged ", counted(listed - ties.size(), "repeated tie"),
                           shape.kind == Kind::undirected ? ", taking no account of direction" : ""});
  }
  if (draft.too_light > 0) {
    add_note(draft.notes, {source, ": left out ", counted(draft.too_light, "pair"), " of weight ",
                           draft.min_weight ? "below " : "", number_text(draft.min_weight.value_or(0))});
  }
  if (draft.weighted) add_note(draft.notes, {source, ": ignored the weights of the ties"});
  return graph_of_distinct(shape, ties);
}

/// `table` may be null.
[[gnu::cold]] inline AnyNetwork assemble(Draft& draft, std::optional<Kind> asked, const ReadOptions& options,
                                         NodeTable* table = nullptr) {
  const Kind kind = settle_kind(draft, asked);
  if (options.self_ties && kind != Kind::directed)
    refuse(draft.source, 0, {"only a directed network can keep self-ties"});
  if (draft.both_ways && kind == Kind::undirected) fold_mirror_images(draft, options.symmetrize, asked.has_value());
  NodeOrder order;
  table != nullptr ? NodeJoin(draft, *table).order_nodes(order) : order_nodes(draft, options, order);
  draft.labels = LabelIndex();
  const std::size_t from_table = order.attributes.size();
  for (TextColumn& column : draft.attributes) order.add_attribute(column, order.places);
  const Shape shape{kind, static_cast<Node>(order.labels.size()), order.first_mode, options.self_ties};
  Graph graph = build_graph(draft, order, shape);
  renumber(draft.missing, order, shape, draft.source);
  AnyNetwork network(std::move(graph), std::move(order.labels));
  for (std::size_t place = 0; place < order.attributes.size(); ++place) {  // The node table's come last, and prevail.
    const TextColumn& column = order.attributes[(place + from_table) % order.attributes.size()];
    if (!column.name.empty()) network.set_attribute(column.name, column.values);
  }
  network.add_missing(draft.missing);
  if (const std::size_t count = network.missing().size(); count > 0) {
    add_note(draft.notes, {draft.source, ": read ", counted(count, "dyad"), " without a value as missing"});
  }
  for (std::string& note : draft.notes) network.add_note(std::move(note));
  return network;
}

}  // namespace ergm::detail
