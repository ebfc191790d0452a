#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <ergm/terms/groups.hpp>

namespace ergm {

namespace detail {

inline NodeNumbers single_numbers(const AnyNetwork& network, const Attr& attr) {
  if (required(attr).names().size() > 1) fail("a difference is of one attribute, not of ", attr.names().size());
  return {network, attr, attr.names()[0]};
}

/// The power as it appears in a name.
inline std::string power_text(double power) {
  if (!(power >= 0) || std::isinf(power)) fail("the power must be finite and at least 0, not ", power);
  return power == 1 ? "" : number_text(power);
}

inline double raised(double base, double power) {
  if (power == 1) return base;
  return power == 2 ? base * base : std::pow(base, power);
}

/// The distinct non-zero distances between some numbers, ascending. Those that differ by rounding alone, as 0.3 - 0.2
/// and 0.2 - 0.1 do, are one.
class Distances {
 public:
  explicit Distances(std::vector<double> numbers) {
    std::sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (numbers.size() > limits::statistics) fail("the attribute has more than ", limits::statistics, " values");
    if (!numbers.empty()) rounding_ = 1e-15 * std::max(-numbers.front(), numbers.back());
    for (std::size_t high = 1; high < numbers.size(); ++high) {
      for (std::size_t low = 0; low < high; ++low) add(numbers[high] - numbers[low]);
    }
  }

  [[nodiscard]] const std::vector<double>& values() const { return values_; }

  /// Where a distance is, or would go.
  [[nodiscard]] std::size_t place(double distance) const {
    return static_cast<std::size_t>(std::lower_bound(values_.begin(), values_.end(), distance - rounding_) -
                                    values_.begin());
  }

 private:
  void add(double distance) {
    const std::size_t at = place(distance);
    if (at < values_.size() && values_[at] <= distance + rounding_) return;
    if (values_.size() == limits::statistics) fail("there are more than ", limits::statistics, " distinct differences");
    values_.insert(values_.begin() + static_cast<std::ptrdiff_t>(at), distance);
  }

  std::vector<double> values_;
  double rounding_ = 0;
};

}  // namespace detail

namespace terms {

/// The sum over ties of |x(tail) - x(head)| ^ pow.
struct AbsDiff {
  static constexpr std::string_view name = "absdiff";
  Attr attr{};
  double pow = 1;

  void declare(TermBuilder& builder) const {
    detail::NodeNumbers x = detail::single_numbers(builder.network(), attr);
    builder.statistics({detail::concat(name, detail::power_text(pow), '.', attr.names()[0])});
    builder.sum_over_ties(std::move(x.classes), [power = pow, x = std::move(x.values)](Node a, Node b, Emit emit) {
      emit(0, detail::raised(std::abs(x[a] - x[b]), power));
    });
  }
};

/// For each non-zero value that |x(tail) - x(head)| can take, the number of ties with it.
struct AbsDiffCat {
  static constexpr std::string_view name = "absdiffcat";
  Attr attr{};
  Levels levels{};  ///< Of the differences.

  void declare(TermBuilder& builder) const {
    detail::NodeNumbers x = detail::single_numbers(builder.network(), attr);
    const detail::Distances distances(x.values);
    std::vector<std::string> labels;
    for (const double distance : distances.values()) labels.push_back(detail::number_text(distance, 12));
    std::vector<std::uint32_t> statistics(labels.size(), detail::NodeGroups::none);
    std::vector<std::string> names;
    for (const std::uint32_t place : levels.choose(labels)) {
      statistics[place] = static_cast<std::uint32_t>(names.size());
      names.push_back("absdiff." + attr.names()[0] + '.' + labels[place]);
    }
    builder.statistics(std::move(names));
    builder.sum_over_ties(std::move(x.classes), [distances, statistics, x = x.values](Node a, Node b, Emit emit) {
      if (x[a] == x[b]) return;
      const std::uint32_t statistic = statistics[distances.place(std::abs(x[a] - x[b]))];
      if (statistic != detail::NodeGroups::none) emit(statistic, 1);
    });
  }
};

/// The sum over ties of sign_action(x(tail) - x(head)) ^ pow, where the power 0 gives the sign.
/// Without direction the tail is the node that comes first.
struct Diff {
  static constexpr std::string_view name = "diff";
  Attr attr{};
  double pow = 1;
  std::string dir = "t-h";               ///< Or "h-t"; also "tail-head", "b1-b2", "head-tail" and "b2-b1".
  std::string sign_action = "identity";  ///< Or "abs", "posonly", "negonly".

  void declare(TermBuilder& builder) const {
    const bool forward = dir == "t-h" || dir == "tail-head" || dir == "b1-b2";
    if (!forward && dir != "h-t" && dir != "head-tail" && dir != "b2-b1") {
      detail::fail("dir must be t-h, tail-head, b1-b2, h-t, head-tail or b2-b1, not \"", dir, '"');
    }
    const auto [if_positive, if_negative] = factors();
    if (if_negative > 0 && pow != std::floor(pow)) detail::fail("a negative difference has no power ", pow);
    detail::NodeNumbers x = detail::single_numbers(builder.network(), attr);
    builder.statistics(
        {detail::concat(name, detail::power_text(pow), sign_action == "identity" ? "" : '.' + sign_action,
                        sign_action == "abs" ? "" : '.' + dir, '.', attr.names()[0])});
    DyadFunction value = [x = std::move(x.values), power = pow, sign = forward ? 1 : -1, positive = if_positive,
                          negative = if_negative](Node tail, Node head, Emit emit) {
      double difference = sign * (x[tail] - x[head]);
      difference *= difference > 0 ? positive : negative;
      if (difference != 0) emit(0, power == 0 ? std::copysign(1.0, difference) : detail::raised(difference, power));
    };
    if (builder.shape().kind == Kind::undirected && sign_action != "abs") {
      builder.sum_over_ties(std::move(value));  // It depends on the order of the nodes.
    } else {
      builder.sum_over_ties(std::move(x.classes), std::move(value));
    }
  }

 private:
  /// What multiplies a positive difference, and a negative one.
  [[nodiscard]] std::pair<double, double> factors() const {
    if (sign_action == "identity") return {1, 1};
    if (sign_action == "abs") return {1, -1};
    if (sign_action == "posonly") return {1, 0};
    if (sign_action == "negonly") return {0, 1};
    detail::fail("sign.action must be identity, abs, posonly or negonly, not \"", sign_action, '"');
  }
};

}  // namespace terms
}  // namespace ergm
