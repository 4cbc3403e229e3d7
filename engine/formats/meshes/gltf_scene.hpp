#pragma once

#include "engine/formats/meshes/gltf_accessors.hpp"

#include <memory>

namespace tuff::gltf {

inline constexpr std::size_t mostPrimitives = 1 << 20;

/// A node that shows a mesh.
struct PlacedMesh {
    const tinygltf::Node* node = nullptr;
    /// The node's name, or else its mesh's, or else that of the nearest ancestor that has one.
    std::string name;
    /// The mesh-to-world matrices: one, or one for each instance.
    std::vector<glm::dmat4> matrices;
    /// For a skinned mesh, which of the skin's joints are hidden. Null if none is.
    std::shared_ptr<const std::vector<bool>> hiddenJoints;
};

/// What the default scene shows when nothing plays. That leaves out hidden nodes, colliders and coarser
/// levels of detail. Throws BadFile.
std::vector<PlacedMesh> placeMeshes(const tinygltf::Model& model, Accessors& accessors);

} // namespace tuff::gltf
