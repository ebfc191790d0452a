#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

namespace ergm::detail {

constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// The rank of each byte. A capital has that of its small letter, and other scripts follow z in the order of Unicode.
inline constexpr std::array<std::size_t, 256> collation_ranks = [] {
  constexpr std::string_view order = "\t _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
  std::array<std::size_t, 256> ranks{};
  for (std::size_t byte = 0; byte < ranks.size(); ++byte) ranks[byte] = order.size() + byte;
  for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[static_cast<unsigned char>(order[rank])] = rank;
  for (std::size_t capital = 'A'; capital <= 'Z'; ++capital) ranks[capital] = ranks[capital - 'A' + 'a'];
  return ranks;
}();

/// The plain letter for an accented Latin-1 one, from the byte after its 0xC3 in UTF-8.
constexpr char without_accent(char second_byte) {
  constexpr std::string_view plain = "AAAAAAACEEEEIIIIDNOOOOO+OUUUUYZsaaaaaaaceeeeiiiidnooooo+ouuuuyzy";
  return plain[static_cast<unsigned char>(second_byte) % plain.size()];
}

/// Removes the first character of some UTF-8 text. Returns its rank, and whether it is a capital.
/// An accented Latin-1 letter has the rank of its plain letter.
inline std::pair<std::size_t, bool> take_collation_key(std::string_view& text) {
  char letter = text.front();
  text.remove_prefix(1);
  if (letter == '\xc3' && !text.empty()) {
    letter = without_accent(text.front());
    text.remove_prefix(1);
  }
  return {collation_ranks[static_cast<unsigned char>(letter)], letter >= 'A' && letter <= 'Z'};
}

/// Dictionary order, as R sorts the levels of an attribute: "a", "A", "b", "B". It does not depend on the locale.
/// Punctuation comes before digits and digits before letters; accents and then case only break ties.
inline bool collates_before(std::string_view a, std::string_view b) {
  int by_accent = 0;
  int by_case = 0;
  std::size_t same = 0;
  while (same < a.size() && same < b.size() && a[same] == b[same] && a[same] != '\xc3') ++same;
  std::string_view rest_a = a.substr(same);
  std::string_view rest_b = b.substr(same);
  while (!rest_a.empty() && !rest_b.empty()) {
    if (by_accent == 0) by_accent = static_cast<int>(rest_a[0] == '\xc3') - static_cast<int>(rest_b[0] == '\xc3');
    const auto [rank_a, capital_a] = take_collation_key(rest_a);
    const auto [rank_b, capital_b] = take_collation_key(rest_b);
    if (rank_a != rank_b) return rank_a < rank_b;
    if (by_case == 0) by_case = static_cast<int>(capital_a) - static_cast<int>(capital_b);
  }
  if (rest_a.empty() != rest_b.empty()) return rest_a.empty();
  if (by_accent != 0) return by_accent < 0;
  return by_case != 0 ? by_case < 0 : a < b;
}

}  // namespace ergm::detail
