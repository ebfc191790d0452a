#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <ergm/terms/r_number.hpp>

namespace ergm::detail {

/// A node of a formula's syntax tree.
struct Expression {
  enum class Type { number, text, name, call, operation };

  Type type = Type::name;
  std::string word{};  ///< The text, the name, the function or the operator. Brackets are the operator "(".
  double number = 0;
  std::vector<Expression> operands{};
  std::string keyword{};  ///< If this is an argument, as in `keyword = ...`.
  std::size_t height = 0;

  [[nodiscard]] bool is_operation(std::string_view symbol, std::size_t operand_count) const {
    return type == Type::operation && word == symbol && operands.size() == operand_count;
  }

  /// A bare name, or a call: `edges`, `kstar(2)`.
  [[nodiscard]] bool is_named() const { return type == Type::name || type == Type::call; }

  /// With no spaces, as statnet spells it in the name of a statistic.
  [[nodiscard]] std::string spelling() const {
    if (type == Type::number) return r_number(number);
    if (type == Type::text) return '"' + word + '"';
    if (type == Type::name) return word;
    std::vector<std::string> parts;
    parts.reserve(operands.size());
    for (const Expression& part : operands) {
      parts.push_back(part.keyword.empty() ? part.spelling() : part.keyword + '=' + part.spelling());
    }
    if (type == Type::call) return word + '(' + join(parts, ",") + ')';
    if (word == "(") return '(' + parts[0] + ')';
    return parts.size() == 1 ? word + parts[0] : join(parts, word);
  }
};

}  // namespace ergm::detail
