#pragma once

#include "engine/platform/native.hpp"

#include <functional>

// What the files for Linux and macOS share. Nothing else includes it.
namespace tuff::native {

/// An open file, or -1.
class File {
public:
    explicit File(int opened = -1) : number_(opened) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    /// Returns false with errno set, as a network's file system may fail to write only now.
    bool close();

private:
    int number_;
};

/// The folder as the path names it, or ".".
Path parentOf(const Path& file);
/// Calls `create` with new hidden names beside a file until one is free. Nothing if it fails otherwise.
std::optional<Path> createTemporary(const Path& beside, const std::function<bool(const Path&)>& create);

/// Gives a new file the owner, group, permissions, ACL and extended attributes of another, as far as the user
/// and the file system may. An owner or a group that cannot be kept keeps its rights through the ACL.
void copyAccess(const Path& from, int to);

/// Makes the file's name outlast a power cut, where the file system can.
void syncFolderOf(const Path& file);

/// As `main` takes it, with a null at the end. It points into the arguments.
std::vector<char*> argumentVector(const Path& program, const std::vector<std::string>& arguments);

/// Returns false with errno set.
bool writeAll(int descriptor, ByteView bytes);

} // namespace tuff::native
