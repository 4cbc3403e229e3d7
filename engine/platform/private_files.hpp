#pragma once

#include "engine/platform/files.hpp"

// Files that only their user can read, for what Tuff keeps on its own account. Errors name the file.
namespace tuff {

/// Where Tuff keeps what should outlast a run and is no setting. Empty if the user has no home.
Path stateFolder();

/// Makes a folder, and those above it, or makes an existing one private.
Status makePrivateFolder(const Path& path);

/// Reads a file as readFile does, with another limit on its size.
Result<Bytes> readFileUpTo(const Path& path, std::uint64_t limit);

/// A file that only grows.
class AppendedFile {
public:
    /// Empties a file that is there.
    static Result<AppendedFile> create(const Path& path);

    Status append(ByteView bytes);
    /// Puts all on the disk. It fails if the file has been deleted.
    Status sync();
    /// Replaces any file of that name, in one step.
    Status renameTo(const Path& path);

private:
    Path path_;
    std::shared_ptr<native::File> file_;
};

/// A hold on a lock file, against every other holder in any process. It ends with the last copy, or with
/// the process, however that ends.
class FileLock {
public:
    /// Makes the file if need be. Nothing if another has it.
    static Result<std::optional<FileLock>> take(const Path& path);

    /// False once the file has been deleted.
    bool held() const;

private:
    std::shared_ptr<native::File> file_;
};

} // namespace tuff
