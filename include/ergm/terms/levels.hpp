#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <ergm/core/error.hpp>

namespace ergm::terms {

/// Which of an attribute's sorted levels a term keeps, and in what order. As in R, positions count from 1 and
/// negative ones are left out: `{3, 1}`, `-1`, `{"Hisp", "White"}`. The default keeps all.
class Levels {
 public:
  Levels() = default;
  Levels(int position) : Levels({position}) {}
  Levels(const char* name) : Levels({name}) {}
  Levels(std::initializer_list<int> positions) : rule_(&Levels::by_position), positions_(positions) {}
  Levels(std::initializer_list<const char*> names) : rule_(&Levels::by_name), names_(names.begin(), names.end()) {}
  // These would pass for positions. Use all() or where().
  Levels(bool) = delete;
  Levels(std::initializer_list<bool>) = delete;

  static Levels all() { return {}; }

  static Levels at(std::vector<int> positions) { return {&Levels::by_position, std::move(positions), {}}; }
  static Levels named(std::vector<std::string> names) { return {&Levels::by_name, {}, std::move(names)}; }

  /// Those whose flag is set. A list that is too short is repeated.
  static Levels where(const std::vector<bool>& flags) { return {&Levels::by_flag, {flags.begin(), flags.end()}, {}}; }

  /// The cells of a mixing matrix whose flag is set. The flags run down the columns of the whole matrix.
  static Levels cells(const std::vector<bool>& flags, std::size_t rows) {
    Levels levels = where(flags);
    levels.rows_ = rows;
    return levels;
  }

  /// The `count` levels with the most nodes or, if it is negative, all but those.
  static Levels largest(int count = 1) { return {Rule{&Levels::by_size<true>}, std::vector{count}, Labels{}}; }
  static Levels smallest(int count = 1) { return {Rule{&Levels::by_size<false>}, std::vector{count}, Labels{}}; }

  [[nodiscard]] bool is_all() const { return rule_ == nullptr; }

  /// For the library: the same choice among the cells of a matrix, or among those of its upper triangle.
  [[nodiscard]] Levels for_matrix(std::size_t rows, std::size_t columns, bool triangle) const {
    if (rows_ == 0) return *this;
    if (rows_ != rows || positions_.size() != rows * columns) {
      detail::fail("the matrix of cells must have ", rows, " rows and ", columns, " columns");
    }
    std::vector<bool> flags;
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = 0; row < (triangle ? column + 1 : rows); ++row) {
        flags.push_back(positions_[column * rows + row] != 0 || (triangle && positions_[row * rows + column] != 0));
      }
    }
    return where(flags);
  }

  /// The places, from 0, of the chosen labels. `sizes` has the number of nodes of each, where that has a meaning.
  [[nodiscard]] std::vector<std::uint32_t> choose(const std::vector<std::string>& labels,
                                                  const std::vector<double>& sizes = {}) const {
    if (!is_all()) return (this->*rule_)(labels, sizes);
    Places places(labels.size());
    std::iota(places.begin(), places.end(), 0U);
    return places;
  }

 private:
  using Places = std::vector<std::uint32_t>;
  using Labels = std::vector<std::string>;
  /// Held as a pointer, so that a program compiles only the rules that it uses.
  using Rule = Places (Levels::*)(const Labels& labels, const std::vector<double>& sizes) const;

  Levels(Rule rule, std::vector<int> positions, std::vector<std::string> names)
      : rule_(rule), positions_(std::move(positions)), names_(std::move(names)) {}

  [[nodiscard]] Places by_flag(const Labels& labels, const std::vector<double>& /*sizes*/) const {
    if (positions_.empty() || positions_.size() > std::max<std::size_t>(labels.size(), 1)) {
      detail::fail("there are ", positions_.size(), " values of TRUE or FALSE for ", labels.size(), " levels");
    }
    Places places;
    for (std::uint32_t place = 0; place < labels.size(); ++place) {
      if (positions_[place % positions_.size()] != 0) places.push_back(place);
    }
    return places;
  }

  [[nodiscard]] Places by_position(const Labels& labels, const std::vector<double>& /*sizes*/) const {
    const std::size_t count = labels.size();
    Places places;
    std::vector<bool> dropped(count);
    bool drops = false;
    for (const std::int64_t position : positions_) {
      const auto size = static_cast<std::size_t>(std::abs(position));
      if (size == 0 || size > count) {
        detail::fail("there is no level at position ", size, "; they run from 1 to ", count);
      }
      if (position > 0) {
        places.push_back(static_cast<std::uint32_t>(size - 1));
      } else {
        drops = dropped[size - 1] = true;
      }
    }
    if (drops && !places.empty()) detail::fail("positive and negative positions of levels cannot be mixed");
    for (std::uint32_t place = 0; drops && place < count; ++place) {
      if (!dropped[place]) places.push_back(place);
    }
    return distinct(std::move(places), labels);
  }

  [[nodiscard]] Places by_name(const Labels& labels, const std::vector<double>& /*sizes*/) const {
    Places places;
    for (const std::string& name : names_) {
      const auto found = std::find(labels.begin(), labels.end(), name);
      if (found == labels.end()) {
        constexpr std::ptrdiff_t shown = 20;
        const auto end = labels.begin() + std::min(std::ssize(labels), shown);
        detail::fail("there is no level \"", name, "\"; the levels are ", detail::join({labels.begin(), end}),
                     end == labels.end() ? "" : " and more");
      }
      places.push_back(static_cast<std::uint32_t>(found - labels.begin()));
    }
    return distinct(std::move(places), labels);
  }

  template <bool Largest>
  [[nodiscard]] Places by_size(const Labels& labels, const std::vector<double>& sizes) const {
    const std::size_t count = labels.size();
    if (sizes.size() != count) detail::fail("only the levels of an attribute can be chosen by their size");
    std::vector<std::pair<double, int>> order;
    order.reserve(count);
    for (const double size : sizes) order.emplace_back(size, std::ssize(order) + 1);
    std::sort(order.begin(), order.end());
    if (Largest) std::reverse(order.begin(), order.end());  // Of two equals, the later is the larger.
    const auto wanted = static_cast<std::size_t>(std::abs(std::int64_t{positions_[0]}));
    if (wanted == 0 || wanted > count) detail::fail("cannot choose ", wanted, " of ", count, " levels by their size");
    std::vector<int> positions;
    for (std::size_t k = 0; k < wanted; ++k) positions.push_back(order[k].second * (positions_[0] < 0 ? -1 : 1));
    std::sort(positions.begin(), positions.end());
    return at(std::move(positions)).choose(labels);
  }

  static Places distinct(Places places, const std::vector<std::string>& labels) {
    std::vector<bool> seen(labels.size());
    for (const std::uint32_t place : places) {
      if (seen[place]) detail::fail("the level \"", labels[place], "\" is chosen twice");
      seen[place] = true;
    }
    return places;
  }

  Rule rule_ = nullptr;         // Null for all levels.
  std::vector<int> positions_;  // Or the flags, or the count.
  std::vector<std::string> names_;
  std::size_t rows_ = 0;  // If the flags are a matrix.
};

}  // namespace ergm::terms
