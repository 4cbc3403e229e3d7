#include "engine/platform/file_versions.hpp"

#include "engine/platform/posix/calls.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tuff {
namespace {

bool copyContent(const native::InputFile& from, const native::File& to) {
    for (Bytes block(1 << 20);;) {
        const Result<std::size_t> count = from.read(block);
        if (!count || !native::writeAll(to.get(), ByteView(block).first(*count))) {
            return false;
        }
        if (*count < block.size()) {
            return true;
        }
    }
}

bool copyToNew(const Path& from, const Path& to, const struct stat& info) {
    const Result<native::InputFile> source = native::InputFile::open(from);
    const native::File copy(source ? ::open(to.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1);
    if (!copy) {
        return false;
    }
    native::copyAccess(from, copy.get());
    if (!copyContent(*source, copy) || ::fsync(copy.get()) != 0) {
        ::unlink(to.c_str());
        return false;
    }
    ::futimens(copy.get(), std::array{info.st_atim, info.st_mtim}.data());
    return true;
}

} // namespace

Status keepCopy(const Path& path, const Path& copy) {
    const Path file = native::followLinks(path);
    struct stat info{};
    if (::stat(file.c_str(), &info) != 0) {
        return errno == ENOENT ? Status() : fail("{}", native::lastError());
    }
    // A second name costs no time and no space, but not every file system has them.
    const std::optional<Path> temporary = native::createTemporary(file, [&](const Path& name) {
        return ::link(file.c_str(), name.c_str()) == 0 || (errno != EEXIST && copyToNew(file, name, info));
    });
    if (!temporary) {
        return fail("{}", native::lastError());
    }
    Status status =
        ::rename(temporary->c_str(), copy.c_str()) == 0 ? Status() : fail("{}", native::lastError());
    // A rename between two names of one file leaves both.
    ::unlink(temporary->c_str());
    return status;
}

} // namespace tuff
