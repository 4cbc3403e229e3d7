#pragma once

#include "engine/platform/files.hpp"

#include <functional>

// What the files of this folder share. Nothing else includes it.
namespace tuff::posix {

/// An open file, or -1.
class Descriptor {
public:
    explicit Descriptor(int opened = -1) : number_(opened) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
};

/// errno, in lower-case words.
std::string lastError();

Path folderOf(const Path& file);
/// Follows links even to a file that does not exist yet.
Path followLinks(Path path);
/// Calls `create` with new hidden names beside a file until one is free. Nothing if it fails otherwise.
std::optional<Path> createTemporary(const Path& beside, const std::function<bool(const Path&)>& create);

/// Gives a new file the owner, group, permissions, ACL and extended attributes of another, as far as the user
/// and the file system may. An owner or a group that cannot be kept keeps its rights through the ACL.
void copyAccess(const Path& from, int to);

/// Makes the file's name outlast a power cut, where the file system can.
void syncFolderOf(const Path& file);

// These return false with errno set.
bool writeAll(int descriptor, ByteView bytes);
bool renameDurably(const Path& from, const Path& to);

} // namespace tuff::posix
