#pragma once

#include "engine/animation/rigging/part_matching.hpp"

#include <set>
#include <string>
#include <vector>

namespace tuff {

/// What a rig is put together from. All is in the voxels of its root.
struct RigPlan {
    RigTemplate kind = RigTemplate::Biped;
    LayerId root = LayerId::None;
    /// There is a bone for each.
    Joints joints;
    /// The joints that replace even a pivot that the user has placed.
    std::set<std::string> given;
    /// A bone whose part has no layer gets a new one, and so does a bone with no part.
    MatchedParts parts;
    /// The point between the feet.
    Real3 ground{0};
};

/// Arranges the bones in the root. `gear` goes to the nearest bone.
Result<CharacterRig> assembleRig(Document& document, const RigPlan& plan,
                                 const std::vector<CharacterPart>& gear);

} // namespace tuff
