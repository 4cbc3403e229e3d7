#pragma once

#include "ui/viewport/camera.hpp"

namespace tuff {

/// Moves a camera until some voxels themselves, and not just their box, fill its picture and lie in its
/// middle. There must be some.
void frameTightly(Camera& camera, const std::vector<PlacedVolume>& volumes, Real2 size);

/// Moves a camera along its line of sight until the voxels fill its picture from every side of its target.
void frameForTurning(Camera& camera, const std::vector<PlacedVolume>& volumes, Real2 size);

} // namespace tuff
