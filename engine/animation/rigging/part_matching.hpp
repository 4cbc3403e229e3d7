#pragma once

#include "engine/animation/rigging/bone_labels.hpp"
#include "engine/animation/rigging/part_names.hpp"

#include <map>
#include <string>
#include <vector>

namespace tuff {

/// One layer of a character that is already in parts, in the rig's grid.
struct CharacterPart {
    LayerId layer = LayerId::None;
    PartName name;
    Volume volume;
};

/// The part that serves as each bone. The others are gear.
using MatchedParts = std::map<std::string, CharacterPart, std::less<>>;

/// Names say what a part is, and places which side and how far along a limb. `labels` is a cut of all parts
/// together, which stands in for names that say nothing.
MatchedParts matchParts(const std::vector<CharacterPart>& parts, RigTemplate kind, const Figure& figure,
                        const BoneLabels& labels);

/// The nearest ancestor of a bone that is among some joints. Empty for the hips.
std::string parentAmong(const Joints& joints, RigTemplate kind, std::string_view bone);

/// Where the parts meet, in voxels. There are always joints for the hips and the spine.
Joints jointsOfParts(const MatchedParts& parts, RigTemplate kind, const Figure& figure,
                     const Joints& proposed);

} // namespace tuff
