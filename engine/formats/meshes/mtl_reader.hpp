#pragma once

#include "engine/formats/meshes/text_lines.hpp"
#include "engine/voxelize/triangle_mesh.hpp"

// The materials of an OBJ model, as its MTL files state them.
namespace tuff {

struct TextureUse {
    std::string name;
    glm::vec2 scale{1};
    glm::vec2 offset{0};
    TextureWrap wrap = TextureWrap::Repeat;
};

struct ObjMaterial {
    MeshMaterial look;
    TextureUse colours;
    TextureUse opacity;
    TextureUse glowMap;
    Real3 glow{0};
    bool hasOpacity = false;
};

/// Opaque linear light, from channels of 0 to 1.
glm::vec4 fromSrgb(Real3 colour);

/// Takes one line of a material. `linear` says that the file's colours are linear light.
Status readMaterialLine(const TextLine& line, bool linear, ObjMaterial& material);

} // namespace tuff
