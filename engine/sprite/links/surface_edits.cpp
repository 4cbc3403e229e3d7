#include "engine/sprite/links/surface_edits.hpp"

#include "engine/volume/combine.hpp"
#include "engine/volume/islands.hpp"
#include "engine/volume/ray_cast.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"

#include <climits>
#include <map>

namespace tuff {
namespace {

/// The first and the last solid cell on a line.
struct SolidRun {
    int back = 0;
    int front = 0;

    int length() const { return front - back + 1; }
    bool operator==(const SolidRun&) const = default;
};

std::optional<SolidRun> runThrough(const Volume& volume, Int3 cell, int axis) {
    const auto firstFrom = [&](int start, double way) {
        cell[axis] = start;
        return castRay(volume, {Real3(cell) + 0.5, Real3(unitStep(axis)) * way});
    };
    const std::optional<RayHit> back = firstFrom(volume.bounds().min[axis] - 1, 1);
    const std::optional<RayHit> front = back ? firstFrom(volume.bounds().max[axis], -1) : std::nullopt;
    return back && front ? std::optional(SolidRun{back->cell[axis], front->cell[axis]}) : std::nullopt;
}

/// Calls `visit(cell, own, from, to)` with the runs of each line that meets `cells` and both shapes.
template <class Visit>
Status forEachSharedLine(const Volume& cells, const ThicknessChange& reshaping, const Progress& progress,
                         Visit visit) {
    const int axis = reshaping.axis;
    Box lines = cells.bounds().clipped(reshaping.from.bounds());
    lines.min[axis] = 0;
    lines.max[axis] = 1;
    forEachCell(lines, [&](Int3 cell) {
        if (const std::optional<SolidRun> own =
                progress.cancelled() ? std::nullopt : runThrough(cells, cell, axis)) {
            const std::optional<SolidRun> from = runThrough(reshaping.from, cell, axis);
            if (const std::optional<SolidRun> to = runThrough(reshaping.to, cell, axis); from && to) {
                visit(cell, *own, *from, *to);
            }
        }
    });
    return progress.status();
}

struct CellEdit {
    Voxel base;
    Voxel voxel;

    bool changes() const { return voxel != base; }
    bool paints() const { return changes() && voxel.solid(); }
};

/// The edit at a place in a run of `length` cells that takes the place of `old`. Both start at the back.
CellEdit stretchedEdit(const std::vector<CellEdit>& old, std::int64_t place, std::int64_t length) {
    const CellEdit back = old.front();
    const CellEdit front = old.back();
    const CellEdit through = back.changes() && back.voxel == front.voxel ? front : CellEdit();
    if (length == 1) {
        // Paint wins, as a dent in one side must not become a hole.
        if (front.paints() || back.paints()) {
            return front.paints() ? front : back;
        }
        return through;
    }
    if (place == 0 || place == length - 1) {
        return place == 0 ? back : front;
    }
    const std::int64_t inner = std::ssize(old) - 2;
    return inner > 0 ? old[1 + (2 * place - 1) * inner / (2 * (length - 2))] : through;
}

/// `edited` are the cells of the old shape that were painted or erased.
Result<EditedVolume> withRunsStretched(const EditedVolume& edits, const Selection& edited,
                                       const ThicknessChange& reshaping, const Progress& progress) {
    VolumeWriter base(edits.base);
    VolumeWriter voxels(edits.voxels);
    const auto stretch = [&, axis = reshaping.axis](Int3 cell, SolidRun, SolidRun from, SolidRun to) {
        if (from == to) {
            return;
        }
        std::vector<CellEdit> old;
        for (cell[axis] = from.back; cell[axis] <= from.front; ++cell[axis]) {
            old.push_back({edits.base.at(cell), edits.voxels.at(cell)});
            voxels.setSparingly(cell, old.back().base);
        }
        for (cell[axis] = to.back; cell[axis] <= to.front; ++cell[axis]) {
            if (const CellEdit edit = stretchedEdit(old, cell[axis] - to.back, to.length()); edit.changes()) {
                base.setSparingly(cell, edit.base);
                voxels.setSparingly(cell, edit.voxel);
            }
        }
    };
    TUFF_CHECK(forEachSharedLine(edited.cells(), reshaping, progress, stretch));
    return EditedVolume{base.commit(), voxels.commit()};
}

/// The least distance of a part from one side of each shape. It is 1 where they touch.
struct Clearance {
    int before = INT_MAX;
    int after = INT_MAX;

    /// How far the part must move away from that side: as far as the side, if it touched or would be buried.
    int shift() const { return before == 1 || (before > 1 && after < 1) ? before - after : 0; }
};

/// Along the axis. A part that reaches round to both sides stays.
Result<int> shiftOfPart(const Selection& part, const ThicknessChange& reshaping, const Progress& progress) {
    Clearance front;
    Clearance back;
    TUFF_CHECK(forEachSharedLine(
        part.cells(), reshaping, progress, [&](Int3, SolidRun own, SolidRun from, SolidRun to) {
            front = {std::min(front.before, own.back - from.front),
                     std::min(front.after, own.back - to.front)};
            back = {std::min(back.before, from.back - own.front), std::min(back.after, to.back - own.front)};
        }));
    return front.shift() - back.shift();
}

} // namespace

Result<EditedVolume> followingSurfaces(const EditedVolume& edits, const ThicknessChange& reshaping,
                                       Progress& progress) {
    TUFF_TRY(changed, differingCells(edits.base, edits.voxels, progress));
    if (changed.empty()) {
        return edits;
    }
    TUFF_TRY(shape, occupancyOf(reshaping.from, progress));
    TUFF_TRY(newShape, occupancyOf(reshaping.to, progress));
    if (shape == newShape) {
        return edits;
    }
    TUFF_TRY(solid, occupancyOf(edits.voxels, progress));

    std::map<int, Selection> partsByShift;
    TUFF_CHECK(forEachIsland(
        changed.intersected(solid).without(shape),
        [&](const Island& island) -> Status {
            const Selection part = island.toSelection();
            TUFF_TRY(shift, shiftOfPart(part, reshaping, progress));
            if (shift != 0) {
                partsByShift[shift] = partsByShift[shift].united(part);
            }
            return {};
        },
        progress));

    // The parts are lifted off while the runs are stretched, which may reach into their old cells.
    EditedVolume rest = edits;
    Volume lifted;
    for (const auto& [shift, parts] : partsByShift) {
        TUFF_TRY(own, inside(edits.voxels, parts, progress));
        TUFF_TRY(moved, transformed(own, {.offset = unitStep(reshaping.axis) * shift}, progress));
        TUFF_TRY(all, overlay(moved, lifted, progress));
        TUFF_TRY(left, patched(rest.voxels, rest.base, parts, progress));
        lifted = all;
        rest.voxels = left;
    }
    TUFF_TRY(stretched, withRunsStretched(rest, changed.intersected(shape), reshaping, progress));
    TUFF_TRY(covered, occupancyOf(lifted, progress));
    TUFF_TRY(base, outside(stretched.base, covered, progress));
    TUFF_TRY(voxels, overlay(lifted, stretched.voxels, progress));
    return EditedVolume{base, voxels};
}

} // namespace tuff
