#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/pvox/index.hpp"
#include "engine/formats/pvox/material_ids.hpp"
#include "engine/formats/pvox/record.hpp"
#include "engine/generate/play/player.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff {
namespace {

using namespace pvox;

/// Four bytes are red, green, blue and material; one or two are a material id.
template <class Element>
Voxel toVoxel(Element element, const Palette& palette) {
    if constexpr (sizeof(Element) == 4) {
        return Voxel::fromBits(element >> 24 == 0 && element != 0
                                   ? element | std::uint32_t{palette.defaultMaterial} << 24
                                   : element);
    } else {
        const int id = element;
        return id <= Palette::size ? palette.voxel(static_cast<MaterialId>(id))
                                   : Voxel(palette.defaultMaterial, polyphaseColour(id));
    }
}

template <class Element>
Result<std::vector<Node>> readRecords(const ReadContext& context, const Palette& palette) {
    std::vector<Node> nodes;
    bool largeIds = false;
    context.progress.start("Reading", context.source.bytes().size());
    for (ByteReader reader(context.source.bytes()); reader.remaining() > 0;) {
        TUFF_CHECK(context.progress.status());
        const std::size_t before = reader.remaining();
        const auto elements = readRecord<Element>(reader);
        if (!elements) {
            return fail("record {} {}", nodes.size() + 1, describe(elements.error()));
        }
        largeIds =
            largeIds || (sizeof(Element) == 2 && int(std::ranges::max(elements->values)) > Palette::size);
        Chunk<Voxel> voxels;
        std::ranges::transform(elements->values, voxels.values.begin(),
                               [&](Element element) { return toVoxel(element, palette); });
        nodes.push_back(Node::chunk(voxels));
        context.progress.advance(before - reader.remaining());
    }
    if (largeIds) {
        context.warnings.emplace_back("kept only the colour of material ids above 255");
    }
    return nodes;
}

Result<std::vector<Node>> readAllRecords(const ReadContext& context, const Palette& palette) {
    ByteReader first(context.source.bytes());
    const auto size = readElementSize(first);
    if (!size) {
        return fail("the file {}", describe(size.error()));
    }
    switch (*size) {
    case 1:
        return readRecords<std::uint8_t>(context, palette);
    case 2:
        return readRecords<std::uint16_t>(context, palette);
    case 4:
        return readRecords<std::uint32_t>(context, palette);
    default:
        return fail("its elements have {} bytes, and only 1, 2 and 4 have a known meaning", *size);
    }
}

/// The document carries Index::others.
constexpr const char* pvoxAttachment = "pvox";

Result<Index> loadIndex(const Source& source, const std::string& name) {
    TUFF_TRY(bytes, source.readSibling(name));
    const Source file(source.path().parent_path() / name, bytes);
    TUFF_TRY(index, inFile(utf8Of(file.path()), file.text().and_then(readIndex)));
    if (!index.checksum.empty() && index.checksum != checksumOf(source.bytes())) {
        return fail("the file is damaged, or {} was written for another file: their checksums differ", name);
    }
    return index;
}

Result<Document> readPvox(const ReadContext& context) {
    const std::string indexName = context.source.fileName() + ".json";
    const bool indexed = context.source.hasSibling(indexName);
    TUFF_TRY(index, indexed ? loadIndex(context.source, indexName) : Index{.chunks = {Int3(0)}});
    TUFF_TRY(nodes, readAllRecords(context, index.palette));
    if (nodes.size() != index.chunks.size()) {
        return indexed ? fail("the file has {}, but {} lists {}", countOf(nodes.size(), "record"), indexName,
                              index.chunks.size())
                       : fail("the file has {}, and {}, which says where each goes, is missing",
                              countOf(nodes.size(), "record"), indexName);
    }
    VolumeWriter writer;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        writer.setNode(NodePlace::ofChunk(index.chunks[i]), nodes[i]);
    }
    const Volume volume = writer.commit();
    if (!Box::everything().contains(index.origin) ||
        !Box::everything().contains(volume.bounds().moved(index.origin))) {
        return fail("the origin in {} puts the model out of range", indexName);
    }
    TUFF_TRY(placed, transformed(volume, {.offset = index.origin}, context.progress));
    Document document{.palette = Shared(index.palette)};
    carry(document.attachments, pvoxAttachment, bytesOf(index.others));
    document.layers.emplace_back(Layer{.id = document.takeLayerId(),
                                       .name = "Model",
                                       .content = VolumeContent{placed},
                                       .voxelSize = index.voxelSize});
    return document;
}

