#pragma once

#include "engine/core/affine_map.hpp"
#include "engine/edit/deformers.hpp"
#include "engine/operations/builtin/builtin.hpp"

#include <functional>
#include <vector>

namespace tuff {

/// Some of the voxels that are reshaped together.
struct ReshapedPart {
    /// The change replaces it.
    Volume volume;
    /// From the part's grid to the upright one: that of the operation's layer, turned to the world's axes.
    AffineMap toUpright;
    /// Hidden parts go along, so that they still fit the rest.
    bool shown = true;
};

/// `box` holds the shown parts, in the upright grid. It is never empty.
using PartsChange = std::function<Status(std::vector<ReshapedPart>& parts, const Box& box)>;

/// Gives a new shape to the selection, a layer or all that is in a group. A layer that shares its voxels
/// first gets its own, unless only some of them change. Pivots stay where they are.
Status reshapeParts(OperationContext& context, const PartsChange& change);

inline Parameter anchorParameter() {
    return {.name = "anchor",
            .help = "What stays in place: the end that is lowest on the axis, the middle, or the highest end",
            .choices = {"low", "middle", "high"}};
}

} // namespace tuff
