#pragma once

#include "engine/document/document.hpp"

#include <optional>

namespace tuff {

/// Where a clip is, some seconds after it began to play. At exactly its length, it is at its end.
double timeInClip(const Clip& clip, double seconds);

/// The one function that says what a clip shows: a copy of the document with each layer's pose, visibility
/// and current frame at that time, after inverse kinematics. `layerToWorld` then gives any layer's matrix.
/// The time goes through `timeInClip`. No voxel is copied, and the clips are kept.
Document documentAt(const Document& document, const Clip& clip, double seconds);
/// With no moment, or with that of a clip that does not exist, it is the document itself.
Document documentAt(const Document& document, const std::optional<ClipTime>& moment);

/// What a clip's keys alone give for a layer at a time within the clip, before inverse kinematics.
Real3 keyedValue(const Clip& clip, const Layer& layer, Channel channel, double time);

} // namespace tuff
