#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <ergm/core/limits.hpp>
#include <ergm/core/matrix.hpp>
#include <ergm/core/parallel.hpp>
#include <ergm/numeric/autocorrelation.hpp>
#include <ergm/sampling/chain.hpp>

namespace ergm::detail {

/// Keeps the random streams of different computations with one seed apart.
enum class Purpose : std::uint64_t { simulation = 1, estimation, probe, log_likelihood, standard_errors };

struct EnsembleOptions {
  std::uint64_t seed = 1;
  Purpose purpose = Purpose::simulation;
  std::size_t chains = 4;
  std::size_t threads = 0;
  bool given_observed = false;
  std::size_t tie_limit = limits::ties;
};

/// Something to measure at each draw besides the statistics.
struct ChainGauge {
  /// Writes one draw's readings, and adds to the sums over draws.
  using Reader = std::function<void(std::span<double> readings, std::span<double> sums)>;

  std::size_t readings = 0;
  std::size_t sums = 0;
  double cost = 0;  ///< Of one reading, in steps.
  std::function<Reader(Chain&)> attach;
};

/// The longest autocorrelation time among the columns.
inline double slowest_time(const Matrix& draws, std::size_t chains) {
  double slowest = 1;
  for (Index k = 0; k < draws.cols(); ++k) {
    slowest = std::max(slowest, autocorrelation_time({&draws(0, k), as_size(draws.rows())}, chains));
  }
  return slowest;
}

/// Several chains at one set of coefficients, and their draws. It learns how fast they mix, and sets burn-in and
/// thinning from that. Its results depend on the number of chains but not on the number of threads.
class Ensemble {
 public:
  enum class Outcome { done, ran_away, too_slow };

  Ensemble(Problem problem, const EnsembleOptions& options, Monitor& monitor)
      : problem_(std::move(problem)), options_(options), monitor_(&monitor), width_(as_size(problem_.size())) {
    if (options.chains == 0 || options.chains > limits::chains) {
      fail("the number of chains is ", options.chains, "; it must be from 1 to ", limits::chains);
    }
    lanes_.resize(options.chains);
    const auto ties = static_cast<double>(problem_.network().graph().tie_count());
    const auto free = static_cast<double>(options.given_observed ? problem_.missing_dyads() : problem_.free_dyads());
    sweep_ = 8 + ties * std::min(1.0, free / static_cast<double>(1 + problem_.network().shape().dyad_count()) * 4);
    time_ = 5 * sweep_;
  }

  /// It is read in those later samples where that costs less than three autocorrelation times.
  void set_gauge(std::optional<ChainGauge> gauge) { gauge_ = std::move(gauge); }
  [[nodiscard]] const std::optional<ChainGauge>& gauge() const { return gauge_; }

  /// From within `for_each_chain`.
  void read_gauge(std::size_t index, std::span<double> readings, std::span<double> sums) {
    Lane& lane = lanes_[index];
    if (!lane.reader) lane.reader = gauge_->attach(*lane.chain);
    lane.reader(readings, sums);
  }

  /// Forgets the draws. The chains go on from where they are, after a burn-in of `burn_in` autocorrelation times.
  void set_coefficients(const Vector& coefficients, double burn_in = 1.5) {
    coefficients_ = coefficients;
    for (Lane& lane : lanes_) lane.stale = true;
    burn_in_ = burn_in;
    burnt_ = 0;
    start_sample();
  }

  /// Sends the chains back to the network's graph, as after one has run away.
  void reset() {
    for (Lane& lane : lanes_) {
      if (lane.chain) lane.chain->reset();
    }
  }

  /// Calls work(index, chain) for each chain, on threads if `steps` steps each are worth starting them for.
  void for_each_chain(double steps, const std::function<void(std::size_t, Chain&)>& work) {
    const bool worth_threads = steps * static_cast<double>(lanes_.size()) > 20'000;
    parallel_for(lanes_.size(), worth_threads ? options_.threads : 1, *monitor_, [&](std::size_t index) {
      Lane& lane = lanes_[index];
      if (!lane.chain) {
        const std::uint64_t stream = static_cast<std::uint64_t>(options_.purpose) << 32U | index;
        lane.chain.emplace(problem_, coefficients_,
                           ChainOptions{options_.seed, stream, options_.given_observed, options_.tie_limit});
      } else if (lane.stale) {
        lane.chain->set_coefficients(coefficients_);
      }
      lane.stale = false;
      work(index, *lane.chain);
    });
  }

  /// Chain::step, but it can be cancelled.
  bool step(Chain& chain, std::uint64_t steps) {
    constexpr std::uint64_t slice = 8192;
    for (; steps > slice; steps -= slice) {
      monitor_->poll();
      if (!chain.step(slice)) return false;
    }
    return chain.step(steps);
  }

