#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/terms/geometric.hpp>
#include <ergm/terms/groups.hpp>

namespace ergm {

namespace detail {

/// The pairs of nodes whose shared partners a term counts.
enum class Pairs { ties, dyads, non_ties, b1, b2 };

inline constexpr std::array<std::string_view, 5> partner_type_names = {"OTP", "ITP", "RTP", "OSP", "ISP"};

constexpr std::string_view name_for(Pairs pairs, const std::array<std::string_view, 5>& names) {
  return names[static_cast<std::size_t>(pairs)];
}

constexpr Kind kinds_for(Pairs pairs) {
  if (pairs == Pairs::ties) return Kind::undirected | Kind::directed;
  return pairs == Pairs::b1 || pairs == Pairs::b2 ? Kind::bipartite : Kind::any;
}

/// Declares statistics that are sums of weight(k, shared partners) over some pairs of nodes.
class PartnerSums {
 public:
  using Weight = std::function<double(std::size_t k, Count count)>;

  PartnerSums(TermBuilder& builder, Pairs pairs, PartnerType type) : builder_(&builder), pairs_(pairs), type_(type) {}

  void counts(std::string_view name, const std::vector<int>& partners) const {
    check_counts(partners, "number of partners");
    builder_->check_room(partners.size());
    builder_->statistics(numbered_names(typed(name), partners), {0, pair_count()});
    sum(partners.size(), [partners](std::size_t k, Count count) { return std::cmp_equal(count.value, partners[k]); });
  }

  void geometric(std::string_view name, double decay, bool fixed) const {
    const std::string fixed_name = typed(name) + ".fixed." + decay_text(decay);
    Bounds bounds;
    if (decay > least_bounded_decay) bounds.lower = 0;
    if (decay > least_bounded_decay && fixed) {
      bounds.upper = pair_count() * std::max(1.0, geometric_weight(most_partners(), decay).value);
    }
    if (fixed) {
      builder_->statistics({fixed_name}, bounds);
    } else {
      builder_->curved_statistic(typed(name), typed(name) + ".decay", decay, bounds);
    }
    sum(fixed ? 1 : 2, [decay, fixed](std::size_t k, Count count) {
      const CurvedWeight weight = geometric_weight(count.value, fixed ? decay : count.decay);
      return k == 0 ? weight.value : weight.derivative;
    });
  }

  void sum(std::size_t size, const Weight& weight) const {
    const auto scaled = [&](double first_mode, double second_mode) -> CountFunction {
      return [=](Count count, Emit emit) {
        const double scale = count.node_class == 0 ? first_mode : second_mode;
        for (std::size_t k = 0; scale != 0 && k < size; ++k) emit(k, scale * weight(k, count));
      };
    };
    if (pairs_ == Pairs::ties) return builder_->sum_over_tie_partners(type_, scaled(1, 1));
    if (pairs_ == Pairs::b1) return builder_->sum_over_dyad_partners(type_, scaled(1, 1), 1);
    if (pairs_ == Pairs::b2) return builder_->sum_over_dyad_partners(type_, scaled(1, 1), 2);
    builder_->sum_over_dyad_partners(type_, scaled(1, 1));
    if (pairs_ == Pairs::non_ties) builder_->sum_over_tie_partners(type_, scaled(-1, -1));
    if (!shape().bipartite()) return;
    // The pairs across the modes, which have no partners: each node of the first mode brings its own.
    builder_->sum_over_nodes(Degrees::total, NodeGroups(builder_->network(), {}, {}, Role::b1).classes,
                             [across = scaled(shape().nodes - shape().first_mode, 0)](Count count, Emit emit) {
                               across({0, count.node_class, count.decay}, emit);
                             });
  }

 private:
  [[nodiscard]] const Shape& shape() const { return builder_->shape(); }

  [[nodiscard]] Role role() const {
    if (pairs_ == Pairs::b1) return Role::b1;
    return pairs_ == Pairs::b2 ? Role::b2 : Role::both;
  }

  [[nodiscard]] double pair_count() const {
    return binomial(NodeRange(shape(), role()).size(), 2) * (shape().directed() ? 2 : 1);
  }

  [[nodiscard]] Node most_partners() const {
    return role() == Role::both ? std::max(shape().nodes, 2U) - 2 : greatest_degree(shape(), role());
  }

  [[nodiscard]] std::string typed(std::string_view name) const {
    return shape().directed() ? concat(name, '.', partner_type_names[static_cast<std::size_t>(type_)]) : concat(name);
  }

  TermBuilder* builder_;
  Pairs pairs_;
  PartnerType type_;
};

/// The number of pairs with each of these numbers of shared partners: `Esp{0, 1}`, `Esp{{1}, PartnerType::osp}`.
template <Pairs P>
struct PartnersOf {
  static constexpr std::string_view name = name_for(P, {"esp", "dsp", "nsp", "b1dsp", "b2dsp"});
  static constexpr Kind kinds = kinds_for(P);

  PartnersOf(std::initializer_list<int> d) : partners(d) {}
  explicit PartnersOf(std::vector<int> d, PartnerType of_type = PartnerType::otp)
      : partners(std::move(d)), type(of_type) {}

  void declare(TermBuilder& builder) const { PartnerSums(builder, P, type).counts(name, partners); }

  std::vector<int> partners;
  PartnerType type = PartnerType::otp;
};

/// The sum over pairs of e^decay (1 - (1 - e^-decay)^partners) (Hunter and Handcock 2006).
template <Pairs P>
struct GwPartnersOf {
  static constexpr std::string_view name = name_for(P, {"gwesp", "gwdsp", "gwnsp", "gwb1dsp", "gwb2dsp"});
  static constexpr Kind kinds = kinds_for(P);
  double decay = 0.5;
  bool fixed = true;  ///< Otherwise the decay is estimated, starting from `decay`.
  PartnerType type = PartnerType::otp;

  void declare(TermBuilder& builder) const { PartnerSums(builder, P, type).geometric(name, decay, fixed); }
};

}  // namespace detail

namespace terms {

using Esp = detail::PartnersOf<detail::Pairs::ties>;
using Dsp = detail::PartnersOf<detail::Pairs::dyads>;
using Nsp = detail::PartnersOf<detail::Pairs::non_ties>;
using B1Dsp = detail::PartnersOf<detail::Pairs::b1>;
using B2Dsp = detail::PartnersOf<detail::Pairs::b2>;

using GwEsp = detail::GwPartnersOf<detail::Pairs::ties>;
using GwDsp = detail::GwPartnersOf<detail::Pairs::dyads>;
using GwNsp = detail::GwPartnersOf<detail::Pairs::non_ties>;
using GwB1Dsp = detail::GwPartnersOf<detail::Pairs::b1>;
using GwB2Dsp = detail::GwPartnersOf<detail::Pairs::b2>;

}  // namespace terms
}  // namespace ergm
