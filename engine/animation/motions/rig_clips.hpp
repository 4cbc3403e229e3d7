#pragma once

#include "engine/animation/skeleton.hpp"

namespace tuff {

/// Puts a clip that moves one rig into a document, in place of that rig's poses in the clip of the same name.
/// If that one also moves other layers, it keeps its length and its events. Returns the length that it then
/// has.
double storeRigClip(Document& document, const CharacterRig& rig, Clip clip);

} // namespace tuff
