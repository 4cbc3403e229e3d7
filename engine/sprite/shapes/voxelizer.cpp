#include "engine/sprite/shapes/voxelizer.hpp"

#include "engine/core/grid_transform.hpp"
#include "engine/sprite/colour_tally.hpp"
#include "engine/sprite/cutout.hpp"
#include "engine/sprite/shapes/face.hpp"
#include "engine/sprite/shapes/outline.hpp"
#include "engine/sprite/shapes/thickness.hpp"

namespace tuff {
namespace {

constexpr GridTransform facingX{{{2, 1, 0}, {1, 1, -1}}};

/// The colours of the front or the back half.
struct HalfColours {
    Cutout surface;
    /// What lies below the surface, and so shows on the sides.
    Cutout inner;
};

/// Every shape is a column of voxels behind each pixel.
struct Heightfield {
    HalfColours front;
    HalfColours back;
    Raster<int> thickness;
    /// Empty unless the sides repeat each run.
    Raster<PixelRun> runs;
    /// The back is drawn as the front is, and not wrapped round.
    bool hasBackSurface = true;
    bool turned = false;

    Box columnAt(int x, int y) const {
        const int deep = thickness.at(x, y);
        return {{x, y, -(deep / 2)}, {x + 1, y + 1, deep - deep / 2}};
    }

    /// Seen from above, a run's square is cut along its diagonals. Each side quarter shows the run as it
    /// would be seen from that side.
    static Voxel wrapped(const Cutout& inner, PixelRun run, Int3 cell) {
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
            const PixelRun run = runs.at(pixel.x, pixel.y);
            const int end = std::min(column.max.z, own.max.z);
            for (Int3 cell(pixel.x, pixel.y, std::max(column.min.z, own.min.z)); cell.z < end; ++cell.z) {
                const HalfColours& half = cell.z < 0 ? back : front;
                if (cell.z == column.max.z - 1 || (hasBackSurface && cell.z == column.min.z)) {
                    set(cell, half.surface.at(cell.x, cell.y));
                } else {
                    set(cell,
                        run.width() > 0 ? wrapped(half.inner, run, cell) : half.inner.at(cell.x, cell.y));
                }
            }
        });
    }

    /// A box of chunks behind each tile of 16 x 16 pixels.
    std::vector<Box> chunks() const {
        Raster<Box> tiles((thickness.width + chunkEdge - 1) / chunkEdge,
                          (thickness.height + chunkEdge - 1) / chunkEdge);
        thickness.forEach([&](int x, int y) {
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

HalfColours coloursOf(const Cutout& cutout, const ShapeOptions& options) {
    if (!hidesOutline(cutout, options)) {
        return {cutout, cutout};
    }
    if (options.exactFront || !isRound(options.hint)) {
        return {cutout, withoutOutline(cutout)};
    }
    const Cutout plain = withoutSeam(cutout);
    return {plain, plain};
}

/// Takes the pixels of `back` that are not air, within the front's silhouette.
Cutout withDrawnBack(Cutout colours, const Cutout& back) {
    back.forEach([&](int x, int y) {
        if (back.at(x, y).solid() && colours.at(x, y).solid()) {
            colours(x, y) = back.at(x, y);
        }
    });
    return colours;
}

HalfColours backColoursOf(const SpriteArt& art, const HalfColours& front, const ShapeOptions& options) {
    if (!art.back.values.empty()) {
        const HalfColours drawn = coloursOf(art.back, options);
        return {withDrawnBack(front.surface, drawn.surface), withDrawnBack(front.inner, drawn.inner)};
    }
    // The other shapes are props, whose marks are no eyes.
    const bool mayBeFigure =
        options.hint == Hint::Auto || options.hint == Hint::Flat || options.hint == Hint::Balloon;
    if (options.backView == BackView::Auto && !mayBeFigure) {
        return front;
    }
    HalfColours back{front.surface, madeUpBack(front.inner, options.backView)};
    back.surface.forEach([&](int x, int y) {
        if (front.surface.at(x, y) == front.inner.at(x, y)) {
            back.surface(x, y) = back.inner.at(x, y);
        }
    });
    return back;
}

} // namespace

Raster<int> thicknessOf(const SpriteArt& art, const ShapeOptions& options) {
    if (solidCountOf(art.front) == 0) {
        return {art.front.width, art.front.height};
    }
    const int depth =
        std::max(options.depth ? *options.depth : usualDepth(art.front, options.hint, options.bulk), 1);
    Raster<int> thickness = thicknessOf(art.front, options.hint, depth, options.seed);
    thickness.forEach([&](int x, int y) {
        if (!art.front.at(x, y).solid()) {
            return;
        }
        if (const int painted = art.paintedDepths.at(x, y); painted > 0) {
            thickness(x, y) = painted;
        } else if (const Voxel grey = art.depthMap.at(x, y); grey.solid()) {
            thickness(x, y) = std::max((brightnessOf(grey) * depth + 127) / 255, 1);
        }
    });
    return thickness;
}

bool hidesOutline(const Cutout& cutout, const ShapeOptions& options) {
    if (options.outline != OutlineOnSides::Auto) {
        return options.outline == OutlineOnSides::Hide;
    }
    return hasOutline(cutout) || (!options.exactFront && isRound(options.hint) && hasThickOutline(cutout));
}

Cutout madeUpBack(const Cutout& front, BackView view) {
    if (view == BackView::Mirror) {
        return front;
    }
    const std::optional<Face> face = findFace(front);
    return face || view == BackView::Faceless ? withoutFace(front, face ? *face : assumedFace(front)) : front;
}

DeferredVolume shapeSprite(const SpriteArt& art, const ShapeOptions& options) {
    if (solidCountOf(art.front) == 0) {
        return {};
    }
    const Hint hint = options.hint;
    const HalfColours front = coloursOf(art.front, options);
    Heightfield heightfield{front,
                            backColoursOf(art, front, options),
                            thicknessOf(art, options),
                            hint == Hint::Cylinder || hint == Hint::Tall ? runsOf(art.front)
                                                                         : Raster<PixelRun>(),
                            (hint != Hint::Cylinder && hint != Hint::Blob) || !art.back.values.empty(),
                            hint == Hint::LongZ};
    DeferredVolume deferred{voxelCountOf(heightfield.thickness), heightfield.chunks()};
    deferred.fill = [made = std::move(heightfield)](Int3 origin, Chunk<Voxel>& chunk) {
        made.fill(origin, chunk);
    };
    return deferred;
}

} // namespace tuff
