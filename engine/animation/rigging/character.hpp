#pragma once

#include "engine/animation/rigging/stance.hpp"
#include "engine/document/document.hpp"

#include <string>
#include <vector>

// Finds which layers make up a character, and gathers them in a group for its rig.

namespace tuff {

struct CharacterLayers {
    /// The outermost layers that were asked for.
    std::vector<LayerId> scope;
    /// Those in them that move as one: layers of voxels, flipbooks, and groups with a part's name.
    std::vector<LayerId> parts;
    /// The part that holds the whole body, which is to be cut. None if the body is already in parts.
    LayerId body = LayerId::None;
};

/// With no layers it takes all that show and are not rigged. If they are one flipbook, the frame on show is
/// copied out of it and the flipbook is hidden, which `notes` then says.
Result<CharacterLayers> findCharacter(Document& document, const std::vector<LayerId>& layers,
                                      std::vector<std::string>& notes);

/// Moves the parts into a new group, in whose grid they stand upright and look along +Z. Returns that group.
Result<LayerId> gatherCharacter(Document& document, const CharacterLayers& character, Facing facing);

/// The layers that the user most likely means by one: those beside it too, if it is only a part of a body.
std::vector<LayerId> characterAround(const Document& document, LayerId layer);

} // namespace tuff
