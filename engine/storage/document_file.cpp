#include "engine/storage/document_file.hpp"

#include "engine/storage/manifest.hpp"

namespace tuff {

using namespace native;

Result<Document> decodeDocument(ByteView file, Warnings& warnings, Progress& progress) {
    TUFF_TRY(sections, listSections(file));
    const SortedSections parts = sortSections(sections, warnings);
    if (parts.unreadable) {
        return fail("the file has a part (\"{}\") that this Tuff cannot read; open it with the Tuff that "
                    "wrote it, or a newer Tuff",
                    *parts.unreadable);
    }
    if (!parts.manifest) {
        return fail("the file is damaged: it has no list of layers");
    }
    TUFF_TRY(text, parts.manifest->unpack());
    TUFF_TRY(blobs, unpackBlobs(parts.blobs));
    TUFF_TRY(nodes, NodeTable::read(sections, NodeTable::Damage::Refuse, progress));
    return readManifest(text, {nodes, blobs});
}

// What matters most comes first, for a file that is cut short. The manifest is there twice, as nothing can
// be salvaged without it.
Status encodeDocument(const Document& document, const std::function<Status(ByteView)>& take,
                      Progress& progress) {
    std::uint64_t size = 0;
    const Output out = [&](ByteView bytes) {
        size += bytes.size();
        return size > largestInputFile
                   ? fail("the file would be larger than the limit of {} GiB", largestInputFile >> 30)
                   : take(bytes);
    };
    NodeTableWriter nodes;
    Blobs blobs;
    TUFF_TRY(manifest, packSection(manifestTag, bytesOf(writeManifest(document, nodes, blobs))));
    TUFF_CHECK(out(fileHeader()));
    TUFF_CHECK(out(manifest));
    TUFF_CHECK(nodes.writeSections(out, progress));
    for (const Shared<Bytes>& blob : blobs) {
        TUFF_CHECK(writeSection(out, blobTag, *blob));
    }
    TUFF_CHECK(out(manifest));
    return writeSection(out, endTag, {});
}

Result<Bytes> encodeDocument(const Document& document, Progress& progress) {
    Bytes file;
    TUFF_CHECK(encodeDocument(
        document,
        [&](ByteView bytes) {
            appendBytes(file, bytes);
            return Status();
        },
        progress));
    return file;
}

} // namespace tuff
