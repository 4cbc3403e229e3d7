#pragma once

#include "engine/platform/files.hpp"

#include <algorithm>
#include <any>
#include <deque>

namespace tuff {

/// A file being read, and the way to the files that go with it. One thread at a time may read those.
class Source {
public:
    Source(Path path, ByteView bytes) : path_(std::move(path)), bytes_(bytes) {}

    ByteView bytes() const { return bytes_; }
    /// The file as text. To recognise a file, its start is enough.
    Result<std::string> text(std::size_t mostBytes = SIZE_MAX) const;
    const Path& path() const { return path_; }
    std::string fileName() const { return utf8Of(path_.filename()); }

    /// Whether the file's folder has an entry of that name.
    bool hasSibling(const std::string& name) const;
    Result<Bytes> readSibling(const std::string& name) const {
        return readCompanion(path_.parent_path() / name);
    }

    /// How far from the file's folder a file that it names may lie. It is always within the file's project.
    enum class Reach { Inside, OneFolderUp };
    /// Reads a regular file that this one names, as such names come from other machines: with backslashes, in
    /// another letter case, or with a folder that is out of reach, in which case it is sought beside this
    /// file. A web address is an error.
    Result<Bytes> readNamed(std::string name, Reach reach) const;

    /// The other files that have been read for this one, such as a mesh's textures.
    const std::vector<Path>& companions() const { return companions_; }
    /// What a reader keeps for its next read of this source, as when a preview tries other arguments.
    std::any& cache() const { return cache_; }

private:
    Result<Bytes> readCompanion(const Path& path) const { return readFile(companions_.emplace_back(path)); }

    mutable std::vector<Path> companions_;
    mutable std::any cache_;
    Path path_;
    ByteView bytes_;
};

/// The files of one write. Nothing on the disk changes before `commit`.
class Sink {
public:
    explicit Sink(Path path) : path_(std::move(path)), main_(path_) {}

    std::string fileName() const { return utf8Of(path_.filename()); }
    FileReplacement& main() { return main_; }
    /// Whether the folder has an entry of that name.
    bool hasSibling(const std::string& name) const { return Source(path_, {}).hasSibling(name); }
    Result<Bytes> readSibling(const std::string& name) const { return readFile(path_.parent_path() / name); }
    /// Whether `sibling` has been called with that name.
    bool writesSibling(const std::string& name) const {
        return std::ranges::count(siblings_, path_.parent_path() / name, &FileReplacement::path) > 0;
    }
    /// Opens a further file in the same folder.
    FileReplacement& sibling(const std::string& name) {
        return siblings_.emplace_back(path_.parent_path() / name);
    }

    /// Leaves the main file alone, when all goes into its siblings.
    void dropMain() { mainDropped_ = true; }

    /// Puts all new content on the disk, and gives the files that `commit` would write, the main one last.
    Result<std::vector<FileReplacement*>> sync();
    /// Syncs every file, then renames them.
    Status commit();

private:
    Path path_;
    FileReplacement main_;
    bool mainDropped_ = false;
    std::deque<FileReplacement> siblings_;
};

} // namespace tuff
