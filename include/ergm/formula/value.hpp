#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <ergm/graph/attribute.hpp>

namespace ergm::detail {

/// What an argument of a term comes to: a vector as in R. NA is NaN, or an empty text.
struct FormulaValue {
  enum class Type { logical, number, text };  // A mixture takes the latest of its types.
  static constexpr double na = std::numeric_limits<double>::quiet_NaN();

  Type type = Type::logical;
  std::vector<double> numbers{};
  std::vector<std::string> texts{};
  bool as_is = false;    ///< Wrapped in I().
  std::size_t rows = 0;  ///< If it is a matrix.

  static FormulaValue of(const Attribute& attribute) {
    FormulaValue value{attribute.numeric() ? Type::number : Type::text};
    const std::vector<std::string>& levels = attribute.levels();
    if (attribute.logical()) value.type = Type::logical;
    for (const std::uint32_t code : attribute.codes()) {
      if (attribute.numeric()) {
        value.numbers.push_back(code == Attribute::blank ? na : attribute.level_numbers()[code]);
      } else {
        value.texts.push_back(code == Attribute::blank ? "" : levels[code]);
      }
    }
    return value;
  }

  [[nodiscard]] std::size_t size() const { return type == Type::text ? texts.size() : numbers.size(); }

  [[nodiscard]] std::vector<std::string> as_texts() const {
    std::vector<std::string> all = texts;
    for (const double number : numbers) {
      if (std::isnan(number)) {
        all.emplace_back();
      } else {
        all.push_back(type == Type::number ? number_text(number) : number != 0 ? "TRUE" : "FALSE");
      }
    }
    return all;
  }

  [[nodiscard]] const std::vector<double>& as_numbers() const {
    if (type == Type::text && !texts.empty()) fail("expected a number, but found the text \"", texts[0], '"');
    return numbers;
  }

  /// Inf is the greatest int.
  [[nodiscard]] std::vector<int> as_integers() const {
    constexpr int greatest = std::numeric_limits<int>::max();
    std::vector<int> integers;
    integers.reserve(size());
    for (const double number : as_numbers()) {
      const bool infinite = number == std::numeric_limits<double>::infinity();
      if (number != std::floor(number) || type == Type::logical) {
        fail("expected a whole number, but found ", type == Type::logical ? "TRUE, FALSE or NA" : number_text(number));
      }
      if (std::abs(number) >= greatest && !infinite) fail(number, " is too large");
      integers.push_back(infinite ? greatest : static_cast<int>(number));
    }
    return integers;
  }

  [[nodiscard]] Attribute as_attribute() const {
    return type == Type::number ? Attribute(numbers) : Attribute(as_texts());
  }
};

}  // namespace ergm::detail
