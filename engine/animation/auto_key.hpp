#pragma once

#include "engine/document/document.hpp"

#include <vector>

// Carries an edit of a posed document back to the one at rest.

namespace tuff {

/// Places the pivots of some layers where the editor shows them, so that their keys turn about those.
void settlePivots(Document& document, const std::vector<LayerId>& layers);

/// Whether two documents have the same layers, with the same parents, grids and pivots.
bool sameSkeleton(const Document& a, const Document& b);

/// Gives the layers of `edited` the poses, visibility and current frames that they have in `rest`.
Document backAtRest(Document edited, const Document& rest);

enum class AngleEntry {
    /// An angle counts as it is, so 360 is a full turn.
    Typed,
    /// Only the rotation counts, and the key takes the shortest way to it.
    Dragged,
};

/// The clip with keys for whatever differs between `posed`, which it shows at that time, and `edited`. A
/// pinned layer gets its target keyed in place of its position.
Clip withChangesKeyed(Clip clip, double time, const Document& rest, const Document& posed,
                      const Document& edited, AngleEntry angles);

} // namespace tuff
