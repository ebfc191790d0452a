#pragma once

#include <algorithm>
#include <concepts>
#include <span>
#include <utility>

#include <ergm/graph/graph.hpp>
#include <ergm/model/contributions.hpp>

namespace ergm::detail {

/// `double change(graph, tail, head)`: the statistic with the tie less the statistic without it, whether or not the
/// graph has it.
template <class T>
concept ScalarChange = requires(const T term, const Graph graph, Node node) {
  { term.change(graph, node, node) } -> std::convertible_to<double>;
};

/// `void change(graph, tail, head, out)`: the same for several statistics. `out` arrives filled with zeros.
template <class T>
concept VectorChange = requires(const T term, const Graph graph, Node node, std::span<double> out) {
  term.change(graph, node, node, out);
};

/// `double value(graph)`, for a statistic with no cheap change. Every step copies the graph and evaluates it twice.
template <class T>
concept GlobalValue = requires(const T term, const Graph graph) {
  { term.value(graph) } -> std::convertible_to<double>;
};

/// A statistic outside the families of `TermBuilder`. Optional members:
///   `static constexpr Reach reach`: `Reach::global` by default;
///   `double empty_value(shape)` or `void empty_value(shape, out)`: the value without ties, 0 by default.
template <class T>
concept ChangeTerm = ScalarChange<T> || VectorChange<T> || GlobalValue<T>;

class AnyChange {
 public:
  AnyChange() = default;
  AnyChange(const AnyChange&) = delete;
  AnyChange(AnyChange&&) = delete;
  AnyChange& operator=(const AnyChange&) = delete;
  AnyChange& operator=(AnyChange&&) = delete;
  virtual ~AnyChange() = default;

  virtual void change(const Graph& graph, Dyad dyad, std::span<double> out) const = 0;
  virtual void empty_value(const Shape& shape, std::span<double> out) const = 0;
};

/// Final, so that a sampler which knows the term's type inlines it.
template <ChangeTerm T>
class ChangeOf final : public AnyChange {
 public:
  explicit ChangeOf(T term) : term_(std::move(term)) {}

  void change(const Graph& graph, Dyad dyad, std::span<double> out) const override {
    if constexpr (ScalarChange<T>) {
      out[0] = static_cast<double>(term_.change(graph, dyad.tail, dyad.head));
    } else if constexpr (VectorChange<T>) {
      std::fill(out.begin(), out.end(), 0.0);
      term_.change(graph, dyad.tail, dyad.head, out);
    } else {
      Graph toggled = graph;
      toggled.toggle(dyad.tail, dyad.head);
      const double gain = static_cast<double>(term_.value(toggled)) - static_cast<double>(term_.value(graph));
      out[0] = toggled.tie_count() > graph.tie_count() ? gain : -gain;
    }
  }

  void empty_value(const Shape& shape, std::span<double> out) const override {
    if constexpr (requires { term_.empty_value(shape, out); }) {
      term_.empty_value(shape, out);
    } else if constexpr (requires { term_.empty_value(shape); }) {
      out[0] = static_cast<double>(term_.empty_value(shape));
    } else if constexpr (GlobalValue<T>) {
      out[0] = static_cast<double>(term_.value(Graph(shape)));
    }
  }

 private:
  T term_;
};

template <class T>
constexpr Reach reach_of() {
  if constexpr (requires { T::reach; }) {
    return T::reach;
  } else {
    return Reach::global;
  }
}

}  // namespace ergm::detail
