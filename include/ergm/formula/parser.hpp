#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/core/limits.hpp>
#include <ergm/formula/expression.hpp>
#include <ergm/formula/lexer.hpp>

namespace ergm::detail {

/// Parses the part of R's syntax that formulas use, by precedence climbing.
class Parser {
 public:
  /// The terms of `network ~ a + b(...)`, where the left side and the `~` are optional.
  static std::vector<Expression> parse_sum(std::string_view text) {
    if (text.size() > limits::formula_length) {
      fail("the formula has ", text.size(), " bytes, which is past the limit of ", limits::formula_length);
    }
    Parser parser(text);
    std::vector<Expression> terms;
    do {
      while (parser.lexer_.accept("+")) continue;  // R allows it, and lines pasted from its console have it.
      flatten(parser.parse(sum_precedence + 1, 0), terms);
    } while (parser.lexer_.accept("+"));
    if (parser.lexer_.peek().type != Token::Type::end) parser.expected("+ and another term");
    return terms;
  }

  /// Appends the terms of a sum, whatever its brackets. Throws if one is neither a name nor a call.
  static void flatten(Expression sum, std::vector<Expression>& terms) {
    if (sum.is_named()) return terms.push_back(std::move(sum));
    if (sum.is_operation(":", 2) || sum.is_operation("*", 2)) {
      fail("interactions such as ", sum.spelling(), " are not supported");
    }
    if (!sum.is_operation("+", 2) && !sum.is_operation("(", 1)) fail(sum.spelling(), " is not a term");
    for (Expression& part : sum.operands) flatten(std::move(part), terms);
  }

 private:
  using Token = Lexer::Token;
  using Type = Expression::Type;

  struct Operator {
    std::string_view symbol;
    int precedence;
  };

  static constexpr int sum_precedence = 6;
  static constexpr std::array<Operator, 4> prefixes = {{{"~", 1}, {"!", 4}, {"-", 10}, {"+", 10}}};
  static constexpr std::array<Operator, 15> infixes = {{{"|", 2},
                                                        {"&", 3},
                                                        {"<", 5},
                                                        {">", 5},
                                                        {"<=", 5},
                                                        {">=", 5},
                                                        {"==", 5},
                                                        {"!=", 5},
                                                        {"+", sum_precedence},
                                                        {"-", sum_precedence},
                                                        {"*", 7},
                                                        {"/", 7},
                                                        {"%in%", 8},
                                                        {":", 9},
                                                        {"^", 11}}};

  explicit Parser(std::string_view text) : lexer_(text, right_side(text)) {}

  /// Skips a left side such as `nw` or `waves[[1]]`, and the `~`.
  static std::size_t right_side(std::string_view text) {
    const std::size_t end = text.find_first_of("~(+#");
    return end != std::string_view::npos && text[end] == '~' ? end + 1 : 0;
  }

  [[noreturn]] void expected(const char* what) const {
    const Token& found = lexer_.peek();
    lexer_.reject(
        concat("expected ", what, ", but ", found.type == Token::Type::end ? "it ends" : "found " + found.word));
  }

  void check_depth(std::size_t depth) const {
    if (depth > limits::formula_nesting)
      lexer_.reject(concat("nesting is past the limit of ", limits::formula_nesting));
  }

  void attach(Expression& parent, Expression child) const {
    parent.height = std::max(parent.height, child.height + 1);
    check_depth(parent.height);
    parent.operands.push_back(std::move(child));
  }

  Expression parse(int least_precedence, std::size_t depth) {
    check_depth(depth);
    Expression left = parse_operand(depth);
    for (;;) {
      const auto* const infix = std::find_if(infixes.begin(), infixes.end(), [&](const Operator& candidate) {
        return candidate.precedence >= least_precedence && lexer_.at(candidate.symbol);
      });
      if (infix == infixes.end()) return left;
      Expression operation{Type::operation, lexer_.next().word};
      attach(operation, std::move(left));
      attach(operation, parse(infix->precedence + (infix->symbol == "^" ? 0 : 1), depth + 1));
      left = std::move(operation);
    }
  }

  Expression parse_operand(std::size_t depth) {
    for (const Operator& prefix : prefixes) {
      if (!lexer_.at(prefix.symbol)) continue;
      Expression operation{Type::operation, lexer_.next().word};
      attach(operation, parse(prefix.precedence, depth + 1));
      return operation;
    }
    if (lexer_.accept("(")) {
      Expression brackets{Type::operation, "("};
      attach(brackets, parse(0, depth + 1));
      if (!lexer_.accept(")")) expected(")");
      return brackets;
    }
    const Token::Type type = lexer_.peek().type;
    if (type == Token::Type::end || type == Token::Type::symbol) expected(depth == 0 ? "a term" : "a value");
    Token token = lexer_.next();
    if (type == Token::Type::number) return {.type = Type::number, .number = token.number};
    if (type == Token::Type::text) return {Type::text, std::move(token.word)};
    if (!lexer_.accept("(")) return {Type::name, std::move(token.word)};
    Expression call{Type::call, std::move(token.word)};
    while (!lexer_.accept(")")) {
      attach(call, parse_argument(depth + 1));
      if (!lexer_.accept(",") && !lexer_.at(")")) expected("a comma or )");
    }
    return call;
  }

  Expression parse_argument(std::size_t depth) {
    Expression first = parse(0, depth);
    if ((first.type != Type::name && first.type != Type::text) || !lexer_.accept("=")) return first;
    Expression value = parse(0, depth);
    value.keyword = std::move(first.word);
    return value;
  }

  Lexer lexer_;
};

}  // namespace ergm::detail
