#include "engine/volume/ray_cast.hpp"

#include <limits>

namespace tuff {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// Where the ray enters a box, with the cell left for the caller to fill in. It lowers `exit` to where it
/// leaves.
std::optional<RayHit> enter(const Box& box, const Ray& ray, double& exit) {
    RayHit entry;
    for (int axis = 0; axis < 3; ++axis) {
        const double direction = ray.direction[axis];
        if (direction == 0) {
            if (ray.origin[axis] < box.min[axis] || ray.origin[axis] >= box.max[axis]) {
                return std::nullopt;
            }
            continue;
        }
        const double low = (box.min[axis] - ray.origin[axis]) / direction;
        const double high = (box.max[axis] - ray.origin[axis]) / direction;
        if (std::min(low, high) > entry.distance) {
            entry.distance = std::min(low, high);
            entry.normal = Int3(0);
            entry.normal[axis] = direction > 0 ? -1 : 1;
        }
        exit = std::min(exit, std::max(low, high));
    }
    return entry.distance < exit ? std::optional(entry) : std::nullopt;
}

/// How a ray goes through a chunk's cells along one axis. Each distance is worked out a step before it is
/// needed, so that no step waits for a division.
class AxisWalk {
public:
    AxisWalk(int axis, Int3 cell, const Box& box, const Ray& ray)
        : origin_(ray.origin[axis]), direction_(ray.direction[axis]), sign_(direction_ > 0 ? 1 : -1),
          plane_(cell[axis] + (direction_ > 0 ? 1 : 0)) {
        if (direction_ != 0) {
            wall = (plane_ - origin_) / direction_;
            nextWall_ = ((plane_ += sign_) - origin_) / direction_;
            stride = (direction_ > 0 ? 1 : -1) * (1 << 4 * axis);
            cellsLeft = direction_ > 0 ? box.max[axis] - 1 - cell[axis] : cell[axis] - box.min[axis];
        }
    }

    void advance() {
        --cellsLeft;
        plane_ += sign_;
        wall = std::exchange(nextWall_, (plane_ - origin_) / direction_);
    }

    /// The distance at which it leaves its cell.
    double wall = never;
    int stride = 0;
    int cellsLeft = 0;

private:
    double origin_;
    double direction_;
    double sign_;
    double plane_;
    double nextWall_ = never;
};

/// Steps from cell to cell, after Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing".
std::optional<RayHit> stepThrough(const Node& leaf, const Box& box, const Ray& ray, RayHit hit) {
    hit.cell = Int3(glm::clamp(glm::floor(ray.at(hit.distance)), Real3(box.min), Real3(box.max - 1)));
    const ChunkMask& solid = leaf.occupancy();
    int index = cellIndex(hit.cell);
    if (!solid.test(index)) {
        std::array<AxisWalk, 3> walks{AxisWalk(0, hit.cell, box, ray), AxisWalk(1, hit.cell, box, ray),
                                      AxisWalk(2, hit.cell, box, ray)};
        int crossed = 0;
        while (!solid.test(index)) {
            const int nearer = static_cast<int>(walks[1].wall < walks[0].wall);
            crossed = walks[2].wall < walks[nearer].wall ? 2 : nearer;
            AxisWalk& walk = walks[crossed];
            if (walk.cellsLeft == 0) {
                return std::nullopt;
            }
            hit.distance = walk.wall;
            index += walk.stride;
            walk.advance();
        }
        hit.cell = (hit.cell & -chunkEdge) + cellOfIndex(index);
        hit.normal = unitStep(crossed) * (ray.direction[crossed] > 0 ? -1 : 1);
    }
    hit.voxel = leaf.at(index);
    return hit;
}

std::optional<RayHit> cast(const Node& node, NodePlace place, const Ray& ray, const Box& within,
                           int nearestChild) {
    if (node.isAir()) {
        return std::nullopt;
    }
    const Box bounds = node.bounds(place.level).moved(place.origin).clipped(within);
    double exit = never;
    const std::optional<RayHit> entry = bounds.empty() ? std::nullopt : enter(bounds, ray, exit);
    if (!entry) {
        return std::nullopt;
    }
    if (!node.isBranch()) {
        return stepThrough(node, bounds, ray, *entry);
    }
    // A ray crosses each middle plane at most once, so it meets the children in this order. It meets none on
    // the side of a plane that it has left before it enters, or reaches only after it leaves.
    int behind = 0;
    int beyond = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double middle = place.origin[axis] + nodeEdge(place.level - 1);
        const double crossing = (middle - ray.origin[axis]) / ray.direction[axis];
        const int side = ray.direction[axis] == 0 ? 0 : 1 << axis;
        behind |= crossing < entry->distance ? side : 0;
        beyond |= crossing > exit ? side : 0;
    }
    for (int step = 0; step < 8; ++step) {
        const int child = step ^ nearestChild;
        if ((step & behind) != behind || (step & beyond) != 0) {
            continue;
        }
        if (auto hit = cast(node.child(child), place.child(child), ray, within, nearestChild)) {
            return hit;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<RayHit> castRay(const Volume& volume, const Ray& ray, const Box& within) {
    const int nearestChild = childAtCorner(Int3(glm::lessThan(ray.direction, Real3(0))));
    return cast(volume.root(), NodePlace::ofRoot(volume.level()), ray, within, nearestChild);
}

} // namespace tuff
