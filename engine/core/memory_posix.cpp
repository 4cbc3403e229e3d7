#include "tuff/core/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace tuff {

std::uint64_t usableMemory() {
    std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
        bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    }
    if (std::uint64_t allowed = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> allowed) {
        bytes = std::min(bytes, allowed);
    }
    return bytes;
}

} // namespace tuff
