#include "engine/edit/surface_probe.hpp"

#include "engine/document/flatten.hpp"
#include "engine/volume/ray_cast.hpp"

#include <algorithm>

namespace tuff {

SurfaceProbe::SurfaceProbe(const std::vector<PlacedVolume>& volumes) {
    for (const PlacedVolume& placed : volumes) {
        volumes_.emplace_back(WorldBox::of(placed.volume.bounds(), placed.placement), placed);
    }
}

bool SurfaceProbe::holds(Real3 point) const {
    return std::ranges::any_of(volumes_, [&](const auto& boxed) {
        const auto& [box, placed] = boxed;
        return !box.empty() && point == glm::clamp(point, box.min, box.max) &&
               placed.volume
                   .at(glm::clamp(glm::floor(placed.placement.toGrid(point)), -1.0 * coordinateLimit,
                                  coordinateLimit - 1.0))
                   .solid();
    });
}

std::optional<double> SurfaceProbe::firstFace(Real3 point, double up) const {
    double nearest = HUGE_VAL;
    for (const auto& [box, placed] : volumes_) {
        if (point.x < box.min.x || point.x > box.max.x || point.z < box.min.z || point.z > box.max.z) {
            continue;
        }
        const Placement& grid = placed.placement;
        if (const std::optional<RayHit> hit =
                castRay(placed.volume, {grid.toGrid(point), grid.directionToGrid({0, up, 0})});
            hit && hit->normal != Int3(0)) {
            nearest = std::min(nearest, hit->distance);
        }
    }
    return nearest == HUGE_VAL ? std::nullopt : std::optional(point.y + up * nearest);
}

double distanceToRest(const std::vector<PlacedVolume>& falling, const WorldBox& bounds,
                      std::vector<PlacedVolume> others) {
    constexpr double mostColumns = 128;
    std::erase_if(others, [&](const PlacedVolume& placed) {
        const WorldBox box = WorldBox::of(placed.volume.bounds(), placed.placement);
        return box.max.x < bounds.min.x || box.min.x > bounds.max.x || box.max.z < bounds.min.z ||
               box.min.z > bounds.max.z;
    });
    const double voxel = finestVoxelSize(falling).metres();
    const Real3 size = bounds.max - bounds.min;
    const Real3 step = glm::max(glm::ceil(size / (voxel * mostColumns)), 1.0) * voxel;
    const Int3 columns = glm::ceil(size / step);
    const SurfaceProbe own(falling);
    const SurfaceProbe below(others);

    double distance = HUGE_VAL;
    // The ground is no floor where the scene goes on below it.
    double floor = 0;
    forEachCell({Int3(0), {columns.x, 1, columns.z}}, [&](Int3 column) {
        const Real3 foot = bounds.min + Real3(column) * step + Real3(0.5, -1, 0.5) * voxel;
        if (const std::optional<double> underside = own.heightAbove(foot)) {
            const Real3 start(foot.x, std::max(*underside + voxel / 4, bounds.centre().y), foot.z);
            if (const std::optional<double> surface = below.heightBelow(start)) {
                distance = std::min(distance, *underside - *surface);
                floor = std::min(floor, *surface);
            }
        }
    });
    return std::min(distance, bounds.min.y - floor);
}

} // namespace tuff
