#include <map>

#include <ergm/core/random.hpp>
#include <ergm/graph/dyad_map.hpp>

#include "support/catch.hpp"

namespace dyad_map_test {

using namespace ergm;

TEST_CASE("a dyad map agrees with std::map, as a table and as a hash that grows and shrinks") {
  const Node nodes = GENERATE(100U, 1'000'000U);
  const Node active = GENERATE(6U, 100U);
  CAPTURE(nodes, active);
  detail::DyadMap<int> map(nodes, 0);
  std::map<Dyad, int> right;
  Random random(active);
  int faults = 0;
  for (const double share_of_zeros : {0.1, 0.9, 0.5}) {
    for (int step = 0; step < 20'000; ++step) {
      const Dyad dyad{random.below(active) * (nodes / active), random.below(active) * (nodes / active)};
      const int value = random.uniform() < share_of_zeros ? 0 : step + 1;
      const int before = right[dyad];
      faults += map.get(dyad.tail, dyad.head) == before && map.set(dyad.tail, dyad.head, value) == before ? 0 : 1;
      right[dyad] = value;
    }
    std::erase_if(right, [](const auto& entry) { return entry.second == 0; });
    std::map<Dyad, int> visited;
    map.for_each([&](Dyad dyad, int value) { visited[dyad] += value; });
    CHECK(visited == right);
  }
  CHECK(faults == 0);
}

}  // namespace dyad_map_test
