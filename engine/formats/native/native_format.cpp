#include "tuff/core/text.hpp"
#include "tuff/formats/builtin_formats.hpp"
#include "tuff/formats/native/outline.hpp"
#include "tuff/formats/save.hpp"

namespace tuff {
namespace {

using namespace native;

constexpr std::string_view outlineTag = "DOCU";
constexpr std::string_view blobTag = "BLOB";

Result<Document> read(const ReadContext& context) {
    TUFF_TRY(sections, listSections(context.source.bytes()));
    Blobs blobs;
    const Section* outline = nullptr;
    for (const Section& section : sections) {
        if (section.tag == outlineTag) {
            outline = &section;
        } else if (section.tag == blobTag) {
            TUFF_TRY(blob, section.unpack());
            blobs.emplace_back(std::move(blob));
        } else if (section.tag != chunkTag && section.tag != branchTag) {
            if (section.required) {
                return fail(
                    "the file has a part (\"{}\") that this Tuff cannot read; open it with a newer Tuff",
                    cleanText(section.tag));
            }
            context.warnings.push_back(
                fmt::format("skipped a part (\"{}\") that a newer Tuff wrote", cleanText(section.tag)));
        }
    }
    if (!outline) {
        return fail("the file is damaged: it has no list of layers");
    }
    TUFF_TRY(text, outline->unpack());
    TUFF_TRY(nodes, NodeTable::read(sections, context.progress));
    return readOutline(text, nodes, blobs);
}

Status write(const WriteContext& context, const NoParameters&) {
    TUFF_TRY(file, encodeDocument(context.document, context.progress));
    context.sink.main().write(file);
    return {};
}

} // namespace

Result<Bytes> encodeDocument(const Document& document, Progress& progress) {
    NodeTableWriter nodes;
    Blobs blobs;
    Bytes file = fileHeader();
    TUFF_TRY(outline, packSection(outlineTag, bytesOf(writeOutline(document, nodes, blobs))));
    appendBytes(file, outline);
    for (const Shared<Bytes>& blob : blobs) {
        TUFF_TRY(section, packSection(blobTag, *blob));
        appendBytes(file, section);
    }
    TUFF_CHECK(nodes.appendSections(file, progress));
    appendBytes(file, endSection());
    if (file.size() > largestInputFile) {
        return fail("the file would be larger than the limit of {} GiB", largestInputFile >> 30);
    }
    return file;
}

void addNativeFormat(FormatRegistry& registry) {
    registry.add(
        withWriter({std::string(nativeFormat),
                    "Tuff document",
                    ".tuff",
                    {.layers = true, .hiddenLayers = true, .surfaces = true, .frames = true, .tree = true},
                    startingWith(magic),
                    read},
                   ParameterTable<NoParameters>(), write));
}

} // namespace tuff
