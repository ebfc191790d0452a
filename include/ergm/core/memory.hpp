#pragma once

#include <cstddef>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ergm::detail {

inline void start_loading(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");  // GCC drops the calls to a function that only prefetches.
}

/// Asks for huge pages for a large block. A chain reads a large graph at random, and with small pages most of each
/// wait is for the address, not the data.
template <class T>
struct HugePageAllocator {
  using value_type = T;

  HugePageAllocator() = default;
  template <class Other>
  explicit HugePageAllocator(HugePageAllocator<Other> /*other*/) {}

  [[gnu::noinline]] T* allocate(std::size_t count) {
    void* const block = ::operator new(count * sizeof(T), alignment(count));
#ifdef MADV_HUGEPAGE
    if (large(count)) madvise(block, count * sizeof(T), MADV_HUGEPAGE);
#endif
    return static_cast<T*>(block);
  }

  void deallocate(T* block, std::size_t count) { ::operator delete(block, alignment(count)); }

  friend bool operator==(HugePageAllocator /*a*/, HugePageAllocator /*b*/) { return true; }

 private:
  static constexpr std::size_t page = std::size_t{1} << 21U;

  static bool large(std::size_t count) { return count * sizeof(T) >= 2 * page; }
  static std::align_val_t alignment(std::size_t count) {
    return std::align_val_t{large(count) ? page : alignof(std::max_align_t)};
  }
};

template <class T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace ergm::detail
