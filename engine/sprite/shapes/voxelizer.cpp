#include "engine/sprite/shapes/voxelizer.hpp"

#include "engine/core/grid_transform.hpp"
#include "engine/sprite/shapes/outline.hpp"
#include "engine/sprite/shapes/thickness.hpp"

#include <numeric>

namespace tuff {
namespace {

constexpr GridTransform facingX{{{2, 1, 0}, {1, 1, -1}}};

/// Every shape is a column of voxels behind each pixel.
struct Heightfield {
    Cutout front;
    /// The colours behind the front.
    Cutout inner;
    Raster<int> thickness;
    /// Empty unless the sides repeat each run.
    Raster<PixelRun> runs;
    bool backIsFront = true;
    bool turned = false;

    Box columnAt(int x, int y) const {
        const int deep = thickness.at(x, y);
        return {{x, y, -(deep / 2)}, {x + 1, y + 1, deep - deep / 2}};
    }

    /// Seen from above, a run's square is cut along its diagonals. Each side quarter shows the run as it
    /// would be seen from that side.
    Voxel wrapped(PixelRun run, Int3 cell) const {
        const int across = 2 * cell.x + 1 - run.start - run.end;
        const int along = 2 * cell.z + 1 - run.width() % 2;
        const int seen = across > 0 ? -along : along;
        return inner.at(std::abs(across) > std::abs(along) ? (run.start + run.end + seen - 1) / 2 : cell.x,
                        cell.y);
    }

    void fill(Int3 origin, Chunk<Voxel>& chunk) const {
        const Box own = turned ? GridTransform{facingX.axes.inverse()}.box({origin, origin + chunkEdge})
                               : Box{origin, origin + chunkEdge};
        const auto set = [&](Int3 cell, Voxel voxel) {
            chunk[turned ? Int3(cell.z, cell.y, -1 - cell.x) : cell] = voxel;
        };
        forEachCell(own.slab(2, own.min.z, own.min.z + 1), [&](Int3 pixel) {
            const Box column = columnAt(pixel.x, pixel.y);
            const Voxel behind = inner.at(pixel.x, pixel.y);
            const PixelRun run = runs.at(pixel.x, pixel.y);
            const int end = std::min(column.max.z, own.max.z);
            for (Int3 cell(pixel.x, pixel.y, std::max(column.min.z, own.min.z)); cell.z < end; ++cell.z) {
                if (cell.z == column.max.z - 1 || (backIsFront && cell.z == column.min.z)) {
                    set(cell, front.at(cell.x, cell.y));
                } else {
                    set(cell, run.width() > 0 ? wrapped(run, cell) : behind);
                }
            }
        });
    }

    /// A box of chunks behind each tile of 16 x 16 pixels.
    std::vector<Box> chunks() const {
        Raster<Box> tiles((front.width + chunkEdge - 1) / chunkEdge,
                          (front.height + chunkEdge - 1) / chunkEdge);
        front.forEach([&](int x, int y) {
            Box& tile = tiles(x / chunkEdge, y / chunkEdge);
            tile = tile.joined(columnAt(x, y));
        });
        std::vector<Box> boxes;
        for (const Box& tile : tiles.values) {
            if (!tile.empty()) {
                boxes.push_back(chunksOf(turned ? facingX.box(tile) : tile));
            }
        }
        return boxes;
    }
};

std::uint64_t voxelCountOf(const Raster<int>& thickness) {
    return std::accumulate(thickness.values.begin(), thickness.values.end(), std::uint64_t{0});
}

} // namespace

std::uint64_t countSpriteVoxels(const Cutout& cutout, const ShapeOptions& options) {
    return std::ranges::none_of(cutout.values, &Voxel::solid)
               ? 0
               : voxelCountOf(thicknessOf(cutout, options.hint, std::max(options.depth, 1), options.seed));
}

DeferredVolume shapeSprite(const Cutout& cutout, const ShapeOptions& options) {
    if (std::ranges::none_of(cutout.values, &Voxel::solid)) {
        return {};
    }
    const Hint hint = options.hint;
    const bool hides = options.outline == OutlineOnSides::Auto ? hasOutline(cutout)
                                                               : options.outline == OutlineOnSides::Hide;
    Heightfield heightfield{cutout,
                            hides ? withoutOutline(cutout) : cutout,
                            thicknessOf(cutout, hint, std::max(options.depth, 1), options.seed),
                            hint == Hint::Cylinder || hint == Hint::Tall ? runsOf(cutout)
                                                                         : Raster<PixelRun>(),
                            hint != Hint::Cylinder && hint != Hint::Blob,
                            hint == Hint::LongZ};
    DeferredVolume deferred{voxelCountOf(heightfield.thickness), heightfield.chunks()};
    deferred.fill = [made = std::move(heightfield)](Int3 origin, Chunk<Voxel>& chunk) {
        made.fill(origin, chunk);
    };
    return deferred;
}

} // namespace tuff
