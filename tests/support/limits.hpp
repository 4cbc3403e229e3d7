#pragma once

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>

namespace tuff::test {

#ifdef _WIN32
/// Tests that need it skip themselves.
struct FullDisk {
    explicit FullDisk(int) {}
};
#else
/// While it lives, no file of this process can grow beyond a size, as on a full disk.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};
#endif

} // namespace tuff::test
