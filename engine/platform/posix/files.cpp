#include "engine/platform/files.hpp"

#include "engine/platform/posix/calls.hpp"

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

Result<native::InputFile> native::InputFile::open(const Path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const auto opened = std::make_shared<File>(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat info{};
    if (!*opened || ::fstat(opened->get(), &info) != 0) {
        return fail("{}", lastError());
    }
    if (!S_ISREG(info.st_mode)) {
        return fail("{}", notAFile(info));
    }
    return InputFile{opened,
                     static_cast<std::uint64_t>(info.st_size),
                     {static_cast<std::int64_t>(info.st_ino), info.st_size, info.st_mtim.tv_sec,
                      info.st_ctim.tv_sec, info.st_ctim.tv_nsec}};
}

Result<std::size_t> native::InputFile::read(std::span<std::uint8_t> buffer) const {
    std::size_t done = 0;
    for (ssize_t count = -1; count != 0 && done < buffer.size(); done += std::max<ssize_t>(count, 0)) {
        count = ::read(file->get(), buffer.data() + done, buffer.size() - done);
        if (count < 0 && errno != EINTR) {
            return fail("{}", lastError());
        }
    }
    return done;
}

bool sameFile(const Path& a, const Path& b) {
    std::error_code error;
    return std::filesystem::equivalent(a, b, error);
}

Status makeFolderLikeItsParent(const Path& folder) {
    if (::mkdir(folder.c_str(), 0700) != 0) {
        return errno == EEXIST ? Status() : fail("{}", native::lastError());
    }
    if (const native::File made(::open(folder.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECTORY)); made) {
        native::copyAccess(native::parentOf(folder), made.get());
        // Where users may not delete each other's files, as in /tmp, they may not in the new folder.
        std::error_code error;
        const std::filesystem::perms above =
            std::filesystem::status(native::parentOf(folder), error).permissions();
        std::filesystem::permissions(folder, above & std::filesystem::perms::sticky_bit,
                                     std::filesystem::perm_options::add, error);
    }
    return {};
}

FileReplacement::FileReplacement(Path path) : path_(std::move(path)), target_(native::followLinks(path_)) {
    open();
}

FileReplacement::~FileReplacement() {
    file_.reset();
    if (!temporary_.empty()) {
        ::unlink(temporary_.c_str());
    }
}

void FileReplacement::open() {
    struct stat old{};
    const bool exists = ::stat(target_.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) {
        failWith(native::lastError());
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
    int descriptor = openNameless(native::parentOf(target_), permissions);
    if (descriptor < 0) {
        temporary_ = native::createTemporary(target_, [&](const Path& name) {
                         descriptor =
                             ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
                         return descriptor >= 0;
                     }).value_or(Path());
    }
    if (descriptor < 0) {
        failWith(errno == ENOENT ? "its folder does not exist" : native::lastError());
        return;
    }
    file_ = std::make_shared<native::File>(descriptor);
    if (exists) {
        native::copyAccess(target_, descriptor);
    }
}

void FileReplacement::write(ByteView bytes) {
    if (status_ && !native::writeAll(file_->get(), bytes)) {
        failWith(native::lastError());
    }
}

Status FileReplacement::sync() {
    const auto named = [this] {
        if (temporary_.empty()) {
            temporary_ = native::createTemporary(target_, [this](const Path& name) {
                             return giveName(file_->get(), name);
                         }).value_or(Path());
        }
        return !temporary_.empty();
    };
    if (status_ && *file_ && (::fsync(file_->get()) != 0 || !named() || !file_->close())) {
        failWith(native::lastError());
    }
    return status_;
}

Status FileReplacement::replaceTarget() {
    TUFF_ASSERT(status_ && !*file_);
    if (native::renameOver(temporary_, target_)) {
        temporary_.clear();
    } else {
        failWith(native::lastError());
    }
    return status_;
}

} // namespace tuff
