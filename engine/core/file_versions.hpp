#pragma once

#include "engine/core/files.hpp"

namespace tuff {

/// What a file held at one moment.
struct FileVersion {
    /// Changes with every write, and also when the file is only touched or copied back.
    std::array<std::int64_t, 5> stamp{};
    std::uint64_t contentHash = 0;
};

/// Nothing if there is no regular file to read. The content is read only if the stamp is not that of `known`.
std::optional<FileVersion> versionOf(const Path& path, const std::optional<FileVersion>& known = {});

inline constexpr std::string_view backupExtension = ".bak";

/// "house.tuff.bak", beside the file itself if `path` is a symbolic link.
Path backupOf(const Path& path);

/// Makes the file's content that of its backup, which is replaced in one step. The file must then be
/// replaced rather than changed in place, as both may share their storage. No file needs no backup.
Status keepBackup(const Path& path);

} // namespace tuff
