#include "engine/document/flatten.hpp"

#include "engine/core/text.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/transform.hpp"

namespace tuff {
namespace {

Result<Box> footprint(const PlacedVolume& placed, Length voxelSize) {
    const auto [low, high] = placed.placement.cellsCovering(placed.volume.bounds(), voxelSize);
    for (int axis = 0; axis < 3; ++axis) {
        if (low[axis] < -coordinateLimit || high[axis] > coordinateLimit) {
            return fail("a layer reaches more than {} voxels from the origin", groupDigits(coordinateLimit));
        }
    }
    return Box{Int3(low), Int3(high)};
}

bool matchesGrid(const Placement& placement, Length voxelSize) {
    return placement.voxelSize == voxelSize && placement.origin % voxelSize.micrometres == Long3(0);
}

/// The layer's cell under the centre of a cell of the result. Lengths are doubled to keep halves whole.
Int3 sourceCell(const Placement& placement, Int3 cell, Length voxelSize) {
    const Long3 centre =
        (Long3(cell) + Long3(cell) + Long3(1)) * voxelSize.micrometres - placement.origin - placement.origin;
    Int3 turned;
    for (int axis = 0; axis < 3; ++axis) {
        turned[axis] = static_cast<int>(floorDivide(centre[axis], 2 * placement.voxelSize.micrometres));
    }
    return GridTransform{placement.axes.inverse()}.cell(turned);
}

Result<Volume> resample(const PlacedVolume& placed, const Box& cells, Length voxelSize, Progress& progress) {
    std::vector<ChunkId> chunks;
    forEachCell(chunksOf(cells), [&](Int3 chunk) { chunks.emplace_back(chunk); });
    const auto sample = [&](ChunkId chunk) {
        const Box box = NodePlace{chunk.origin(), 0}.box();
        const Box source = Box::spanning(sourceCell(placed.placement, box.min, voxelSize),
                                         sourceCell(placed.placement, box.max - 1, voxelSize));
        if (const std::optional<Voxel> even = uniformOver(placed.volume, source)) {
            return Node(*even);
        }
        Chunk<Voxel> voxels;
        forEachCell(cells.clipped(box), [&](Int3 cell) {
            voxels[cell] = placed.volume.at(sourceCell(placed.placement, cell, voxelSize));
        });
        return Node::chunk(voxels);
    };
    return rebuildChunks({}, chunks, sample, progress);
}

std::string resampledWarning(std::size_t layers, Length voxelSize) {
    return fmt::format("resampled {} to voxels of {} m", countOf(layers, "layer"), voxelSize.metres());
}

struct GridBaker {
    const Document& document;
    UnseenLayers unseen;
    Progress& progress;
    std::map<LayerId, const Layer*> index = document.index();
    Length voxelSize = finestVoxelSize(placeVisibleLayers(document));
    std::size_t resampled = 0;
    std::uint32_t nextId = 1;
    std::map<LayerId, PlacedVolume> origins;

    Result<GroupContent> bake(const GroupContent& group, const Placement& parent) {
        std::vector<const Layer*> wanted;
        GroupContent baked;
        if (unseen == UnseenLayers::Drop) {
            forEachShown(group, [&](const Layer& layer) { wanted.push_back(&layer); });
        } else {
            std::ranges::transform(group.children, std::back_inserter(wanted), &Shared<Layer>::get);
            baked = {{}, group.flipbook, group.currentFrame};
        }
        for (const Layer* layer : wanted) {
            TUFF_TRY(child, bake(*layer, parent.of(*layer)));
            baked.children.emplace_back(std::move(child));
        }
        return baked;
    }

    Result<Layer> bake(const Layer& layer, Placement placement) {
        const Layer& owner = *ownerOf(index, layer);
        Layer baked{.id = LayerId{nextId++},
                    .name = layer.name,
                    .visible = layer.visible,
                    .voxelSize = voxelSize,
                    .frameMilliseconds = layer.frameMilliseconds};
        if (const GroupContent* group = owner.asGroup()) {
            TUFF_TRY(inner, bake(*group, placement));
            baked.content = std::move(inner);
            return baked;
        }
        placement.voxelSize = owner.voxelSize;
        origins[baked.id] = {layer.id, owner.id, owner.asVolume()->volume, placement};
        TUFF_TRY(flat, flatten(document, {origins[baked.id]}, progress, voxelSize));
        resampled += flat.warnings.size();
        baked.content = VolumeContent{flat.volume};
        return baked;
    }
};

} // namespace

Length finestVoxelSize(const std::vector<PlacedVolume>& placed) {
    const auto finest = std::ranges::min_element(placed, {}, [](const PlacedVolume& one) {
        return std::pair(one.volume.empty(), one.placement.voxelSize);
    });
    return finest == placed.end() ? defaultVoxelSize : finest->placement.voxelSize;
}

Result<FlatModel> flatten(const Document& document, Progress& progress) {
    return flatten(document, placeVisibleLayers(document), progress);
}

Result<FlatModel> flatten(const Document& document, std::vector<PlacedVolume> layers, Progress& progress,
                          std::optional<Length> voxelSize) {
    FlatModel flat{.voxelSize = voxelSize.value_or(finestVoxelSize(layers))};
    std::erase_if(layers, [](const PlacedVolume& placed) { return placed.volume.empty(); });

    // Check every size before any work is done.
    std::vector<Box> footprints;
    std::size_t resampled = 0;
    for (const PlacedVolume& placed : layers) {
        TUFF_TRY(cells, footprint(placed, flat.voxelSize));
        footprints.push_back(cells);
        if (matchesGrid(placed.placement, flat.voxelSize)) {
            continue;
        }
        ++resampled;
        if (cells.cellCount() > mostResampledCells) {
            return fail(
                "\"{}\" would span over {} cells at the finest voxel size, {} m; hide it or the finer layers",
                document.find(placed.layer)->name,
                groupDigits(static_cast<std::uint64_t>(mostResampledCells)), flat.voxelSize.metres());
        }
    }
    if (resampled > 0) {
        flat.warnings.push_back(resampledWarning(resampled, flat.voxelSize));
    }

    for (std::size_t i = 0; i < layers.size(); ++i) {
        progress.start("Merging layers", layers.size());
        progress.advance(i);
        const Placement& placement = layers[i].placement;
        TUFF_TRY(inGrid,
                 matchesGrid(placement, flat.voxelSize)
                     ? transformed(layers[i].volume,
                                   {placement.axes, Int3(placement.origin / flat.voxelSize.micrometres)},
                                   progress)
                     : resample(layers[i], footprints[i], flat.voxelSize, progress));
        TUFF_TRY(merged, overlay(flat.volume, inGrid, progress));
        flat.volume = merged;
    }
    return flat;
}

Result<Document> inOneGrid(const Document& document, UnseenLayers unseen, Warnings& warnings,
                           Progress& progress, std::map<LayerId, PlacedVolume>* origins) {
    GridBaker baker{document, unseen, progress};
    TUFF_TRY(root, baker.bake(GroupContent{document.layers}, Placement()));
    if (baker.resampled > 0) {
        warnings.push_back(resampledWarning(baker.resampled, baker.voxelSize));
    }
    if (origins) {
        *origins = std::move(baker.origins);
    }
    return Document{.layers = std::move(root.children),
                    .palette = document.palette,
                    .attachments = document.attachments,
                    .nextLayerId = baker.nextId};
}

} // namespace tuff
