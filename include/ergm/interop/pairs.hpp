#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <ergm/graph/network.hpp>
#include <ergm/interop/import.hpp>

namespace ergm {

namespace detail {

template <class Number>
Node node_number(Number number) {
  if (std::cmp_less(number, 0) || std::cmp_greater_equal(number, limits::nodes)) {
    fail("the pairs: ", number, " is not a node's number, which is from 0 and below the limit of ", limits::nodes);
  }
  return static_cast<Node>(number);
}

/// If the nodes are not listed yet, they go up to the highest number in the pairs.
inline void add_numbered_pairs(Import& taken, const std::vector<Dyad>& pairs, Node first_mode) {
  Node needed = 0;
  for (const Dyad pair : pairs) needed = std::max({needed, pair.tail + 1, pair.head + 1});
  if (needed > 0 && !taken.draft.lists_nodes) taken.list_nodes(needed, first_mode);
  const Node count = taken.draft.labels.size();
  if (needed > count) fail("the pairs name node ", needed - 1, ", but there are ", count, " nodes, numbered from 0");
  for (const Dyad pair : pairs) taken.draft.add(pair);
}

inline Node labelled_node(Draft& draft, std::string_view label, unsigned mode) {
  if (label.empty()) refuse(draft.source, 0, {"a label is empty"});
  const Node node = draft.lists_nodes ? draft.labels.find_in_any_mode(label, mode) : draft.node(label, mode, 0);
  if (node == no_node) refuse(draft.source, 0, {Quoted{label}, " is not among the labels"});
  return node;
}

}  // namespace detail

/// A network from a range of anything that unpacks into two labels, or into two node numbers from 0.
template <class KindTag, class Pairs>
Network<KindTag> from_pairs(Pairs&& pairs, const ImportOptions& options = {}) {
  detail::Import taken("the pairs", KindTag::kind, options);
  if (options.nodes > 0 || !options.labels.empty()) {
    taken.list_nodes(options.nodes > 0 ? options.nodes : options.labels.size(), options.first_mode);
  }
  std::vector<Dyad> numbered;
  for (const auto& [tail, head] : pairs) {
    if constexpr (std::is_integral_v<std::remove_cvref_t<decltype(tail)>>) {
      numbered.push_back({detail::node_number(tail), detail::node_number(head)});
    } else {
      taken.draft.add({detail::labelled_node(taken.draft, tail, 0),
                       detail::labelled_node(taken.draft, head, taken.draft.two_mode ? 1 : 0)});
    }
  }
  detail::add_numbered_pairs(taken, numbered, options.first_mode);
  return Network<KindTag>(taken.finish());
}

/// The ties as pairs of labels. For pairs of numbers, see network.graph().ties().
inline std::vector<std::pair<std::string, std::string>> to_pairs(const AnyNetwork& network) {
  detail::check_fully_observed(network, "a list of pairs");
  std::vector<std::pair<std::string, std::string>> pairs;
  pairs.reserve(network.graph().tie_count());
  for (const Dyad tie : network.graph().ties()) pairs.emplace_back(network.label(tie.tail), network.label(tie.head));
  return pairs;
}

}  // namespace ergm
