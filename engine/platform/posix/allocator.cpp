#include "engine/platform/allocator.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace tuff {
namespace {

/// A multiple of that of every processor.
[[maybe_unused]] constexpr std::uintptr_t pageSize = 1 << 16;
[[maybe_unused]] constexpr std::size_t largeBlock = 8 << 20;

[[maybe_unused]] bool keepsFreedMemory = false;

} // namespace

void tuneAllocatorForOneJob() {
#ifdef __GLIBC__
    constexpr int reserve = 256 << 20;
    constexpr int largestInHeap = 32 << 20;
    // A tiny job never reaches the large pages, which take a while to clear.
    constexpr std::uintptr_t smallPages = 1 << 20;
    // What one thread frees, another can then use.
    ::mallopt(M_ARENA_MAX, std::max(1, static_cast<int>(std::thread::hardware_concurrency()) / 2));
    ::mallopt(M_MMAP_THRESHOLD, largestInHeap);
    ::mallopt(M_TRIM_THRESHOLD, 2 * reserve);
    ::mallopt(M_TOP_PAD, reserve);
    // This makes the heap grow by the reserve, which costs nothing until it is touched.
    void* volatile block = std::malloc(smallPages);
    ::mallopt(M_TOP_PAD, 1 << 20);
    char* start = static_cast<char*>(block) + smallPages;
    start -= reinterpret_cast<std::uintptr_t>(start) % pageSize;
    if (const char* end = static_cast<char*>(::sbrk(0)); block && start < end) {
        ::madvise(start, end - start, MADV_HUGEPAGE);
    }
    std::free(block);
    keepsFreedMemory = true;
#endif
}

void makeRoomFor([[maybe_unused]] std::size_t size) {
#ifdef __GLIBC__
    if (keepsFreedMemory && size >= largeBlock) {
        // The top of the heap stays, for its large pages.
        ::malloc_trim(SIZE_MAX / 2);
    }
#endif
}

void preferLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    if (size >= largeBlock) {
        const std::size_t toPage = -reinterpret_cast<std::uintptr_t>(block) % pageSize;
        ::madvise(static_cast<char*>(block) + toPage, size - toPage, MADV_HUGEPAGE);
    }
#endif
}

} // namespace tuff
