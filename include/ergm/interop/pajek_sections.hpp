#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/io/draft.hpp>
#include <ergm/io/text/characters.hpp>

namespace ergm::detail {

/// A Pajek file, sorted by section. igraph gives a whole graph the direction of the file's last section, even an
/// empty one, and allocates for any number of vertices, so it is handed one kind of tie at a time after a check.
class PajekSections {
 public:
  PajekSections(Draft& draft, std::string_view text) : draft_(draft) {
    while (!text.empty()) {
      const std::string_view line = trimmed(take_line(text));
      ++line_;
      if (line.starts_with('*')) {
        start_section(line);
      } else if (!line.empty() && line[0] != '%') {
        add_line(line);
      }
    }
    end_section();
    if (vertex_count_ == 0) refuse(draft.source, 0, {"there are no vertices"});
  }

  enum Section { vertices, arcs, edges, matrix, partition, other };

  [[nodiscard]] bool has(Section section) const { return rows_[section] > 0; }
  [[nodiscard]] bool two_mode() const { return first_mode_ > 0; }

  /// The partitions and vectors of a project file.
  [[nodiscard]] const std::vector<TextColumn>& partitions() const { return partitions_; }

  /// A Pajek file of the vertices and one kind of tie. Each line keeps its number, for igraph's messages.
  [[nodiscard]] std::string with_only(Section wanted) const {
    std::string text;
    std::size_t written = 1;
    for (const Line& line : lines_) {
      if (line.section != vertices && line.section != wanted) continue;
      for (; written < line.number; ++written) text += "%\n";
      text.append(line.text) += '\n';
      ++written;
    }
    return text;
  }

 private:
  struct Line {
    Section section;
    std::size_t number;
    std::string_view text;
  };

  [[noreturn]] void fail(Pieces pieces) const { refuse(draft_.source, line_, pieces); }

  static std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trimmed(text.substr(word.size()));
    return word;
  }

  std::size_t count(std::string_view word) const {
    const double number = parse_number(word).value_or(-1);
    if (number < 0 || number != std::floor(number)) fail({Quoted{word}, " is not a number of vertices"});
    draft_.check_node_count(number, line_);
    return static_cast<std::size_t>(number);
  }

  void start_section(std::string_view line) {
    std::string_view rest = line;
    const std::string_view name = take_word(rest);
    if (is_among(name, "*vertices") && section_ == partition) return;
    end_section();
    if (is_among(name, "*vertices *network") && vertex_count_ > 0) {
      fail({"a second network starts here. Save the one that you want in a file of its own"});
    }
    if (is_among(name, "*vertices")) {
      section_ = vertices;
      vertex_count_ = count(take_word(rest));
      first_mode_ = rest.empty() ? 0 : count(take_word(rest));
      lines_.push_back({section_, line_, line});
    } else if (is_among(name, "*arcs *arcslist *edges *edgeslist *matrix")) {
      section_ = starts_like(name, "*a") ? arcs : starts_like(name, "*e") ? edges : matrix;
      if (rest.starts_with(':') && !relation_.empty() && rest != relation_) {
        fail({"a second relation starts here. Save the one that you want in a file of its own"});
      }
      if (rest.starts_with(':')) relation_ = rest;
      lines_.push_back({section_, line_, name});
    } else if (is_among(name, "*partition *vector")) {
      section_ = partition;
      partitions_.push_back({std::string(rest.empty() ? name.substr(1) : rest), {}});
    } else if (!is_among(name, "*network")) {
      fail({"the section ", Quoted{name}, " is not supported"});
    }
  }

  void add_line(std::string_view line) {
    if (section_ == other) fail({Quoted{line}, " is in no section"});
    ++rows_[section_];
    if (section_ == partition) {
      partitions_.back().values.emplace_back(line);
      return;
    }
    lines_.push_back({section_, line_, line});
    if (section_ != matrix) return;
    std::size_t values = 0;
    while (!take_word(line).empty()) ++values;
    const std::size_t columns = vertex_count_ - std::min(first_mode_, vertex_count_);
    if (values != columns) fail({"the row has ", counted(values, "value"), " for ", counted(columns, "column")});
  }

  void end_section() const {
    const std::size_t rows = section_ == matrix      ? rows_[matrix]
                             : section_ == partition ? partitions_.back().values.size()
                                                     : 0;
    const std::size_t expected = section_ == matrix && two_mode() ? first_mode_ : vertex_count_;
    if ((section_ == matrix || section_ == partition) && rows != expected) {
      fail({"the section that ends here has ", counted(rows, "row"), ", not ", expected});
    }
  }

  Draft& draft_;
  std::vector<Line> lines_;
  std::vector<TextColumn> partitions_;
  std::vector<std::size_t> rows_ = std::vector<std::size_t>(other);
  Section section_ = other;
  std::string_view relation_;
  std::size_t line_ = 0;
  std::size_t vertex_count_ = 0;
  std::size_t first_mode_ = 0;
};

}  // namespace ergm::detail
