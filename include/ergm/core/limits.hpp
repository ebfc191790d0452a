#pragma once

#include <cstddef>

/// Input past one of these limits is refused before anything is allocated for it.
namespace ergm::limits {

inline constexpr std::size_t nodes = 20'000'000;
inline constexpr std::size_t ties = 200'000'000;
inline constexpr std::size_t statistics = 5'000;
inline constexpr std::size_t formula_length = 100'000;  ///< In bytes.
inline constexpr std::size_t formula_nesting = 32;
inline constexpr std::size_t formula_values = 1'000'000;  ///< Made by all of a formula's ranges and repetitions.
inline constexpr std::size_t mixing_cells = 1'000'000;
inline constexpr std::size_t cycle_length = 10;
inline constexpr std::size_t chains = 1'024;
inline constexpr std::size_t enumerated_dyads = 28;  ///< Free dyads in a sum over all graphs.

}  // namespace ergm::limits
