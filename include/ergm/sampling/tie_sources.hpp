#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <ergm/model/state.hpp>
#include <ergm/sampling/dyad_picker.hpp>
#include <ergm/sampling/two_paths.hpp>

namespace ergm::detail {

/// Where new ties are proposed: a mixture of the picker's dyads, the dyads that close a two-path, and the reverses of
/// ties. The best proposal is in proportion to the odds of a tie, and the graph's own ties are a sample from about
/// that, so the shares are fitted to them.
class TieSources {
 public:
  /// Which of the last two sources the model has use for.
  struct Wanted {
    bool two_paths = false;
    bool reverses = false;
  };

  /// Takes two words from the stream. A dyad with equal ends may stand for none.
  [[gnu::always_inline]] Dyad draw(const Graph& graph, const DyadPicker& picker, Random& random) const {
    const std::uint64_t word = random.bits();
    const std::uint32_t slot = word % slots;
    if (slot < picker_slots_) return picker.draw(word, random);
    if (graph.tie_count() == 0) return {};
    const Dyad tie = graph.ties()[take_tie(word, graph)];
    const std::uint64_t fraction = random.bits();
    return slot < picker_slots_ + reverse_slots_ ? Dyad{tie.head, tie.tail} : close_two_path(graph, tie, fraction);
  }

  /// The probability of drawing this dyad from the graph without its tie.
  [[nodiscard, gnu::always_inline]] double chance(const Graph& graph, const DyadPicker& picker,
                                                  const Toggle& toggle) const {
    const double picked = shares_[0] * picker.chance(toggle.row);
    if (picker_slots_ == slots) return picked;
    double related = shares_[1] > 0 ? shares_[1] * two_path_weight(graph, toggle.dyad) : 0;
    if (reverse_slots_ > 0) related += shares_[2] * graph.has_tie(toggle.dyad.head, toggle.dyad.tail);
    const auto other_ties = static_cast<std::int64_t>(graph.tie_count()) - (toggle.present ? 1 : 0);
    return picked + related / static_cast<double>(std::max<std::int64_t>(other_ties, 1));
  }

  /// Fits the shares to some of these ties.
  [[gnu::noinline]] void fit(const State& state, const DyadPicker& picker, std::span<const Dyad> ties, Wanted wanted) {
    constexpr std::size_t most_ties = 256;
    if (!wanted.two_paths && !wanted.reverses) return;
    const Graph& graph = state.graph();
    const double others = std::max(static_cast<double>(graph.tie_count()) - 1, 1.0);
    std::vector<Shares> chances;
    double closed = 0;
    for (std::size_t k = 0; k < ties.size(); k += 1 + ties.size() / most_ties) {
      const Dyad tie = ties[k];
      chances.push_back({picker.chance(state.toggle_of(tie).row), two_path_weight(graph, tie) / others,
                         graph.has_tie(tie.head, tie.tail) ? 1 / others : 0});
      closed += chances.back()[1] > 0 ? 1 : 0;
    }
    const Mixture full = likeliest(chances, wanted);
    const Mixture plain = likeliest(chances, {.reverses = wanted.reverses});
    // Where the picker alone explains the ties that close two-paths, weighing those costs more than it brings.
    const bool needless = closed >= 16 && full.log_likelihood - plain.log_likelihood < 0.3 * closed;
    const Shares& best = needless ? plain.shares : full.shares;
    const auto slots_for = [](double share) { return share > 0 ? 4 + static_cast<std::uint32_t>(48 * share) : 0; };
    const std::uint32_t path_slots = slots_for(best[1]);
    reverse_slots_ = slots_for(best[2]);
    picker_slots_ = slots - path_slots - reverse_slots_;
    shares_ = {1.0 * picker_slots_ / slots, 1.0 * path_slots / slots, 1.0 * reverse_slots_ / slots};
  }

 private:
  using Shares = std::array<double, 3>;  // The picker, two-paths, reverses.
  static constexpr std::uint32_t slots = 64;

  /// On a large graph, the same word nearly always gives the same number after a small change in the count of ties, so
  /// that a look ahead finds the ties that the steps will.
  [[gnu::always_inline]] static std::uint32_t take_tie(std::uint64_t word, const Graph& graph) {
    const std::uint64_t count = graph.tie_count();
    const std::uint32_t number = Random::take(word, ((count - 1) | (graph.worth_prefetching() ? 1023U : 0U)) + 1);
    return number < count ? number : Random::take(word, count);
  }

  struct Mixture {
    Shares shares;
    double log_likelihood = 0;
  };

  /// By expectation-maximisation, with one imagined tie from each wanted source.
  static Mixture likeliest(const std::vector<Shares>& chances, Wanted wanted) {
    constexpr int rounds = 8;
    const Shares imagined{1, wanted.two_paths ? 1.0 : 0, wanted.reverses ? 1.0 : 0};
    const double ties = static_cast<double>(chances.size()) + imagined[0] + imagined[1] + imagined[2];
    Mixture mixture{imagined};
    for (int round = 1; round <= rounds; ++round) {
      Shares counts = imagined;
      for (const Shares& chance : chances) {
        const double total = std::inner_product(chance.begin(), chance.end(), mixture.shares.begin(), 0.0);
        for (std::size_t k = 0; k < counts.size(); ++k) counts[k] += mixture.shares[k] * chance[k] / total;
        if (round == rounds) mixture.log_likelihood += std::log(total);
      }
      for (std::size_t k = 0; k < counts.size(); ++k) mixture.shares[k] = counts[k] / ties;
    }
    return mixture;
  }

  Shares shares_{1, 0, 0};
  std::uint32_t picker_slots_ = slots;
  std::uint32_t reverse_slots_ = 0;
};

}  // namespace ergm::detail
