#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <ergm/core/error.hpp>
#include <ergm/io/text/characters.hpp>

namespace ergm::detail {

/// Splits a formula into R's tokens.
class Lexer {
 public:
  struct Token {
    enum class Type { end, number, text, name, symbol };
    Type type = Type::end;
    std::string word{};
    double number = 0;
    std::size_t position = 0;
  };

  Lexer(std::string_view text, std::size_t start) : text_(text), position_(start) { next(); }

  [[nodiscard]] const Token& peek() const { return token_; }
  [[nodiscard]] bool at(std::string_view symbol) const {
    return token_.type == Token::Type::symbol && token_.word == symbol;
  }

  Token next() { return std::exchange(token_, scan()); }

  bool accept(std::string_view symbol) {
    if (!at(symbol)) return false;
    next();
    return true;
  }

  /// Throws, and shows the text before the next token.
  [[noreturn]] void reject(const std::string& problem) const { reject_at(token_.position, problem); }

 private:
  static bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '.' || c == '_' || static_cast<unsigned char>(c) >= 0x80;
  }

  [[nodiscard]] char character(std::size_t ahead = 0) const {
    return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
  }

  [[noreturn]] void reject_at(std::size_t position, const std::string& problem) const {
    if (position == 0) fail("at the start of the formula: ", problem);
    std::size_t first = position - std::min<std::size_t>(position, 30);
    while (first > 0 && (static_cast<unsigned char>(text_[first]) & 0xc0U) == 0x80) --first;  // Inside a character.
    fail("in the formula, after `", first > 0 ? "..." : "", text_.substr(first, position - first), "`: ", problem);
  }

  Token scan() {
    skip_space();
    Token token{.position = position_};
    if (position_ == text_.size()) return token;
    const char first = character();
    if (is_digit(first) || (first == '.' && is_digit(character(1)))) {
      scan_number(token);
    } else if (first == '"' || first == '\'' || first == '`') {
      scan_quoted(token);
    } else if (is_name_character(first)) {
      scan_name(token);
    } else {
      scan_symbol(token);
    }
    return token;
  }

  void skip_space() {
    while (position_ < text_.size()) {
      if (character() == '#') {
        position_ = std::min(text_.find('\n', position_), text_.size());
      } else if (text_.substr(position_).starts_with(no_break_space)) {
        position_ += no_break_space.size();
      } else if (std::string_view(" \t\r\n").find(character()) != std::string_view::npos) {
        ++position_;
      } else {
        return;
      }
    }
  }

  void scan_number(Token& token) {
    token.type = Token::Type::number;
    const auto [end, error] = std::from_chars(text_.data() + position_, text_.data() + text_.size(), token.number);
    if (error != std::errc{}) reject_at(position_, "the number is too large or too small");
    position_ = static_cast<std::size_t>(end - text_.data());
    if (character() == 'L') ++position_;
    token.word = text_.substr(token.position, position_ - token.position);
  }

  void scan_quoted(Token& token) {
    const char quote = text_[position_++];
    token.type = quote == '`' ? Token::Type::name : Token::Type::text;
    for (; character() != quote; ++position_) {
      if (position_ >= text_.size()) reject_at(token.position, "the quotation is never closed");
      if (character() == '\\') {
        ++position_;
        if (character() != quote && character() != '\\')
          reject_at(position_, "only a quote or a backslash can be escaped");
      }
      token.word += character();
    }
    ++position_;
  }

  void scan_name(Token& token) {
    token.type = Token::Type::name;
    for (; is_name_character(character()) && !text_.substr(position_).starts_with(no_break_space); ++position_) {
      // U+2000 to U+22FF, which a formula copied from a typeset paper may hold.
      if (character() == '\xe2') reject_at(position_, "curly quotes, dashes and the like must be typed as \", - and ~");
      token.word += character();
    }
  }

  void scan_symbol(Token& token) {
    token.type = Token::Type::symbol;
    token.word = character();
    for (const std::string_view symbol : {"%in%", "<=", ">=", "==", "!="}) {
      if (text_.substr(position_).starts_with(symbol)) token.word = symbol;
    }
    position_ += token.word.size();
  }

  std::string_view text_;
  std::size_t position_;
  Token token_;
};

}  // namespace ergm::detail
