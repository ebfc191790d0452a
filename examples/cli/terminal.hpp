#pragma once

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <string>

#include <ergm/analysis/table.hpp>
#include <ergm/core/progress.hpp>

namespace cli {

/// One timed computation. While it lives, a terminal shows its progress and Ctrl-C cancels it. Another Ctrl-C a second
/// later, or one at any other time, ends the program.
class Work {
 public:
  Work() : earlier_handler_(std::signal(SIGINT, on_interrupt)) {}
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  ~Work() {
    if (interrupted_at == 0) std::signal(SIGINT, earlier_handler_);
    if (shown_) std::fputs("\r\33[K", stderr);
  }

  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  ergm::ProgressCallback progress() {
    return [this](const ergm::Progress& progress) {
      if (on_terminal_ && seconds() > 0.2) show(progress);
      return interrupted_at == 0;
    };
  }

 private:
  using Clock = std::chrono::steady_clock;

  static void on_interrupt(int /*signal*/) {
    // Some tools, such as `timeout`, send one interrupt twice.
    const Clock::duration now = Clock::now().time_since_epoch();
    Clock::rep first = 0;
    if (interrupted_at.compare_exchange_strong(first, now.count())) return;
    if (now - Clock::duration(first) < std::chrono::seconds(1)) return;
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }

  void show(const ergm::Progress& progress) {
    using ergm::detail::concat, ergm::detail::fixed_text;
    std::string line = concat("\r", fixed_text(seconds(), 1), " s  ", progress.stage);
    if (progress.iteration > 0) line += concat(", iteration ", progress.iteration);
    if (std::isfinite(progress.distance)) line += concat(", ", fixed_text(progress.distance, 2), " SDs to go");
    std::fputs((line + "\33[K").c_str(), stderr);
    shown_ = true;
  }

  static inline std::atomic<Clock::rep> interrupted_at = 0;

  void (*earlier_handler_)(int);
  Clock::time_point start_ = Clock::now();
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool shown_ = false;
};

}  // namespace cli
