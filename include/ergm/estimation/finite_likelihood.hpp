#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <ergm/model/contributions.hpp>
#include <ergm/numeric/newton.hpp>

// A likelihood that can be summed exactly is  sum over groups of  weight * log sum over outcomes of
// count * exp(coefficients . statistics).  A group of negative weight holds all outcomes of some independent unit, and
// one of positive weight those that agree with the data. The unit is a dyad for the MPLE, a pair of dyads for p1 and
// the whole graph for enumeration, so this one solver serves all three.
namespace ergm::detail {

/// A group's outcomes stand end to end. Each closes with an entry of this number, whose value is the log of its count.
inline constexpr std::uint32_t end_of_outcome = ~std::uint32_t{0};

using GroupVisitor = std::function<void(std::span<const Entry> group, double weight)>;
/// Visits every group. It may compute them afresh each time.
using Groups = std::function<void(const GroupVisitor&)>;

template <class Visit>
void for_each_outcome(std::span<const Entry> group, Visit visit) {
  std::size_t first = 0;
  for (std::size_t k = 0; k < group.size(); ++k) {
    if (group[k].statistic != end_of_outcome) continue;
    visit(group.subspan(first, k - first), group[k].value);
    first = k + 1;
  }
}

/// Sums the likelihood and its derivatives along the columns of `axes`. An infinite coefficient keeps, in each group,
/// only the outcomes that it favours most.
class LikelihoodSum {
 public:
  LikelihoodSum(const Vector& coefficients, const Matrix& axes)
      : finite_(coefficients),
        signs_(zeros(coefficients.size())),
        slots_(as_size(axes.cols()), no_slot),
        sum_{0, zeros(axes.cols()), zeros(axes.cols(), axes.cols()), {}} {
    std::vector<Entry> entries;
    for (Index k = 0; k < coefficients.size(); ++k) {
      if (std::isinf(finite_[k])) {
        signs_[k] = std::copysign(1.0, finite_[k]);
        finite_[k] = 0;
        any_infinite_ = true;
      }
      entries.clear();
      for (Index axis = 0; axis < axes.cols(); ++axis) Emit(entries, 0)(as_size(axis), axes(k, axis));
      axes_.append(entries);
    }
  }

  void add(std::span<const Entry> group, double weight) {
    weigh_outcomes(group);
    sum_.value += weight * log_total_;
    place_outcomes();
    const std::size_t width = used_.size();
    mean_.assign(width, 0);
    // Measured from the likeliest outcome, a probability near 1 loses no digits.
    const double* const base = &values_[likeliest_ * width];
    for (std::size_t s = 0; s < outcomes_.size(); ++s) {
      if (s == likeliest_) continue;
      double* const value = &values_[s * width];
      for (std::size_t a = 0; a < width; ++a) mean_[a] += outcomes_[s].probability * (value[a] -= base[a]);
      add_square(value, weight, outcomes_[s].probability);
    }
    if (outcomes_.size() > 1) add_square(mean_.data(), weight, -1);
    for (std::size_t a = 0; a < width; ++a) {
      sum_.gradient[used_[a]] += weight * (base[a] + mean_[a]);
      slots_[as_size(used_[a])] = no_slot;
    }
  }

  Evaluation finish() {
    if (hidden_.size() > 0) {
      sum_.complete_information = sum_.information;
      sum_.information = plus(sum_.information, -1, hidden_);
    }
    return sum_;
  }

 private:
  static constexpr std::size_t no_slot = ~std::size_t{0};

  struct Outcome {
    std::span<const Entry> row;
    double probability;
  };

  void weigh_outcomes(std::span<const Entry> group) {
    double favoured = -std::numeric_limits<double>::infinity();
    if (any_infinite_) {
      for_each_outcome(group, [&](auto row, double) { favoured = std::max(favoured, dot(row, signs_.data())); });
      favoured -= 1e-9 * (1 + std::abs(favoured));
    }
    outcomes_.clear();
    likeliest_ = 0;
    for_each_outcome(group, [&](std::span<const Entry> row, double log_count) {
      if (any_infinite_ && dot(row, signs_.data()) < favoured) return;
      outcomes_.push_back({row, log_count + dot(row, finite_.data())});
      if (outcomes_.back().probability > outcomes_[likeliest_].probability) likeliest_ = outcomes_.size() - 1;
    });
    log_total_ = outcomes_[likeliest_].probability;
    if (outcomes_.size() == 1) return;
    double others = 0;
    for (std::size_t s = 0; s < outcomes_.size(); ++s) {
      if (s != likeliest_) others += outcomes_[s].probability = std::exp(outcomes_[s].probability - log_total_);
    }
    for (Outcome& outcome : outcomes_) outcome.probability /= 1 + others;
    log_total_ += std::log1p(others);
  }

  /// Writes the outcomes along the few axes that they touch.
  void place_outcomes() {
    used_.clear();
    for (const Outcome& outcome : outcomes_) {
      for (const Entry& entry : outcome.row) {
        for (const Entry& axis : axes_[entry.statistic]) {
          if (slots_[axis.statistic] != no_slot) continue;
          slots_[axis.statistic] = used_.size();
          used_.push_back(axis.statistic);
        }
      }
    }
    values_.assign(outcomes_.size() * used_.size() + 1, 0);
    for (std::size_t s = 0; s < outcomes_.size(); ++s) {
      for (const Entry& entry : outcomes_[s].row) {
        for (const Entry& axis : axes_[entry.statistic]) {
          values_[s * used_.size() + slots_[axis.statistic]] += entry.value * axis.value;
        }
      }
    }
  }

