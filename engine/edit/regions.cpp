#include "engine/edit/regions.hpp"

#include "engine/core/oklab.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/islands.hpp"
#include "engine/volume/transform.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

Result<Selection> airIn(const Volume& volume, const Box& box, const Progress& progress) {
    TUFF_TRY(solid, occupancyOf(volume, progress));
    return outside(Selection(box).cells(), solid, progress).map(Selection::fromMarks);
}

} // namespace

Result<Selection> cellsOfColour(const Volume& volume, Rgb colour, double tolerance,
                                const Progress& progress) {
    if (tolerance >= 1) {
        return occupancyOf(volume, progress);
    }
    const Real3 wanted = toOklab(colour);
    const auto mark = [&](Voxel voxel) {
        return voxel.colour() == colour ||
                       (tolerance > 0 && glm::distance(toOklab(voxel.colour()), wanted) <= tolerance)
                   ? Selection::mark
                   : Voxel();
    };
    return mapVoxels(volume, mark, progress).map(Selection::fromMarks);
}

Result<Selection> connectedFace(const Volume& volume, const Selection& candidates, Int3 cell, Int3 normal,
                                Progress& progress) {
    const int axis = mainAxis(normal);
    const Box plane = Box::everything().slab(axis, cell[axis], cell[axis] + 1);
    TUFF_TRY(solid, occupancyOf(volume, progress));
    TUFF_TRY(cover, transformed(cropped(solid.cells(), plane.moved(normal)), {.offset = -normal}, progress));
    return connectedTo(candidates.intersected(Selection(plane)).without(Selection::fromMarks(cover)), cell,
                       progress);
}

Result<Volume> extruded(Volume voxels, Int3 step, int length, const Progress& progress) {
    for (int done = 1; done < length;) {
        const int more = std::min(done, length - done);
        TUFF_TRY(shifted, transformed(voxels, {.offset = step * more}, progress));
        TUFF_TRY(longer, overlay(voxels, shifted, progress));
        voxels = longer;
        done += more;
    }
    return voxels;
}

Result<Selection> basinAt(const Volume& volume, Int3 cell, Progress& progress) {
    // The ground holds water as a floor does.
    const Box model = volume.bounds();
    const bool onGround = model.min.y == 0;
    TUFF_TRY(air,
             airIn(volume, model.grown(1).slab(1, onGround ? 0 : -coordinateLimit, cell.y + 1), progress));
    TUFF_TRY(basin, connectedTo(air, cell, progress));
    if (basin.empty() || !model.contains(basin.cells().bounds())) {
        return fail("there are no walls around that place to hold a fill; use Paint to recolour voxels");
    }
    return basin;
}

Result<Volume> opaquePart(const Volume& volume, const MaterialSet& transparent, const Progress& progress) {
    if (transparent.none()) {
        return volume;
    }
    return mapVoxels(
        volume, [&](Voxel voxel) { return transparent[voxel.material()] ? Voxel() : voxel; }, progress);
}

Result<Selection> cavitiesOf(const Volume& volume, Progress& progress) {
    const Box around = volume.bounds().grown(1).clipped(Box::everything());
    TUFF_TRY(air, airIn(volume, around, progress));
    TUFF_TRY(open, connectedTo(air, around.min, progress));
    return air.without(open);
}

} // namespace tuff
