#pragma once

#include "engine/volume/volume.hpp"

#include <optional>

namespace tuff {

/// The points origin + t * direction for t from 0 up.
struct Ray {
    Real3 origin{0};
    Real3 direction{0, 0, -1};

    Real3 at(double t) const { return origin + direction * t; }
};

struct RayHit {
    Int3 cell{0};
    /// The outward normal of the face that was entered; zero if the ray starts inside the cell.
    Int3 normal{0};
    /// The ray's t.
    double distance = 0;
    Voxel voxel;
};

/// The first solid cell of `within` on a ray.
std::optional<RayHit> castRay(const Volume& volume, const Ray& ray, const Box& within = Box::everything());

} // namespace tuff
