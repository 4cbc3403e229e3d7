#include "engine/formats/vxl/map_layout.hpp"

#include "engine/core/text.hpp"
#include "engine/formats/layered.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/transform.hpp"

namespace tuff::vxl {
namespace {

std::optional<Int3> importedSize(const Document& document) {
    const auto map = document.attachments.find(mapAttachment);
    const Int3* size =
        map == document.attachments.end() ? nullptr : findValue<Int3>(map->second.values, "size");
    return size && Box{Int3(1), Int3(largestMap + 1)}.contains(*size) ? std::optional(*size) : std::nullopt;
}

/// The cells of the lowest layer that must be solid and are not. A hole that the map came with may stay.
Result<Volume> missingFloor(const MapLayout& map, const Progress& progress) {
    const Box lowest{Int3(0), {map.size.x, 1, map.size.z}};
    const Volume floor = filled({}, lowest, Voxel(1, grey));
    TUFF_TRY(needed, occupancyOf(map.source ? cropped(map.source->volume, lowest) : floor, progress));
    TUFF_TRY(present, occupancyOf(cropped(map.volume, lowest), progress));
    return inside(floor, needed.without(present), progress);
}

Status fitInBox(MapLayout& map, const WriteOptions& options, Warnings& warnings) {
    const Volume inside = cropped(map.volume, {Int3(0), map.size});
    if (inside == map.volume) {
        return {};
    }
    const Int3 size = map.volume.bounds().size();
    if (!options.crop) {
        return fail("the model, {} by {} and {} tall, {} the map, {} by {} and {} tall; choose crop (<crop>) "
                    "to cut it off",
                    size.x, size.z, size.y, map.imported ? "reaches outside" : "does not fit", map.size.x,
                    map.size.z, map.size.y);
    }
    warnings.push_back(fmt::format("cut off {} outside the map",
                                   countOf(map.volume.solidCount() - inside.solidCount(), "voxel")));
    map.volume = inside;
    return {};
}

Status addFloor(MapLayout& map, const WriteContext& context) {
    TUFF_TRY(floor, missingFloor(map, context.progress));
    if (floor.empty()) {
        return {};
    }
    if (!map.imported && map.volume.bounds().max.y < map.size.y) {
        TUFF_TRY(raised, transformed(map.volume, {.offset = {0, 1, 0}}, context.progress));
        map.volume = raised;
        map.grid.origin.y -= map.grid.voxelSize.micrometres;
        TUFF_TRY(whole, missingFloor(map, context.progress));
        floor = whole;
    }
    context.warnings.push_back(
        fmt::format("added a grey floor of {}, because a map's lowest layer is always solid",
                    countOf(floor.solidCount(), "voxel")));
    TUFF_TRY(floored, overlay(map.volume, floor, context.progress));
    map.volume = floored;
    return {};
}

} // namespace

Result<MapLayout> layOutMap(const WriteContext& context, const Dialect& dialect,
                            const WriteOptions& options) {
    TUFF_TRY(flat, flattenFor(context));

    const std::optional<Int3> imported = options.mapSize ? std::nullopt : importedSize(context.document);
    MapLayout map{flat.volume, imported.value_or(Int3(0)), imported.has_value()};
    map.grid.voxelSize = flat.voxelSize;
    if (!imported) {
        map.grid.origin = Long3(flat.volume.bounds().min) * flat.voxelSize.micrometres;
        TUFF_TRY(moved, movedToOrigin(flat.volume, context.progress));
        map.volume = moved;
        const Int3 size = moved.bounds().size();
        const auto holding = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(size.x, size.z))));
        map.size = Int3(options.mapSize.value_or(std::min(holding, largestMap)));
    }
    const bool keepsOwnBox = imported && wasOpenedAs(context.document, aceOfSpades) &&
                             imported->x == imported->z && imported->y <= voxlap.height &&
                             imported->y % chunkEdge == 0;
    if (dialect.hasHeader) {
        map.size.y = dialect.height;
    } else if (!keepsOwnBox) {
        map.size = {aceOfSpadesSide, dialect.height, aceOfSpadesSide};
    }

    if (imported) {
        TUFF_TRY(source, MapSource::of(context.document, dialect, map.size, context.progress));
        map.source = std::move(source);
    }

    TUFF_CHECK(fitInBox(map, options, context.warnings));
    TUFF_CHECK(addFloor(map, context));
    return map;
}

} // namespace tuff::vxl
