#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <ergm/core/error.hpp>
#include <ergm/graph/collation.hpp>
#include <ergm/graph/kind.hpp>

namespace ergm {

namespace detail {

/// The number that the whole text spells, if any.
inline std::optional<double> parse_number(std::string_view text) {
  if (text.size() > 1 && text.front() == '+' && text[1] != '-') text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || std::isnan(value)) return std::nullopt;
  return value;
}

}  // namespace detail

/// A value for each node, held as a code into its sorted distinct values. Those sort as numbers if all are numbers.
class Attribute {
 public:
  static constexpr std::uint32_t blank = ~std::uint32_t{0};

  /// An empty string is a blank.
  explicit Attribute(const std::vector<std::string>& values) {
    std::unordered_map<std::string_view, std::uint32_t> seen;
    std::vector<std::string_view> texts;
    codes_.reserve(values.size());
    for (const std::string& value : values) {
      const auto next = static_cast<std::uint32_t>(texts.size());
      codes_.push_back(value.empty() ? blank : seen.try_emplace(value, next).first->second);
      if (codes_.back() == next) texts.emplace_back(value);
    }
    std::vector<double> numbers;
    for (const std::string_view text : texts) {
      // Longer runs of digits are codes: as numbers, distinct ones would merge.
      const bool code = text.size() > 15 && text.find_first_not_of("0123456789") == std::string_view::npos;
      if (const auto number = detail::parse_number(text); number && !code) numbers.push_back(*number);
    }
    if (numbers.size() == texts.size()) {
      set_numbers(numbers);
      return;
    }
    for (const std::string_view level : sort_levels(texts, detail::collates_before)) levels_.emplace_back(level);
    if (std::all_of(texts.begin(), texts.end(), [](auto text) { return text == "TRUE" || text == "FALSE"; })) {
      for (const std::string& level : levels_) numbers_.push_back(level == "TRUE" ? 1 : 0);
    }
  }

  /// NaN is a blank.
  explicit Attribute(const std::vector<double>& values) {
    std::vector<double> numbers;
    for (const double value : values) {
      codes_.push_back(std::isnan(value) ? blank : static_cast<std::uint32_t>(numbers.size()));
      if (!std::isnan(value)) numbers.push_back(value);
    }
    set_numbers(numbers);
  }

  /// For each node, its place in levels(), or `blank`.
  [[nodiscard]] const std::vector<std::uint32_t>& codes() const { return codes_; }
  [[nodiscard]] const std::vector<std::string>& levels() const { return levels_; }

  /// Whether every level is a number, or every level is TRUE or FALSE.
  [[nodiscard]] bool numeric() const { return numbers_.size() == levels_.size(); }
  /// Whether it is the second of those.
  [[nodiscard]] bool logical() const { return numeric() && !levels_.empty() && !detail::parse_number(levels_[0]); }
  /// The value of each level, if numeric().
  [[nodiscard]] const std::vector<double>& level_numbers() const { return numbers_; }

  [[nodiscard]] std::string text(Node node) const { return codes_[node] == blank ? "" : levels_[codes_[node]]; }

 private:
  /// Returns the distinct values in order, and points the codes, which were places in `values`, at them.
  template <class Value, class Before>
  std::vector<Value> sort_levels(const std::vector<Value>& values, Before before) {
    std::vector<Value> sorted = values;
    std::sort(sorted.begin(), sorted.end(), before);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    std::vector<std::uint32_t> places;
    places.reserve(values.size());
    for (const Value& value : values) {
      const auto place = std::lower_bound(sorted.begin(), sorted.end(), value, before) - sorted.begin();
      places.push_back(static_cast<std::uint32_t>(place));
    }
    for (std::uint32_t& code : codes_) code = code == blank ? blank : places[code];
    return sorted;
  }

  void set_numbers(const std::vector<double>& numbers) {
    numbers_ = sort_levels(numbers, std::less<>());
    for (const double number : numbers_) levels_.push_back(detail::number_text(number));
  }

  std::vector<std::uint32_t> codes_;
  std::vector<std::string> levels_;
  std::vector<double> numbers_;
};

}  // namespace ergm
