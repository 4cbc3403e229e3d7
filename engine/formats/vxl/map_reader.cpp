#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/vxl/map.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff::vxl {
namespace {

/// Visits the slabs of the sixteen by sixteen columns from a corner, each with its column's place among them.
template <class Visit>
void forEachSlab(const RawMap& map, Int3 corner, Visit visit) {
    for (int z = 0; z < std::min(map.header.size.z - corner.z, chunkEdge); ++z) {
        ByteView columns = map.columnsFrom(corner.x, corner.z + z);
        for (int x = 0; !columns.empty(); ++x) {
            columns = map.walkColumn(columns, [&](const Slab& slab) { visit(x, z, slab); });
        }
    }
}

/// A stack of chunks, top first. The last one repeats to the bottom.
std::vector<Node> decodeTile(const RawMap& map, Int3 corner, MaterialId material) {
    // From this depth down, no column changes.
    int settled = 0;
    forEachSlab(map, corner,
                [&](int, int, const Slab& slab) { settled = std::max(settled, slab.start + slab.top); });
    const int depth = std::min(map.header.size.y, (settled + 2 * chunkEdge - 1) / chunkEdge * chunkEdge);

    std::vector<Chunk<Voxel>> chunks(depth / chunkEdge);
    // A hidden cell takes the nearest colour above it.
    Voxel inherited(material, grey);
    forEachSlab(map, corner, [&](int x, int z, const Slab& slab) {
        const std::uint8_t* colour = slab.colours;
        Voxel voxel = inherited;
        for (int down = slab.start; down < std::min(slab.end, depth); ++down) {
            if (down < slab.start + slab.top || down >= slab.end - slab.bottom) {
                voxel = Voxel(material, {colour[2], colour[1], colour[0]});
                colour += 4;
            }
            chunks[down / chunkEdge][Int3(x, ~down, z)] = voxel;
        }
        inherited = slab.last ? Voxel(material, grey) : voxel;
    });
    std::vector<Node> nodes(chunks.size());
    std::ranges::transform(chunks, nodes.begin(),
                           [](const Chunk<Voxel>& chunk) { return Node::chunk(chunk); });
    return nodes;
}

} // namespace

Result<Volume> decodeMap(const RawMap& map, MaterialId material, Progress& progress) {
    const Int3 count = chunksOf({Int3(0), map.header.size}).size();
    const auto tileAt = [&](std::size_t index) { return Int3(index % count.x, 0, index / count.x); };
    std::vector<std::vector<Node>> tiles(std::size_t(count.x) * count.z);
    TUFF_CHECK(parallelFor("Reading", tiles.size(), progress, [&](std::size_t i) {
        tiles[i] = decodeTile(map, tileAt(i) * chunkEdge, material);
    }));
    VolumeWriter writer;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        for (int depth = 0; depth < count.y; ++depth) {
            if (const Node& chunk = tiles[i][std::min<std::size_t>(depth, tiles[i].size() - 1)];
                !chunk.isAir()) {
                writer.setNode(NodePlace::ofChunk(tileAt(i) + Int3(0, count.y - 1 - depth, 0)), chunk);
            }
        }
    }
    return writer.commit();
}

bool wasOpenedAs(const Document& document, const Dialect& dialect) {
    const auto map = document.attachments.find(mapAttachment);
    const auto* format =
        map == document.attachments.end() ? nullptr : findValue<std::string>(map->second.values, "format");
    return format && *format == dialect.format;
}

Result<Document> readMap(const ReadContext& context, const Dialect& dialect) {
    const ByteView file = context.source.bytes();
    TUFF_TRY(map, RawMap::parse(file, dialect));
    if (!map.trailer.empty()) {
        context.warnings.push_back(
            fmt::format("ignored {} after the last column", countOf(map.trailer.size(), "byte")));
    }

    Document document;
    TUFF_TRY(volume, decodeMap(map, document.palette->defaultMaterial, context.progress));
    Layer layer{document.takeLayerId(), "Map", VolumeContent{volume, Box{Int3(0), map.header.size}}};
    Attachment kind{.values = {{"format", std::string(dialect.format)}}};
    if (file.size() <= mostCarriedBytes) {
        layer.attachments.emplace(sourceAttachment,
                                  Attachment{1, kind.values, Shared(Bytes(file.begin(), file.end()))});
    }
    document.layers.emplace_back(std::move(layer));

    kind.values["size"] = map.header.size;
    if (const std::optional<MapCamera>& camera = map.header.camera) {
        kind.bytes = Shared(Bytes(camera->begin(), camera->end()));
    }
    document.attachments.emplace(mapAttachment, std::move(kind));
    return document;
}

} // namespace tuff::vxl
