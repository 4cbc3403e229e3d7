#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/native/outline.hpp"
#include "engine/formats/save.hpp"

namespace tuff {
namespace {

using namespace native;

Result<Document> readTuff(const ReadContext& context) {
    TUFF_TRY(sections, listSections(context.source.bytes()));
    const Parts parts = sortSections(sections, context.warnings);
    if (parts.unreadable) {
        return fail("the file has a part (\"{}\") that this Tuff cannot read; open it with the Tuff that "
                    "wrote it, or a newer Tuff",
                    *parts.unreadable);
    }
    if (!parts.outline) {
        return fail("the file is damaged: it has no list of layers");
    }
    TUFF_TRY(text, parts.outline->unpack());
    TUFF_TRY(blobs, unpackBlobs(parts.blobs));
    TUFF_TRY(nodes, NodeTable::read(sections, NodeTable::Damage::Refuse, context.progress));
    return readOutline(text, {nodes, blobs});
}

/// What matters most comes first, for a file that is cut short. The outline is there twice, as nothing can
/// be salvaged without it.
Status encodeTuff(const Document& document, const std::function<Status(ByteView)>& take, Progress& progress) {
    std::uint64_t size = 0;
    const Output out = [&](ByteView bytes) {
        size += bytes.size();
        return size > largestInputFile
                   ? fail("the file would be larger than the limit of {} GiB", largestInputFile >> 30)
                   : take(bytes);
    };
    NodeTableWriter nodes;
    Blobs blobs;
    TUFF_TRY(outline, packSection(outlineTag, bytesOf(writeOutline(document, nodes, blobs))));
    TUFF_CHECK(out(fileHeader()));
    TUFF_CHECK(out(outline));
    TUFF_CHECK(nodes.writeSections(out, progress));
    for (const Shared<Bytes>& blob : blobs) {
        TUFF_CHECK(writeSection(out, blobTag, *blob));
    }
    TUFF_CHECK(out(outline));
    return writeSection(out, endTag, {});
}

Status writeTuff(const WriteContext& context, const NoParameters&) {
    return encodeTuff(
        context.document,
        [&file = context.sink.main()](ByteView bytes) {
            file.write(bytes);
            return file.status();
        },
        context.progress);
}

} // namespace

Result<Bytes> encodeDocument(const Document& document, Progress& progress) {
    Bytes file;
    TUFF_CHECK(encodeTuff(
        document,
        [&](ByteView bytes) {
            appendBytes(file, bytes);
            return Status();
        },
        progress));
    return file;
}

void addNativeFormat(FormatRegistry& registry) {
    registry.add(
        withWriter({std::string(nativeFormat),
                    "Tuff document",
                    ".tuff",
                    {.layers = true, .hiddenLayers = true, .surfaces = true, .frames = true, .tree = true},
                    startingWith(native::magic),
                    readTuff},
                   ParameterTable<NoParameters>(), writeTuff));
}

} // namespace tuff
