#pragma once

#include "engine/document/document.hpp"

// Between poses and matrices. Every map here takes metres to metres, so a point of a layer's grid is first
// multiplied by its voxel size.

namespace tuff {

/// From a layer to its parent: its grid, and then its pose.
AffineMap layerToParent(const Layer& layer);
/// From a layer to the world. For None, or a layer that does not exist, it is the identity.
AffineMap layerToWorld(const Document& document, LayerId id);
AffineMap parentToWorld(const Document& document, LayerId id);

/// Where a layer's pivot lies in its parent while the pose's position is zero, in the layer's voxels.
Real3 pivotAtRest(const Layer& layer);

enum class Fit {
    Exact,
    /// No pose can hold a shear, so the nearest one was taken. The pivot lies exactly.
    Sheared,
};

/// Gives a layer the pose with which `layerToParent` is that map. A mirror goes into the layer's grid.
/// Numbers that are round but for rounding errors become round, so a motion and its inverse give the old pose
/// back. The pose may be out of range, which `validate` reports.
Fit setLayerToParent(Layer& layer, const AffineMap& toParent);

/// Moves a layer's pivot, in half voxels of its grid, and changes its position so that nothing else moves.
void movePivot(Layer& layer, Int3 pivot);

/// The pivot that the editor shows and turns about, in half voxels: the layer's own if that was placed or its
/// pose depends on it, and otherwise the middle of its underside.
Int3 pivotInUse(const Document& document, LayerId id);

} // namespace tuff
