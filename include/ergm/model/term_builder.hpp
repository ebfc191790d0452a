#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/core/limits.hpp>
#include <ergm/graph/network.hpp>
#include <ergm/model/change_term.hpp>
#include <ergm/model/contributions.hpp>

namespace ergm {

/// The least and the greatest value that a statistic could take. One that is observed there has an infinite MLE.
struct Bounds {
  double lower = -std::numeric_limits<double>::infinity();
  double upper = std::numeric_limits<double>::infinity();
};

namespace detail {

/// One statistic and its coefficient.
struct Parameter {
  std::string name{};
  Bounds bounds{};
  Reach reach = Reach::dyad;
  bool offset = false;
  std::optional<double> offset_value{};
  /// Set if this is the decay of the statistic before it. Its own "statistic" is that one's derivative.
  std::optional<double> initial_decay{};
};

struct DyadPart {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
  std::optional<NodeClasses> classes;  // Absent if x depends on the nodes themselves.
  DyadFunction function;
};

struct CountPart {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
  std::optional<std::uint32_t> decay;  // The parameter.
  NodeClasses classes;
  CountFunction function;
  std::optional<std::uint32_t> only_class{};  // If set, items of other classes add nothing.
};

struct DegreePart : CountPart {
  Degrees degrees = Degrees::total;
};

struct PartnerPart : CountPart {
  PartnerType type = PartnerType::otp;
  bool ties_only = false;
};

struct ChangePart {
  std::uint32_t first = 0;
  std::uint32_t size = 0;
  Reach reach = Reach::global;
  std::shared_ptr<const AnyChange> term;
};

/// All that the terms of a model declared.
struct Declarations {
  std::vector<Parameter> parameters;
  std::vector<DyadPart> ties;
  std::vector<DyadPart> mutual_pairs;
  std::vector<DegreePart> degrees;
  std::vector<PartnerPart> partners;
  std::vector<ChangePart> changes;
};

}  // namespace detail

/// How a term describes itself for one network: it names its statistics, then says of which sums they are made.
/// A statistic may have parts in several sums. All terms of one family fold into one table, so a step of a sampler
/// costs one look-up a family.
///
/// The functions outlive the term and the network, and run on several threads: capture by value, and keep no state.
class TermBuilder {
 public:
  explicit TermBuilder(const AnyNetwork& network) : network_(&network) {}

  [[nodiscard]] const AnyNetwork& network() const { return *network_; }
  [[nodiscard]] const Shape& shape() const { return network_->shape(); }

  /// Throws if `count` more statistics would pass the limit. Call it before making a long list of names.
  void check_room(std::size_t count) const {
    if (count <= limits::statistics - declared_.parameters.size()) return;
    detail::fail(count, " more statistics would take the model past the limit of ", limits::statistics);
  }

  /// Starts a term. The calls below, up to the next of these, describe these statistics.
  void statistics(std::vector<std::string> names, Bounds bounds = {}) {
    check_room(names.size());
    first_ = static_cast<std::uint32_t>(declared_.parameters.size());
    decay_.reset();
    for (std::string& name : names) declared_.parameters.push_back({.name = std::move(name), .bounds = bounds});
  }

  /// Starts a curved term: a statistic g(decay) with a coefficient, and the decay, which is estimated too.
  /// Its count functions emit g as statistic 0 and the derivative in the decay as statistic 1.
  void curved_statistic(std::string name, std::string decay_name, double initial_decay, Bounds bounds = {}) {
    statistics({std::move(name), std::move(decay_name)});
    declared_.parameters[first_].bounds = bounds;
    declared_.parameters.back().initial_decay = initial_decay;
    decay_ = first_ + 1;
  }

  /// For statistics of one term that differ in their bounds. Sums over ties need none: theirs are worked out.
  void set_bounds(std::size_t statistic, Bounds bounds) { declared_.parameters[first_ + statistic].bounds = bounds; }

  /// The sum over ties of x(tail, head), where x depends only on the classes of the two nodes. Without direction x must
  /// be symmetric, except that in a bipartite network the tail is always of the first mode.
  void sum_over_ties(NodeClasses classes, DyadFunction x) {
    check_classes(classes);
    declared_.ties.push_back({first_, size(), std::move(classes), std::move(x)});
  }

  /// The same for any x. It is never called with a pair that cannot be tied, except perhaps with tail = head.
  void sum_over_ties(DyadFunction x) { declared_.ties.push_back({first_, size(), std::nullopt, std::move(x)}); }

