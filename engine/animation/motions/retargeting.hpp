#pragma once

#include "engine/animation/motions/anatomy.hpp"

namespace tuff {

/// The clip that moves one rig as another clip moves a rig of the same template, which may be in another
/// document. Bones turn alike, ways grow with the legs, and nothing sinks into the ground. It has no tracks
/// if the clip does not move that rig.
Clip retargetedClip(const Clip& clip, const Anatomy& from, const Anatomy& to);

} // namespace tuff
