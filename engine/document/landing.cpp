#include "engine/document/landing.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {
namespace {

/// In voxels. It keeps the rounding errors of metres from deciding which way a step is rounded.
constexpr double landingSlack = 1e-6;

Int3 stepWithinReach(Real3 step) {
    return glm::clamp(step, -4.0 * coordinateLimit, 4.0 * coordinateLimit);
}

double stepOntoGround(const WorldBox& box, Length voxelSize) {
    return std::ceil(-box.min.y / voxelSize.metres() - landingSlack);
}

} // namespace

Real3 restingPointOf(const WorldBox& box, Int3 normal) {
    return box.centre() - Real3(normal) * (box.max - box.min) / 2.0;
}

Int3 stepToRest(const WorldBox& box, const LandingSpot& landing, Length voxelSize) {
    Real3 step = glm::floor((landing.point - restingPointOf(box, landing.normal)) / voxelSize.metres() +
                            (0.5 + landingSlack));
    if (landing.normal.y == 0 && landing.point.y >= 0) {
        step.y = std::max(step.y, stepOntoGround(box, voxelSize));
    }
    return stepWithinReach(step);
}

Int3 stepBeside(const WorldBox& box, const WorldBox& taken, Length voxelSize) {
    constexpr double gap = 2;
    const double size = voxelSize.metres();
    // The parts of a kit stay in line if they keep their depth.
    const bool abreast = box.min.z <= taken.max.z && box.max.z >= taken.min.z;
    return stepWithinReach({std::ceil((taken.max.x - box.min.x) / size - landingSlack) + gap,
                            stepOntoGround(box, voxelSize),
                            abreast ? 0 : std::round((taken.centre().z - box.centre().z) / size)});
}

} // namespace tuff
