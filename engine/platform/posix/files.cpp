#include "engine/platform/files.hpp"

#include "engine/platform/allocator.hpp"
#include "engine/platform/posix/calls.hpp"
#include "engine/platform/private_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace tuff {
namespace {

const char* notAFile(const struct stat& info) {
    return S_ISDIR(info.st_mode) ? "it is a folder" : "it is not a regular file";
}

Result<Bytes> readRegularFile(const Path& path, std::uint64_t limit) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const posix::Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat info{};
    if (!file || ::fstat(file.get(), &info) != 0) {
        return fail("cannot be read: {}", posix::lastError());
    }
    if (!S_ISREG(info.st_mode)) {
        return fail("cannot be read: {}", notAFile(info));
    }
    if (static_cast<std::uint64_t>(info.st_size) > limit) {
        return fail("the file is larger than the limit of {} GiB", limit >> 30);
    }
    Bytes bytes;
    bytes.reserve(info.st_size);
    preferLargePages(bytes.data(), bytes.capacity());
    bytes.resize(info.st_size);
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = ::read(file.get(), bytes.data() + done, bytes.size() - done);
        if (count == 0) {
            return fail("cannot be read: it shrank while it was being read");
        }
        if (count < 0 && errno != EINTR) {
            return fail("cannot be read: {}", posix::lastError());
        }
        done += std::max<ssize_t>(count, 0);
    }
    return bytes;
}

/// A file without a name vanishes however the program ends. Returns -1 where the system has none.
int openNameless([[maybe_unused]] const Path& folder, [[maybe_unused]] mode_t permissions) {
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) == 0) {
        return ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, permissions);
    }
#endif
    return -1;
}

bool giveName(int descriptor, const Path& name) {
    const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor);
    return ::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

} // namespace

Path programFolder() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
}

bool inOneProject(const Path& file, const Path& other) {
    const auto real = [](const Path& path) {
        std::error_code error;
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    };
    const auto depthShared = [folder = real(file).parent_path()](const Path& path) {
        return std::distance(folder.begin(), std::ranges::mismatch(folder, path).in1);
    };
    const char* home = std::getenv("HOME");
    const std::ptrdiff_t shared = depthShared(real(other));
    return shared == depthShared(real(file)) || shared > depthShared(real(home ? home : "/"));
}

Status makeFolderLikeItsParent(const Path& folder) {
    if (::mkdir(folder.c_str(), 0700) != 0) {
        return errno == EEXIST ? Status() : fail("{}", posix::lastError());
    }
    if (const posix::Descriptor made(::open(folder.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECTORY)); made) {
        posix::copyAccess(posix::folderOf(folder), made.get());
        // Where users may not delete each other's files, as in /tmp, they may not in the new folder.
        std::error_code error;
        const std::filesystem::perms above =
            std::filesystem::status(posix::folderOf(folder), error).permissions();
        std::filesystem::permissions(folder, above & std::filesystem::perms::sticky_bit,
                                     std::filesystem::perm_options::add, error);
    }
    return {};
}

Result<Bytes> readFile(const Path& path) {
    return readFileUpTo(path, largestInputFile);
}

Result<Bytes> readFileUpTo(const Path& path, std::uint64_t limit) {
    return inFile(utf8Of(path), readRegularFile(path, limit));
}

FileReplacement::FileReplacement(Path path) : path_(std::move(path)), target_(posix::followLinks(path_)) {
    open();
}

FileReplacement::~FileReplacement() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
    if (!temporary_.empty()) {
        ::unlink(temporary_.c_str());
    }
}

void FileReplacement::open() {
    struct stat old{};
    const bool exists = ::stat(target_.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) {
        failWith(posix::lastError());
        return;
    }
    if (exists && !S_ISREG(old.st_mode)) {
        failWith(notAFile(old));
        return;
    }
    // A rename would succeed, but the user protected this file on purpose.
    if (exists && ((old.st_mode & 0222) == 0 || ::access(target_.c_str(), W_OK) != 0)) {
        failWith("it is read-only");
        return;
    }

    const mode_t permissions = exists ? 0600 : 0666;
    descriptor_ = openNameless(posix::folderOf(target_), permissions);
    if (descriptor_ < 0) {
        temporary_ = posix::createTemporary(target_, [&](const Path& name) {
                         descriptor_ =
                             ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
                         return descriptor_ >= 0;
                     }).value_or(Path());
    }
    if (descriptor_ < 0) {
        failWith(errno == ENOENT ? "its folder does not exist" : posix::lastError());
        return;
    }
    if (exists) {
        posix::copyAccess(target_, descriptor_);
    }
}

void FileReplacement::failWith(std::string_view cause) {
    if (status_) {
        status_ = inFile<void>(utf8Of(path_), fail("cannot be written: {}", cause));
    }
}

void FileReplacement::write(ByteView bytes) {
    if (status_ && !posix::writeAll(descriptor_, bytes)) {
        failWith(posix::lastError());
    }
}

Status FileReplacement::sync() {
    const auto named = [this] {
        if (temporary_.empty()) {
            temporary_ = posix::createTemporary(target_, [this](const Path& name) {
                             return giveName(descriptor_, name);
                         }).value_or(Path());
        }
        return !temporary_.empty();
    };
    if (status_ && descriptor_ >= 0 &&
        (::fsync(descriptor_) != 0 || !named() || ::close(std::exchange(descriptor_, -1)) != 0)) {
        failWith(posix::lastError());
    }
    return status_;
}

Status FileReplacement::replaceTarget() {
    TUFF_ASSERT(status_ && descriptor_ < 0);
    if (posix::renameDurably(temporary_, target_)) {
        temporary_.clear();
    } else {
        failWith(posix::lastError());
    }
    return status_;
}

} // namespace tuff
