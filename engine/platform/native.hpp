#pragma once

#include "engine/platform/files.hpp"

// What each system's folder provides for the code that all systems share. Nothing outside this room includes
// it.
namespace tuff::native {

/// A regular file that is open for reading. Others may write, replace and delete it meanwhile.
struct InputFile {
    std::shared_ptr<File> file;
    std::uint64_t size = 0;
    /// As in FileVersion.
    std::array<std::int64_t, 5> stamp{};

    /// An error has only the cause.
    static Result<InputFile> open(const Path& path);
    /// Fills the buffer, unless the file ends first, and returns the count of bytes.
    Result<std::size_t> read(std::span<std::uint8_t> buffer) const;
};

/// Why the last call failed, in lower-case English words. The usual causes read the same on every system.
std::string lastError();
/// A failure to write this file, for that cause.
Failure cannotWrite(const Path& path);

/// Replaces any file of that name in one step, and puts the change on the disk.
bool renameOver(const Path& from, const Path& to);

/// Follows links even to a file that does not exist yet.
Path followLinks(Path path);

/// Empty if the user has none.
Path homeFolder();

/// The bytes that this process can still take.
std::int64_t memoryLeft();
/// Hands back what was freed lately, which does not count as left until then.
void releaseFreedMemory();

} // namespace tuff::native
