#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/core/limits.hpp>
#include <ergm/formula/call.hpp>
#include <ergm/formula/value.hpp>
#include <ergm/graph/network.hpp>

namespace ergm::detail {

/// Works out arguments such as `2:5`, `-c(1, 3)`, `log(2)` and, given a network, `wealth / 100`. It knows a fixed list
/// of pure functions, and runs no other code.
class Calculator {
 public:
  using Value = FormulaValue;

  Calculator() = default;

  /// Names stand for the network's node attributes.
  explicit Calculator(const AnyNetwork& network) : network_(&network), room_(limits::statistics) {}

  Value operator()(const Expression& expression) {
    if (expression.type == Expression::Type::number) return {Type::number, {expression.number}};
    if (expression.type == Expression::Type::text) return {Type::text, {}, {expression.word}};
    if (expression.type == Expression::Type::name) return look_up(expression.word);
    if (expression.type == Expression::Type::call) return call(expression);
    if (expression.word == "~") fail(expression.spelling(), " can only stand for a node attribute");
    Value left = (*this)(expression.operands[0]);
    if (expression.operands.size() == 2) return infix(expression.word, left, (*this)(expression.operands[1]));
    if (expression.word == "(") return left;
    return infix(expression.word == "!" ? "==" : expression.word, {Type::number, {0}}, left);
  }

 private:
  using Type = Value::Type;

  struct Operation {
    std::string_view symbol;
    Type result;
    double (*apply)(double, double);
  };

  static const Operation& operation(std::string_view symbol) {
    static constexpr std::array<Operation, 13> all = {{
        {"+", Type::number, [](double a, double b) { return a + b; }},
        {"-", Type::number, [](double a, double b) { return a - b; }},
        {"*", Type::number, [](double a, double b) { return a * b; }},
        {"/", Type::number, [](double a, double b) { return a / b; }},
        {"^", Type::number, [](double a, double b) { return std::pow(a, b); }},
        {"<", Type::logical, [](double a, double b) -> double { return a < b; }},
        {">", Type::logical, [](double a, double b) -> double { return a > b; }},
        {"<=", Type::logical, [](double a, double b) -> double { return a <= b; }},
        {">=", Type::logical, [](double a, double b) -> double { return a >= b; }},
        {"==", Type::logical, [](double a, double b) -> double { return a == b; }},
        {"!=", Type::logical, [](double a, double b) -> double { return a != b; }},
        {"&", Type::logical, [](double a, double b) -> double { return a != 0 && b != 0; }},
        {"|", Type::logical, [](double a, double b) -> double { return a != 0 || b != 0; }},
    }};
    return *std::find_if(all.begin(), all.end(), [&](const Operation& known) { return known.symbol == symbol; });
  }

  [[nodiscard]] Value look_up(const std::string& name) const {
    if (network_ != nullptr && network_->attributes().contains(name)) return Value::of(network_->attribute(name));
    if (name == "TRUE" || name == "T") return {Type::logical, {1}};
    if (name == "FALSE" || name == "F") return {Type::logical, {0}};
    if (name == "NA") return {Type::logical, {Value::na}};
    if (name == "Inf") return {Type::number, {std::numeric_limits<double>::infinity()}};
    if (network_ != nullptr) return Value::of(network_->attribute(name));
    fail("a formula has no variables, so ", name, " has no value; text needs quotes, as in \"", name, '"');
  }

  /// Counts values that are about to be made against the limit.
  std::size_t make_room(double count) {
    if (!(count <= static_cast<double>(room_))) fail("a list of ", count, " values takes the formula past its limit");
    room_ -= static_cast<std::size_t>(count);
    return static_cast<std::size_t>(count);
  }

  Value infix(std::string_view symbol, const Value& left, const Value& right) {
    if (symbol == ":") return range(left, right);
    if (symbol == "%in%") return membership(left, right);
    if (left.size() != right.size() && left.size() != 1 && right.size() != 1) {
      fail(symbol, " has ", left.size(), " values on its left and ", right.size(), " on its right");
    }
    const Operation& known = operation(symbol);
    const bool of_text = (left.type == Type::text || right.type == Type::text) && (symbol == "==" || symbol == "!=");
    const std::vector<std::string> texts_a = of_text ? left.as_texts() : std::vector<std::string>{};
    const std::vector<std::string> texts_b = of_text ? right.as_texts() : std::vector<std::string>{};
    Value result{.type = known.result, .rows = std::max(left.rows, right.rows)};
    for (std::size_t k = 0; k < (left.size() == 1 ? right.size() : left.size()); ++k) {
      const std::size_t a = k % left.size();
      const std::size_t b = k % right.size();
      const double x = of_text ? (texts_a[a].empty() || texts_b[b].empty() ? Value::na : 0) : left.as_numbers()[a];
      const double y = of_text ? (texts_a[a] == texts_b[b] ? 0 : 1) : right.as_numbers()[b];
      result.numbers.push_back(std::isnan(x) || std::isnan(y) ? Value::na : known.apply(x, y));
    }
    return result;
  }

  Value range(const Value& from, const Value& to) {
    if (from.as_numbers().size() != 1 || to.as_numbers().size() != 1) fail("each end of a range must be one number");
    const double span = to.numbers[0] - from.numbers[0];
    Value result{Type::number, std::vector<double>(make_room(std::floor(std::abs(span)) + 1))};
    double step = 0;
    for (double& number : result.numbers) number = from.numbers[0] + std::copysign(step++, span);
    return result;
  }

