#pragma once

#include <string>
#include <vector>

#include <ergm/graph/network.hpp>

/// Six nodes with attributes of every type. If bipartite, each mode has three.
inline ergm::AnyNetwork six_people(ergm::Kind kind = ergm::Kind::undirected) {
  using Texts = std::vector<std::string>;
  const std::vector<ergm::Dyad> ties = {{0, 3}, {0, 4}, {1, 3}, {2, 5}};
  ergm::AnyNetwork network(ergm::Graph({kind, 6, kind == ergm::Kind::bipartite ? 3U : 0U}, ties),
                           {"Ann", "Bo", "Cyd", "Di", "Ed", "Flo"});
  network.set_attribute("team", Texts{"b", "A", "C", "b", "b", "A"});
  network.set_attribute("sex", Texts{"F", "M", "F", "F", "M", "M"});
  network.set_attribute("year", Texts{"9", "10", "10", "11", "9", "10"});
  network.set_attribute("paid", Texts{"TRUE", "FALSE", "TRUE", "TRUE", "FALSE", "FALSE"});
  network.set_attribute("rank", Texts{"1", "2", "3", "", "", ""});
  network.set_attribute("height", Texts{"0.1", "0.2", "0.3", "0.2", "0.3", "0.4"});
  network.set_dyad_covariate("kin", std::vector<ergm::DyadValue>{{{0, 3}, 2}, {{2, 5}, -0.5}});
  network.set_dyad_covariate("far", std::vector<ergm::DyadValue>{{{1, 5}, 1}, {{0, 5}, 1}, {{2, 3}, 0}});
  return network;
}
