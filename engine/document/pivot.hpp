#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// The valid pivot that is nearest to a point of a layer's grid.
Int3 pivotNear(Real3 point);

/// The middle of a box's underside in half voxels, in a grid whose axes `toWorld` takes to the world's.
Int3 bottomMiddleOf(const Box& box, const AxisMap& toWorld);

/// A pivot for a new group around a layer, with the layer's voxel size: the layer's own if that was placed,
/// or else the middle of its underside.
Int3 pivotForGroupAround(const Document& document, LayerId id);

/// Changes the voxel size of a layer that is no linked copy and has none. The pivot stays where it is in the
/// world, to within half a new voxel. If it was never placed, the nearest point of the voxels' box stays. Its
/// children keep their sizes and places.
void setVoxelSize(Document& document, LayerId id, Length voxelSize);

} // namespace tuff
