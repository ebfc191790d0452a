// Expected: a term of this model is not defined on this kind of network

#include <ergm/model/statistics.hpp>
#include <ergm/terms/edges.hpp>
#include <ergm/terms/reciprocity.hpp>

int main() {
  ergm::summary(ergm::Model{ergm::terms::Edges{}, ergm::terms::Mutual{}}, ergm::Network<ergm::Undirected>(3));
}
