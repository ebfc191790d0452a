#include <array>
#include <cmath>
#include <cstdint>
#include <set>

#include <ergm/core/random.hpp>

#include "support/catch.hpp"

namespace random_test {

TEST_CASE("The seed mixer is SplitMix64") {
  // Its first two outputs from the state 0.
  CHECK(ergm::detail::mix_bits(ergm::detail::golden_ratio_bits) == 0xe220a8397b1dcdafU);
  CHECK(ergm::detail::mix_bits(2 * ergm::detail::golden_ratio_bits) == 0x6e789e6aa1b965f4U);
}

TEST_CASE("A stream repeats, and differs from those of neighbouring keys") {
  CHECK(ergm::Random(1, 2, 3).bits() == ergm::Random(1, 2, 3).bits());
  std::set<std::uint64_t> words;
  for (std::uint64_t key = 0; key < 512; ++key) {
    ergm::Random random(key % 8, key / 8 % 8, key / 64);
    for (int k = 0; k < 8; ++k) words.insert(random.bits());
  }
  CHECK(words.size() == 512 * 8);
}

TEST_CASE("Digits taken from one word are uniform and independent") {
  constexpr int draws = 105'000;
  ergm::Random random(1);
  std::array<double, 105> counts{};
  for (int k = 0; k < draws; ++k) {
    std::uint64_t word = random.bits();
    const std::uint32_t first = ergm::Random::take(word, 3);
    const std::uint32_t second = ergm::Random::take(word, 5);
    ++counts.at(35 * first + 7 * second + random.below(7));
  }
  double chi_square = 0;
  for (const double count : counts) chi_square += (count - 1000) * (count - 1000) / 1000;
  CHECK_THAT(chi_square, WithinAbs(104, 4 * std::sqrt(2 * 104)));
}

TEST_CASE("Uniform and normal numbers have their moments") {
  constexpr int draws = 100'000;
  ergm::Random random(2);
  std::array<double, 5> uniform{};
  std::array<double, 5> normal{};
  for (int k = 0; k < draws; ++k) {
    const double u = random.uniform();
    const double z = random.normal();
    for (std::size_t power = 1; power < 5; ++power) {
      uniform[power] += std::pow(u, power) / draws;
      normal[power] += std::pow(z, power) / draws;
    }
  }
  CHECK_THAT(uniform[1], WithinAbs(1.0 / 2, 0.004));
  CHECK_THAT(uniform[4], WithinAbs(1.0 / 5, 0.004));
  CHECK_THAT(normal[1], WithinAbs(0, 0.015));
  CHECK_THAT(normal[2], WithinAbs(1, 0.02));
  CHECK_THAT(normal[4], WithinAbs(3, 0.15));
}

}  // namespace random_test
