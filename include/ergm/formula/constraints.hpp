#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/formula/registry.hpp>
#include <ergm/graph/constraints.hpp>
#include <ergm/terms/mixing.hpp>

namespace ergm {

namespace detail {

/// Adds one constraint of a formula at a time to a `Constraints`.
class ConstraintReader {
 public:
  explicit ConstraintReader(const AnyNetwork& network) : network_(&network) {}

  Constraints read(std::string_view formula) && {
    CallTable<bool> table("constraint");
    const auto add = [&](std::string_view signature, void (ConstraintReader::*reader)(Arguments&)) {
      table.add(signature, [this, reader](Arguments& given) {
        (this->*reader)(given);
        return true;
      });
    };
    const auto add_flag = [&](std::string_view names, Kind kinds, bool& flag) {
      table.add(names, [this, kinds, &flag](Arguments& /*none*/) {
        if (!includes(kinds, network_->shape().kind)) fail("this constraint is for ", kind_name(kinds), " networks");
        return flag = true;
      });
    };
    table.add(".", [](Arguments& /*none*/) { return true; });
    add_flag("edges", Kind::any, constraints_.edges);
    add_flag("degrees + nodedegrees", Kind::any, constraints_.degrees);
    add_flag("odegrees", Kind::directed, constraints_.out_degrees);
    add_flag("idegrees", Kind::directed, constraints_.in_degrees);
    add_flag("b1degrees", Kind::bipartite, constraints_.out_degrees);
    add_flag("b2degrees", Kind::bipartite, constraints_.in_degrees);
    add("bd(attribs, maxout, maxin, minout, minin)", &ConstraintReader::degree_limits);
    add("blocks(attr, levels, levels2, b1levels, b2levels)", &ConstraintReader::blocks);
    add("blockdiag(attr, noncontig)", &ConstraintReader::block_diagonal);
    add("fixedas(fixed.dyads, present, absent)", &ConstraintReader::fixed_as);
    add("fixallbut(free.dyads)", &ConstraintReader::fix_all_but);
    Calculator calculator;
    for (const Expression& call : Parser::parse_sum(formula)) table(call, calculator);
    return std::move(constraints_);
  }

 private:
  void degree_limits(Arguments& given) {
    if (given.has("attribs")) fail("the argument attribs is not supported; name the limits, as in bd(maxout=5)");
    if (!network_->shape().directed() && (given.has("maxin") || given.has("minin"))) {
      fail("a network without direction takes minout and maxout, which limit its degrees");
    }
    constexpr std::uint32_t no_limit = ~std::uint32_t{0};
    read_limits(given, "maxout", no_limit, constraints_.out_limits.most);
    read_limits(given, "maxin", no_limit, constraints_.in_limits.most);
    read_limits(given, "minout", 0, constraints_.out_limits.least);
    read_limits(given, "minin", 0, constraints_.in_limits.least);
  }

  void read_limits(Arguments& given, const char* name, std::uint32_t if_na, std::vector<std::uint32_t>& limits) const {
    if (!given.has(name)) return;
    if (!limits.empty()) fail(name, " is given twice");
    for (const double limit : given.numbers(name)) {
      if (limit < 0 || limit > std::floor(limit)) fail(name, " must hold whole numbers of 0 or more, not ", limit);
      limits.push_back(std::isnan(limit) ? if_na : static_cast<std::uint32_t>(std::min(limit, double{~0U})));
    }
    if (limits.size() != 1 && limits.size() != network_->node_count()) {
      fail(name, " has ", limits.size(), " values for ", network_->node_count(), " nodes");
    }
  }

  void blocks(Arguments& given) {
    const terms::NodeMix cells{given.attr("attr"), given.levels("levels"),
                               given.levels("levels2", Levels::where({false})), given.levels("b1levels"),
                               given.levels("b2levels")};
    constraints_.blocks.push_back(fixed_blocks(*network_, cells));
  }

  void block_diagonal(Arguments& given) {
    const Attr attr = given.attr("attr");
    if (given.text("noncontig", "merge") != "merge")
      fail("nodes of one level are always one block: noncontig is merge");
    for (const std::string& name : required(attr).names()) {
      static_cast<void>(network_->complete_attribute(name));
      constraints_.block_diagonal.push_back(name);
    }
  }

  void fixed_as(Arguments& given) {
    bool any = false;
    for (const std::string_view name : {"fixed.dyads", "present", "absent"}) {
      if (!given.has(name)) continue;
      any = true;
      for (const Dyad dyad : dyads_of(given.covariate(name))) {
        const bool tied = network_->graph().has_tie(dyad.tail, dyad.head);
        if (name == (tied ? "absent" : "present")) {
          fail("the network breaks this constraint: the tie ", network_->describe(dyad), " should be ", name);
        }
        constraints_.fixed_dyads.push_back(dyad);
      }
    }
    if (!any) fail("one of fixed.dyads, present and absent is needed");
    std::vector<Dyad>& fixed = constraints_.fixed_dyads;
    std::sort(fixed.begin(), fixed.end());
    fixed.erase(std::unique(fixed.begin(), fixed.end()), fixed.end());
  }

  void fix_all_but(Arguments& given) {
    std::vector<Dyad> dyads = dyads_of(given.covariate("free.dyads"));
    if (const auto& earlier = constraints_.free_dyads) {
      std::erase_if(dyads, [&](Dyad dyad) { return !std::binary_search(earlier->begin(), earlier->end(), dyad); });
    }
    constraints_.free_dyads = std::move(dyads);
  }

  /// Those where a dyad covariate is not 0, sorted.
  [[nodiscard]] std::vector<Dyad> dyads_of(const std::string& covariate) const {
    std::vector<Dyad> dyads;
    network_->dyad_covariate(covariate).for_each([&](Dyad dyad, double /*value*/) { dyads.push_back(dyad); });
    std::sort(dyads.begin(), dyads.end());
    return dyads;
  }

  const AnyNetwork* network_;
  Constraints constraints_;
};

}  // namespace detail

/// statnet's constraints, such as `bd(maxout=6) + blockdiag("school")`. `.` is none. Where statnet takes a list of
/// dyads, name a dyad covariate of the network: its non-zero entries are the dyads.
inline Constraints parse_constraints(std::string_view formula, const AnyNetwork& network) {
  return detail::ConstraintReader(network).read(formula);
}

}  // namespace ergm
