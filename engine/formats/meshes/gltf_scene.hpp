#pragma once

#include "engine/formats/meshes/gltf_accessors.hpp"

namespace tuff::gltf {

inline constexpr std::size_t mostPrimitives = 1 << 20;

/// A node that shows a mesh.
struct PlacedMesh {
    const tinygltf::Node* node = nullptr;
    /// Its own, or else its mesh's, or else that of the nearest node above it that has one.
    std::string name;
    /// From the mesh to the world: one, or one for each instance.
    std::vector<glm::dmat4> matrices;
};

/// What the default scene shows when nothing plays. That leaves out hidden nodes, colliders and coarser
/// levels of detail. Throws BadFile.
std::vector<PlacedMesh> placeMeshes(const tinygltf::Model& model, Accessors& accessors);

} // namespace tuff::gltf
