#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include <ergm/model/statistics.hpp>
#include <ergm/terms.hpp>

#include "support/catch.hpp"

namespace user_terms_test {

using namespace ergm;
using Values = std::vector<double>;
using Names = std::vector<std::string>;

const std::vector<Dyad> kite = {{0, 1}, {0, 2}, {1, 2}, {2, 3}};

struct Gap {
  static constexpr const char* name = "gap";
  [[nodiscard]] double change(const Graph& /*graph*/, Node tail, Node head) const { return head - tail; }
};

/// The ties at node 2, and the dyads without a tie.
struct Pair {
  [[nodiscard]] Names names() const { return {"at2", "untied"}; }
  void change(const Graph& /*graph*/, Node tail, Node head, std::span<double> out) const {
    if (tail == 2 || head == 2) out[0] += 1;
    out[1] -= 1;
  }
  void empty_value(const Shape& shape, std::span<double> out) const {
    out[1] = static_cast<double>(shape.dyad_count());
  }
};

struct LargestDegreePlusOne {
  static constexpr const char* name = "largest";
  static constexpr Kind kinds = Kind::undirected;
  [[nodiscard]] double value(const Graph& graph) const {
    double largest = 0;
    for (Node node = 0; node < graph.node_count(); ++node) largest = std::max<double>(largest, graph.degree(node));
    return largest + 1;
  }
};

struct OddNodes {
  void declare(TermBuilder& builder) const {
    builder.statistics({"odd"});
    builder.sum_over_nodes(Degrees::total, {}, [](Count count, Emit emit) { emit(0, count.value % 2); });
  }
};

TEST_CASE("users' terms of every form mix with the library's, and survive the removal of a tie") {
  const Network<Undirected> network(5, kite);
  const Model model{Gap{}, terms::Triangle{}, Pair{}, LargestDegreePlusOne{}, OddNodes{}};
  const Summary found = summary(model, network);
  CHECK(found.names == Names{"gap", "triangle", "at2", "untied", "largest", "odd"});
  CHECK(found.values == Values{5, 1, 3, 6, 4, 2});

  detail::State state = detail::state_with_ties(network.shape(), detail::declarations_of(model, network), kite);
  state.toggle({0, 2});
  Values values(state.size());
  state.statistics(values);
  CHECK(values == Values{3, 0, 2, 7, 3, 2});
}

TEST_CASE("a term on a network of the wrong kind names itself and both kinds") {
  CHECK_THROWS_WITH(summary(LargestDegreePlusOne{}, AnyNetwork(Graph({Kind::directed, 3}))),
                    mentions("largest") && mentions("for undirected") && mentions("is directed"));
}

struct Declared {
  std::function<void(TermBuilder&)> describe;
  void declare(TermBuilder& builder) const {
    builder.statistics({"own"});
    describe(builder);
  }
};

TEST_CASE("a term that misuses the builder is refused") {
  const auto declare = [](auto describe) { return summary(Declared{describe}, Network<Undirected>(5, kite)); };
  const auto one = [](Node, Node, Emit emit) { emit(0, 1); };
  const auto second = [](Count, Emit emit) { emit(1, 1); };
  CHECK_THROWS_WITH(declare([&](TermBuilder& to) { to.sum_over_mutual_pairs({}, one); }), mentions("directed"));
  CHECK_THROWS_WITH(declare([&](TermBuilder& to) { to.sum_over_ties({0, 1}, one); }), mentions("2 classes for 5"));
  CHECK_THROWS_WITH(declare([&](TermBuilder& to) { to.sum_over_nodes(Degrees::total, {}, second); }),
                    mentions("emitted number 1"));
  CHECK_THROWS_WITH(declare([&](TermBuilder& to) { to.sum_over_dyad_partners(PartnerType::otp, second, 1); }),
                    mentions("bipartite"));
  CHECK_THROWS_WITH(Graph({.nodes = 5, .first_mode = 2}), mentions("bipartite"));
}

TEST_CASE("a sum over one mode's pairs leaves out the other's, whatever else the model keeps") {
  const auto partners_plus_one = [](std::uint32_t mode) {
    return Declared{[mode](TermBuilder& to) {
      to.sum_over_dyad_partners(
          PartnerType::otp, [](Count count, Emit emit) { emit(0, count.value + 1); }, mode);
    }};
  };
  const Network<Bipartite> network(2, 3, {{0, 2}, {0, 3}, {0, 4}, {1, 2}});
  CHECK(summary(partners_plus_one(1), network).values == Values{2});
  CHECK(summary(Model{partners_plus_one(1), partners_plus_one(2)}, network).values == Values{2, 6});
}

TEST_CASE("an offset renames its statistics and carries its coefficients") {
  const Network<Undirected> network(5, kite);
  const double forbidden = -std::numeric_limits<double>::infinity();
  const auto declared =
      detail::declarations_of(Model{terms::Edges{}, Offset{terms::KStar{2, 3}, {0.5, forbidden}}}, network);
  CHECK(detail::names_of(declared.parameters) == Names{"edges", "offset(kstar2)", "offset(kstar3)"});
  CHECK_FALSE(declared.parameters[0].offset);
  CHECK(declared.parameters[2].offset_value == forbidden);
  CHECK_THROWS_WITH(summary(Offset{terms::KStar{2, 3}, {1.0}}, network), mentions("2 coefficients"));
}

}  // namespace user_terms_test
