#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/graph/network.hpp>
#include <ergm/model/change_term.hpp>
#include <ergm/model/term_builder.hpp>

namespace ergm {

namespace detail {

/// `void declare(TermBuilder&)`: a term that looks at the network first, or is made of the builder's sums.
template <class T>
concept DeclaredTerm = requires(const T term, TermBuilder builder) {
  term.declare(builder);
};

/// A `ChangeTerm` with a `name`, or with `names()` for several statistics. It may have `Bounds bounds`.
template <class T>
concept NamedChangeTerm = ChangeTerm<T> &&(
    requires(const T term) { std::string(term.name); } || requires(const T term) { term.names(); });

}  // namespace detail

/// What a model is made of. `static constexpr Kind kinds` limits a term to some kinds of graph, and `name` is its
/// word in messages.
template <class T>
concept Term = detail::DeclaredTerm<T> || detail::NamedChangeTerm<T>;

namespace detail {

template <class T>
constexpr Kind kinds_of() {
  if constexpr (requires { T::kinds; }) {
    return T::kinds;
  } else {
    return Kind::any;
  }
}

inline void check_kind(Kind kinds, Kind kind) {
  if (includes(kinds, kind)) return;
  std::vector<std::string> names;
  for (const Kind allowed : {Kind::undirected, Kind::directed, Kind::bipartite}) {
    if (includes(kinds, allowed)) names.emplace_back(kind_name(allowed));
  }
  fail("this term is for ", join(names, " or "), " networks, and the network is ", kind_name(kind));
}

template <Term T>
void declare_unnamed(const T& term, TermBuilder& builder) {
  check_kind(kinds_of<T>(), builder.shape().kind);
  if constexpr (DeclaredTerm<T>) {
    term.declare(builder);
  } else {
    Bounds bounds;
    if constexpr (requires { term.bounds; }) bounds = term.bounds;
    if constexpr (requires { term.names(); }) {
      builder.statistics(term.names(), bounds);
    } else {
      builder.statistics({std::string(term.name)}, bounds);
    }
    builder.changes(term);
  }
}

/// Adds a term to the builder, and its name to any error.
template <Term T>
void declare(const T& term, TermBuilder& builder) {
  if constexpr (requires { std::string(term.name); }) {
    try {
      declare_unnamed(term, builder);
    } catch (const InputError& error) {
      fail(std::string(term.name), ": ", error.what());
    }
  } else {
    declare_unnamed(term, builder);
  }
}

/// The compiler names the term and the kind where it reports this assertion.
template <class CheckedTerm, Kind NetworkKind>
constexpr void check_term_fits_network() {
  static_assert(includes(kinds_of<CheckedTerm>(), NetworkKind),
                "ergm: a term of this model is not defined on this kind of network (undirected, directed, bipartite)");
}

}  // namespace detail

/// Terms in the order of their coefficients: `Model model{Edges{}, Triangle{}}`.
template <class... Terms>
class Model {
  static_assert((Term<Terms> && ...),
                "ergm: a term needs `declare(TermBuilder&)`, or else a `name` and `change(graph, tail, head)`");

 public:
  explicit Model(Terms... terms) : terms_(std::move(terms)...) {}

  void declare(TermBuilder& builder) const {
    std::apply([&](const Terms&... terms) { (detail::declare(terms, builder), ...); }, terms_);
  }

  /// For the library: a compile error if the network's type has a kind that some term lacks.
  template <class NetworkType>
  static constexpr void check_kinds() {
    if constexpr (requires { NetworkType::kind; }) (detail::check_term_fits_network<Terms, NetworkType::kind>(), ...);
  }

 private:
  std::tuple<Terms...> terms_;
};

/// A term whose coefficients are given, not estimated: `Offset{NodeMatch{"sex"}, {0.5}}`. They may be infinite.
template <Term T>
struct Offset {
  static constexpr Kind kinds = detail::kinds_of<T>();

  T term;
  std::vector<double> coefficients{};  ///< If empty, they come from `Conditions::offsets`.

  void declare(TermBuilder& builder) const {
    builder.offset(coefficients, [&] { detail::declare(term, builder); });
  }
};

template <class T>
Offset(T) -> Offset<T>;
template <class T>
Offset(T, std::vector<double>) -> Offset<T>;

/// Terms chosen at run time. The list is itself a term, and serves wherever a `Model` does.
class TermList {
 public:
  template <Term T>
  TermList& add(T term) {
    terms_.emplace_back([term = std::move(term)](TermBuilder& builder) { detail::declare(term, builder); });
    return *this;
  }

  void declare(TermBuilder& builder) const {
    for (const auto& declare_term : terms_) declare_term(builder);
  }

 private:
  std::vector<std::function<void(TermBuilder&)>> terms_;
};

}  // namespace ergm
