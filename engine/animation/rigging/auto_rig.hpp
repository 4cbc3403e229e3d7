#pragma once

#include "engine/animation/rigging/joints.hpp"
#include "engine/animation/rigging/stance.hpp"
#include "engine/core/progress.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tuff {

struct RigRequest {
    /// With none, it is all that the document shows.
    std::vector<LayerId> layers;
    /// These are guessed if they are left out.
    std::optional<RigTemplate> kind;
    std::optional<Facing> facing;
    /// These replace proposed ones. They lie in the world, in voxels of the character's size.
    Joints joints;
    /// Cut faces keep the colours that the inside had.
    bool keepInsides = false;
};

struct RiggedCharacter {
    CharacterRig rig;
    std::vector<std::string> notes;
};

/// Makes a rig of a character: cuts a body that is in one layer, or else marks the layers that it is in.
/// Nothing moves in the world. After a failure the document is of no use.
Result<RiggedCharacter> autoRig(Document& document, const RigRequest& request, Progress& progress);

/// A rig's joints, as a request gives them.
Joints jointsOfRig(const Document& document, const CharacterRig& rig);

} // namespace tuff
