#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/error.hpp"
#include "engine/platform/folders.hpp"

namespace tuff {

namespace native {
class File;
}

/// The folder of the program that is running.
Path programFolder();

/// Whether two paths lead to one file that exists.
bool sameFile(const Path& a, const Path& b);

/// Whether `other` is in or below the folder of `file`, or else they share a folder that is less than the
/// user's whole home.
bool inOneProject(const Path& file, const Path& other);

/// Makes a folder with the permissions of the one above, so that a team can share it. It may exist already.
Status makeFolderLikeItsParent(const Path& folder);

inline constexpr std::uint64_t largestInputFile = std::uint64_t{4} << 30;

/// Reads a regular file of at most largestInputFile bytes. Errors name the file.
Result<Bytes> readFile(const Path& path);
/// At most `count` bytes from the start of a file. There are none if it cannot be read.
Bytes readFileStart(const Path& path, std::size_t count);

/// The new content of a file, gathered in a temporary file beside it. The target is untouched until
/// `replaceTarget`; dropping the object before that removes the temporary file.
///
/// A symbolic link is followed and the target's rights and attributes are kept. Errors name the file.
class FileReplacement {
public:
    explicit FileReplacement(Path path);
    FileReplacement(const FileReplacement&) = delete;
    FileReplacement& operator=(const FileReplacement&) = delete;
    ~FileReplacement();

    /// The first failure, opening included, is kept for `status` and `sync`; later writes do nothing.
    void write(ByteView bytes);
    const Status& status() const { return status_; }
    const Path& path() const { return path_; }
    /// Where the new content is, between `sync` and `replaceTarget`.
    const Path& pending() const { return temporary_; }

    /// Puts everything written on the disk and closes the temporary file, unless that is done already.
    Status sync();
    /// Renames the synced file over the target. On Windows it waits a little for a program that holds it
    /// open.
    Status replaceTarget();

private:
    void open();
    void failWith(std::string_view cause);

    Path path_;
    Path target_;
    Path temporary_;
    std::shared_ptr<native::File> file_;
    Status status_;
};

/// Replaces a file with new content, as safely as FileReplacement does.
inline Status replaceFile(const Path& path, ByteView content) {
    FileReplacement file(path);
    file.write(content);
    TUFF_CHECK(file.sync());
    return file.replaceTarget();
}

} // namespace tuff
