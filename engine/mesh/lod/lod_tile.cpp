#include "engine/mesh/lod/lod_tile.hpp"

#include <glm/geometric.hpp>

namespace tuff {

bool Viewpoint::sees(const Box& voxels) const {
    const glm::dvec4 middle = toClip * glm::dvec4(Real3(voxels.min) + Real3(voxels.size()) / 2.0, 1);
    const Real3 half = Real3(voxels.size()) / 2.0;
    // The four sides of the picture, and the near plane.
    for (int side = 0; side < 5; ++side) {
        const auto inwards = [&](glm::dvec4 clip) {
            return clip.w + (side % 2 == 0 ? 1 : -1) * clip[side / 2];
        };
        if (inwards(middle) +
                glm::dot(half, glm::abs(Real3(inwards(toClip[0]), inwards(toClip[1]), inwards(toClip[2])))) <
            0) {
            return false;
        }
    }
    return true;
}

double Viewpoint::cellPixels(const LodTile& tile) const {
    // Two levels coarser is enough for its shadow, and for the moment when the camera turns to it.
    constexpr double unseenShare = 0.25;
    const Box box = tile.voxels();
    const double distance =
        perspective ? glm::distance(eye, glm::clamp(eye, Real3(box.min), Real3(box.max))) : 1;
    const double own = std::ldexp(pixels, tile.level) / std::max(distance, 1.0);
    return sees(box) ? own : unseenShare * own;
}

} // namespace tuff
