#pragma once

#include <cstddef>
#include <cstring>
#include <forward_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/io/message.hpp>
#include <ergm/io/text/characters.hpp>

namespace ergm::detail {

inline constexpr std::size_t no_column = ~std::size_t{0};

/// A row of delimited text that is not blank.
struct Row {
  std::vector<std::string_view> cells;  ///< Trimmed and unquoted, up to the last that is not blank.
  std::size_t written = 0;              ///< The number of cells with the blank ones at the end.
  std::size_t line = 0;
  const char* start = nullptr;
  bool after_gap = false;  ///< A blank row comes before it.
  bool marked = false;     ///< It starts like `#word`, so that it may be a comment.

  [[nodiscard]] std::size_t size() const { return cells.size(); }
  [[nodiscard, gnu::cold]] std::string_view whole_line() const { return trimmed({start, std::strcspn(start, "\r\n")}); }
  std::string_view operator[](std::size_t column) const { return column < size() ? cells[column] : ""; }
};

/// Whether the line is surely a comment: `# text`, `%%` or a rule or a fence of Markdown.
[[gnu::noinline]] inline bool is_comment(const char* line, std::optional<bool> comments) {
  if (comments == false) return false;
  if (line[0] == '|' || line[0] == '-') {
    const std::string_view rule(line, std::strspn(line, "|-: "));
    return ends_line(line[rule.size()]) && rule.find("---") < rule.size();
  }
  if (line[0] == '`') return line[1] == '`' && line[2] == '`';
  if (line[0] == '/') return line[1] == '/' && line[2] == ' ';
  return (line[0] == '#' || line[0] == '%') && (comments || line[1] == ' ' || line[1] == line[0] || ends_line(line[1]));
}

/// Cuts text that ends with a NUL into rows. Quotes are those of RFC 4180; lines end with LF, CR or both.
class RowReader {
 public:
  struct Text {
    std::string source;
    char separator = ',';
    std::optional<bool> comments;
    std::forward_list<std::string> unescaped;  ///< The cells that are not a stretch of the text.
  };

  RowReader(Text& text, const char* start, std::size_t line) : text_(&text), at_(start), line_(line) {}

  /// Returns false at the end of the text.
  [[gnu::noinline]] bool next(Row& row) {
    row.after_gap = false;
    while (*at_ != '\0') {
      row.start = at_;
      row.line = line_;
      skip_spaces();
      const char first = *at_;
      if ((first < '0' || first == '`' || first == '|') && is_comment(at_, text_->comments)) {
        while (!ends_line(*at_)) ++at_;
        end_line();
        continue;
      }
      row.marked = (first == '#' || first == '%') && !text_->comments;
      split(row);
      if (row.size() > 0) return true;
      row.after_gap = true;
    }
    return false;
  }

 private:
  void skip_spaces() {
    while (*at_ == ' ' || (*at_ == '\t' && text_->separator != '\t')) ++at_;
  }

  void end_line() {
    if (*at_ == '\0') return;
    at_ += at_[0] == '\r' && at_[1] == '\n' ? 2 : 1;
    ++line_;
  }

  void split(Row& row) {
    const char separator = text_->separator;
    row.cells.clear();
    while (true) {
      const std::string_view cell = *at_ == '"' ? quoted_cell() : plain_cell(separator);
      row.cells.push_back(cell);
      if (ends_line(*at_)) break;
      if (separator != ' ') ++at_;
      skip_spaces();
      if (separator != ' ') continue;
      if (at_[0] == '#' && is_comment(at_, text_->comments)) {
        while (!ends_line(*at_)) ++at_;
      }
      if (ends_line(*at_)) break;
    }
    end_line();
    row.written = row.size();
    while (row.size() > 0 && row.cells.back().empty()) row.cells.pop_back();
  }

  std::string_view plain_cell(char separator) {
    const char* const start = at_;
    const char* end = start;
    if (separator == ' ' && *end == '{') {  // NetworkX writes a tie's data as {'weight': 2}.
      while (!ends_line(*end) && *end != '}') ++end;
    }
    const char other_separator = separator == ' ' ? '\t' : separator;
    while (*end != separator && *end != other_separator && !ends_line(*end)) ++end;
    at_ = end;
    const std::string_view cell(start, static_cast<std::size_t>(end - start));
    const auto visible = [](char c) { return c > ' ' && c <= '~'; };
    return cell.empty() || (visible(cell.front()) && visible(cell.back())) ? cell : trimmed(cell);
  }

  [[gnu::noinline]] std::string_view quoted_cell() {
    const std::size_t first_line = line_;
    const char* const start = ++at_;
    bool escapes = false;
    for (; *at_ != '"' || at_[1] == '"'; ++at_) {
      if (*at_ == '\0') refuse(text_->source, first_line, {"a quote is opened and never closed"});
      if (*at_ == '\n' || (*at_ == '\r' && at_[1] != '\n')) ++line_;
      if (*at_ != '"') continue;
      escapes = true;
      ++at_;
    }
    const std::string_view cell = trimmed({start, static_cast<std::size_t>(at_++ - start)});
    const bool spaced = text_->separator == ' ' && is_space(*at_);
    skip_spaces();
    if (!spaced && *at_ != text_->separator && !ends_line(*at_)) {
      refuse(text_->source, first_line,
             {"text follows the quoted cell ", Quoted{cell}, ". A quote inside a quoted cell must be doubled"});
    }
    return escapes ? unescape(cell) : cell;
  }

  [[gnu::cold]] std::string_view unescape(std::string_view cell) {
    std::string& plain = text_->unescaped.emplace_front();
    for (std::size_t place = 0; place < cell.size(); place += cell[place] == '"' ? 2U : 1U) plain += cell[place];
    return plain;
  }

  Text* text_;
  const char* at_;
  std::size_t line_;
};

}  // namespace ergm::detail
