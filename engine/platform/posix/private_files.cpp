#include "engine/platform/private_files.hpp"

#include "engine/platform/posix/calls.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tuff {
namespace {

std::shared_ptr<native::File> openPrivate(const Path& path, int flags) {
    return std::make_shared<native::File>(
        ::open(path.c_str(), flags | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
}

bool hasName(const native::File& file) {
    struct stat info{};
    errno = ENOENT;
    return ::fstat(file.get(), &info) == 0 && info.st_nlink > 0;
}

} // namespace

Status makePrivateFolder(const Path& path) {
    Path made;
    for (const Path& part : path) {
        made /= part;
        if (::access(made.c_str(), F_OK) == 0) {
            continue;
        }
        if (::mkdir(made.c_str(), 0700) != 0 && errno != EEXIST) {
            return native::cannotWrite(made);
        }
        native::syncFolderOf(made);
    }
    return ::chmod(path.c_str(), 0700) == 0 ? Status() : native::cannotWrite(path);
}

Result<AppendedFile> AppendedFile::create(const Path& path) {
    AppendedFile created;
    created.path_ = path;
    created.file_ = openPrivate(path, O_WRONLY | O_TRUNC);
    return *created.file_ ? Result<AppendedFile>(created) : native::cannotWrite(path);
}

Status AppendedFile::append(ByteView bytes) {
    return native::writeAll(file_->get(), bytes) ? Status() : native::cannotWrite(path_);
}

Status AppendedFile::sync() {
    return ::fsync(file_->get()) == 0 && hasName(*file_) ? Status() : native::cannotWrite(path_);
}

Result<std::optional<FileLock>> FileLock::take(const Path& path) {
    FileLock lock;
    lock.file_ = openPrivate(path, O_RDWR);
    if (!*lock.file_) {
        return native::cannotWrite(path);
    }
    if (::flock(lock.file_->get(), LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK ? Result<std::optional<FileLock>>() : native::cannotWrite(path);
    }
    // Its last holder may have deleted it between the opening and the locking.
    return lock.held() ? std::optional(lock) : std::nullopt;
}

bool FileLock::held() const {
    return hasName(*file_);
}

} // namespace tuff
