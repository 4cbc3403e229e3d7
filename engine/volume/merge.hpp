#pragma once

#include "engine/core/grid_transform.hpp"
#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

#include <span>

namespace tuff {

struct VolumeInstance {
    Volume volume;
    GridTransform transform;
};

/// Lays volumes over each other, each where its transform takes it. The first wins where they overlap. Fails
/// only when cancelled.
Result<Volume> overlayAll(std::span<const VolumeInstance> instances, Progress& progress);

} // namespace tuff
