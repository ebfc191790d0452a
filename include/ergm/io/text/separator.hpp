#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include <ergm/io/text/characters.hpp>
#include <ergm/io/text/rows.hpp>

namespace ergm::detail {

/// Which separators the first lines of a text hold outside quotes.
class SeparatorCensus {
 public:
  [[gnu::cold]] SeparatorCensus(std::string_view text, std::optional<bool> comments) {
    for (bool quoted = false; !text.empty() && lines_ < 100;) {
      const std::string_view line = trimmed(take_line(text));
      if (quoted || (!line.empty() && !is_comment(line.data(), comments))) count(line, quoted);
    }
  }

  /// The separator, or 0 if two would serve equally well. Spaces separate only where nothing else does.
  [[nodiscard, gnu::cold]] char separator() const {
    std::size_t best = 0;
    for (std::size_t mark = 1; mark < marks.size(); ++mark) {
      if (with_mark_[mark] > with_mark_[best]) best = mark;
    }
    // Titles may outnumber the rows of a small table, but they do not come last.
    if (2 * with_mark_[best] <= lines_ && (!in_last_line_[best] || (with_mark_[best] < 2 && lines_ > 2))) return ' ';
    if (best == comma) return with_decimal_weight_ == with_mark_[comma] ? ' ' : ',';
    return marks[best] != '\t' && with_tight_comma_ == with_mark_[best] ? '\0' : marks[best];
  }

 private:
  /// Of two that are in as many lines the earlier separates, since the later is common within cells.
  static constexpr std::string_view marks = "\t;|,";
  static constexpr std::size_t comma = 3;

  [[gnu::cold]] void count(std::string_view line, bool& quoted) {
    if (!quoted) {  // Otherwise the line goes on with a cell of the last.
      ++lines_;
      in_last_line_ = {};
    }
    bool has_comma = false;
    bool tight_comma = false;  // Neither as in "Smith, John" nor as in "0,5".
    bool only_decimal = true;  // As in "Ann Bob 0,5".
    std::size_t gaps = 0;

    for (std::size_t place = 0; place < line.size(); ++place) {
      const char before = place == 0 ? ' ' : line[place - 1];
      const char after = place + 1 == line.size() ? ' ' : line[place + 1];
      if (line[place] == '"' && (quoted || !(is_letter(before) || is_digit(before)))) quoted = !quoted;
      if (quoted) continue;
      if (line[place] == '{' && gaps >= 2 && before == ' ') break;
      if (line[place] == ' ' && after != ' ') ++gaps;
      const std::size_t mark = marks.find(line[place]);
      if (mark == std::string_view::npos || (line[place] == '\t' && (before == ',' || before == ';'))) continue;
      // In "1 2<tab>0.5" the space separates as well.
      if (line[place] == '\t' && gaps == 1 && line.find_first_not_of("0123456789 ") == place) continue;
      with_mark_[mark] += in_last_line_[mark] ? 0U : 1U;
      in_last_line_[mark] = true;
      if (mark != comma) continue;
      has_comma = true;
      const bool decimal = is_digit(before) && is_digit(after);
      tight_comma |= !decimal && !is_space(after);
      only_decimal &=
          decimal && gaps >= 2 && line[std::min(line.find_first_of(", ", place + 1), line.size() - 1)] != ',';
    }

    with_tight_comma_ += tight_comma ? 1U : 0U;
    with_decimal_weight_ += has_comma && only_decimal ? 1U : 0U;
  }

  std::size_t lines_ = 0;
  std::array<std::size_t, 4> with_mark_{};
  std::array<bool, 4> in_last_line_{};
  std::size_t with_tight_comma_ = 0;
  std::size_t with_decimal_weight_ = 0;
};

}  // namespace ergm::detail
