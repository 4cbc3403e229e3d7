#include "engine/platform/memory.hpp"
#include "engine/platform/posix/calls.hpp"
#include "engine/platform/process.hpp"

#include <copyfile.h>
#include <fcntl.h>
#include <libproc.h>
#include <mach-o/dyld.h>
#include <unistd.h>

// What macOS does otherwise than Linux. It has never been compiled.
namespace tuff {

Path programFolder() {
    std::uint32_t size = 0;
    ::_NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    ::_NSGetExecutablePath(path.data(), &size);
    return realPath(path.c_str()).parent_path();
}

Path sharedLibraryName(std::string_view name, int version) {
    return fmt::format("lib{}.{}.dylib", name, version);
}

bool hasDisplay() {
    return true;
}

std::uint64_t usableMemory() {
    return ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
}

std::uint64_t residentMemory() {
    proc_taskinfo task{};
    ::proc_pidinfo(::getpid(), PROC_PIDTASKINFO, 0, &task, sizeof task);
    return task.pti_resident_size;
}

std::int64_t native::memoryLeft() {
    return static_cast<std::int64_t>(usableMemory() - residentMemory());
}

void native::releaseFreedMemory() {}

void native::copyAccess(const Path& from, int to) {
    if (const File old(::open(from.c_str(), O_RDONLY | O_CLOEXEC)); old) {
        ::fcopyfile(old.get(), to, nullptr, COPYFILE_METADATA);
    }
}

} // namespace tuff
