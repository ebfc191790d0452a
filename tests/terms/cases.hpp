#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <ergm/terms.hpp>

#include "terms/plain_network.hpp"

namespace term_definitions {

using namespace ergm::terms;
using ergm::detail::BipartiteMatchOf, ergm::detail::GwPartnersOf, ergm::detail::Pairs, ergm::detail::PartnersOf;
using ergm::detail::ConcurrentOf, ergm::detail::Degree15Of, ergm::detail::DegRangeOf, ergm::detail::DegreeOf;
using ergm::detail::GwDegreeOf, ergm::detail::Role, ergm::detail::StarOf;
using G = const Plain&;
using Definition = std::function<Values(G)>;

/// One term in its two spellings, and its definition. That of a curved term leaves out the derivative.
struct Case {
  std::string formula;
  ergm::TermList typed;
  Kind kinds;
  Definition definition;
  double decay = 0;
  Kind tested_kinds = Kind::any;  ///< Fewer, if the arguments suit only some of the term's kinds.
};

struct Cases {
  template <class T>
  Case& add(const std::string& formula, T term, const Definition& definition) {
    return all.emplace_back(
        Case{formula, ergm::TermList().add(std::move(term)), ergm::detail::kinds_of<T>(), definition});
  }

  /// For a term with one statistic.
  template <class T>
  Case& one(const std::string& formula, T term, const std::function<double(G)>& definition) {
    return add(formula, std::move(term), of_one(definition));
  }

  /// For sums over ties of f(statistic, tail, head).
  template <class T>
  Case& ties(const std::string& formula, T term, Node count, const std::function<double(Node, Node, Node)>& f) {
    return add(formula, std::move(term), of_ties(count, f));
  }

  /// The last case under another name.
  void alias(const std::string& name) {
    Case renamed = all.back();
    renamed.formula.replace(0, renamed.formula.find('('), name);
    all.push_back(std::move(renamed));
  }

  std::vector<Case> all;

 private:
  static Definition of_one(const std::function<double(G)>& definition) {
    return [definition](G g) { return Values{definition(g)}; };
  }

  static Definition of_ties(Node count, const std::function<double(Node, Node, Node)>& f) {
    return [=](G g) {
      return each(count, [&](Node k) { return g.over_ties([&](Node i, Node j) { return f(k, i, j); }); });
    };
  }
};

}  // namespace term_definitions
