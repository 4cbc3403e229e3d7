#pragma once

#include "engine/core/coords.hpp"
#include "engine/sprite/raster.hpp"

#include <optional>

// Finds the face of a figure that is drawn from the front, so that its back need not have a second one.
namespace tuff {

struct Face {
    /// The box around both eyes, one cell deep.
    Box eyes;
    Voxel eyeColour;
};

/// Looks for two small marks of one colour, side by side about the middle of the figure's upper part. A
/// figure in profile has no such pair.
std::optional<Face> findFace(const Cutout& figure);

/// Where the eyes of a usual figure would be.
Face assumedFace(const Cutout& figure);

/// Paints over the face: with the hair or the hat above it, or with the skin where there is none.
Cutout withoutFace(const Cutout& figure, const Face& face);

/// Paints over the eye of a profile that faces right and is level with `front`. A round head shows the
/// front's eyes from the side too, and would have four.
Cutout withoutEyeInProfile(const Cutout& profile, const Cutout& front, const Face& face);

} // namespace tuff
