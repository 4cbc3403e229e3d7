#include "ui/workspace/clipping.hpp"

#include "engine/volume/fill.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {

Box Clipping::visibleCells(const Placement& grid, const Box& voxels) const {
    if (!clips()) {
        return Box::everything();
    }
    const int own = grid.axes.source[axis];
    const AffineMap toWorld = grid.toWorldMap();
    const Real3 middle = grid.residual ? Real3(voxels.min + voxels.max) / 2.0 : Real3(0);
    const auto boundary = [&](double steps) {
        const double cells =
            middle[own] + (steps * step.metres() - toWorld(middle)[axis]) / toWorld.matrix[own][axis];
        // The nudge settles a plane through cell centres the same way whatever the rounding.
        return static_cast<int>(
            std::clamp<double>(std::round(cells - 1e-6), -coordinateLimit, coordinateLimit));
    };
    constexpr double endless = 1e18;
    const bool slice = kind == Kind::Slice;
    const int low = boundary(slice || reversed ? position : -endless);
    const int high = boundary(slice || !reversed ? position + 1 : endless);
    return Box::everything().slab(own, std::min(low, high), std::max(low, high));
}

std::vector<PlacedVolume> Clipping::clipped(std::vector<PlacedVolume> volumes) const {
    for (PlacedVolume& placed : volumes) {
        placed.volume = clips()
                            ? cropped(placed.volume, visibleCells(placed.placement, placed.volume.bounds()))
                            : placed.volume;
    }
    return volumes;
}

} // namespace tuff
