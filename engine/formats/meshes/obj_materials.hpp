#pragma once

#include "engine/formats/meshes/mesh_readers.hpp"

#include <tiny_obj_loader.h>

namespace tuff::obj {

/// Reads the MTL files that tinyobjloader asks for, within a model's reach. One that cannot be had gives a
/// warning.
class Libraries : public tinyobj::MaterialReader {
public:
    explicit Libraries(const ReadContext& context) : context_(context) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* numbers, std::string* warning, std::string* error) override;

    /// Whether there was at least one MTL file, and all were read.
    bool allRead() const { return read_ > 0 && !failed_; }

private:
    const ReadContext& context_;
    int read_ = 0;
    bool failed_ = false;
};

/// A material of a mesh, and how its texture lies on the faces.
struct ObjMaterial {
    MeshMaterial material;
    glm::dvec2 uvScale{1};
    glm::dvec2 uvOffset{0};
};

ObjMaterial objMaterialOf(const tinyobj::material_t& material, ColourSpace space, bool hasVertexColours,
                          const Source& source, TextureLoader& textures);

} // namespace tuff::obj
