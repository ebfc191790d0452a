#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <ergm/io/text/characters.hpp>
#include <ergm/io/text/rows.hpp>

// What people and programs call the columns of edge lists and node tables.
namespace ergm::detail {

namespace column_names {

inline constexpr std::string_view ends_of_ties =
    "from:to source:target src:dst src:dest src:tgt src:trg source:destination source:dest origin:destination "
    "sender:receiver sender:recipient ego:alter tail:head nominator:nominee citing:cited von:nach quelle:ziel "
    "origen:destino";
inline constexpr std::string_view id_qualifiers = "id node nodeid name label vertex";
inline constexpr std::string_view ids =
    "id ids node nodes nodeid nodename name names label vertex vertexid vertexname vertexnames index";
inline constexpr std::string_view weights = "weight weights value strength count freq frequency n w wt";
inline constexpr std::string_view never_weights = "id key label type date time timestamp timeset year wave start end";
inline constexpr std::string_view nodes =
    "actor affiliation agent alter author board character child club committee company country director ego employee "
    "event exporter family film firm follower followee friend gene group importer item member mode movie organisation "
    "organization paper parent partner people person plant player pollinator protein respondent row col column "
    "student team user woman women";

}  // namespace column_names

/// A column's name in lower case without spaces and punctuation: "Source ID" and "source_id" are both "sourceid".
[[gnu::cold, gnu::noinline]] inline std::string bare_name(std::string_view name) {
  std::string bare;
  for (const char c : name) {
    if (is_letter(c) || is_digit(c) || (c & 0x80) != 0) bare += lower_case(c);
  }
  return bare;
}

[[gnu::cold, gnu::noinline]] inline bool is_named(std::string_view name, std::string_view list) {
  return is_among(bare_name(name), list);
}

/// The first column from `first` on that has one of the names.
[[gnu::cold, gnu::noinline]] inline std::size_t find_column(const Row& header, std::string_view list,
                                                            std::size_t first = 0) {
  for (std::size_t column = first; column < header.size(); ++column) {
    if (is_named(header[column], list)) return column;
  }
  return no_column;
}

/// R and pandas leave their column of row names without a name of its own.
[[gnu::cold]] inline bool names_row_numbers(std::string_view name) { return name.empty() || name == "Unnamed: 0"; }

/// Whether the name is that of a kind of node, or of an id: "person", "Student ID", "label".
[[gnu::cold, gnu::noinline]] inline bool names_nodes(std::string_view name) {
  const std::string bare = bare_name(name);
  std::string_view noun = bare;
  if (is_among(noun, column_names::ids) || is_among(noun, column_names::nodes)) return true;
  noun.remove_suffix(noun.ends_with("id") ? 2 : noun.ends_with("name") ? 4 : noun.ends_with('s') ? 1 : 0);
  return is_among(noun, column_names::nodes);
}

/// Whether the names count off, as "node1" and "node2" or "Gene A" and "Gene B" do.
[[gnu::cold, gnu::noinline]] inline bool names_count_off(std::string_view first, std::string_view second) {
  std::size_t differences = 0;
  for (std::size_t place = 0; place < first.size() && first.size() == second.size(); ++place) {
    if (first[place] == second[place]) continue;
    const bool set_off = place == 0 || !is_letter(first[place - 1]) || first[place] == 'A';
    const bool starts = is_among(first.substr(place, 1), set_off ? "0 1 a i u x" : "0 1");
    differences += starts && second[place] == first[place] + 1 ? 1U : 2U;
  }
  return differences == 1 && !is_digit(first[0]);
}

struct EndColumns {
  std::size_t tail = no_column;
  std::size_t head = no_column;
};

/// The columns with names such as "from" and "to", or "Source ID" and "Target ID".
[[gnu::cold, gnu::noinline]] inline EndColumns named_ends(const Row& header) {
  for (std::size_t tail = 0; tail < header.size() && tail < 64; ++tail) {
    const std::string bare = bare_name(header[tail]);
    const std::string_view name = bare;
    for (std::string_view pairs = column_names::ends_of_ties; !pairs.empty();) {
      std::string_view second = take_until(pairs, ' ');
      const std::string_view first = take_until(second, ':');
      const std::size_t place = name.find(first);
      if (place == std::string_view::npos) continue;
      const std::string_view before = name.substr(0, place);
      const std::string_view after = name.substr(place + first.size());
      if (name != first && !is_among(message({before, after}), column_names::id_qualifiers)) continue;
      const std::size_t head = find_column(header, message({before, second, after}));
      if (head != no_column) return {tail, head};
    }
  }
  return {};
}

}  // namespace ergm::detail
