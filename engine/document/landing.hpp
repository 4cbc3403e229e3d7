#pragma once

#include "engine/document/world_box.hpp"

// Where something new is put down. Steps are whole voxels, so that it stays in the world's grid.

namespace tuff {

/// A place on a surface.
struct LandingSpot {
    /// In metres.
    Real3 point{0};
    /// One step along an axis, away from the surface.
    Int3 normal{0, 1, 0};

    bool operator==(const LandingSpot&) const = default;
};

/// The middle of the side by which a box rests on a surface with that normal.
Real3 restingPointOf(const WorldBox& box, Int3 normal);

/// The step that puts a box on a landing. On a wall that is above the ground, the box stays above it too.
Int3 stepToRest(const WorldBox& box, const LandingSpot& landing, Length voxelSize);

/// The step that stands a box on the ground, a little beyond `taken` along X.
Int3 stepBeside(const WorldBox& box, const WorldBox& taken, Length voxelSize);

} // namespace tuff
