#include "engine/formats/fbx/record.hpp"

#include "engine/formats/compression.hpp"

#include <array>
#include <new>

namespace tuff::fbx {
namespace {

/// A record starts with its end, the count and the size of its values, and the length of its name. With all
/// four zero, it ends a list.
constexpr std::array<std::uint8_t, 13> nullRecord{};

constexpr std::string_view fileMagic{"Kaydara FBX Binary  \0\x1a\0", 23};

// The file's id and its footer are a code of its time of creation. These three belong together.
constexpr const char* creationTime = "1970-01-01 10:00:00:000";
constexpr std::string_view fileId = "\x28\xb3\x2a\xeb\xb6\x24\xcc\xc2\xbf\xc8\xb0\x2a\xa9\x2b\xfc\xf1";
constexpr std::string_view footerId = "\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e";

constexpr std::string_view footerMagic = "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b";

} // namespace

void Record::append(Real3 vector) {
    for (int axis = 0; axis < 3; ++axis) {
        append(vector[axis]);
    }
}

void Record::appendSized(char type, ByteView bytes) {
    appendScalar(type, static_cast<std::uint32_t>(bytes.size()));
    values_ += textOf(bytes);
}

void Record::appendArray(char type, std::size_t count, ByteView bytes) {
    constexpr std::size_t smallestPacked = 256;
    const bool packs = bytes.size() >= smallestPacked;
    const Bytes packed = packs ? deflated(bytes, Wrapper::Zlib, 2) : Bytes();
    const ByteView stored = packs ? ByteView(packed) : bytes;
    appendScalar(type, static_cast<std::uint32_t>(count));
    values_ += textOf(bytesOf(std::array{packs ? 1U : 0U, static_cast<std::uint32_t>(stored.size())}));
    values_ += textOf(stored);
}

bool Record::endsWithNullRecord() const {
    // Autodesk's reader skips an animation's stack or layer that has none.
    return !children_.empty() || valueCount_ == 0 || name_ == "AnimationStack" || name_ == "AnimationLayer";
}

std::uint64_t Record::size() const {
    std::uint64_t total = nullRecord.size() * (endsWithNullRecord() ? 2 : 1) + name_.size() + values_.size();
    for (const Record& child : children_) {
        total += child.size();
    }
    return total;
}

void Record::write(BufferedFile& out, std::uint64_t offset) const {
    out.writeValue(std::array{static_cast<std::uint32_t>(offset + size()), valueCount_,
                              static_cast<std::uint32_t>(values_.size())});
    out.writeValue(static_cast<std::uint8_t>(name_.size()));
    out.write(name_);
    out.write(values_);
    offset += nullRecord.size() + name_.size() + values_.size();
    for (const Record& child : children_) {
        child.write(out, offset);
        offset += child.size();
    }
    if (endsWithNullRecord()) {
        out.write(nullRecord);
    }
}

void addFileIdentity(Record& root) {
    root.add("FileId", Bytes(fileId.begin(), fileId.end()));
    root.add("CreationTime", creationTime);
}

Status writeRecords(const Record& root, BufferedFile& out, Progress& progress) {
    // Offsets have 32 bits, and some readers take them as signed.
    constexpr std::uint64_t largestFbx = (std::uint64_t{1} << 31) - 256;
    if (root.size() > largestFbx) {
        return fail("an FBX file can hold 2 GiB, and this would be larger; export it in parts, or as glTF");
    }
    progress.start("Writing", root.size());
    out.write(fileMagic);
    out.writeValue(fileVersion);
    std::uint64_t offset = fileMagic.size() + sizeof(fileVersion);
    for (const Record& record : root.children()) {
        record.write(out, offset);
        offset += record.size();
    }
    out.write(nullRecord);

    // The version that follows starts at a multiple of 16, after 5 to 20 zeros.
    out.write(footerId);
    offset += nullRecord.size() + footerId.size() + 4;
    out.write(Bytes(4 + 16 - offset % 16));
    out.writeValue(fileVersion);
    out.write(Bytes(120));
    out.write(footerMagic);
    return {};
}

} // namespace tuff::fbx
