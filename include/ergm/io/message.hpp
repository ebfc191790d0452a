#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/core/error.hpp>

// The readers have many messages and are part of every user's program. A list of pieces compiles to a few stores,
// where `fail(...)` would be instantiated anew for each message.
namespace ergm::detail {

/// Text from a user's file: shown in quotes, shortened, and without control characters.
struct Quoted {
  std::string_view text;
};

/// A part of a message. It refers to its text and does not own it.
class Piece {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Piece(const char* text) : text_(text) {}
  Piece(std::string_view text) : text_(text) {}
  Piece(const std::string& text) : text_(text) {}
  Piece(Quoted quoted) : text_(quoted.text), style_(Style::quoted) {}
  Piece(std::size_t number) : number_(number), style_(Style::number) {}
  // NOLINTEND(google-explicit-constructor)

  [[gnu::cold]] void append_to(std::string& message) const {
    if (style_ != Style::quoted) {
      message += style_ == Style::number ? number_text(static_cast<double>(number_)) : std::string(text_);
      return;
    }
    std::size_t shown = text_.size() > 80 ? 72 : text_.size();
    while (shown > 0 && shown < text_.size() && (text_[shown] & 0xC0) == 0x80) --shown;  // Cut between characters.
    message += '"';
    for (const char c : text_.substr(0, shown)) message += static_cast<unsigned char>(c) < ' ' ? '?' : c;
    message += shown < text_.size() ? "...\"" : "\"";
  }

 private:
  enum class Style { plain, quoted, number };
  std::string_view text_;
  std::size_t number_ = 0;
  Style style_ = Style::plain;
};

using Pieces = std::initializer_list<Piece>;

[[gnu::cold, gnu::noinline]] inline std::string message(Pieces pieces) {
  std::string text;
  for (const Piece& piece : pieces) piece.append_to(text);
  return text;
}

/// Throws "source, line 3: ...". Line 0 stands for the whole source.
[[noreturn, gnu::cold, gnu::noinline]] inline void refuse(std::string_view source, std::size_t line, Pieces pieces) {
  throw InputError(line == 0 ? message({source, ": ", message(pieces)})
                             : message({source, ", line ", line, ": ", message(pieces)}));
}

[[gnu::cold, gnu::noinline]] inline void add_note(std::vector<std::string>& notes, Pieces pieces) {
  notes.push_back(message(pieces));
}

/// "1 row" or "2 rows".
[[gnu::cold, gnu::noinline]] inline std::string counted(std::size_t count, const char* noun) {
  return message({count, " ", noun, count == 1 ? "" : "s"});
}

}  // namespace ergm::detail