  void add_square(const double* value, double weight, double share) {
    if (weight > 0 && hidden_.size() == 0) hidden_ = zeros(sum_.gradient.size(), sum_.gradient.size());
    Matrix& target = weight > 0 ? hidden_ : sum_.information;
    for (std::size_t a = 0; a < used_.size(); ++a) {
      const double scale = std::abs(weight) * share * value[a];
      double* const entries = column_of(target, used_[a]);
      for (std::size_t b = 0; b < used_.size(); ++b) entries[used_[b]] += scale * value[b];
    }
  }

  Vector finite_;
  Vector signs_;
  bool any_infinite_ = false;
  SparseRows axes_;  // For each statistic, its part in each axis.
  std::vector<std::size_t> slots_;
  Evaluation sum_;
  Matrix hidden_;  // The information that missing data take away.

  // Of the group at hand:
  std::vector<Outcome> outcomes_;
  std::size_t likeliest_ = 0;
  double log_total_ = 0;
  std::vector<Index> used_;
  std::vector<double> values_;
  std::vector<double> mean_;
};

inline Evaluation evaluate(const Groups& groups, const Vector& coefficients, const Matrix& axes) {
  LikelihoodSum sum(coefficients, axes);
  groups([&](std::span<const Entry> group, double weight) { sum.add(group, weight); });
  return sum.finish();
}

/// For each statistic, whether the data could have none less of it, and whether none more.
struct Extremes {
  std::vector<bool> least;
  std::vector<bool> greatest;
  std::vector<bool> beyond;  ///< Only a target can lie outside the possible values.
};

inline Extremes find_extremes(const Groups& groups, Index statistics) {
  struct Tally {
    double low = 0, high = 0;  // In the group at hand.
    std::size_t mentions = 0;
    double lows = 0, highs = 0, size = 0;
  };
  std::vector<Tally> tallies(as_size(statistics));
  groups([&](std::span<const Entry> group, double weight) {
    std::size_t outcomes = 0;
    for (const Entry& entry : group) {
      if (entry.statistic == end_of_outcome) {
        ++outcomes;
        continue;
      }
      Tally& tally = tallies[entry.statistic];
      const bool first = tally.mentions++ == 0;
      tally.low = first ? entry.value : std::min(tally.low, entry.value);
      tally.high = first ? entry.value : std::max(tally.high, entry.value);
    }
    for (const Entry& entry : group) {
      if (entry.statistic == end_of_outcome || tallies[entry.statistic].mentions == 0) continue;
      Tally& tally = tallies[entry.statistic];
      const bool some_zero = std::exchange(tally.mentions, 0) < outcomes;
      tally.lows += weight * (some_zero ? std::min(tally.low, 0.0) : tally.low);
      tally.highs += weight * (some_zero ? std::max(tally.high, 0.0) : tally.high);
      tally.size = std::max({tally.size, std::abs(tally.low), std::abs(tally.high)});
    }
  });
  Extremes extremes;
  for (const Tally& tally : tallies) {
    extremes.least.push_back(tally.lows <= 1e-11 * tally.size);
    extremes.greatest.push_back(tally.highs >= -1e-11 * tally.size);
    extremes.beyond.push_back(std::min(tally.lows, -tally.highs) < -1e-9 * tally.size);
  }
  return extremes;
}

/// The maximum over some of the coefficients.
struct FiniteFit {
  bool exists = false;
  Vector coefficients;
  double log_likelihood = 0;
  /// R such that R R' is the inverse of the information. Its rows are 0 for coefficients that were not fitted.
  Matrix covariance_root;
  /// Combinations of the statistics that never vary. One coefficient of each stayed where it started.
  std::vector<Vector> relations;
  /// If there is no maximum, a combination of the statistics that is as large as it can be.
  Vector direction;
};

inline FiniteFit fit_finite(const Groups& groups, const Vector& start, const std::vector<Index>& free) {
  Vector flat = start;
  for (Index k = 0; k < flat.size(); ++k) flat[k] = std::isinf(flat[k]) ? flat[k] : 0;
  const Matrix chosen = select_columns(identity(start.size()), free);
  const Conditioned shape = condition(zeros(chosen.cols()), [&](const Matrix& shear) {
    const Evaluation level = evaluate(groups, flat, times(chosen, shear));
    return level.complete_information.size() > 0 ? level.complete_information : level.information;
  });
  const std::vector<Index>& kept = shape.factor.independent();
  const Matrix axes = times(chosen, select_columns(shape.shear, kept));
  const Matrix metric = select_columns(transposed(select_columns(shape.gram_matrix, kept)), kept);
  const auto coefficients_at = [&](const Vector& point) { return plus(start, 1, times(axes, point)); };
  const Maximum maximum = maximise([&](const Vector& point) { return evaluate(groups, coefficients_at(point), axes); },
                                   zeros(axes.cols()), metric, 1e-5);
  FiniteFit fit{maximum.exists, coefficients_at(maximum.point), maximum.there.value, {}, {}, {}};
  for (const Vector& relation : shape.relations) fit.relations.push_back(times(chosen, relation));
  if (fit.exists) {
    fit.covariance_root = times(axes, Orthogonalised(maximum.there.information).whitening());
  } else {
    fit.direction = times(axes, without_dust(maximum.direction, root_diagonal(metric), 1e-5));
  }
  return fit;
}

}  // namespace ergm::detail