  /// The sum of a symmetric x(i, j) over the pairs that are tied in both directions, each counted once.
  void sum_over_mutual_pairs(NodeClasses classes, DyadFunction x) {
    if (!shape().directed()) detail::fail("a sum over mutual pairs needs a directed network");
    check_classes(classes);
    declared_.mutual_pairs.push_back({first_, size(), std::move(classes), std::move(x)});
    extend_reach(Reach::reciprocal);
  }

  /// The sum over nodes of f(degree, class).
  void sum_over_nodes(Degrees degrees, NodeClasses classes, CountFunction f) {
    check_classes(classes);
    declared_.degrees.push_back(
        {{first_, size(), decay_, std::move(classes), std::move(f)}, shape().directed() ? degrees : Degrees::total});
    extend_reach(Reach::degrees);
  }

  /// The sum over ties of w(shared partners).
  void sum_over_tie_partners(PartnerType type, CountFunction w) { add_partners(type, true, std::move(w)); }

  /// The sum of w(shared partners) over all pairs of distinct nodes, which are ordered if the network is directed.
  /// In a bipartite network the pairs are those within a mode, and the class is the mode, 0 or 1.
  /// With `only_mode`, 1 or 2, the sum is over that mode's pairs alone, and the other's are not kept.
  void sum_over_dyad_partners(PartnerType type, CountFunction w, std::optional<std::uint32_t> only_mode = {}) {
    if (only_mode && !(shape().bipartite() && (*only_mode == 1 || *only_mode == 2)))
      detail::fail("a sum over one mode's pairs needs a bipartite network, and mode 1 or 2");
    add_partners(type, false, std::move(w));
    if (only_mode) declared_.partners.back().only_class = *only_mode - 1;
  }

  /// Anything else. A term whose `change` returns a number must have exactly one statistic.
  template <detail::ChangeTerm T>
  void changes(T term) {
    if (!detail::VectorChange<T> && size() != 1) detail::fail("a term that gives one value has ", size(), " names");
    constexpr Reach reach = detail::reach_of<T>();
    declared_.changes.push_back({first_, size(), reach, std::make_shared<detail::ChangeOf<T>>(std::move(term))});
    extend_reach(reach);
  }

  /// For the library: fixes the coefficients of the terms that `declare_terms()` adds. Without `values`, they are taken
  /// in order from `Conditions::offsets`.
  template <class Declare>
  void offset(const std::vector<double>& values, Declare declare_terms) {
    std::vector<detail::Parameter>& parameters = declared_.parameters;
    const std::size_t first = parameters.size();
    declare_terms();
    const std::size_t count = parameters.size() - first;
    if (!values.empty() && values.size() != count) {
      detail::fail("an offset of ", count, " coefficients has ", values.size(), " values");
    }
    for (std::size_t k = 0; k < count; ++k) {
      detail::Parameter& parameter = parameters[first + k];
      if (parameter.offset) detail::fail(parameter.name, " is already an offset");
      parameter.name = "offset(" + parameter.name + ')';
      parameter.offset = true;
      if (!values.empty()) parameter.offset_value = values[k];
    }
  }

  /// For the library, once every term has spoken.
  detail::Declarations finish() && { return std::move(declared_); }

 private:
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(declared_.parameters.size()) - first_; }

  void check_classes(const NodeClasses& classes) const {
    if (!classes.empty() && classes.size() != shape().nodes)
      detail::fail("there are ", classes.size(), " classes for ", shape().nodes, " nodes");
  }

  void add_partners(PartnerType type, bool ties_only, CountFunction w) {
    declared_.partners.push_back(
        {{first_, size(), decay_, {}, std::move(w)}, shape().directed() ? type : PartnerType::otp, ties_only});
    extend_reach(ties_only ? Reach::partners : Reach::global);
  }

  void extend_reach(Reach reach) {
    for (std::size_t k = first_; k < declared_.parameters.size(); ++k) {
      detail::Parameter& parameter = declared_.parameters[k];
      parameter.reach = std::max(parameter.reach, reach);
      if (shape().self_ties && reach != Reach::dyad) {
        detail::fail(parameter.name, " is not defined with self-ties: only dyad-independent terms are");
      }
    }
  }

  const AnyNetwork* network_;
  detail::Declarations declared_;
  std::uint32_t first_ = 0;
  std::optional<std::uint32_t> decay_;
};

}  // namespace ergm
