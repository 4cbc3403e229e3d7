#pragma once

#include "engine/core/error.hpp"
#include "engine/platform/paths.hpp"

#include <chrono>
#include <functional>

// What is on the disk. Use these in place of std::filesystem's, which on Windows stop at 260 characters.
namespace tuff {

using FileTime = std::chrono::sys_time<std::chrono::nanoseconds>;

/// Of what a path leads to, after symbolic links.
struct FileStatus {
    enum class Kind { Missing, Unreachable, File, Folder, Other };

    Kind kind = Kind::Missing;
    /// The path itself is a symbolic link or a junction.
    bool isLink = false;
    std::uint64_t size = 0;
    FileTime written;

    bool operator==(const FileStatus&) const = default;
};

FileStatus statusOf(const Path& path);

inline bool pathExists(const Path& path) {
    return statusOf(path).kind >= FileStatus::Kind::File;
}
inline bool isFile(const Path& path) {
    return statusOf(path).kind == FileStatus::Kind::File;
}
inline bool isFolder(const Path& path) {
    return statusOf(path).kind == FileStatus::Kind::Folder;
}

/// Visits all in a folder, in any order, until `visit` returns false. An empty path is the working folder.
Status forEachEntry(const Path& folder, const std::function<bool(const Path&)>& visit);
/// All in a folder, sorted. It is empty if the folder cannot be read.
std::vector<Path> entriesOf(const Path& folder);

// These report no failure. A missing folder shows when a file is written into it.

/// Makes a folder, and those above it.
void makeFolders(const Path& path);
/// Deletes a file, a link or an empty folder.
void removeEntry(const Path& path);
/// Deletes a folder with all in it. It follows no link.
void removeTree(const Path& path);
/// Deletes the oldest of some files, until `most` are left.
void keepNewest(const std::vector<Path>& files, std::size_t most);

} // namespace tuff
