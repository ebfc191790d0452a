#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include <ergm/core/progress.hpp>

namespace ergm::detail {

/// Runs task(0) .. task(count - 1) on up to `threads` threads, the caller's among them; 0 means all cores.
/// A task must write only to its own results. The first exception stops the others and is rethrown.
inline void parallel_for(std::size_t count, std::size_t threads, Monitor& monitor,
                         const std::function<void(std::size_t)>& task) {
  threads = std::min<std::size_t>(count, threads == 0 ? std::thread::hardware_concurrency() : threads);
  if (threads <= 1) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::condition_variable finished;
  std::size_t running = 0;
  std::exception_ptr failure;
  const auto guarded = [&](const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
      next = count;
      monitor.cancel();
    }
  };
  const std::function<void()> take_tasks = [&] {
    for (std::size_t index = next++; index < count; index = next++) task(index);
  };
  std::vector<std::thread> workers;
  guarded([&] {
    while (workers.size() + 1 < threads) {
      const std::lock_guard lock(mutex);
      workers.emplace_back([&] {
        guarded(take_tasks);
        const std::lock_guard done(mutex);
        --running;
        finished.notify_one();
      });
      ++running;
    }
    take_tasks();
    // Only this thread may call the progress callback, so it keeps polling while the others finish.
    std::unique_lock lock(mutex);
    while (!finished.wait_for(lock, Monitor::period, [&] { return running == 0; })) {
      lock.unlock();
      monitor.poll();
      lock.lock();
    }
  });
  for (std::thread& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ergm::detail
