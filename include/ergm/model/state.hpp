#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <ergm/graph/graph.hpp>
#include <ergm/model/degree_family.hpp>
#include <ergm/model/dyad_family.hpp>
#include <ergm/model/partner_family.hpp>
#include <ergm/model/term_builder.hpp>

namespace ergm::detail {

/// The change terms whose types a sampler knows, in the order of their declaration. It calls the others virtually.
template <class... Terms>
struct Inlined {};

/// A dyad about to be toggled.
struct Toggle {
  Dyad dyad{};
  bool present = false;
  std::uint32_t row = 0;                 // In the table of sums over ties.
  std::uint32_t number = Graph::no_tie;  // In Graph::ties(): where the tie is, if known, or where it is to go.
};

/// A graph with the statistics of a model, kept up to date as its ties change.
class State {
 public:
  /// The graph has no ties, and room for `expected_ties`. All coefficients are 0 and decays at their initial values.
  State(const Shape& shape, const Declarations& declared, std::span<const Dyad> expected_ties)
      : graph_(Graph::empty_with_room(shape, expected_ties)),
        ties_(std::make_shared<DyadTable>(shape, declared.ties), declared.parameters.size()),
        change_parts_(declared.changes),
        weights_(declared.parameters.size()),
        last_change_(weights_.size()),
        change_sums_(weights_.size()) {
    std::vector<double> coefficients;
    for (const Parameter& parameter : declared.parameters) {
      if (parameter.initial_decay) decays_.push_back(coefficients.size());
      coefficients.push_back(parameter.initial_decay.value_or(0));
    }
    if (!declared.mutual_pairs.empty())
      mutual_.emplace(std::make_shared<DyadTable>(shape, declared.mutual_pairs), size());
    add_count_families(declared, coefficients, expected_ties.size());
    for (const ChangePart& part : change_parts_) part.term->empty_value(shape, slice(change_sums_, part));
  }

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] std::size_t size() const { return weights_.size(); }
  [[nodiscard]] const DyadFamily& tie_sums() const { return ties_; }

  /// The coefficients must be finite.
  void set_coefficients(const std::vector<double>& coefficients) {
    weights_ = coefficients;
    for (const std::size_t decay : decays_) weights_[decay] = 0;
    ties_.set_weights(weights_);
    if (mutual_) mutual_->set_weights(weights_);
    for (DegreeFamily& family : degrees_) family.table().set_coefficients(coefficients, weights_);
    for (PartnerFamily& family : partners_) family.table().set_coefficients(coefficients, weights_);
  }

  /// The dyad must be spelt as by Shape::dyad.
  [[nodiscard]] Toggle toggle_of(Dyad dyad) const {
    return {dyad, graph_.has_tie(dyad.tail, dyad.head), ties_.table().row_of(dyad)};
  }

  [[nodiscard]] Toggle removal_of(std::uint32_t number) const {
    const Dyad tie = graph_.ties()[number];
    return {tie, true, ties_.table().row_of(tie), number};
  }

  /// The log-odds of the tie, given the rest of the graph. Prepares apply().
  template <class... Terms>
  [[gnu::always_inline]] double log_odds(const Toggle& toggle, Inlined<Terms...> /*known*/) {
    double sum = ties_.log_odds(toggle.dyad, toggle.row);
    if (reciprocated(toggle.dyad)) sum += mutual_->log_odds(toggle.dyad, mutual_->table().row_of(toggle.dyad));
    for (const DegreeFamily& family : degrees_) sum += family.log_odds(graph_, toggle.dyad, toggle.present);
    for (PartnerFamily& family : partners_) {
      family.examine(graph_, toggle.dyad, toggle.present);
      sum += family.log_odds(toggle.present);
    }
    const ChangePart* part = change_parts_.data();
    ((sum += weighted_change<ChangeOf<Terms>>(*part++, toggle.dyad)), ...);
    for (; part != change_parts_.data() + change_parts_.size(); ++part) sum += weighted_change(*part, toggle.dyad);
    return sum;
  }

