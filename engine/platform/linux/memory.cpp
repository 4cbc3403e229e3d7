#include "engine/platform/memory.hpp"

#include "engine/platform/native.hpp"

#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace tuff {
namespace {

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

/// The number after a word in a system file; with no word, the first.
std::int64_t figureIn(const char* path, std::string_view label, std::int64_t otherwise) {
    std::ifstream file(path);
    for (std::string word; word != label && file >> word;) {
    }
    std::int64_t figure = 0;
    return file >> figure ? figure : otherwise;
}

std::int64_t addressLimit() {
    rlimit limit{};
    return getrlimit(RLIMIT_AS, &limit) == 0
               ? static_cast<std::int64_t>(std::min<rlim_t>(limit.rlim_cur, unlimited))
               : unlimited;
}

std::int64_t containerLimit() {
    return std::min(figureIn("/sys/fs/cgroup/memory.max", "", unlimited),
                    figureIn("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", unlimited));
}

} // namespace

std::int64_t native::memoryLeft() {
    const std::int64_t inContainer = figureIn("/sys/fs/cgroup/memory.stat", "anon", 0) +
                                     figureIn("/sys/fs/cgroup/memory/memory.stat", "total_rss", 0);
    const std::int64_t kibibytes = figureIn("/proc/meminfo", "MemAvailable:", unlimited >> 12) +
                                   figureIn("/proc/meminfo", "SwapFree:", 0);
    return std::min({kibibytes * 1024, containerLimit() - inContainer,
                     addressLimit() - figureIn("/proc/self/statm", "", 0) * sysconf(_SC_PAGESIZE)});
}

void native::releaseFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::uint64_t usableMemory() {
    return std::min({sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), addressLimit(), containerLimit()});
}

std::uint64_t residentMemory() {
    return figureIn("/proc/self/status", "VmRSS:", 0) * 1024;
}

} // namespace tuff
