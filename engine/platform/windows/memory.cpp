#include "engine/platform/memory.hpp"

#include "engine/platform/allocator.hpp"
#include "engine/platform/windows/calls.hpp"

#include <psapi.h>

#include <algorithm>

namespace tuff {
namespace {

MEMORYSTATUSEX systemMemory() {
    MEMORYSTATUSEX status{sizeof status};
    ::GlobalMemoryStatusEx(&status);
    return status;
}

PROCESS_MEMORY_COUNTERS processMemory() {
    PROCESS_MEMORY_COUNTERS counters{sizeof counters};
    ::GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
    return counters;
}

/// Containers and build servers limit a program through its job.
std::uint64_t jobLimit() {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
    ::QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
    const auto limit = [&](DWORD flag, std::uint64_t bytes) {
        return (job.BasicLimitInformation.LimitFlags & flag) != 0 ? bytes : std::uint64_t{INT64_MAX};
    };
    return std::min(limit(JOB_OBJECT_LIMIT_PROCESS_MEMORY, job.ProcessMemoryLimit),
                    limit(JOB_OBJECT_LIMIT_JOB_MEMORY, job.JobMemoryLimit));
}

} // namespace

std::uint64_t usableMemory() {
    return std::min<std::uint64_t>(systemMemory().ullTotalPhys, jobLimit());
}

std::uint64_t residentMemory() {
    return processMemory().WorkingSetSize;
}

std::int64_t native::memoryLeft() {
    // The page file grows on demand, so free memory counts even when little is left to commit.
    const MEMORYSTATUSEX system = systemMemory();
    return std::min(static_cast<std::int64_t>(std::max(system.ullAvailPageFile, system.ullAvailPhys)),
                    static_cast<std::int64_t>(jobLimit() - processMemory().PagefileUsage));
}

// The system's heap hands freed memory back by itself, and large pages need a privilege.
void native::releaseFreedMemory() {}
void tuneAllocatorForOneJob() {}
void makeRoomFor(std::size_t) {}
void preferLargePages(void*, std::size_t) {}

} // namespace tuff