  /// Draws until the sample is worth `effective` independent draws, giving up if that needs an autocorrelation time of
  /// more than `longest_time` steps. A later call goes on with the same sample.
  Outcome collect(double effective, double longest_time) {
    const double per_chain = std::max(effective / static_cast<double>(lanes_.size()), least_times_per_chain);
    while (true) {
      const double have = static_cast<double>(length());
      const double wanted = per_chain * std::max(1.0, time_ / static_cast<double>(interval_));
      if (have >= wanted) return Outcome::done;
      if (have > 0 && time_ > longest_time) return Outcome::too_slow;
      // A short sample can misjudge the time badly, so growth is gradual.
      const double more = have == 0 ? 1.1 * wanted : std::clamp(1.03 * wanted - have, 0.06 * have, 2 * have);
      if (!extend(static_cast<std::size_t>(std::ceil(more)))) return Outcome::ran_away;
      settle();
      // Chains that prove slow enough for the gauge start again with it, and their steps so far count as burn-in.
      if (!gauged_ && gauge_pays() && time_ <= longest_time && effective_size() < 0.8 * effective) {
        burnt_ += static_cast<double>(length() * interval_);
        start_sample();
      }
    }
  }

  /// Makes the sample `factor` times as long.
  Outcome grow(double factor, double longest_time) {
    if (!extend(static_cast<std::size_t>(std::ceil((factor - 1) * static_cast<double>(length())))))
      return Outcome::ran_away;
    settle();
    return time_ > longest_time ? Outcome::too_slow : Outcome::done;
  }

  /// One row a draw: all of the first chain's, then all of the second's, and so on.
  [[nodiscard]] Matrix draws() const { return columns(0, as_size(problem_.size())); }
  /// The mean of State::add_bends.
  [[nodiscard]] Vector mean_bends() const { return mean_of_sums(0, as_size(problem_.size())); }

  /// Whether this sample has the two below.
  [[nodiscard]] bool gauged() const { return gauged_; }
  [[nodiscard]] Matrix readings() const { return columns(as_size(problem_.size()), width_); }
  [[nodiscard]] Vector mean_gauge_sums() const { return mean_of_sums(as_size(problem_.size()), gauge_->sums); }

  /// Of all chains, without the burn-in.
  [[nodiscard]] double steps_in_sample() const { return static_cast<double>(length() * lanes_.size() * interval_); }

  /// How many independent draws the sample is worth.
  [[nodiscard]] double effective_size() const {
    return static_cast<double>(length() * lanes_.size()) * std::min(1.0, static_cast<double>(interval_) / time_);
  }
  [[nodiscard]] std::size_t chains() const { return lanes_.size(); }
  /// The autocorrelation time in steps, as last measured.
  [[nodiscard]] double time() const { return time_; }
  void set_time(double steps) { time_ = steps; }
  /// About as many steps as there are ties to replace.
  [[nodiscard]] double sweep() const { return sweep_; }
  [[nodiscard]] std::uint64_t interval() const { return interval_; }
  /// Of all chains since they were made.
  [[nodiscard]] double steps_taken() const { return steps_taken_; }

  /// The statistics of the chain that has the most ties.
  Vector densest_statistics() {
    Chain* densest = nullptr;
    for (Lane& lane : lanes_) {
      if (!lane.chain) continue;
      if (densest == nullptr || lane.chain->graph().tie_count() > densest->graph().tie_count()) densest = &*lane.chain;
    }
    return densest != nullptr ? densest->statistics() : Vector();
  }

 private:
  // Three draws an autocorrelation time waste 4% of the steps; more would cost more to analyse than they save.
  static constexpr double draws_per_time = 3;
  static constexpr double least_times_per_chain = 4;

  /// Aligned, so that two threads never write to one cache line.
  struct alignas(128) Lane {
    std::optional<Chain> chain;
    std::vector<double> draws;  // Of each, the statistics and then the gauge's readings.
    std::vector<double> sums;   // Over the draws: State::add_bends, then the gauge's.
    ChainGauge::Reader reader;
    bool stale = true;
    bool ran_away = false;
  };

  [[nodiscard]] bool gauge_pays() const { return gauge_ && gauge_->cost < 3 * time_; }

  /// What a gauge leaves of the error is partly fresh at each reading and partly lasts a quarter of the time or so.
  /// This interval makes the least of the error times the cost.
  [[nodiscard]] double best_interval() const {
    return gauged_ ? std::max(std::sqrt(gauge_->cost * time_ / 4), time_ / 24) : time_ / draws_per_time;
  }