  /// The same, out of line.
  [[gnu::noinline, gnu::flatten]] double log_odds(const Toggle& toggle) { return log_odds(toggle, Inlined<>{}); }

  /// Writes g(with the tie) - g(without it), and returns the log-odds. Prepares apply().
  [[gnu::noinline, gnu::flatten]] double change(const Toggle& toggle, std::span<double> out) {
    const double sum = log_odds(toggle);
    std::copy(last_change_.begin(), last_change_.end(), out.begin());
    ties_.add_change(toggle.dyad, 1, out.data());
    for (const DegreeFamily& family : degrees_) family.add_change(graph_, toggle.dyad, toggle.present, out.data());
    add_relation_change(toggle, 1, out.data());
    return sum;
  }

  // Without change terms and sums over dyads, a change is the sum of its row in the table, a part at each end, and a
  // part for how the two ends are related. That last one is the same for all strangers.

  [[nodiscard]] double end_log_odds(Node node, Side side) const {
    double sum = 0;
    for (const DegreeFamily& family : degrees_) sum += family.end_log_odds(graph_, node, side);
    return sum;
  }

  void add_end_change(Node node, Side side, double scale, double* out) const {
    for (const DegreeFamily& family : degrees_) family.add_end_change(graph_, node, side, scale, out);
  }

  /// Of the toggle that was last prepared, as is the next.
  void add_relation_change(const Toggle& toggle, double scale, double* out) {
    if (reciprocated(toggle.dyad)) mutual_->add_change(toggle.dyad, scale, out);
    for (const PartnerFamily& family : partners_) family.add_change(toggle.present, scale, out);
  }

  [[nodiscard]] bool strangers(Dyad dyad) const {
    return !reciprocated(dyad) && std::all_of(partners_.begin(), partners_.end(),
                                              [](const PartnerFamily& family) { return family.strangers(); });
  }

  [[nodiscard]] double stranger_log_odds() const {
    double sum = 0;
    for (const PartnerFamily& family : partners_) sum += family.table().level(0);
    return sum;
  }

  void add_stranger_change(double scale, double* out) const {
    for (const PartnerFamily& family : partners_) family.table().add_level(0, scale, out);
  }

  /// Makes the toggle that was last prepared.
  [[gnu::noinline, gnu::flatten]] void apply(const Toggle& toggle) {
    const Dyad dyad = toggle.dyad;
    const int sign = toggle.present ? -1 : 1;
    ties_.update(dyad, toggle.row, sign);
    if (reciprocated(dyad)) mutual_->update(dyad, mutual_->table().row_of(dyad), sign);
    for (DegreeFamily& family : degrees_) family.update(graph_, dyad, sign);
    for (PartnerFamily& family : partners_) family.update(graph_, dyad, sign);
    for (const ChangePart& part : change_parts_) {
      for (std::size_t k = part.first; k < part.first + part.size; ++k) change_sums_[k] += sign * last_change_[k];
    }
    if (!toggle.present) {
      graph_.add_at(dyad, toggle.number);
    } else {
      graph_.remove_at(toggle.number != Graph::no_tie ? toggle.number : graph_.find_tie(dyad.tail, dyad.head));
    }
  }

  void toggle(Dyad dyad, std::uint32_t number = Graph::no_tie) {
    Toggle toggle = toggle_of(dyad);
    toggle.number = number;
    log_odds(toggle);
    apply(toggle);
  }

  void shuffle_ties(std::uint32_t first, Random& random) { graph_.shuffle_ties(first, random); }

  void statistics(std::span<double> out) {
    std::copy(change_sums_.begin(), change_sums_.end(), out.begin());
    ties_.add_statistics(out.data());
    if (mutual_) mutual_->add_statistics(out.data());
    for (DegreeFamily& family : degrees_) family.table().add_statistics(out.data());
    for (PartnerFamily& family : partners_) family.table().add_statistics(out.data());
  }

