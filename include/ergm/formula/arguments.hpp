#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <ergm/formula/calculator.hpp>
#include <ergm/terms/attr.hpp>
#include <ergm/terms/levels.hpp>

namespace ergm {

/// The arguments of one term of a formula, by the names of its parameters. A reader throws if the argument is of the
/// wrong type, or is absent and has no fallback. An argument that nothing reads is an error too.
class Arguments {
 public:
  /// For the library.
  Arguments(const detail::Expression& call, std::vector<std::string> parameters, detail::Calculator& calculator)
      : parameters_(std::move(parameters)),
        given_(detail::match_arguments(call, parameters_)),
        read_(given_.size()),
        calculator_(&calculator) {}

  /// Whether it is given and is not NULL.
  [[nodiscard]] bool has(std::string_view name) const {
    const std::size_t at = place(name);
    return at < given_.size() && given_[at] != nullptr && !is_null(*given_[at]);
  }

  double number(std::string_view name, std::optional<double> fallback = {}) {
    if (fallback && !has(name)) return *fallback;
    return read(name, [](const Value& value) {
      if (value.as_numbers().size() != 1 || value.type != Type::number) detail::fail("expected one number");
      return value.numbers[0];
    });
  }

  std::vector<double> numbers(std::string_view name) {
    return read(name, [](const Value& value) { return value.as_numbers(); });
  }

  /// Inf is the greatest int.
  std::vector<int> integers(std::string_view name) {
    return read(name, [](const Value& value) { return value.as_integers(); });
  }

  bool flag(std::string_view name, bool fallback = false) {
    if (!has(name)) return fallback;
    return read(name, [](const Value& value) {
      if (value.numbers != std::vector{0.0} && value.numbers != std::vector{1.0})
        detail::fail("expected TRUE or FALSE");
      return value.numbers[0] == 1;
    });
  }

  std::string text(std::string_view name, const char* fallback = nullptr) {
    if (fallback != nullptr && !has(name)) return fallback;
    return read(name, [](const Value& value) {
      if (value.texts.size() != 1) detail::fail("expected one text in quotes");
      return value.texts[0];
    });
  }

  /// The name of a dyad covariate. It needs no quotes, since in R it would be a variable.
  std::string covariate(std::string_view name) {
    const detail::Expression& expression = take(name);
    return expression.type == detail::Expression::Type::name ? expression.word : text(name);
  }

  /// `"Race"`, `c("Race", "Sex")` or `~log(wealth)`. Empty if it is absent.
  terms::Attr attr(std::string_view name) {
    if (!has(name)) return {};
    const detail::Expression& expression = take(name);
    if (!expression.is_operation("~", 1)) {
      return read(name, [](const Value& value) {
        if (value.texts.empty() || value.as_is) detail::fail("expected the name of a node attribute, in quotes");
        return terms::Attr(value.texts);
      });
    }
    const detail::Expression& body = expression.operands[0];
    if (body.type == detail::Expression::Type::name) return body.word;
    return terms::Attr::computed(body.spelling(), [body](const AnyNetwork& network) {
      return detail::Calculator(network)(body).as_attribute();
    });
  }

  /// Positions, names, flags, a logical matrix, `I(values)`, `LARGEST` or `SMALLEST`. NULL keeps all levels.
  /// `first` is the number that stands for the first level.
  terms::Levels levels(std::string_view name, const terms::Levels& fallback = {}, int first = 1) {
    if (!has(name)) return place(name) < given_.size() && given_[place(name)] != nullptr ? terms::Levels() : fallback;
    if (auto by_size = levels_by_size(take(name))) return *by_size;
    return read(name, [first](const Value& value) { return levels_of(value, first); });
  }

  /// For the library: throws if an argument was given and not read.
  void check_all_read() const {
    for (std::size_t k = 0; k < given_.size(); ++k) {
      if (!read_[k] && has(parameters_[k])) detail::fail("the argument ", parameters_[k], " is not supported here");
    }
  }

 private:
  using Value = detail::FormulaValue;
  using Type = Value::Type;

  static bool is_null(const detail::Expression& expression) {
    return expression.type == detail::Expression::Type::name && expression.word == "NULL";
  }

  [[nodiscard]] std::size_t place(std::string_view name) const {
    return static_cast<std::size_t>(std::find(parameters_.begin(), parameters_.end(), name) - parameters_.begin());
  }

  const detail::Expression& take(std::string_view name) {
    if (!has(name)) detail::fail("the argument ", name, " is needed");
    read_[place(name)] = true;
    return *given_[place(name)];
  }

  template <class Convert>
  std::invoke_result_t<Convert, Value> read(std::string_view name, Convert convert) {
    const detail::Expression& expression = take(name);
    try {
      return convert((*calculator_)(expression));
    } catch (const InputError& error) {
      detail::fail("argument ", name, ": ", error.what());
    }
  }

  std::optional<terms::Levels> levels_by_size(const detail::Expression& expression) {
    const bool drop = expression.is_operation("-", 1);
    const detail::Expression& word = drop ? expression.operands[0] : expression;
    if (!word.is_named() || (word.word != "LARGEST" && word.word != "SMALLEST")) return std::nullopt;
    Arguments inner(word, {"l"}, *calculator_);
    const std::vector<int> counts = inner.has("l") ? inner.integers("l") : std::vector{1};
    if (counts.size() != 1 || counts[0] < 1) detail::fail(word.word, " takes one positive number");
    const int count = drop ? -counts[0] : counts[0];
    return word.word == "LARGEST" ? terms::Levels::largest(count) : terms::Levels::smallest(count);
  }

  static terms::Levels levels_of(const Value& value, int first) {
    if (value.as_is || value.type == Type::text) return terms::Levels::named(value.as_texts());
    if (value.type == Type::number) {
      if (value.rows != 0) detail::fail("a matrix of cells must hold TRUE and FALSE");
      std::vector<int> positions = value.as_integers();
      for (int& position : positions) {
        if (first == 0 && position < 0) detail::fail("these levels are numbered from 0, and cannot be negative");
        if (position < std::numeric_limits<int>::max()) position += 1 - first;
      }
      return terms::Levels::at(std::move(positions));
    }
    std::vector<bool> flags;
    for (const double flag : value.numbers) {
      if (std::isnan(flag)) detail::fail("NA is not a level");
      flags.push_back(flag != 0);
    }
    if (value.rows != 0) return terms::Levels::cells(flags, value.rows);
    return flags == std::vector{true} ? terms::Levels::all() : terms::Levels::where(flags);
  }

  std::vector<std::string> parameters_;
  std::vector<const detail::Expression*> given_;
  std::vector<bool> read_;
  detail::Calculator* calculator_;
};

}  // namespace ergm
