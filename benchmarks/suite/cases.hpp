#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "design.hpp"
#include "peer.hpp"

namespace suite {

/// A model and a network to time.
struct Case {
  std::string name{};
  std::function<ergm::AnyNetwork()> network{};
  std::string formula{};
  std::string constraints{};
  std::vector<double> offsets{};

  [[nodiscard]] ergm::Problem problem(const ergm::AnyNetwork& data) const {
    return problem_of(data, formula, constraints, offsets);
  }

  /// The fields that every task of the peer needs.
  [[nodiscard]] std::map<std::string, std::string> job(const std::string& task, std::uint64_t seed = 1) const {
    return {{"task", task},
            {"formula", formula},
            {"constraints", constraints},
            {"offsets", Peer::list(offsets)},
            {"seed", std::to_string(seed)}};
  }
};

template <class KindTag>
ergm::Network<KindTag> bundled(const std::string& name) {
  const std::string stem = ERGM_DATA_DIR "/" + name;
  return ergm::read_edge_list<KindTag>(stem + ".edges.csv", {.nodes = stem + ".nodes.csv"});
}

inline Case generated(const Design& design) {
  return {design.name, [=] { return design.draw(1); }, design.formula, design.constraints};
}

/// The cases that need no data from statnet.
inline std::vector<Case> own_cases() {
  using ergm::Directed, ergm::Undirected;
  const auto florentine = [] { return bundled<Undirected>("florentine-marriage"); };
  const auto sampson = [] { return bundled<Directed>("sampson"); };
  std::vector<double> fifty(50, 0);
  fifty[0] = -4.2;
  fifty[45] = 0.4;
  fifty[49] = 0.6;
  return {
      {"ecoli", [] { return bundled<Undirected>("ecoli"); }, "edges + degree(2:5) + gwdegree(0.25, fixed=TRUE)"},
      {"florentine-triangle", florentine, R"(edges + triangle + nodecov("wealth"))"},
      {"florentine-stars", florentine, "edges + kstar(2:3) + triangle"},
      {"sampson-p1", sampson, "edges + sender + receiver + mutual"},
      {"sampson-triads", sampson, R"(edges + mutual + nodematch("group") + transitiveties + cyclicalties)"},
      {"sampson-capped", sampson, R"(edges + mutual + nodematch("group"))", "bd(maxout=6)"},
      {"sampson-outdegrees", sampson, R"(mutual + nodematch("group") + ttriple)", "odegrees"},
      {"kapferer", [] { return bundled<Undirected>("kapferer"); },
       "edges + gwdegree(0.25, fixed=TRUE) + gwesp(0.25, fixed=TRUE) + gwdsp(0.25, fixed=TRUE)"},
      {"davis", [] { return bundled<ergm::Bipartite>("davis"); }, "edges + b2star(2) + gwb1dsp(0.5, fixed=TRUE)"},
      generated({"dense", {.nodes = 100}, R"(edges + nodematch("group") + gwesp(1.5, fixed=TRUE))", {-2.3, 1, 0.25}}),
      generated({"hubs",
                 {.nodes = 1000},
                 R"(edges + nodecov("fame") + gwdegree(0.5, fixed=TRUE) + gwesp(0.25, fixed=TRUE))",
                 {-7.8, 0.7, 0.5, 0.6}}),
      generated({"fifty-coefficients",
                 {.nodes = 300},
                 R"(edges + nodemix("group") + nodematch("sex") + nodefactor("sex") + nodecov("fame") + )"
                 "gwdegree(0.5, fixed=TRUE) + gwesp(0.25, fixed=TRUE)",
                 fifty})};
}

inline std::vector<Case> all_cases() {
  const auto mesa = [] { return Peer().network("faux.mesa.high", false); };
  const auto mesa_with_gaps = [=] {
    ergm::AnyNetwork network = mesa();
    std::vector<ergm::Dyad> missing;
    for (ergm::Node silent = 0; silent < network.node_count(); silent += 20) {
      for (ergm::Node other = 0; other < network.node_count(); ++other) {
        if (other != silent) missing.push_back({silent, other});
      }
    }
    network.add_missing(missing);
    return network;
  };
  const std::string closure = R"(nodematch("Grade") + gwesp(0.25, fixed=TRUE))";
  std::vector<Case> cases = own_cases();
  cases.insert(cases.end(),
               {{"mesa-gwesp", mesa,
                 R"(edges + nodefactor("Sex") + nodematch("Grade") + nodematch("Race") + )"
                 "gwdegree(0.5, fixed=TRUE) + gwesp(0.5, fixed=TRUE)"},
                {"mesa-curved", mesa, R"(edges + nodematch("Grade") + nodematch("Race") + gwesp(fixed=FALSE))"},
                {"mesa-missing", mesa_with_gaps, "edges + " + closure},
                {"mesa-fixed-edges", mesa, closure, "edges"},
                {"mesa-fixed-degrees", mesa, closure, "degrees"},
                {"mesa-offset", mesa, R"(edges + offset(nodematch("Sex")) + )" + closure, "", {0.5}},
                {"magnolia-gwesp", [] { return Peer().network("faux.magnolia.high", false); },
                 R"(edges + nodematch("Race") + nodematch("Sex") + )" + closure},
                {"dixon-directed", [] { return Peer().network("faux.dixon.high", true); },
                 R"(edges + mutual + absdiff("grade") + nodematch("race") + nodematch("sex") + )"
                 "idegree(0:1) + odegree(0:1) + gwesp(0.1, fixed=TRUE)"}});
  return cases;
}

}  // namespace suite
