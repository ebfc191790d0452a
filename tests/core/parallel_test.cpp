#include <atomic>
#include <cstddef>
#include <stdexcept>
#include <thread>
#include <vector>

#include <ergm/core/parallel.hpp>

#include "support/catch.hpp"

namespace parallel_test {

using ergm::detail::Monitor;
using ergm::detail::parallel_for;

TEST_CASE("Every task runs once", "[threads]") {
  for (const std::size_t threads : {0U, 1U, 3U, 64U}) {
    for (const std::size_t count : {0U, 1U, 2U, 100U}) {
      Monitor monitor;
      std::vector<int> runs(count);
      parallel_for(count, threads, monitor, [&](std::size_t index) { ++runs[index]; });
      CHECK(runs == std::vector<int>(count, 1));
    }
  }
}

TEST_CASE("A task's exception stops the others and reaches the caller", "[threads]") {
  Monitor monitor;
  const auto task = [&](std::size_t index) {
    if (index == 3) throw std::runtime_error("task 3");
    for (;; std::this_thread::yield()) monitor.poll();
  };
  CHECK_THROWS_WITH(parallel_for(4, 4, monitor, task), "task 3");
}

TEST_CASE("The callback can cancel on the caller's thread after its own tasks are done", "[threads]") {
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> elsewhere = false;
  std::atomic<bool> worker_started = false;
  Monitor monitor([&](const ergm::Progress&) {
    if (std::this_thread::get_id() != caller) elsewhere = true;
    return false;
  });
  const auto task = [&](std::size_t) {
    while (std::this_thread::get_id() == caller && !worker_started) std::this_thread::yield();
    worker_started = true;
    for (; std::this_thread::get_id() != caller; std::this_thread::yield()) monitor.poll();
  };
  CHECK_THROWS_AS(parallel_for(2, 2, monitor, task), ergm::Cancelled);
  CHECK_FALSE(elsewhere);
}

TEST_CASE("A report reaches the callback at once") {
  std::vector<int> iterations;
  Monitor monitor([&](const ergm::Progress& progress) {
    iterations.push_back(progress.iteration);
    return progress.iteration < 2;
  });
  monitor.report({.iteration = 1});
  CHECK_THROWS_AS(monitor.report({.iteration = 2}), ergm::Cancelled);
  CHECK_THROWS_AS(monitor.poll(), ergm::Cancelled);
  CHECK(iterations.front() == 1);
  CHECK(iterations.back() == 2);
}

}  // namespace parallel_test
