// Expected: TwoPath and Reciprocation cannot reach every graph

#include <ergm/sampling/samplers.hpp>

int main() { const ergm::Metropolis sampler{ergm::TwoPath{}}; }