  void start_sample() {
    gauged_ = gauge_pays();
    width_ = as_size(problem_.size()) + (gauged_ ? gauge_->readings : 0);
    for (Lane& lane : lanes_) {
      lane.draws.clear();
      lane.sums.assign(as_size(problem_.size()) + (gauged_ ? gauge_->sums : 0), 0);
    }
    interval_ = static_cast<std::uint64_t>(std::ceil(best_interval()));
    drawn_ = 0;
  }

  [[nodiscard]] std::size_t length() const { return lanes_[0].draws.size() / width_; }

  [[nodiscard]] Matrix columns(std::size_t from, std::size_t to) const {
    Matrix all(as_index(length() * lanes_.size()), as_index(to - from));
    Index row = 0;
    for (const Lane& lane : lanes_) {
      for (std::size_t first = 0; first < lane.draws.size(); first += width_, ++row) {
        for (std::size_t k = from; k < to; ++k) all(row, as_index(k - from)) = lane.draws[first + k];
      }
    }
    return all;
  }

  [[nodiscard]] Vector mean_of_sums(std::size_t from, std::size_t count) const {
    Vector mean = zeros(as_index(count));
    for (const Lane& lane : lanes_) add_multiple(mean.data(), 1 / drawn_, lane.sums.data() + from, mean.size());
    return mean;
  }

  bool extend(std::size_t count) {
    const double burn_in = length() == 0 ? std::max(burn_in_ * time_ - burnt_, 0.0) : 0;
    const double steps = burn_in + static_cast<double>(count * interval_);
    for_each_chain(steps, [&](std::size_t index, Chain& chain) {
      Lane& lane = lanes_[index];
      lane.ran_away = !step(chain, static_cast<std::uint64_t>(burn_in));
      chain.retune();

      const std::size_t size = as_size(problem_.size());
      const std::size_t first = lane.draws.size();
      lane.draws.resize(first + count * width_);
      for (std::size_t draw = 0; draw < count && !lane.ran_away; ++draw) {
        if (draw % 16 == 0 || interval_ > 1024) monitor_->poll();
        lane.ran_away = !step(chain, interval_);
        const std::span<double> row(&lane.draws[first + draw * width_], width_);
        chain.state().statistics(row.first(size));
        chain.state().add_bends(lane.sums);
        if (gauged_ && !lane.ran_away) read_gauge(index, row.subspan(size), std::span(lane.sums).subspan(size));
      }
    });
    burnt_ += burn_in;
    drawn_ += static_cast<double>(count * lanes_.size());
    steps_taken_ += steps * static_cast<double>(lanes_.size());
    return std::none_of(lanes_.begin(), lanes_.end(), [](const Lane& lane) { return lane.ran_away; });
  }

  /// Measures the autocorrelation time, then lengthens the burn-in and thins the draws to suit it.
  void settle() {
    const auto interval = static_cast<double>(interval_);
    const double in_draws = slowest_time(draws(), lanes_.size());
    // Draws that look independent only bound the time, so the next sample tries a shorter interval.
    time_ = std::max(1.0, in_draws * interval);
    const double owed = std::min((burn_in_ * time_ - burnt_) / interval, static_cast<double>(length()) / 2);
    const auto skipped = static_cast<std::size_t>(std::max(owed, 0.0));
    const auto stride = static_cast<std::size_t>(std::max(1.0, best_interval() / (1.2 * interval)));
    if (skipped == 0 && stride == 1) return;
    const std::size_t kept = std::max<std::size_t>(1, (length() - skipped) / stride);
    const std::size_t first = length() - 1 - (kept - 1) * stride;
    for (Lane& lane : lanes_) {
      for (std::size_t entry = 0; entry < kept * width_; ++entry) {
        lane.draws[entry] = lane.draws[(first + entry / width_ * stride) * width_ + entry % width_];
      }
      lane.draws.resize(kept * width_);
    }
    burnt_ += static_cast<double>(skipped) * interval;
    interval_ *= stride;
  }

  Problem problem_;
  EnsembleOptions options_;
  Monitor* monitor_;
  std::size_t width_;
  std::vector<Lane> lanes_;
  std::optional<ChainGauge> gauge_;
  bool gauged_ = false;
  Vector coefficients_;
  double sweep_ = 0;
  double time_ = 0;
  std::uint64_t interval_ = 1;
  double burn_in_ = 0;  // In autocorrelation times.
  double burnt_ = 0;    // In steps.
  double drawn_ = 0;    // At these coefficients, dropped draws included.
  double steps_taken_ = 0;
};

}  // namespace ergm::detail
