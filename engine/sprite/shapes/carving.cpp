#include "engine/sprite/shapes/carving.hpp"

#include "engine/sprite/cutout.hpp"

namespace tuff {
namespace {

constexpr double mostCells = 1 << 30;

/// One axis of a view.
struct Edge {
    const char* words;
    const Cutout& view;
    int axis;
};

/// Gives `second`'s view, shifted and cut along its axis to match `first`.
Result<Cutout> linedUp(const Edge& first, const Edge& second) {
    Box canvas{Int3(0), {second.view.width, second.view.height, 1}};
    const int length = first.axis == 0 ? first.view.width : first.view.height;
    if (length == canvas.max[second.axis]) {
        return second.view;
    }
    const Box wanted = boundsOf(first.view);
    const Box drawn = boundsOf(second.view);
    if (wanted.size()[first.axis] != drawn.size()[second.axis]) {
        return fail("{} is {} pixels and {} is {}; draw them to one scale", first.words,
                    wanted.size()[first.axis], second.words, drawn.size()[second.axis]);
    }
    canvas.min[second.axis] = drawn.min[second.axis] - wanted.min[first.axis];
    canvas.max[second.axis] = canvas.min[second.axis] + length;
    return partOf(second.view, canvas);
}

/// The first and last solid cell on a line of sight.
struct Extent {
    int low = std::numeric_limits<int>::max();
    int high = -1;

    void include(int cell) { *this = {std::min(low, cell), std::max(high, cell)}; }
};

struct Carving {
    Views views;
    Int3 size{views.front.width, views.front.height, views.side.width};
    Raster<Extent> alongZ{size.x, size.y};
    Raster<Extent> alongX{size.z, size.y};
    Raster<Extent> alongY{size.x, size.z};

    /// What the front, the side and the top show of a cell. With no top view, the front stands in.
    std::array<Voxel, 3> seenAt(Int3 cell) const {
        const Voxel front = views.front.at(cell.x, cell.y);
        const int fromFront = size.z - 1 - cell.z;
        return {front, views.side.at(fromFront, cell.y),
                views.top ? views.top->at(cell.x, fromFront) : front};
    }

    Voxel at(Int3 cell) const {
        const auto [front, side, top] = seenAt(cell);
        if (!front.solid() || !side.solid() || !top.solid()) {
            return {};
        }
        const Extent depth = alongZ.at(cell.x, cell.y);
        const Extent width = alongX.at(cell.z, cell.y);
        if (cell.z == depth.high || cell.x == width.high) {
            return cell.z == depth.high ? front : side;
        }
        if (views.top && cell.y == alongY.at(cell.x, cell.z).high) {
            return top;
        }
        if (std::min(cell.z - depth.low, depth.high - cell.z) >
            std::min(cell.x - width.low, width.high - cell.x)) {
            return side;
        }
        const Voxel back = views.back.at(cell.x, cell.y);
        return back.solid() && 2 * cell.z < depth.low + depth.high ? back : front;
    }
};

} // namespace

Result<DeferredVolume> carveViews(Views views, const Progress& progress) {
    TUFF_TRY(side, linedUp({"the front view's height", views.front, 1}, {"the side view's", views.side, 1}));
    views.side = std::move(side);
    if (views.top) {
        TUFF_TRY(wide,
                 linedUp({"the front view's width", views.front, 0}, {"the top view's", *views.top, 0}));
        TUFF_TRY(top, linedUp({"the side view's width", views.side, 0}, {"the top view's height", wide, 1}));
        views.top = std::move(top);
    }
    const Box cells{Int3(0), {views.front.width, views.front.height, views.side.width}};
    if (cells.cellCount() > mostCells) {
        return fail("the views span {} × {} × {} cells, which is too many; shrink them with <shrink>",
                    cells.max.x, cells.max.y, cells.max.z);
    }
    Carving carving{std::move(views)};
    std::uint64_t voxels = 0;
    for (int z = 0; z < cells.max.z; ++z) {
        TUFF_CHECK(progress.status());
        forEachCell(cells.slab(2, z, z + 1), [&](Int3 cell) {
            if (std::ranges::all_of(carving.seenAt(cell), &Voxel::solid)) {
                carving.alongZ(cell.x, cell.y).include(cell.z);
                carving.alongX(cell.z, cell.y).include(cell.x);
                carving.alongY(cell.x, cell.z).include(cell.y);
                ++voxels;
            }
        });
    }
    if (voxels == 0) {
        return fail("the views have no part in common; draw them at the same height");
    }
    return DeferredVolume::ofCells(cells, voxels,
                                   [made = std::move(carving)](Int3 cell) { return made.at(cell); });
}

} // namespace tuff
