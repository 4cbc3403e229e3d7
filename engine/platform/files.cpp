#include "engine/platform/files.hpp"

#include "engine/platform/allocator.hpp"
#include "engine/platform/native.hpp"
#include "engine/platform/private_files.hpp"

#include <algorithm>

namespace tuff {
namespace {

Result<Bytes> readRegularFile(const Path& path, std::uint64_t limit) {
    const auto cannotRead = [](Error error) {
        return prefixed(std::move(error), "cannot be read: ").value();
    };
    TUFF_TRY(file, native::InputFile::open(path).map_error(cannotRead));
    if (file.size > limit) {
        return fail("the file is larger than the limit of {} GiB", limit >> 30);
    }
    Bytes bytes;
    bytes.reserve(file.size);
    preferLargePages(bytes.data(), bytes.capacity());
    bytes.resize(file.size);
    TUFF_TRY(count, file.read(bytes).map_error(cannotRead));
    if (count < bytes.size()) {
        return fail("cannot be read: it shrank while it was being read");
    }
    return bytes;
}

} // namespace

bool inOneProject(const Path& file, const Path& other) {
    const auto depthShared = [folder = realPath(file).parent_path()](const Path& path) {
        const Path real = realPath(path);
        return std::distance(folder.begin(), std::ranges::mismatch(folder, real).in1);
    };
    const Path home = native::homeFolder();
    const std::ptrdiff_t shared = depthShared(other);
    return shared == depthShared(file) ||
           shared > std::max(depthShared(home.empty() ? "/" : home), depthShared(realPath(file).root_path()));
}

Result<Bytes> readFile(const Path& path) {
    return readFileUpTo(path, largestInputFile);
}

Result<Bytes> readFileUpTo(const Path& path, std::uint64_t limit) {
    return inFile(utf8Of(path), readRegularFile(path, limit));
}

Bytes readFileStart(const Path& path, std::size_t count) {
    // Opening a device can already do something.
    const Result<native::InputFile> file = isFile(path) ? native::InputFile::open(path) : fail("no file");
    Bytes bytes(count);
    bytes.resize(file ? file->read(bytes).value_or(0) : 0);
    return bytes;
}

void FileReplacement::failWith(std::string_view cause) {
    if (status_) {
        status_ = inFile<void>(utf8Of(path_), fail("cannot be written: {}", cause));
    }
}

} // namespace tuff
