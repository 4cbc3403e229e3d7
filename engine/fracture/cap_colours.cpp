#include "engine/fracture/cap_colours.hpp"

#include "engine/volume/per_cell.hpp"

namespace tuff {
namespace {

/// Halves the cells that a polygon reaches until they are alike, and joins halves again that came out alike.
void addPatches(const Polygon& polygon, Box cells, Real3 inwards, const Volume& volume,
                std::vector<CapPatch>& patches) {
    constexpr double margin = 1e-6;
    Aabb extent;
    for (const Real3 corner : polygon) {
        extent.include(corner + inwards * (2 * margin));
    }
    const Int3 low = glm::clamp(extent.grown(-margin).cells().min, cells.min, cells.max - 1);
    cells = {low, glm::clamp(extent.grown(-margin).cells().max, low + 1, cells.max)};
    const int axis = mainAxis(cells.size());
    const int length = cells.size()[axis];
    if (length == 1 || (length > chunkEdge && uniformOver(volume, cells))) {
        patches.push_back({polygon, volume.at(cells.min)});
        return;
    }
    const int middle = cells.min[axis] + length / 2;
    const std::array halves = split(polygon, {unitStep(axis), unitStep(axis) * middle});
    const std::size_t before = patches.size();
    for (int side = 0; side < 2; ++side) {
        if (!halves[side].empty()) {
            addPatches(halves[side],
                       side == 0 ? cells.slab(axis, cells.min[axis], middle)
                                 : cells.slab(axis, middle, cells.max[axis]),
                       inwards, volume, patches);
        }
    }
    // A hairline of rounding error may reach into air.
    if (patches.size() == before + 2) {
        const Voxel first = patches[before].voxel;
        const Voxel second = patches.back().voxel;
        if (first == second || !first.solid() || !second.solid()) {
            patches.pop_back();
            patches.back() = {polygon, first.solid() ? first : second};
        }
    }
}

} // namespace

void addPatchesOf(const Polygon& cap, const Volume& volume, std::vector<CapPatch>& patches) {
    // A cap that lies between voxels shows those on its own side.
    const Real3 normal = glm::normalize(areaVectorOf(cap));
    const bool square = std::abs(normal[mainAxis(normal)]) > 1 - 1e-12;
    addPatches(cap, volume.bounds(), square ? -normal : Real3(0), volume, patches);
}

} // namespace tuff
