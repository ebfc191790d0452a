#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/graph/attribute.hpp>
#include <ergm/io/label_index.hpp>
#include <ergm/io/text/characters.hpp>

// Ids are text and are never merged, but two that look alike are likely one name typed in two ways.
namespace ergm::detail {

/// The first byte of the accents that macOS writes apart from their letters.
inline constexpr char combining_accent = '\xCC';

/// Takes the first character off UTF-8 text, and returns the ASCII one that it resembles, or 0 for an accent.
[[gnu::cold]] inline char take_plain_character(std::string_view& text) {
  const auto take = [&text](std::size_t bytes, int plain) {
    text.remove_prefix(bytes);
    return static_cast<char>(plain);
  };
  const auto low_bits = [&text](std::size_t place) { return text[place] & 0x3F; };
  if (text.size() > 1 && text[0] == combining_accent) return take(2, 0);
  if (text.size() > 1 && text[0] == '\xC3') return take(2, without_accent(text[1]));
  if (text.starts_with(no_break_space)) return take(2, ' ');
  if (text.starts_with("\xE2\x80\x99")) return take(3, '\'');
  const bool full_width = text.size() > 2 && (text.starts_with("\xEF\xBC") || text.starts_with("\xEF\xBD"));
  return full_width ? take(3, ' ' + 64 * (low_bits(1) & 1) + low_bits(2)) : take(1, is_space(text[0]) ? ' ' : text[0]);
}

/// The label without the remains of a format that is not a table: "(1", "2)", "1:" or "b # a remark".
[[gnu::cold, gnu::noinline]] inline std::string_view without_syntax(std::string_view label) {
  const std::size_t remark = label.find(" # ");
  if (remark < label.size() && remark + 3 < label.size() && is_letter(label[remark + 3]))
    label = label.substr(0, remark);
  const std::size_t first = label.find_first_not_of("([");
  const std::size_t last = label.find_last_not_of(")]:;,");
  return first <= last && last < label.size() ? label.substr(first, last + 1 - first) : label;
}

/// The label without differences of case, spacing and accents or a final stop, and with a whole number in digits.
[[gnu::cold, gnu::noinline]] inline std::string folded(std::string_view label) {
  label = without_syntax(label);
  // pandas writes the id 12 as 12.0, and R writes 100000 as 1e+05.
  if (label.ends_with(".0") || label.ends_with(".00") || label.find('+') < label.size()) {
    if (const std::optional<double> number = parse_number(label)) return number_text(*number, 17);
  }
  if (label.ends_with('.')) label.remove_suffix(1);
  std::string plain;
  while (!label.empty()) {
    const char c = lower_case(take_plain_character(label));
    if (c != 0 && (c != ' ' || !plain.ends_with(' '))) plain += c;
  }
  return plain;
}

/// Whether two labels that fold to the same differ in a way that nobody means, or that nobody can see.
[[gnu::cold]] inline bool differ_by_accident(std::string_view one, std::string_view other) {
  const auto in_just_one = [&](auto part) {
    return (one.find(part) < one.size()) != (other.find(part) < other.size());
  };
  return parse_number(one) || without_syntax(one) == without_syntax(other) || in_just_one(combining_accent) ||
         in_just_one(no_break_space);
}

/// Two of the labels that fold to the same, or twice `no_node`.
[[gnu::cold]] inline Dyad find_look_alikes(const LabelIndex& labels) {
  LabelIndex folds;
  std::vector<Node> owners;
  for (Node node = 0; node < labels.size(); ++node) {
    const std::string fold = folded(labels.label(node));
    if (fold == labels.label(node)) continue;
    if (const Node other = labels.find(fold, labels.mode(node)); other != no_node) return {other, node};
    if (const Node seen = folds.add(fold, labels.mode(node)); seen < owners.size()) return {owners[seen], node};
    owners.push_back(node);
  }
  return {no_node, no_node};
}

}  // namespace ergm::detail
