#include "engine/document/flatten.hpp"

#include "engine/blocks/turning.hpp"
#include "engine/core/text.hpp"
#include "engine/document/export_tree.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/volume/merge.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/watertight_resample.hpp"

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

/// Brings volumes into the world's grid, and counts those for which that is not exact.
class Regridder {
public:
    Regridder(const Document& document, Length voxelSize)
        : document_(document), voxelSize_(voxelSize), posed_(document) {}

    /// Checks and counts a volume that is not empty, before any work is done.
    Status admit(const PlacedVolume& placed) {
        TUFF_TRY(cells, footprint(placed, voxelSize_));
        const Placement& placement = placed.placement;
        const bool sameSize = placement.voxelSize == voxelSize_;
        if (!placement.residual && sameSize) {
            if (placement.origin % voxelSize_.micrometres != Long3(0)) {
                posedCount_ += posed_.movesOffGrid(placed) ? 1 : 0;
                otherCount_ += posed_.holds(placed) ? 0 : 1;
            }
            return {};
        }
        ++(placement.residual ? posedCount_ : otherCount_);
        if (cells.cellCount() <= mostResampledCells) {
            return {};
        }
        const Layer* layer = document_.find(placed.layer);
        const std::string name = layer ? layer->name : "";
        return sameSize ? checkPosedSize(cells, name)
                        : fail("\"{}\" would span over {} cells at the finest voxel size, {} m; hide it or "
                               "the finer layers",
                               name, groupDigits(static_cast<std::uint64_t>(mostResampledCells)),
                               voxelSize_.metres());
    }

    Result<VolumeInstance> inGrid(PlacedVolume placed, Progress& progress) const {
        const Placement& placement = placed.placement;
        TUFF_TRY(turned,
                 withTurnedBlocks(placed.volume, placement.axes, document_.palette->blocks, progress));
        placed.volume = turned;
        if (!placement.residual && placement.voxelSize == voxelSize_) {
            return VolumeInstance{turned, {placement.axes, Int3(placement.cellsCovering({}, voxelSize_)[0])}};
        }
        TUFF_TRY(
            voxels,
            placement.residual
                ? resampledWatertight(
                      turned, AffineMap{glm::dmat3(1 / voxelSize_.metres())}.after(placement.toWorldMap()),
                      progress)
                : resample(placed, placement.boxCovering(turned.bounds(), voxelSize_), voxelSize_, progress));
        return VolumeInstance{voxels};
    }

    void addWarnings(Warnings& warnings) const {
        if (otherCount_ > 0) {
            warnings.push_back(fmt::format("resampled {} to voxels of {} m", countOf(otherCount_, "layer"),
                                           voxelSize_.metres()));
        }
        if (posedCount_ > 0) {
            warnings.push_back(resampledPosesWarning(posedCount_));
        }
    }

private:
    const Document& document_;
    Length voxelSize_;
    PosedLayers posed_;
    std::size_t posedCount_ = 0;
    std::size_t otherCount_ = 0;
};

struct GridBaker {
    const Document& document;
    UnseenLayers unseen;
    Progress& progress;
    std::map<LayerId, const Layer*> index = document.index();
    Length voxelSize = finestVoxelSize(placeVisibleLayers(document));
    Regridder regridder{document, voxelSize};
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
        const PlacedVolume& placed =
            origins[baked.id] = {layer.id, owner.id, owner.asVolume()->volume, placement};
        if (!placed.volume.empty()) {
            TUFF_CHECK(regridder.admit(placed));
            TUFF_TRY(instance, regridder.inGrid(placed, progress));
            TUFF_TRY(voxels, transformed(instance.volume, instance.transform, progress));
            baked.content = VolumeContent{voxels};
        }
        return baked;
    }
};

} // namespace

Status checkPosedSize(const Box& cells, std::string_view layerName) {
    return cells.cellCount() <= mostResampledCells
               ? Status()
               : fail("\"{}\" would span over {} cells in its pose, which is too many to resample; scale it "
                      "down",
                      layerName, groupDigits(static_cast<std::uint64_t>(mostResampledCells)));
}

std::string resampledPosesWarning(std::size_t layers) {
    return fmt::format("resampled {} to the voxel grid", countOf(layers, "posed layer"));
}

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

    Regridder regridder(document, flat.voxelSize);
    for (const PlacedVolume& placed : layers) {
        TUFF_CHECK(regridder.admit(placed));
    }
    regridder.addWarnings(flat.warnings);

    std::vector<VolumeInstance> instances;
    for (const PlacedVolume& placed : layers) {
        TUFF_TRY(instance, regridder.inGrid(placed, progress));
        instances.push_back(std::move(instance));
    }
    TUFF_TRY(merged, overlayAll(instances, progress));
    flat.volume = merged;
    return flat;
}

Result<Document> inOneGrid(const Document& document, UnseenLayers unseen, Warnings& warnings,
                           Progress& progress, std::map<LayerId, PlacedVolume>* origins) {
    const Document grouped = withChildrenInGroups(document);
    GridBaker baker{grouped, unseen, progress};
    TUFF_TRY(root, baker.bake(GroupContent{grouped.layers}, Placement()));
    baker.regridder.addWarnings(warnings);
    if (origins) {
        *origins = std::move(baker.origins);
    }
    return Document{.layers = std::move(root.children),
                    .palette = document.palette,
                    .attachments = document.attachments,
                    .nextLayerId = baker.nextId};
}

} // namespace tuff
