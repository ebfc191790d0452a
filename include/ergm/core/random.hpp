#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace ergm {

namespace detail {

/// The SplitMix64 finaliser: a bijection in which every output bit depends on every input bit.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t golden_ratio_bits = 0x9e3779b97f4a7c15U;

}  // namespace detail

/// xoshiro256++ (Blackman and Vigna). The distributions are our own because those of <random> differ between
/// standard libraries.
class Random {
 public:
  /// Streams that differ in seed, purpose or index are independent.
  explicit Random(std::uint64_t seed, std::uint64_t purpose = 0, std::uint64_t index = 0) {
    using detail::golden_ratio_bits, detail::mix_bits;
    std::uint64_t key = mix_bits(mix_bits(mix_bits(seed + golden_ratio_bits) + purpose) + index);
    for (std::uint64_t& word : state_) word = mix_bits(key += golden_ratio_bits);
  }

  std::uint64_t bits() {
    const std::uint64_t result = std::rotl(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17U;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  /// Uniform on 0 .. bound - 1, with a relative bias below bound / 2^64.
  std::uint32_t below(std::uint64_t bound) {
    std::uint64_t fraction = bits();
    return take(fraction, bound);
  }

  /// For the library: reads `fraction` / 2^64 as a uniform number, takes its first digit in base `bound` and leaves the
  /// rest, so that one word serves several small choices.
  static std::uint32_t take(std::uint64_t& fraction, std::uint64_t bound) {
    __extension__ using Wide = unsigned __int128;
    const Wide product = static_cast<Wide>(fraction) * bound;
    fraction = static_cast<std::uint64_t>(product);
    return static_cast<std::uint32_t>(product >> 64U);
  }

  /// Uniform on the open interval (0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>((bits() >> 11U) | 1U)) * 0x1p-53; }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace ergm