enum class ElementSize { One, Two, Four };

struct PvoxOptions {
    ElementSize elementSize = ElementSize::Four;
    IdSource ids = IdSource::Auto;
};

template <class Element>
Bytes recordOf(const Node& node) {
    Chunk<Voxel> voxels;
    node.unpack(voxels);
    Chunk<Element> elements;
    std::ranges::transform(voxels.values, elements.values.begin(), [](Voxel voxel) {
        return static_cast<Element>(sizeof(Element) == 4 ? voxel.bits() : voxel.material());
    });
    Bytes record;
    appendRecord(record, elements);
    return record;
}

/// The index holds the document's palette, so a voxel takes only an entry of its own surface and liquid.
Result<Volume> withIdsOfIndex(const Volume& volume, IdSource source, const WriteContext& context) {
    const Palette& palette = *context.document.palette;
    const auto alike = [&, liquids = palette.liquidMaterials()](MaterialId from, MaterialId to) {
        return !palette.entries[to].blank && palette.entries[to].surface == palette.entries[from].surface &&
               liquids[to] == liquids[from];
    };
    return withStoredIds(volume, palette, {source, palette, alike}, context.warnings, context.progress);
}

Status writePvox(const WriteContext& context, const PvoxOptions& options) {
    TUFF_TRY(flat, flattenFor(context));
    TUFF_TRY(stored, options.elementSize == ElementSize::Four
                         ? flat.volume
                         : withIdsOfIndex(flat.volume, options.ids, context));
    TUFF_TRY(volume, movedToOrigin(stored, context.progress));
    TUFF_TRY(chunks, listChunks(volume));
    // An empty model is one record of air.
    Index index{std::vector(std::max<std::size_t>(chunks.size(), 1), Int3(0)), flat.volume.bounds().min,
                flat.voxelSize, *context.document.palette};
    std::ranges::transform(chunks, index.chunks.begin(), &ChunkId::coordinates);

    const auto encode = std::array{recordOf<std::uint8_t>, recordOf<std::uint16_t>,
                                   recordOf<std::uint32_t>}[static_cast<int>(options.elementSize)];
    std::vector<Bytes> records(index.chunks.size());
    TUFF_CHECK(parallelFor("Writing", records.size(), context.progress, [&](std::size_t i) {
        records[i] = encode(volume.nodeAt(NodePlace::ofChunk(index.chunks[i])));
    }));
    Bytes data;
    for (Bytes& record : records) {
        appendBytes(data, std::exchange(record, {}));
    }
    if (data.size() > largestInputFile) {
        return fail("the file would be larger than the limit of {} GiB", largestInputFile >> 30);
    }
    index.checksum = checksumOf(data);
    index.others = textOf(carried(context.document.attachments, pvoxAttachment));
    context.sink.main().write(data);
    context.sink.sibling(context.sink.fileName() + ".json").write(bytesOf(writeIndex(index)));
    return {};
}

} // namespace

void addPvoxFormat(FormatRegistry& registry) {
    registry.add(withWriter(
        {"pvox", "PVOX chunks", ".pvox", {.surfaces = true}, startingWith(pvox::magic), readPvox},
        ParameterTable<PvoxOptions>()
            .add(&PvoxOptions::elementSize,
                 {.name = "element_size",
                  .help = "Bytes a voxel: 4 stores colour and material; 1 and 2 store material ids",
                  .choices = {"1", "2", "4"},
                  .label = "Voxel bytes"})
            .add(&PvoxOptions::ids, idSourceParameter()),
        writePvox));
}

} // namespace tuff
