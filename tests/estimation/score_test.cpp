#include <cmath>
#include <cstdint>
#include <vector>

#include <ergm/estimation/score_readers.hpp>

#include "support/chain_checks.hpp"

namespace score_test {

using namespace oracle;

/// Over all graphs, the largest error in the score's two identities: mean(U) = 0 and mean(U g') = mean(H).
template <class Score>
double identity_error(const Setting& setting, const Vector& theta) {
  const ergm::Problem problem = setting.problem();
  const Index size = problem.size();
  ergm::detail::Monitor monitor;
  ergm::Chain chain(problem, theta);
  Score reader(problem, chain.state(), monitor);
  Vector mean = Vector::Zero(size);
  Matrix excess = Matrix::Zero(size, size);
  double total = 0;
  for_each_graph(setting.observed.shape, [&](const Adjacency& y) {
    if (!setting.rule.admits(y, setting.observed)) return;
    std::vector<double> features;
    setting.measure(y, features);
    const double weight = std::exp(Setting::log_weight(setting.natural(theta), features));
    chain.reset(network_of(y).graph());
    std::vector<double> score(features.size());
    std::vector<double> sums(features.size() * features.size());
    reader.read(score, sums);
    total += weight;
    for (std::size_t j = 0; j < score.size(); ++j) {
      mean.data()[j] += weight * score[j];
      for (std::size_t k = 0; k <= j; ++k)
        excess.data()[j * score.size() + k] += weight * (score[j] * features[k] - sums[j * score.size() + k]);
    }
  });
  return std::max(mean.cwiseAbs().maxCoeff(), excess.cwiseAbs().maxCoeff()) / total;
}

TEST_CASE("Both scores have mean 0, and H is their covariance with the statistics") {
  std::uint64_t seed = 0;
  for (const Shape& shape : {undirected(5), directed(4), bipartite(3, 3)}) {
    for (const Rule& rule :
         {unconstrained(), bounded(ergm::Side::out, 1, 2), fixed_blocks(), block_diagonal(), fixed_dyads()}) {
      Setting setting{.observed = {shape},
                      .parts = {edges(), same_colour(), two_stars(), nodes_of_degree(1, Counted::in_degrees)},
                      .rule = rule};
      if (shape.directed()) setting.parts.push_back(mutual());
      if (!shape.bipartite()) {
        setting.parts.push_back(geometric("gwesp", Counted::tie_partners));
        setting.parts.push_back(
            over_counts("esp(0)", Counted::tie_partners, [](unsigned count) { return count == 0 ? 1 : 0; }));
      }
      ergm::Random random(++seed);
      REQUIRE(setting.draw_network(random));
      const Vector theta = mild_coefficients(setting, random);
      INFO(setting.describe());
      REQUIRE(ergm::detail::FactoredScore::suits(setting.problem()));
      CHECK(identity_error<ergm::detail::FactoredScore>(setting, theta) < 1e-10);
      CHECK(identity_error<ergm::detail::CensusScore>(setting, theta) < 1e-10);
    }
  }
}

}  // namespace score_test
