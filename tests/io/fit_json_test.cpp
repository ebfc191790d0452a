#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <ergm/io/fit_json.hpp>

#include "support/catch.hpp"

namespace fit_json_test {

using ergm::Matrix;
using ergm::Vector;

constexpr double infinity = std::numeric_limits<double>::infinity();

ergm::SavedFit example() {
  const std::vector<ergm::Dyad> ties{{1, 3}, {0, 2}};
  ergm::AnyNetwork network(ergm::Graph({ergm::Kind::bipartite, 4, 2}, ties), {"007", "Zoë \"Z\"", "x\ny", "Zo\xeb"});
  network.set_attribute("share", std::vector<double>{0.1 + 0.2, 0.3, std::nan(""), -infinity});
  network.set_attribute("member", std::vector<std::string>{"TRUE", "FALSE", "", "TRUE"});
  network.set_dyad_covariate("near", std::vector<ergm::DyadValue>{{{0, 3}, 1.0 / 3}});
  network.add_missing(std::vector<ergm::Dyad>{{1, 2}});
  network.add_note("merged");
  const ergm::Fit fit{
      .status = ergm::Status::converged,
      .method = ergm::Method::robbins_monro,
      .names = {"edges", "offset(b1star2)"},
      .coefficients = Vector{{-1.0 / 3, -infinity}},
      .standard_errors = Vector{{0.7, 0}},
      .offsets = {false, true},
      .observed = Vector{{2, 0}},
      .observed_dyads = 5'000'000'000,
      .log_likelihood = ergm::LogLikelihood{-2.5, 0.1, true},
      .history = {{.mean = Vector{{1, 0}}, .cloud = Matrix{{1, 2}, {3, 4}, {5, 6}}, .distance = infinity}},
      .sample = {Matrix{{1, 0}}, Matrix{{2, 0}}}};
  return {network, "edges + offset(b1star(2))", "bd(maxout=2)", {-infinity}, {}, fit};
}

TEST_CASE("A saved fit comes back bit for bit") {
  const ergm::SavedFit saved = example();
  const ergm::SavedFit read = ergm::saved_fit_from_json(ergm::to_json(saved));
  CHECK(ergm::to_json(read) == ergm::to_json(saved));
  CHECK(read.network.graph() == saved.network.graph());
  CHECK(read.network.missing() == saved.network.missing());
  CHECK(read.network.label(1) == "Zoë \"Z\"");
  CHECK(read.network.label(3) == "Zo\xeb");  // Not UTF-8, as Excel saves it.
  for (const char* name : {"share", "member"}) {
    CHECK(read.network.attribute(name).codes() == saved.network.attribute(name).codes());
    CHECK(read.network.attribute(name).levels() == saved.network.attribute(name).levels());
    CHECK(read.network.attribute(name).level_numbers() == saved.network.attribute(name).level_numbers());
  }
  CHECK(read.network.dyad_covariate("near")(3, 0) == 1.0 / 3);
  CHECK(read.offsets == saved.offsets);
  CHECK(read.fit.coefficients == saved.fit.coefficients);
  CHECK(read.fit.history.at(0).cloud == saved.fit.history[0].cloud);
  CHECK(read.fit.observed_dyads == saved.fit.observed_dyads);
  CHECK(read.fit.log_likelihood.value().relative);
}

TEST_CASE("A saved fit that is damaged, foreign or too new is refused by name") {
  const std::string text = ergm::to_json(example());
  const auto read_with = [&](const std::string& old_part, const std::string& new_part) {
    return ergm::saved_fit_from_json(std::string(text).replace(text.find(old_part), old_part.size(), new_part),
                                     "a.json");
  };
  CHECK_THROWS_WITH(read_with(R"("version":1)", R"("version":2)"), mentions("a.json") && mentions("version 2"));
  CHECK_THROWS_WITH(read_with(R"("ties":[1,3)", R"("ties":[1,9)"), mentions("no tie can join"));
  CHECK_THROWS_WITH(read_with(R"("ties":[1,3)", R"("ties":[1,-3)"), mentions("-3 is not a node"));
  CHECK_THROWS_WITH(read_with(R"("se":[0.7,)", R"("se":[)"), mentions("1 values in place of 2"));
  CHECK_THROWS_WITH(read_with(R"("names")", R"("nouns")"), mentions("names"));
  CHECK_NOTHROW(read_with(R"("version":1)", R"("version":1,"added_later":{})"));
  for (const std::string& other :
       {text.substr(0, text.size() / 2), std::string("from,to\n"), std::string(100'000, '[')}) {
    CHECK_THROWS_WITH(ergm::saved_fit_from_json(other), mentions("other kind of file"));
  }
}

}  // namespace fit_json_test
