#pragma once

#include "engine/platform/files.hpp"

namespace tuff {

/// What a file held at one moment.
struct FileVersion {
    /// Changes with every write, and also when the file is only touched or copied back.
    std::array<std::int64_t, 5> stamp{};
    std::uint64_t contentHash = 0;
};

/// Nothing if there is no regular file to read. The content is read only if the stamp is not that of `known`.
std::optional<FileVersion> versionOf(const Path& path, const std::optional<FileVersion>& known = {});

/// False unless both are regular files.
bool sameBytes(const Path& a, const Path& b);

/// Gives `copy` the file's content, rights and time, in one step. The file must then be replaced rather than
/// changed in place, as both may share their storage. No file needs no copy.
Status keepCopy(const Path& path, const Path& copy);

inline constexpr std::string_view backupExtension = ".bak";

/// "house.tuff.bak", beside the file itself if `path` is a symbolic link.
Path backupOf(const Path& path);

inline Status keepBackup(const Path& path) {
    return keepCopy(path, backupOf(path));
}

} // namespace tuff
