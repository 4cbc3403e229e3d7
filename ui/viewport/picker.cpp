#include "ui/viewport/picker.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

/// Leaves room for a brush and its neighbours, so that no tool need check.
std::optional<Int3> cellHolding(Real3 point) {
    constexpr double reach = coordinateLimit - 2;
    return glm::all(glm::lessThan(glm::abs(point), Real3(reach))) ? std::optional(Int3(glm::floor(point)))
                                                                  : std::nullopt;
}

} // namespace

int facingSign(const View& view, const Placement& grid, const WorkPlane& plane) {
    const double side = view.orthographic ? grid.directionToGrid(view.axes[2])[plane.axis]
                                          : grid.toGrid(view.eye())[plane.axis] - (plane.position + 0.5);
    return side < 0 ? -1 : 1;
}

std::optional<Pick> Picker::pick(Real2 point) const {
    if (plane) {
        return pickPlane(point, *plane);
    }
    const std::optional<Pick> voxel = pickVoxel(point);
    return voxel ? voxel : pickGround(point);
}

/// The face lies behind the plane's cells. A voxel that is already in the plane stands for its cell.
std::optional<Pick> Picker::pickPlane(Real2 point, const WorkPlane& locked) const {
    Pick face{.normal = unitStep(locked.axis) * facingSign(view, grid, locked), .point = view.target};
    face.cell = unitStep(locked.axis) * locked.position - face.normal;
    const std::optional<Pick> voxel =
        castInto(point, Box::everything().slab(locked.axis, locked.position, locked.position + 1));
    const std::optional<Int3> cell = voxel ? voxel->cell : cellOnPlane(point, face);
    if (!cell) {
        return std::nullopt;
    }
    face.cell = *cell - face.normal;
    face.point = grid.toWorld(Real3(*cell) + 0.5);
    return face;
}

std::optional<Pick> Picker::castInto(Real2 point, const Box& cells) const {
    const WorldBox scene = WorldBox::of(volumes);
    if (scene.empty()) {
        return std::nullopt;
    }
    const Ray ray =
        view.rayAt(point, glm::distance(scene.min, scene.max) + glm::distance(view.eye(), scene.centre()));
    std::optional<Pick> nearest;
    double distance = HUGE_VAL;
    for (const PlacedVolume& placed : volumes) {
        const Placement& own = placed.placement;
        if (own != grid && cells != Box::everything()) {
            continue;
        }
        const std::optional<RayHit> hit =
            castRay(placed.volume, {own.toGrid(ray.origin), own.directionToGrid(ray.direction)},
                    clipping.visibleCells(own, placed.volume.bounds()).clipped(cells));
        // Where faces coincide the higher layer is the one that shows.
        if (!hit || hit->normal == Int3(0) || hit->distance > distance - own.voxelSize.metres() * 1e-4) {
            continue;
        }
        distance = hit->distance;
        // A point well inside the voxel, so that rounding cannot put it in a neighbour.
        const Real3 inside =
            glm::clamp(own.toGrid(ray.at(distance)), Real3(hit->cell) + 0.001, Real3(hit->cell) + 0.999);
        nearest = faceAt(own.toWorld(inside), own.normalToWorld(hit->normal), 0);
        if (nearest) {
            nearest->voxel = hit->voxel;
            nearest->layer = placed.layer;
            nearest->owner = placed.owner;
            nearest->layerGrid = own;
        }
    }
    return nearest;
}

/// Seen edge-on, the ground is replaced by an upright plane through the origin.
std::optional<Pick> Picker::pickGround(Real2 point) const {
    const Ray ray = view.rayAt(point);
    const int axis = std::abs(view.axes[2].y) < 0.03 ? mainAxis(view.axes[2]) : 1;
    Real3 normal(0);
    normal[axis] = axis == 1 ? 1 : glm::sign(view.axes[2][axis]);
    const double distance = -ray.origin[axis] / ray.direction[axis];
    if (!std::isfinite(distance) || (distance < 0 && !view.orthographic) ||
        glm::distance(ray.at(distance), view.target) > view.groundReach()) {
        return std::nullopt;
    }
    return faceAt(ray.at(distance), normal, 0.5);
}

/// `depth` is how many cells behind `point` the cell is looked for.
std::optional<Pick> Picker::faceAt(Real3 point, Real3 normal, double depth) const {
    // The transpose takes a normal into the grid, whose nearest axis then stands for it.
    const Real3 slanted = normal * grid.toWorldMap().matrix;
    const Real3 gridNormal = Real3(unitStep(mainAxis(slanted))) * glm::sign(slanted);
    const std::optional<Int3> cell = cellHolding(grid.toGrid(point) - gridNormal * depth);
    return cell ? std::optional(
                      Pick{.cell = *cell, .normal = gridNormal, .point = point, .worldNormal = normal})
                : std::nullopt;
}

std::optional<Int3> Picker::cellOnPlane(Real2 point, const Pick& pick) const {
    const Ray world = view.rayAt(point);
    const Ray ray{grid.toGrid(world.origin), grid.directionToGrid(world.direction)};
    const int axis = mainAxis(pick.normal);
    const double distance =
        (std::max(pick.cell[axis], pick.front()[axis]) - ray.origin[axis]) / ray.direction[axis];
    if (!std::isfinite(distance) || (distance < 0 && !view.orthographic) ||
        glm::distance(world.at(distance), pick.point) > 2 * view.groundReach()) {
        return std::nullopt;
    }
    Real3 onPlane = ray.at(distance);
    onPlane[axis] = pick.front()[axis] + 0.5;
    return cellHolding(onPlane);
}

double Picker::travelAlong(Real3 start, Int3 direction, Real2 drag) const {
    const Real3 step = grid.toWorldMap().matrix * Real3(direction);
    return metresAlong(view, grid.toWorld(start), glm::normalize(step), drag) / glm::length(step);
}

double metresAlong(const View& view, Real3 origin, Real3 axis, Real2 drag) {
    const std::optional<Real2> seen = view.project(origin);
    if (!seen) {
        return 0;
    }
    // A line that points at the eye has no length in the picture, so dragging up stands for it.
    if (std::abs(glm::dot(view.rayAt(*seen).direction, axis)) > 0.97) {
        return -drag.y * view.scaleAt(origin);
    }
    // The point of the line that is nearest to the pointer's ray.
    const Ray ray = view.rayAt(*seen + drag);
    const double slant = glm::dot(ray.direction, axis);
    const Real3 apart = ray.origin - origin;
    const double metres =
        (glm::dot(apart, axis) - slant * glm::dot(apart, ray.direction)) / std::max(1 - slant * slant, 1e-3);
    return std::clamp(metres, -view.groundReach(), view.groundReach());
}

} // namespace tuff
