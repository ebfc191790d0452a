#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include <ergm/estimation/dyad_census.hpp>
#include <ergm/estimation/finite_likelihood.hpp>
#include <ergm/model/row_index.hpp>

namespace ergm::detail {

/// Reads change statistics as sparse rows, leaving out the statistics that reach further than asked.
class ChangeRows {
 public:
  ChangeRows(const Problem& problem, Reach reach) : values_(as_size(problem.size())) {
    for (std::uint32_t k = 0; k < values_.size(); ++k) {
      if (problem.parameters()[k].reach <= reach) wanted_.push_back(k);
    }
  }

  /// Appends the dyad's row.
  void append(State& state, Dyad dyad, std::vector<Entry>& entries) {
    state.change(state.toggle_of(dyad), values_);
    for (const std::uint32_t k : wanted_) Emit(entries, 0)(k, values_[k]);
  }

 private:
  std::vector<double> values_;
  std::vector<std::uint32_t> wanted_;
};

/// Which product of conditional probabilities to form.
struct Composition {
  Reach reach = Reach::global;  ///< Statistics that reach further are left out.
  /// The units are pairs of opposite dyads, not dyads. Up to `Reach::reciprocal` the product is then the likelihood.
  bool pairs = false;
  /// One more statistic, which counts the ties. It makes up for a constraint on their number in a starting value.
  bool intercept = false;
  bool sampled = false;        ///< A sample of the far dyads will do, if they are many.
  bool ignore_limits = false;  ///< Keep the dyads that a degree limit stops from being toggled.
};

/// The groups of a pseudo-likelihood, computed as they are visited.
class PseudoLikelihood {
 public:
  /// `state` holds the graph, and the decays at which to take the statistics.
  PseudoLikelihood(const Problem& problem, State& state, Composition composition, Monitor& monitor)
      : problem_(problem),
        state_(state),
        composition_(composition),
        census_(problem, state, reach_of(problem, composition.reach), monitor),
        rows_(problem, composition.reach) {
    composition_.sampled = composition.sampled && census_.worth_sampling();
    if (composition.pairs && reach_of(problem, composition.reach) == Reach::reciprocal) {
      empty_.emplace(state.graph().shape(), problem.declarations(), std::span<const Dyad>());
    }
  }

  [[nodiscard]] bool sampled() const { return composition_.sampled; }

  void for_each(const GroupVisitor& visit) {
    const Rules& rules = *problem_.rules();
    const bool limited = !composition_.ignore_limits && rules.degrees.any() && !rules.fixes_tie_count();
    census_.for_each(composition_.sampled, [&](Dyad dyad, double count) {
      const bool present = state_.graph().has_tie(dyad.tail, dyad.head);
      if (limited && !rules.degrees.allows_toggle(state_.graph(), dyad, present)) return;
      if (empty_ && rules.space.contains({dyad.head, dyad.tail})) return visit_pair(dyad, count, visit);
      entries_.assign(1, close);
      rows_.append(state_, dyad, entries_);
      if (composition_.intercept) entries_.push_back({static_cast<std::uint32_t>(problem_.size()), 1});
      entries_.push_back(close);
      visit(entries_, -count);
      if (present) visit(std::span<const Entry>(entries_).subspan(1), count);
    });
    if (problem_.has_targets()) visit_excess_of_targets(visit);
  }

 private:
  static constexpr Entry close{end_of_outcome, 0};

