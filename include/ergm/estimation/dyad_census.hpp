#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <ergm/core/progress.hpp>
#include <ergm/sampling/dyad_picker.hpp>
#include <ergm/sampling/problem.hpp>

namespace ergm::detail {

/// The furthest that a statistic reaches, up to `limit`.
inline Reach reach_of(const Problem& problem, Reach limit = Reach::global) {
  Reach reach = Reach::dyad;
  for (const Parameter& parameter : problem.parameters()) {
    if (parameter.reach <= limit) reach = std::max(reach, parameter.reach);
  }
  return reach;
}

/// Stands for `count` dyads that are alike in their change statistics and in whether they are tied.
using DyadClassVisitor = std::function<void(Dyad dyad, double count)>;

/// Goes through the observed free dyads of a graph without visiting each. Only the near ones need a visit of their own:
/// ties, their reverses and pairs with a common neighbour, as far as the terms reach. The far ones are alike if their
/// ends are alike in attributes and degrees, so one of each kind stands for all. That takes time in proportion to the
/// sum of the squared degrees plus the square of the number of kinds of node.
class DyadCensus {
 public:
  enum class Missing { left_out, included };

  /// Only statistics within `reach` need be alike.
  DyadCensus(const Problem& problem, const State& state, Reach reach, Monitor& monitor,
             Missing missing = Missing::left_out)
      : problem_(problem),
        state_(state),
        graph_(state.graph()),
        space_(problem.rules()->space),
        reach_(reach),
        monitor_(monitor),
        lasting_classes_(graph_.shape()),
        classes_(lasting_classes_) {
    if (missing == Missing::left_out) space_.exclude(problem.network().missing());
    const std::vector<ChangePart>& changes = problem.declarations().changes;
    const auto tells_nodes_apart = [&](const ChangePart& part) {
      return part.reach <= std::min(reach, Reach::degrees);
    };
    if (reach == Reach::global || std::any_of(changes.begin(), changes.end(), tells_nodes_apart)) {
      lasting_classes_.refine([](Node node) { return node; });
    } else {
      problem.state().refine(lasting_classes_);
      space_.refine(lasting_classes_);
    }
    classes_ = lasting_classes_;
    refresh();
  }

  /// Call this after the graph has changed.
  void refresh() {
    if (lasting_classes_.size() == graph_.node_count()) return;
    classes_ = lasting_classes_;
    if (reach_ >= Reach::degrees) state_.refine_by_degree(classes_);
    const DegreeRules& rules = problem_.rules()->degrees;
    for (int index = 0; index < sides(); ++index) {
      const auto side = static_cast<Side>(index);
      if (reach_ >= Reach::degrees && !problem_.declarations().changes.empty()) {
        classes_.refine([&](Node node) { return graph_.degree(node, side); });
      }
      if (rules.any()) classes_.refine([&](Node node) { return rules.allows(graph_, node, side, 1) ? 1U : 0U; });
    }
  }

  /// About how many dyads `for_each` visits.
  [[nodiscard]] double visits() const {
    if (space_.listed()) return static_cast<double>(space_.marked_dyads().size());
    const auto far = static_cast<double>(space_.cell_count(classes_)) * sides() / 2;
    return std::min(far + near_visits(), static_cast<double>(problem_.free_dyads()));
  }

  /// About how many of those are near.
  [[nodiscard]] double near_visits() const {
    auto ordered_pairs = static_cast<double>(2 * graph_.tie_count());
    for (Node node = 0; reach_ >= Reach::partners && node < graph_.node_count(); ++node) {
      ordered_pairs += graph_.total_degree(node) * (graph_.total_degree(node) - 1.0);
    }
    return std::min(ordered_pairs * sides() / 2, static_cast<double>(problem_.free_dyads()));
  }

  [[nodiscard]] const DyadSpace& space() const { return space_; }
  /// The kinds of node.
  [[nodiscard]] const Partition& classes() const { return classes_; }

  /// The same, whatever their degrees.
  [[nodiscard]] const Partition& lasting_classes() const { return lasting_classes_; }

  /// Whether a random sample of the far dyads would be much quicker than all their kinds.
  [[nodiscard]] bool worth_sampling() const {
    return !space_.listed() && space_.cell_count(classes_) > 8 * sample_size();
  }

  /// With `sampled`, the far dyads are a random sample with weights to match: good enough for a starting value.
  void for_each(bool sampled, const DyadClassVisitor& visit) const {
    std::size_t visited = 0;
    const DyadClassVisitor polled = [&](Dyad dyad, double count) {
      if (++visited % 1024 == 0) monitor_.poll();
      visit(dyad, count);
    };
    if (space_.listed() || (!sampled && visits() >= static_cast<double>(problem_.free_dyads()))) {
      return space_.for_each([&](Dyad dyad) { polled(dyad, 1); });
    }
    DyadMap<std::uint64_t> taken(classes_.size(), 0);
    const auto take = [&](Dyad dyad) {
      const Dyad cell = cell_of(dyad);
      if (!sampled && classes_.size() < graph_.node_count())
        taken.update(cell.tail, cell.head, [](auto n) { return n + 1; });
    };
    for (const Dyad dyad : space_.marked_dyads()) take(dyad);
    for_each_near([&](Dyad dyad) {
      take(dyad);
      polled(dyad, 1);
    });
    if (sampled) return sample_far(polled);
    space_.for_each_cell(classes_, ClassMembers(classes_), [&](const DyadSpace::Cell& cell) {
      const Dyad key = cell_of({cell.tails[0], cell.heads[0]});
      const std::uint64_t count = cell.dyads - taken.get(key.tail, key.head);
      if (count > 0) visit_one_far(cell, static_cast<double>(count), polled);
    });
  }

