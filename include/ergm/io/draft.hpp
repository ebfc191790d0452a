#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/core/limits.hpp>
#include <ergm/graph/network.hpp>
#include <ergm/io/label_index.hpp>
#include <ergm/io/message.hpp>

namespace ergm::detail {

/// The weight of a dyad that was not observed.
inline constexpr double unobserved = std::numeric_limits<double>::quiet_NaN();

/// A node attribute as text, with "" for a blank.
struct TextColumn {
  std::string name;
  std::vector<std::string> values;
};

/// What a file or another library's graph says, before it is checked and merged. Every reader fills one, so that
/// weights, repeats, self-ties and modes mean the same in all formats.
struct Draft {
  enum class Use { network, covariate, dyads };

  [[gnu::cold, gnu::noinline]] Draft(std::string_view name, Use purpose) : source(name), use(purpose) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  [[gnu::cold, gnu::noinline]] ~Draft() = default;

  std::string source;
  Use use;
  std::optional<double> min_weight;
  bool two_mode = false;  ///< Tails are labels of mode 0, heads of mode 1.

  LabelIndex labels;
  std::vector<Node> lines;   ///< Where each label first stands, or 0.
  bool lists_nodes = false;  ///< The source names all its nodes, in an order of its own.
  bool unlabelled = false;   ///< The labels are only positions from 1.
  std::vector<TextColumn> attributes;

  std::vector<Dyad> ties;
  std::vector<double> values;  ///< Of a covariate, one for each of `ties`.
  std::vector<Dyad> missing;
  bool both_ways = false;  ///< As in a matrix, an undirected tie should be there in both directions.
  std::optional<Kind> stated_kind;

  std::size_t too_light = 0;  ///< Dyads whose weight makes them no tie.
  bool weighted = false;      ///< Some tie has a weight other than 1.
  std::vector<std::string> notes;

  Node node(std::string_view label, unsigned mode, std::size_t line) {
    const Node found = labels.add(label, mode);
    if (found == lines.size()) first_seen(line);
    return found;
  }

  /// Adds a node that the source lists, and so must name only once.
  [[gnu::cold, gnu::noinline]] void list_node(std::string_view label, unsigned mode, std::size_t line) {
    lists_nodes = true;
    if (label.empty()) refuse(source, line, {"a node has no label"});
    const Node known = labels.size();
    if (node(label, mode, line) < known) refuse(source, line, {"two nodes have the label ", Quoted{label}});
  }

  /// Adds nodes that have only their position, from 1, as a label.
  [[gnu::cold, gnu::noinline]] void list_numbered_nodes(std::size_t count, unsigned mode) {
    check_node_count(static_cast<double>(count) + labels.size(), 0);
    for (std::size_t added = 0; added < count; ++added) list_node(message({labels.size() + std::size_t{1}}), mode, 0);
  }

  /// To be called before anything is allocated for the number of nodes that a source claims.
  [[gnu::cold, gnu::noinline]] void check_node_count(double count, std::size_t line) const {
    if (count <= static_cast<double>(limits::nodes)) return;
    refuse(source, line, {number_text(count, 19), " nodes are more than the limit of ", limits::nodes});
  }

  void add(Dyad dyad, double weight = 1, std::size_t line = 0) {
    if (ties.size() == limits::ties) refuse(source, line, {"there are more ties than the limit of ", limits::ties});
    if ((weight == 1 && !min_weight && use != Use::covariate) || is_kept(dyad, weight, line)) ties.push_back(dyad);
  }

  /// Whether the zeros of a matrix are ties, and so must be added.
  [[nodiscard]] bool zero_is_tie() const { return min_weight && *min_weight <= 0; }

  /// Whether no two entries of a matrix are on opposite sides of the diagonal.
  [[nodiscard, gnu::cold]] bool is_triangular() const {
    bool below = false;
    bool above = false;
    for (const std::vector<Dyad>* const dyads : {&ties, &missing}) {
      for (const Dyad dyad : *dyads) {
        below |= dyad.tail > dyad.head;
        above |= dyad.tail < dyad.head;
      }
    }
    return !below || !above;
  }

  /// For formats whose ties have a direction, but which hold an undirected network as ties both ways.
  [[gnu::cold]] void state_direction_unless_symmetric() {
    DyadMap<std::uint32_t> entries(labels.size(), ties.size() / 8);
    for (const Dyad tie : ties) entries.set(tie.tail, tie.head, 1);
    for (const Dyad dyad : missing) entries.set(dyad.tail, dyad.head, 2);
    both_ways = true;
    entries.for_each([&](Dyad dyad, std::uint32_t entry) { both_ways &= entries.get(dyad.head, dyad.tail) == entry; });
    if (!both_ways) stated_kind = Kind::directed;
  }

  [[nodiscard, gnu::cold, gnu::noinline]] std::string describe(Dyad dyad) const {
    return message({Quoted{labels.label(dyad.tail)}, " to ", Quoted{labels.label(dyad.head)}});
  }

 private:
  [[gnu::cold, gnu::noinline]] void first_seen(std::size_t line) {
    check_node_count(labels.size(), line);
    const auto place = static_cast<Node>(line);
    lines.push_back(place);
  }

  [[gnu::noinline]] bool is_kept(const Dyad& dyad, const double& weight, std::size_t line) {
    if (use == Use::covariate) {
      if (!std::isfinite(weight)) refuse(source, line, {"the value for ", describe(dyad), " is not a finite number"});
      values.push_back(weight);
      return true;
    }
    if (std::isnan(weight)) {
      missing.push_back(dyad);
      return false;
    }
    if (weight < 0 && !min_weight) {
      refuse(source, line,
             {describe(dyad), " has the negative weight ", number_text(weight),
              ". Set --min-weight (in C++, min_weight) to the least weight that is a tie"});
    }
    const bool kept = min_weight ? weight >= *min_weight : weight > 0;
    too_light += kept ? 0U : 1U;
    weighted |= kept && weight != 1;
    return kept;
  }
};

}  // namespace ergm::detail