  /// The outcomes are, in order: no tie, the dyad alone, its reverse alone, both.
  void visit_pair(Dyad dyad, double count, const GroupVisitor& visit) {
    const Dyad reverse{dyad.head, dyad.tail};
    std::array<std::size_t, 5> ends{0, 1};
    entries_.assign(1, close);
    for (const std::size_t outcome : {1U, 2U}) {
      rows_.append(*empty_, outcome == 1 ? dyad : reverse, entries_);
      entries_.push_back(close);
      ends[outcome + 1] = entries_.size();
    }
    std::vector<double> both(as_size(problem_.size()));
    add_scaled({&entries_[1], ends[2] - 2}, 1, both.data());
    empty_->toggle(dyad);
    rows_.append(*empty_, reverse, entries_);
    empty_->toggle(dyad);
    add_scaled(std::span<const Entry>(entries_).subspan(ends[3]), 1, both.data());
    entries_.resize(ends[3]);
    for (std::size_t k = 0; k < both.size(); ++k) Emit(entries_, 0)(k, both[k]);
    entries_.push_back(close);
    ends[4] = entries_.size();

    // An observed reverse gets a visit of its own, and the two share the pair.
    const bool reverse_observed = census_.space().contains(reverse);
    const double weight = reverse_observed ? count / 2 : count;
    visit(entries_, -weight);
    std::vector<Entry> agreeing;
    for (std::size_t outcome = 0; outcome < 4; ++outcome) {
      if ((outcome % 2 == 1) != state_.graph().has_tie(dyad.tail, dyad.head)) continue;
      if (reverse_observed && (outcome >= 2) != state_.graph().has_tie(reverse.tail, reverse.head)) continue;
      agreeing.insert(agreeing.end(), entries_.data() + ends[outcome], entries_.data() + ends[outcome + 1]);
    }
    visit(agreeing, weight);
  }

  /// The likelihood sees the data only through their statistics, so targets are the network plus a correction.
  void visit_excess_of_targets(const GroupVisitor& visit) {
    std::vector<double> present(as_size(problem_.size()));
    state_.statistics(present);
    const Vector targets = problem_.observed(problem_.null_coefficients());
    entries_.clear();
    for (std::size_t k = 0; k < present.size(); ++k) {
      if (problem_.parameters()[k].reach <= composition_.reach) Emit(entries_, 0)(k, targets[as_index(k)] - present[k]);
    }
    entries_.push_back(close);
    visit(entries_, 1);
  }

  const Problem& problem_;
  State& state_;
  Composition composition_;
  DyadCensus census_;
  ChangeRows rows_;
  std::optional<State> empty_;  // Where a pair's outcomes are tried.
  std::vector<Entry> entries_;
};

/// Equal groups merged and kept, or nothing if they would take more than a few hundred megabytes.
inline std::optional<Groups> merged(const Groups& groups) {
  constexpr std::size_t most_entries = 12'000'000;
  struct TooMany {};
  struct Store {
    RowIndex index;
    std::vector<double> normalising;  // A group can be both, and the two must not cancel.
    std::vector<double> observed;
  };
  auto store = std::make_shared<Store>();
  try {
    groups([&](std::span<const Entry> group, double weight) {
      const std::uint32_t row = store->index.insert(group);
      store->normalising.resize(store->index.rows().size());
      store->observed.resize(store->normalising.size());
      (weight < 0 ? store->normalising : store->observed)[row] += weight;
      if (store->index.rows().entry_count() > most_entries) throw TooMany{};
    });
  } catch (const TooMany&) {
    return std::nullopt;
  }
  return [store](const GroupVisitor& visit) {
    for (std::size_t row = 0; row < store->observed.size(); ++row) {
      if (store->normalising[row] != 0) visit(store->index.rows()[row], store->normalising[row]);
      if (store->observed[row] != 0) visit(store->index.rows()[row], store->observed[row]);
    }
  };
}

struct Likelihood {
  Groups groups;
  bool sampled = false;
  bool streamed = false;  ///< Every pass over the groups computes them again.
};

/// Of the network, at the decays in `coefficients`. It refers to `problem` and `monitor`.
inline Likelihood pseudo_likelihood(const Problem& problem, const Vector& coefficients, Composition composition,
                                    Monitor& monitor) {
  auto state = std::make_shared<State>(problem.state());
  state->set_coefficients(to_list(coefficients));
  auto source = std::make_shared<PseudoLikelihood>(problem, *state, composition, monitor);
  const Groups streamed = [state, source](const GroupVisitor& visit) { source->for_each(visit); };
  const std::optional<Groups> kept = merged(streamed);
  return {kept.value_or(streamed), source->sampled(), !kept};
}

}  // namespace ergm::detail
