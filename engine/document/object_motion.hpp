#pragma once

#include "engine/document/posing.hpp"

#include <vector>

// Moves layers through the world by their poses. Lengths are in metres.

namespace tuff {

/// Fails, with the reason, if a layer, an ancestor or anything in it is locked.
Status checkMovable(const Document& document, LayerId id);

/// Where `pivotInUse` lies in the world.
Real3 pivotInWorld(const Document& document, LayerId id);

/// What several layers turn about together: the middle of their pivots.
Real3 commonPivot(const Document& document, const std::vector<LayerId>& ids);

/// Unit vectors in the world along the axes of a layer's pose, which are those that its scale stretches.
glm::dmat3 ownAxesOf(const Document& document, LayerId id);

/// Applies a motion of the world to a layer, which may be a copy that is not in the document yet.
Fit moveObject(Layer& layer, const AffineMap& parentInWorld, const AffineMap& motion);

/// The same for a layer of the document. A pivot that was never placed is put where the editor shows it, once
/// the pose depends on it.
Result<Fit> moveObject(Document& document, LayerId id, const AffineMap& motion);

/// Those of some layers that exist, top first.
std::vector<LayerId> inListOrder(const Document& document, const std::vector<LayerId>& ids);

/// A document of nothing but copies of some layers, each where it stood in the world. Links among them stay.
Document documentOfObjects(Document document, const std::vector<LayerId>& ids);

/// A copy with new ids that shares the voxels of a layer and of its children. A reference is copied whole.
Layer linkedCopyOf(Document& document, const Layer& layer);

} // namespace tuff
