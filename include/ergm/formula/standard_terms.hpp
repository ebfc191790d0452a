#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/formula/registry.hpp>
#include <ergm/terms.hpp>

namespace ergm {

namespace detail {

/// The argument `name`, or else the older `keep` or `base` where a term has one.
inline Levels chosen_levels(Arguments& given, std::string_view name = "levels", const Levels& fallback = {}) {
  const char* const older = given.has("keep") ? "keep" : "base";
  if (!given.has(older)) return given.levels(name, fallback);
  if (given.has(name)) fail("give either ", name, " or ", older, ", not both");
  if (given.has("keep")) return given.levels("keep");
  std::vector<int> dropped = given.integers("base");
  if (dropped == std::vector{0}) return name == "levels2" ? fallback : Levels::all();  // As statnet has it.
  for (int& position : dropped) position = -position;
  return Levels::at(std::move(dropped));
}

inline PartnerType partner_type(Arguments& given) {
  const std::string type = given.text("type", "OTP");
  const auto* const found = std::find_if(partner_type_names.begin(), partner_type_names.end(),
                                         [&](std::string_view name) { return edit_distance(type, name) == 0; });
  if (found == partner_type_names.end()) fail("type must be OTP, ITP, RTP, OSP or ISP, not \"", type, '"');
  return static_cast<PartnerType>(found - partner_type_names.begin());
}

/// As in statnet, the decay is estimated unless `fixed=TRUE`.
template <class T>
T with_decay(T term, Arguments& given) {
  term.fixed = given.flag("fixed");
  term.decay = term.fixed ? given.number("decay") : given.number("decay", term.decay);
  // statnet's cutoff only sizes a table, and is an error to exceed. The model is the same without one.
  if (!(given.number("cutoff", 1) > 0)) fail("the cutoff must be positive");
  return term;
}

inline terms::DegreeOptions degree_options(Arguments& given) {
  return {given.attr("by"), given.flag("homophily"), given.levels("levels")};
}

/// Every maker has one type, which keeps the code that registers them small.
using TermMaker = TermList (*)(Arguments& given);

template <Term T>
TermList only(T term) {
  TermList terms;
  terms.add(std::move(term));
  return terms;
}

template <class T>
TermList make_matching(Arguments& given) {
  return only(T{given.attr("attr"), given.flag("diff"), chosen_levels(given)});
}

template <class T>
void add_term(Registry& registry, std::string_view parameters, TermMaker make, std::string_view alias = "") {
  registry.add(concat(T::name, '(', parameters, ')'), make);
  if (!alias.empty()) registry.add(concat(alias, '(', parameters, ')'), make);
}

template <Role R>
void add_role_terms(Registry& registry) {
  constexpr bool one_mode = R == Role::b1 || R == Role::b2;
  add_term<CovOf<R>>(
      registry, "attr", [](Arguments& given) { return only(CovOf<R>{given.attr("attr")}); },
      R == Role::both ? "nodemain" : "");
  add_term<FactorOf<R>>(registry, "attr, base, levels", [](Arguments& given) {
    return only(FactorOf<R>{given.attr("attr"), chosen_levels(given, "levels", -1)});
  });
  const char* const sociality = R == Role::both ? "attr, base, levels, nodes" : one_mode ? "nodes" : "base, nodes";
  add_term<SocialityOf<R>>(registry, sociality, [](Arguments& given) {
    return only(SocialityOf<R>{chosen_levels(given, "nodes", -1), given.attr("attr")});
  });
  add_term<StarOf<R>>(registry, "k, attr, levels", [](Arguments& given) {
    return only(StarOf<R>{given.integers("k"), given.attr("attr"), given.levels("levels")});
  });
  add_term<DegreeOf<R>>(registry, one_mode ? "d, by, levels" : "d, by, homophily, levels", [](Arguments& given) {
    return only(DegreeOf<R>{given.integers("d"), degree_options(given)});
  });
  add_term<DegRangeOf<R>>(registry, "from, to, by, homophily, levels", [](Arguments& given) {
    const std::vector<int> to = given.has("to") ? given.integers("to") : std::vector{terms::unbounded};
    return only(DegRangeOf<R>{given.integers("from"), to, degree_options(given)});
  });
  add_term<GwDegreeOf<R>>(registry, "decay, fixed, attr, cutoff, levels", [](Arguments& given) {
    return only(with_decay(GwDegreeOf<R>{.attr = given.attr("attr"), .levels = given.levels("levels")}, given));
  });
  if constexpr (one_mode || R == Role::both) {
    add_term<ConcurrentOf<R>>(registry, "by, levels", [](Arguments& given) {
      return only(ConcurrentOf<R>{given.attr("by"), given.levels("levels")});
    });
  }
  if constexpr (one_mode) {
    static constexpr std::string_view by = R == Role::b1 ? "byb2attr" : "byb1attr";
    add_term<BipartiteMatchOf<R>>(
        registry, concat("attr, diff, keep, alpha, beta, ", by, ", levels"), [](Arguments& given) {
          return only(BipartiteMatchOf<R>{given.attr("attr"), given.flag("diff"), given.number("alpha", 1),
                                          given.number("beta", 1), given.attr(by), chosen_levels(given)});
        });
  } else {
    registry.add(Degree15Of<R>{});
  }
}

template <Pairs P>
void add_partner_terms(Registry& registry) {
  using Counts = PartnersOf<P>;
  using Weighted = GwPartnersOf<P>;
  constexpr bool typed = Counts::kinds != Kind::bipartite;
  add_term<Counts>(
      registry, typed ? "d, type" : "d",
      [](Arguments& given) {
        return only(Counts{given.integers("d"), partner_type(given)});
      },
      typed ? concat('d', Counts::name) : "");
  add_term<Weighted>(
      registry, typed ? "decay, fixed, cutoff, type" : "decay, fixed, cutoff",
      [](Arguments& given) { return only(with_decay(Weighted{.type = partner_type(given)}, given)); },
      typed ? concat('d', Weighted::name) : "");
}

inline void add_dyadic_terms(Registry& registry) {
  using namespace terms;
  registry.add(Edges{}).add(MeanDeg{}).add(Density{});
  add_term<EdgeCov>(registry, "x, attrname", [](Arguments& given) {
    return only(EdgeCov{given.covariate("x"), given.text("attrname", "")});
  });
  add_term<NodeMatch>(registry, "attr, diff, keep, levels", make_matching<NodeMatch>);
  add_term<NodeMix>(registry, "attr, base, b1levels, b2levels, levels, levels2", [](Arguments& given) {
    return only(NodeMix{given.attr("attr"), given.levels("levels"), chosen_levels(given, "levels2", -1),
                        given.levels("b1levels"), given.levels("b2levels")});
  });
  add_term<AbsDiff>(registry, "attr, pow", [](Arguments& given) {
    return only(AbsDiff{given.attr("attr"), given.number("pow", 1)});
  });
  add_term<AbsDiffCat>(registry, "attr, base, levels", [](Arguments& given) {
    return only(AbsDiffCat{given.attr("attr"), chosen_levels(given)});
  });
  add_term<Diff>(registry, "attr, pow, dir, sign.action", [](Arguments& given) {
    return only(Diff{given.attr("attr"), given.number("pow", 1), given.text("dir", "t-h"),
                     given.text("sign.action", "identity")});
  });
  add_term<Mutual>(registry, "same, by, diff, keep, levels", [](Arguments& given) {
    return only(Mutual{given.attr("same"), given.attr("by"), given.flag("diff"), chosen_levels(given)});
  });
  add_term<Asymmetric>(registry, "attr, diff, keep, levels", make_matching<Asymmetric>);
}

inline void add_structural_terms(Registry& registry) {
  using namespace terms;
  registry.add(Isolates{}).add(TwoPaths{}).add(M2Star{}).add(Balance{});
  add_term<AltKStar>(registry, "lambda, fixed", [](Arguments& given) {
    const bool fixed = given.flag("fixed");
    return only(AltKStar{fixed ? given.number("lambda") : given.number("lambda", AltKStar{}.lambda), fixed});
  });
  add_term<ThreeTrail>(
      registry, "keep, levels", [](Arguments& given) { return only(ThreeTrail{chosen_levels(given)}); }, "threepath");
  add_term<Triangle>(registry, "attr, diff, levels", make_matching<Triangle>, "triangles");
  add_term<TTriple>(registry, "attr, diff, levels", make_matching<TTriple>, "ttriad");
  add_term<CTriple>(registry, "attr, diff, levels", make_matching<CTriple>, "ctriad");
  add_term<TransitiveTies>(registry, "attr, levels", [](Arguments& given) {
    return only(TransitiveTies{given.attr("attr"), given.levels("levels")});
  });
  add_term<CyclicalTies>(registry, "attr, levels", [](Arguments& given) {
    return only(CyclicalTies{given.attr("attr"), given.levels("levels")});
  });
  add_term<Cycle>(registry, "k, semi", [](Arguments& given) {
    if (given.flag("semi")) fail("semicycles are not supported");
    return only(Cycle{given.integers("k")});
  });
  add_term<TriadCensus>(registry, "levels",
                        [](Arguments& given) { return only(TriadCensus{given.levels("levels", -1, 0)}); });
}

}  // namespace detail

/// Every term of the library, with statnet's names, arguments and defaults.
inline Registry standard_terms() {
  using detail::Pairs;
  using detail::Role;
  Registry registry;
  detail::add_dyadic_terms(registry);
  detail::add_structural_terms(registry);
  detail::add_role_terms<Role::both>(registry);
  detail::add_role_terms<Role::out>(registry);
  detail::add_role_terms<Role::in>(registry);
  detail::add_role_terms<Role::b1>(registry);
  detail::add_role_terms<Role::b2>(registry);
  detail::add_partner_terms<Pairs::ties>(registry);
  detail::add_partner_terms<Pairs::dyads>(registry);
  detail::add_partner_terms<Pairs::non_ties>(registry);
  detail::add_partner_terms<Pairs::b1>(registry);
  detail::add_partner_terms<Pairs::b2>(registry);
  return registry;
}

}  // namespace ergm
