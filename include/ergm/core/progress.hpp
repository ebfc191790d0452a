#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <limits>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace ergm {

/// Where a long computation has got to. Fields that do not apply to the stage are empty or NaN.
struct Progress {
  std::string stage{};
  int iteration = 0;
  /// From the simulated mean to the observed statistics, in standard deviations.
  double distance = std::numeric_limits<double>::quiet_NaN();
  std::vector<double> coefficients{};
};

/// Called on the caller's thread at each new stage or iteration, and about 20 times a second between them.
/// Returning false cancels.
using ProgressCallback = std::function<bool(const Progress&)>;

/// Thrown when the callback cancels. The estimators catch it and return `Status::cancelled`.
class Cancelled : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

namespace detail {

/// Lets every thread of a computation notice a cancellation, while only the first calls the user's code.
class Monitor {
 public:
  static constexpr std::chrono::milliseconds period{50};

  explicit Monitor(ProgressCallback callback = {}) : callback_(std::move(callback)) {}

  /// For the thread that made the monitor.
  void report(Progress progress) {
    progress_ = std::move(progress);
    ask();
    poll();
  }

  /// For any thread. Throws `Cancelled`.
  void poll() {
    if (callback_ && std::this_thread::get_id() == owner_ && !cancelled_ && Clock::now() - asked_ >= period) ask();
    if (cancelled_) throw Cancelled();
  }

  void cancel() { cancelled_ = true; }
  [[nodiscard]] const Progress& latest() const { return progress_; }

 private:
  using Clock = std::chrono::steady_clock;

  void ask() {
    asked_ = Clock::now();
    if (callback_ && !callback_(progress_)) cancel();
  }

  ProgressCallback callback_;
  Progress progress_;
  std::thread::id owner_ = std::this_thread::get_id();
  Clock::time_point asked_ = Clock::now();
  std::atomic<bool> cancelled_ = false;
};

}  // namespace detail
}  // namespace ergm
