#pragma once

#include "engine/formats/meshes/gltf_buffers.hpp"
#include "engine/formats/meshes/mesh_readers.hpp"

#include <glm/mat3x2.hpp>

namespace tuff::gltf {

/// A material that was read, and how its texture lies on a primitive.
struct TexturedMaterial {
    MeshMaterial material;
    std::string uvAttribute = "TEXCOORD_0";
    glm::dmat3x2 uvMatrix{1};
};

/// Throws BadFile.
TexturedMaterial readTexturedMaterial(const tinygltf::Model& model, const tinygltf::Material& material,
                                      SourceBuffers& buffers, TextureLoader& textures);

} // namespace tuff::gltf