  static Value membership(const Value& values, const Value& set) {
    std::vector<std::string> members = set.as_texts();
    std::sort(members.begin(), members.end());
    Value result;
    for (const std::string& text : values.as_texts()) {
      result.numbers.push_back(std::binary_search(members.begin(), members.end(), text) ? 1 : 0);
    }
    return result;
  }

  Value call(const Expression& expression) {
    const std::string& name = expression.word;
    if (name == "c") return combine(expression);
    if (name == "rep") return repeat(arguments(expression, {"x", "times"}, 2));
    if (name == "matrix") return matrix(arguments(expression, {"data", "nrow", "ncol", "byrow"}, 1));
    if (name == "diag") return diagonal(arguments(expression, {"x", "nrow"}, 2));
    using Function = std::pair<std::string_view, double (*)(double)>;
    static constexpr std::array<Function, 6> functions = {{{"abs", [](double x) { return std::abs(x); }},
                                                           {"exp", [](double x) { return std::exp(x); }},
                                                           {"log", [](double x) { return std::log(x); }},
                                                           {"log10", [](double x) { return std::log10(x); }},
                                                           {"log1p", [](double x) { return std::log1p(x); }},
                                                           {"sqrt", [](double x) { return std::sqrt(x); }}}};
    const auto* const function =
        std::find_if(functions.begin(), functions.end(), [&](const Function& known) { return known.first == name; });
    if (function == functions.end() && name != "I" && name != "mean") {
      fail("the function ", name, " is not supported; a formula can use abs, c, diag, exp, I, log, log10, log1p, ",
           "matrix, mean, rep and sqrt");
    }
    Value x = std::move(arguments(expression, {"x"}, 1)[0]);
    if (name == "I") {
      x.as_is = true;
      return x;
    }
    Value result{Type::number, x.as_numbers()};
    if (name == "mean") {
      return {Type::number, {std::accumulate(x.numbers.begin(), x.numbers.end(), 0.0) / static_cast<double>(x.size())}};
    }
    for (double& number : result.numbers) number = function->second(number);
    return result;
  }

  /// The first `needed` must have values. Others that are not given are empty.
  std::vector<Value> arguments(const Expression& call, const std::vector<std::string>& parameters, std::size_t needed) {
    std::vector<Value> values;
    for (const Expression* argument : match_arguments(call, parameters)) {
      values.push_back(argument != nullptr ? (*this)(*argument) : Value{});
      if (values.size() > needed || values.back().size() > 0) continue;
      fail(call.word, "() needs its argument ", parameters[values.size() - 1]);
    }
    return values;
  }

  Value combine(const Expression& call) {
    Value all;
    for (const Expression& operand : call.operands) {
      if (!operand.keyword.empty()) fail("names inside c() are not supported");
      const Value part = (*this)(operand);
      if (network_ != nullptr) make_room(static_cast<double>(part.size()));
      if (part.type == Type::text && all.type != Type::text) all = {Type::text, {}, all.as_texts()};
      all.type = std::max(all.type, part.type);
      if (all.type == Type::text) {
        for (std::string& text : part.as_texts()) all.texts.push_back(std::move(text));
      } else {
        all.numbers.insert(all.numbers.end(), part.numbers.begin(), part.numbers.end());
      }
    }
    return all;
  }

  static double count_of(const Value& value) {
    if (value.size() != 1 || value.as_integers()[0] < 1) fail("a count must be one positive whole number");
    return value.numbers[0];
  }

  Value repeat(const std::vector<Value>& given) {
    const std::vector<double>& x = given[0].as_numbers();
    Value result{given[0].type, std::vector<double>(make_room(static_cast<double>(x.size()) * count_of(given[1])))};
    for (std::size_t k = 0; k < result.size(); ++k) result.numbers[k] = x[k % x.size()];
    return result;
  }

  Value matrix(const std::vector<Value>& given) {
    const std::vector<double>& data = given[0].as_numbers();
    const auto size = static_cast<double>(data.size());
    const double stated_columns = given[2].size() > 0 ? count_of(given[2]) : 1;
    const double rows = given[1].size() > 0 ? count_of(given[1]) : std::ceil(size / stated_columns);
    const double columns = given[2].size() > 0 ? stated_columns : std::ceil(size / rows);
    Value result{given[0].type, std::vector<double>(make_room(rows * columns))};
    if (size != 1 && size != rows * columns) fail(size, " values do not fill a matrix of ", rows, " by ", columns);
    result.rows = static_cast<std::size_t>(rows);
    const bool by_row = given[3].size() > 0 && given[3].as_numbers()[0] != 0;
    for (std::size_t k = 0; k < result.size(); ++k) {
      const std::size_t place = by_row ? k % result.rows * static_cast<std::size_t>(columns) + k / result.rows : k;
      result.numbers[k] = data[place % data.size()];
    }
    return result;
  }

  Value diagonal(const std::vector<Value>& given) {
    const std::vector<double>& x = given[0].as_numbers();
    Value result{given[0].type, std::vector<double>(make_room(count_of(given[1]) * count_of(given[1])))};
    result.rows = static_cast<std::size_t>(count_of(given[1]));
    for (std::size_t k = 0; k < result.rows; ++k) result.numbers[k * (result.rows + 1)] = x[k % x.size()];
    return result;
  }

  const AnyNetwork* network_ = nullptr;
  std::size_t room_ = limits::formula_values;
};

}  // namespace ergm::detail
