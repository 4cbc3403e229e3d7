#include "engine/platform/file_versions.hpp"

#include "engine/core/hash.hpp"
#include "engine/platform/native.hpp"

namespace tuff {

std::optional<FileVersion> versionOf(const Path& path, const std::optional<FileVersion>& known) {
    const Result<native::InputFile> file = native::InputFile::open(path);
    if (!file || file->size > largestInputFile) {
        return std::nullopt;
    }
    FileVersion version{file->stamp};
    if (known && known->stamp == version.stamp) {
        return known;
    }
    // The hash is stored, and depends on the size of these blocks.
    for (Bytes block(1 << 20);;) {
        const Result<std::size_t> count = file->read(block);
        if (!count) {
            return std::nullopt;
        }
        version.contentHash = hashBytes(ByteView(block).first(*count), version.contentHash);
        if (*count < block.size()) {
            return version;
        }
    }
}

bool sameBytes(const Path& a, const Path& b) {
    if (statusOf(a).size != statusOf(b).size) {
        return false;
    }
    const std::optional<FileVersion> first = versionOf(a);
    const std::optional<FileVersion> second = versionOf(b, first);
    return first && second && first->contentHash == second->contentHash;
}

Path backupOf(const Path& path) {
    return native::followLinks(path) += backupExtension;
}

} // namespace tuff
