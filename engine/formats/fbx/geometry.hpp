#pragma once

#include "engine/asset/asset.hpp"
#include "engine/formats/fbx/object_graph.hpp"

namespace tuff::fbx {

/// Adds a mesh with its morph target, if it has one. Its materials are those of its primitives, in their
/// order. A skinned mesh has a control point for each vertex of each primitive in turn.
ObjectId addGeometry(const AssetMesh& mesh, ObjectGraph& graph);

} // namespace tuff::fbx
