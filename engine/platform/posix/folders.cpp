#include "engine/platform/folders.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

namespace tuff {

FileStatus statusOf(const Path& path) {
    using Kind = FileStatus::Kind;
    struct stat info{};
    const bool found = ::lstat(path.c_str(), &info) == 0;
    const bool isLink = found && S_ISLNK(info.st_mode);
    if (!found || (isLink && ::stat(path.c_str(), &info) != 0)) {
        return {errno == ENOENT || errno == ENOTDIR ? Kind::Missing : Kind::Unreachable, isLink};
    }
    const FileTime written(
        std::chrono::seconds(std::clamp<std::int64_t>(info.st_mtim.tv_sec, 0, UINT32_MAX)) +
        std::chrono::nanoseconds(info.st_mtim.tv_nsec));
    if (S_ISREG(info.st_mode)) {
        return {Kind::File, isLink, static_cast<std::uint64_t>(info.st_size), written};
    }
    return {S_ISDIR(info.st_mode) ? Kind::Folder : Kind::Other, isLink, 0, written};
}

Status forEachEntry(const Path& folder, const std::function<bool(const Path&)>& visit) {
    std::error_code error;
    std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
    while (entry != std::filesystem::directory_iterator() && visit(folder / entry->path().filename())) {
        entry.increment(error);
    }
    return error ? inFile<void>(folder.native(), fail("{}", asciiLower(error.message()))) : Status();
}

void makeFolders(const Path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
}

void removeEntry(const Path& path) {
    std::error_code error;
    std::filesystem::remove(path, error);
}

} // namespace tuff
