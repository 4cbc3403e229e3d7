#include "engine/platform/file_versions.hpp"

#include "engine/core/hash.hpp"
#include "engine/platform/posix/calls.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tuff {
namespace {

/// Hands a file's content to `take` in blocks of a fixed size.
bool readInBlocks(const posix::Descriptor& file, const std::function<bool(ByteView)>& take) {
    Bytes block(1 << 20);
    for (std::size_t filled = 0;;) {
        const ssize_t count = ::read(file.get(), block.data() + filled, block.size() - filled);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        filled += std::max<ssize_t>(count, 0);
        if (count == 0) {
            return take(ByteView(block).first(filled));
        }
        if (filled == block.size() && !take(ByteView(block).first(std::exchange(filled, 0)))) {
            return false;
        }
    }
}

bool copyToNew(const Path& from, const Path& to, const struct stat& info) {
    const posix::Descriptor source(::open(from.c_str(), O_RDONLY | O_CLOEXEC));
    const posix::Descriptor copy(source ? ::open(to.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)
                                        : -1);
    if (!copy) {
        return false;
    }
    posix::copyAccess(from, copy.get());
    if (!readInBlocks(source, [&](ByteView block) { return posix::writeAll(copy.get(), block); }) ||
        ::fsync(copy.get()) != 0) {
        ::unlink(to.c_str());
        return false;
    }
    ::futimens(copy.get(), std::array{info.st_atim, info.st_mtim}.data());
    return true;
}

} // namespace

std::optional<FileVersion> versionOf(const Path& path, const std::optional<FileVersion>& known) {
    const posix::Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat info{};
    if (!file || ::fstat(file.get(), &info) != 0 || !S_ISREG(info.st_mode)) {
        return std::nullopt;
    }
    FileVersion version{{static_cast<std::int64_t>(info.st_ino), info.st_size, info.st_mtim.tv_sec,
                         info.st_ctim.tv_sec, info.st_ctim.tv_nsec}};
    if (known && known->stamp == version.stamp) {
        return known;
    }
    const bool whole = static_cast<std::uint64_t>(info.st_size) <= largestInputFile &&
                       readInBlocks(file, [&](ByteView block) {
                           version.contentHash = hashBytes(block, version.contentHash);
                           return true;
                       });
    return whole ? std::optional(version) : std::nullopt;
}

bool sameBytes(const Path& a, const Path& b) {
    std::error_code error;
    if (std::filesystem::file_size(a, error) != std::filesystem::file_size(b, error)) {
        return false;
    }
    const std::optional<FileVersion> first = versionOf(a);
    const std::optional<FileVersion> second = versionOf(b, first);
    return first && second && first->contentHash == second->contentHash;
}

Path backupOf(const Path& path) {
    return posix::followLinks(path) += backupExtension;
}

Status keepCopy(const Path& path, const Path& copy) {
    const Path file = posix::followLinks(path);
    struct stat info{};
    if (::stat(file.c_str(), &info) != 0) {
        return errno == ENOENT ? Status() : fail("{}", posix::lastError());
    }
    // A second name costs no time and no space, but not every file system has them.
    const std::optional<Path> temporary = posix::createTemporary(file, [&](const Path& name) {
        return ::link(file.c_str(), name.c_str()) == 0 || (errno != EEXIST && copyToNew(file, name, info));
    });
    if (!temporary) {
        return fail("{}", posix::lastError());
    }
    Status status =
        ::rename(temporary->c_str(), copy.c_str()) == 0 ? Status() : fail("{}", posix::lastError());
    // A rename between two names of one file leaves both.
    ::unlink(temporary->c_str());
    return status;
}

} // namespace tuff
