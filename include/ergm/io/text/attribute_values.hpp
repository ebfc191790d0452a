#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <ergm/io/draft.hpp>
#include <ergm/io/look_alikes.hpp>
#include <ergm/io/text/numbers.hpp>
#include <ergm/io/text/table.hpp>

// Brings a column of a node table into the spelling that `Attribute` takes: 1234.5, TRUE, and "" for a blank.
namespace ergm::detail {

[[gnu::cold]] inline void respell_value(std::string& text, TextTable& table, std::size_t line) {
  if (const std::optional<bool> truth = truth_value(text)) {
    text = *truth ? "TRUE" : "FALSE";
    return;
  }
  const std::optional<double> number = table.number(text, line);
  if (!number) table.fail(line, {Quoted{text}, " is not a number with the decimal mark that was asked for"});
  if (number != parse_number(text)) text = number_text(*number, 17);
}

[[gnu::cold]] inline void note_look_alike_levels(const TextColumn& attribute, const std::string& source,
                                                 std::vector<std::string>& notes) {
  LabelIndex levels;
  for (const std::string& value : attribute.values) levels.add(value);
  const Dyad alike = find_look_alikes(levels);
  if (alike.tail == no_node) return;
  add_note(notes, {source, ": ", Quoted{levels.label(alike.tail)}, " and ", Quoted{levels.label(alike.head)},
                   " are different values of the attribute ", Quoted{attribute.name}});
}

/// Among numbers, "n/a" and its like are blanks. Among words they may be levels, and only NA and #N/A are.
[[gnu::cold]] inline void standardise_attribute(TextColumn& attribute, const std::vector<Node>& lines, TextTable& table,
                                                std::vector<std::string>& notes) {
  std::size_t numbers = 0;
  std::size_t truths = 0;
  std::size_t words = 0;
  std::size_t last_word = 0;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    const std::string& text = attribute.values[row];
    if (is_number(text) || is_among(text, "inf")) {
      ++numbers;
    } else if (truth_value(text)) {
      ++truths;
    } else if (!text.empty() && !is_not_available(text)) {
      ++words;
      last_word = row;
    }
  }
  const bool is_text = words > 0 || (numbers > 0) == (truths > 0);
  for (std::size_t row = 0; row < lines.size(); ++row) {
    std::string& text = attribute.values[row];
    if (is_text ? text == "NA" || text == "#N/A" : is_not_available(text)) text.clear();
    if (!is_text && !text.empty()) respell_value(text, table, lines[row]);
  }
  if (words > 0 && numbers >= words) {
    add_note(notes, {table.source(), ": the attribute ", Quoted{attribute.name}, " is text, not numbers, since line ",
                     lines[last_word], " has ", Quoted{attribute.values[last_word]}});
  } else if (is_text) {
    note_look_alike_levels(attribute, table.source(), notes);
  }
}

}  // namespace ergm::detail