  [[nodiscard]] bool far(Dyad dyad) const {
    if (!space_.contains(dyad) || graph_.has_tie(dyad.tail, dyad.head) || reverse_marked(dyad)) return false;
    if (pairs_matter() && graph_.has_tie(dyad.head, dyad.tail)) return false;
    for (int pair = 0; reach_ >= Reach::partners && pair < sides() * sides(); ++pair) {
      if (graph_.count_common(dyad.tail, static_cast<Side>(pair % 2), dyad.head, static_cast<Side>(pair / 2)) > 0)
        return false;
    }
    return true;
  }

  template <class Visit>
  void for_each_near(const Visit& visit) const {
    if (reach_ < Reach::partners && !pairs_matter()) {
      for (const Dyad tie : graph_.ties()) {
        if (space_.contains(tie)) visit(tie);
      }
      return;
    }
    std::vector<Dyad> reverses;
    for (const Dyad dyad : space_.marked_dyads()) {
      if (pairs_matter()) reverses.push_back({dyad.head, dyad.tail});
    }
    std::sort(reverses.begin(), reverses.end());
    auto next_reverse = reverses.begin();
    std::vector<Node> seen_from(graph_.node_count(), ~Node{0});
    std::vector<Dyad> near(graph_.node_count() + 1);
    for (Node tail = 0; tail < graph_.node_count(); ++tail) {
      if (tail % 1024 == 1023) monitor_.poll();
      const Node least_head = graph_.directed() ? 0 : tail + 1;
      std::size_t found = 0;
      // Without branches, which would be taken at random.
      const auto note = [&](Node head) {
        near[found] = {tail, head};
        found += static_cast<std::size_t>(std::exchange(seen_from[head], tail) != tail) &
                 static_cast<std::size_t>(head >= least_head);
      };
      for (; next_reverse != reverses.end() && next_reverse->tail == tail; ++next_reverse) note(next_reverse->head);
      const auto gather = [&](Node node, int side) {
        for (const Node head : graph_.neighbours(node, static_cast<Side>(side))) note(head);
      };
      for (int side = 0; side < (pairs_matter() ? 2 : 1); ++side) gather(tail, side);
      for (int pair = 0; reach_ >= Reach::partners && pair < sides() * sides(); ++pair) {
        for (const Node middle : graph_.neighbours(tail, static_cast<Side>(pair % 2))) gather(middle, pair / 2);
      }
      const std::span<const Dyad> dyads(near.data(), found);
      if (graph_.worth_prefetching()) prefetch_after(tail, dyads);
      for (const Dyad dyad : dyads) {
        if (space_.contains(dyad)) visit(dyad);
      }
    }
  }

 private:
  /// The ends of these dyads, and the neighbours of a later tail.
  void prefetch_after(Node tail, std::span<const Dyad> dyads) const {
    graph_.prefetch(dyads, false);
    for (int side = 0; side < sides() && tail + 4 < graph_.node_count(); ++side) {
      for (const Node node : graph_.neighbours(tail + 4, static_cast<Side>(side))) graph_.prefetch_degree(node);
      for (const Node node : graph_.neighbours(tail + 2, static_cast<Side>(side)))
        graph_.prefetch(std::array{Dyad{node, node}}, false);
    }
  }

  [[nodiscard]] std::size_t sample_size() const { return 3'000 + 3 * graph_.tie_count(); }
  [[nodiscard]] Dyad cell_of(Dyad dyad) const { return graph_.shape().dyad(classes_[dyad.tail], classes_[dyad.head]); }
  [[nodiscard]] bool pairs_matter() const { return graph_.directed() && reach_ >= Reach::reciprocal; }
  [[nodiscard]] int sides() const { return graph_.directed() ? 2 : 1; }

  /// Whether the dyad's reverse is an exception to the block structure, being fixed or missing.
  [[nodiscard]] bool reverse_marked(Dyad dyad) const { return pairs_matter() && space_.marked({dyad.head, dyad.tail}); }

  void visit_one_far(const DyadSpace::Cell& cell, double count, const DyadClassVisitor& visit) const {
    for (const Node tail : cell.tails) {
      for (const Node head : cell.heads) {
        const Dyad dyad = graph_.shape().dyad(tail, head);
        if (far(dyad)) return visit(dyad, count);
      }
    }
  }

  void sample_far(const DyadClassVisitor& visit) const {
    const DyadTable& table = problem_.state().tie_sums().table();
    const DyadPicker picker(space_, table, false);
    Random random(0);
    for (std::size_t draw = 0; draw < sample_size() && !picker.empty(); ++draw) {
      const Dyad dyad = picker.draw(random.bits(), random);
      if (far(dyad)) visit(dyad, 1 / (picker.chance(table.row_of(dyad)) * static_cast<double>(sample_size())));
    }
  }

  const Problem& problem_;
  const State& state_;
  const Graph& graph_;
  DyadSpace space_;
  Reach reach_;
  Monitor& monitor_;
  Partition lasting_classes_;  // By all that does not change with the ties.
  Partition classes_;
};

}  // namespace ergm::detail
