#include <cmath>
#include <limits>
#include <string>

#include <ergm/core/error.hpp>

#include "support/catch.hpp"

namespace error_test {

using ergm::detail::number_text;

TEST_CASE("Numbers are spelt as in coefficient names") {
  CHECK(number_text(3) == "3");
  CHECK(number_text(0.1 + 0.2) == "0.3");
  CHECK(number_text(-0.0) == "0");
  CHECK(number_text(1234.5678, 6) == "1234.57");
  CHECK(number_text(-std::numeric_limits<double>::infinity()) == "-Inf");
  CHECK(number_text(std::nan("")) == "NaN");
}

TEST_CASE("An error's parts run together") {
  CHECK_THROWS_AS(ergm::detail::fail("bad"), ergm::InputError);
  CHECK_THROWS_WITH(ergm::detail::fail("line ", 7U, ':', std::string(" "), 0.25), "line 7: 0.25");
  CHECK(ergm::detail::join({"", "b", "c"}, "+") == "+b+c");
  CHECK(ergm::detail::join({}).empty());
}

}  // namespace error_test
