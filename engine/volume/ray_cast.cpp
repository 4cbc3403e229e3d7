#include "tuff/volume/ray_cast.hpp"

#include <limits>

namespace tuff {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// Where the ray enters a box, with the cell left for the caller to fill in.
std::optional<RayHit> enter(const Box& box, const Ray& ray) {
    RayHit entry;
    double exit = never;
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

/// Steps from cell to cell, after Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing".
std::optional<RayHit> stepThrough(const Node& leaf, const Box& box, const Ray& ray, RayHit hit) {
    hit.cell = Int3(glm::clamp(glm::floor(ray.at(hit.distance)), Real3(box.min), Real3(box.max - 1)));
    while (box.contains(hit.cell)) {
        hit.voxel = leaf.at(cellIndex(hit.cell));
        if (hit.voxel.solid()) {
            return hit;
        }
        int crossed = -1;
        hit.distance = never;
        for (int axis = 0; axis < 3; ++axis) {
            const double direction = ray.direction[axis];
            const double wall = hit.cell[axis] + (direction > 0 ? 1 : 0);
            if (const double t = direction == 0 ? never : (wall - ray.origin[axis]) / direction;
                t < hit.distance) {
                hit.distance = t;
                crossed = axis;
            }
        }
        if (crossed < 0) {
            break;
        }
        hit.normal = Int3(0);
        hit.normal[crossed] = ray.direction[crossed] > 0 ? -1 : 1;
        hit.cell -= hit.normal;
    }
    return std::nullopt;
}

std::optional<RayHit> cast(const Node& node, NodePlace place, const Ray& ray, const Box& within,
                           int nearestChild) {
    if (node.isAir()) {
        return std::nullopt;
    }
    const Box bounds = node.bounds(place.level).moved(place.origin).clipped(within);
    const std::optional<RayHit> entry = bounds.empty() ? std::nullopt : enter(bounds, ray);
    if (!entry) {
        return std::nullopt;
    }
    if (!node.isBranch()) {
        return stepThrough(node, bounds, ray, *entry);
    }
    // A ray crosses each middle plane at most once, so it meets the children in this order.
    for (int step = 0; step < 8; ++step) {
        const int child = step ^ nearestChild;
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