  /// Adds the second derivative of each curved statistic in its decay, at the decay's place.
  void add_bends(std::span<double> out) {
    if (decays_.empty()) return;
    for (DegreeFamily& family : degrees_) family.table().add_bends(out.data());
    for (PartnerFamily& family : partners_) family.table().add_bends(out.data());
  }

  /// Splits the classes until nodes of one class differ to no sum over ties or nodes.
  void refine(Partition& classes) const {
    refine_by_table(classes, ties_.table());
    if (mutual_) refine_by_table(classes, mutual_->table());
    for (const DegreeFamily& family : degrees_) classes.refine_by(family.table().classes().classes());
  }

  /// Splits them further, until their present degrees make no difference to what a new tie adds to a sum over nodes.
  void refine_by_degree(Partition& classes) const {
    for (const DegreeFamily& family : degrees_) family.refine(graph_, classes);
  }

 private:
  static void refine_by_table(Partition& classes, const DyadTable& table) {
    classes.refine_by(table.classes().classes());
    for (const DyadPart& part : table.direct_parts()) {
      classes.refine([&](Node node) { return part.classes ? (*part.classes)[node] : node; });
    }
  }

  static std::span<double> slice(std::vector<double>& values, const ChangePart& part) {
    return {values.data() + part.first, part.size};
  }

  [[nodiscard]] bool reciprocated(Dyad dyad) const { return mutual_ && graph_.has_tie(dyad.head, dyad.tail); }

  template <class Change = AnyChange>
  [[gnu::always_inline]] double weighted_change(const ChangePart& part, Dyad dyad) {
    static_cast<const Change&>(*part.term).change(graph_, dyad, slice(last_change_, part));
    double sum = 0;
    for (std::size_t k = part.first; k < part.first + part.size; ++k) sum += weights_[k] * last_change_[k];
    return sum;
  }

  void add_count_families(const Declarations& declared, const std::vector<double>& coefficients, std::size_t ties) {
    const Shape& shape = graph_.shape();
    const auto table_of = [&](std::vector<CountPart> parts) {
      return CountTable(std::make_shared<CountFunctions>(shape, std::move(parts)), coefficients);
    };
    for (const Degrees degrees : {Degrees::out, Degrees::in, Degrees::total}) {
      std::vector<CountPart> parts;
      for (const DegreePart& part : declared.degrees) {
        if (part.degrees == degrees) parts.push_back(static_cast<const CountPart&>(part));
      }
      if (!parts.empty()) degrees_.emplace_back(shape, degrees, table_of(std::move(parts)));
    }
    const Partition modes(shape);
    for (const auto type : {PartnerType::otp, PartnerType::itp, PartnerType::rtp, PartnerType::osp, PartnerType::isp}) {
      for (const bool ties_only : {true, false}) {
        std::vector<CountPart> parts;
        for (const PartnerPart& part : declared.partners) {
          if (part.type != type || part.ties_only != ties_only) continue;
          parts.push_back(static_cast<const CountPart&>(part));
          if (shape.bipartite()) parts.back().classes.assign(modes.classes().begin(), modes.classes().end());
        }
        if (!parts.empty()) partners_.emplace_back(shape, type, ties_only, table_of(std::move(parts)), ties);
      }
    }
  }

  Graph graph_;
  DyadFamily ties_;
  std::optional<DyadFamily> mutual_;
  std::vector<DegreeFamily> degrees_;
  std::vector<PartnerFamily> partners_;
  std::vector<ChangePart> change_parts_;
  std::vector<double> weights_;
  std::vector<double> last_change_;  // Of the change terms; 0 for other statistics.
  std::vector<double> change_sums_;
  std::vector<std::size_t> decays_;
};

}  // namespace ergm::detail
