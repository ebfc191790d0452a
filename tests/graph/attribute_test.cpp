#include <cstdint>
#include <string>
#include <vector>

#include <ergm/graph/network.hpp>

#include "support/catch.hpp"

namespace attribute_test {

using ergm::Attribute;
using Texts = std::vector<std::string>;

TEST_CASE("levels sort as numbers if all are numbers, and a blank is not a level") {
  const Attribute years(Texts{"10", "9", "", "9.0", "-1"});
  CHECK(years.levels() == Texts{"-1", "9", "10"});
  CHECK(years.codes() == std::vector<std::uint32_t>{2, 1, Attribute::blank, 1, 0});
  CHECK(Attribute(Texts{"10", "9", "x"}).levels() == Texts{"10", "9", "x"});
  CHECK(Attribute(Texts{"TRUE", "FALSE"}).level_numbers() == std::vector<double>{0, 1});
}

TEST_CASE("text levels sort as R sorts them") {
  const Texts sorted = {"(x)", "<5", ">5", "10", "9x", "a b", "a_b", "a-b", "a.b",
                        "ab",  "aB", "Ab", "ea", "Ea", "éa",  "Éa",  "eb",  "Z"};
  CHECK(Attribute(Texts(sorted.rbegin(), sorted.rend())).levels() == sorted);
}

TEST_CASE("an attribute is found in any letter case, unless that is ambiguous") {
  ergm::AnyNetwork network{ergm::Graph({.nodes = 2})};
  network.set_attribute("AGE", std::vector<double>{1, 2});
  CHECK(network.attribute("age").levels() == Texts{"1", "2"});
  network.set_attribute("Age", std::vector<double>{3, 4});
  CHECK(network.attribute("Age").levels() == Texts{"3", "4"});
  CHECK_THROWS_WITH(network.attribute("age"), mentions("AGE, Age"));
}

}  // namespace attribute_test
