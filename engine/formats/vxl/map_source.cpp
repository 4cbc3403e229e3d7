#include "engine/formats/vxl/map_source.hpp"

namespace tuff::vxl {
namespace {

using ColumnSet = std::array<std::uint16_t, chunkEdge>;

ColumnSet changedColumns(const Volume& old, const Volume& now, Int3 corner, int height) {
    ColumnSet changed{};
    for (; corner.y < height; corner.y += chunkEdge) {
        const Node& before = old.nodeAt({corner, 0});
        const Node& after = now.nodeAt({corner, 0});
        if (before == after) {
            continue;
        }
        Chunk<Voxel> first;
        Chunk<Voxel> second;
        before.unpack(first);
        after.unpack(second);
        for (int i = 0; i < chunkCells; ++i) {
            // A map has no materials.
            const bool same =
                first[i].solid() == second[i].solid() && first[i].colour() == second[i].colour();
            changed[cellOfIndex(i).z] |= static_cast<std::uint16_t>((same ? 0 : 1) << cellOfIndex(i).x);
        }
    }
    return changed;
}

} // namespace

Result<std::optional<MapSource>> MapSource::of(const Document& document, const Dialect& dialect, Int3 size,
                                               Progress& progress) {
    for (const auto& [id, layer] : document.index()) {
        const auto found = layer->attachments.find(sourceAttachment);
        const Attachment kept = found == layer->attachments.end() ? Attachment() : found->second;
        const auto* format = findValue<std::string>(kept.values, "format");
        if (kept.version != 1 || !kept.bytes || !format || *format != dialect.format) {
            continue;
        }
        if (const Result<RawMap> map = RawMap::parse(**kept.bytes, dialect);
            map && map->header.size == size) {
            TUFF_TRY(volume, decodeMap(*map, document.palette->defaultMaterial, progress));
            return MapSource{*kept.bytes, *map, volume};
        }
    }
    return std::nullopt;
}

ColumnSet MapSource::disturbedColumns(const Volume& now, Int3 corner) const {
    const auto changed = [&](int x, int z) {
        return changedColumns(volume, now, corner + Int3(x, 0, z) * chunkEdge, map.header.size.y);
    };
    const ColumnSet own = changed(0, 0);
    const ColumnSet left = changed(-1, 0);
    const ColumnSet right = changed(1, 0);
    ColumnSet disturbed{};
    for (int z = 0; z < chunkEdge; ++z) {
        const unsigned before = z == 0 ? changed(0, -1).back() : own[z - 1];
        const unsigned after = z == chunkEdge - 1 ? changed(0, 1).front() : own[z + 1];
        disturbed[z] = static_cast<std::uint16_t>(own[z] | own[z] << 1 | own[z] >> 1 | left[z] >> 15 |
                                                  right[z] << 15 | before | after);
    }
    return disturbed;
}

void dropSources(Document& document) {
    const Document before = document;
    forEachLayer(before.layers, [&](const Layer& layer) {
        if (layer.attachments.contains(sourceAttachment)) {
            document.changeLayer(layer.id,
                                 [](Layer& own) { own.attachments.erase(std::string(sourceAttachment)); });
        }
    });
}

} // namespace tuff::vxl
