#pragma once

#include "engine/animation/skeleton.hpp"

namespace tuff {

bool movesLayersOutside(const Document& document, const Clip& clip, const CharacterRig& rig);

/// Puts a clip that moves one rig into a document, in place of that rig's poses in the clip of the same name.
/// The keys of gear stay, and so do events of other names. If the old clip moves layers outside the rig, it
/// keeps its length and all its events. Returns the length that it then has.
double storeRigClip(Document& document, const CharacterRig& rig, Clip clip);

} // namespace tuff
