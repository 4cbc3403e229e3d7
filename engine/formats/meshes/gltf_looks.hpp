#pragma once

#include "engine/formats/meshes/gltf_data.hpp"
#include "engine/formats/meshes/mesh_readers.hpp"

#include <glm/mat3x2.hpp>

namespace tuff::gltf {

/// A material that was read, and how its texture lies on a primitive.
struct Look {
    MeshMaterial material;
    std::string uvAttribute = "TEXCOORD_0";
    glm::dmat3x2 uvMatrix{1};
};

/// Throws as Data does.
Look readLook(const Json& material, Data& data, TextureLoader& textures);

/// A member that is a list of so many numbers.
template <class Vector>
Vector numbersIn(const Json& json, std::string_view name, Vector otherwise) {
    const Json& list = member(json, name);
    for (int i = 0; i < Vector::length() && !list.is_null(); ++i) {
        otherwise[i] = list.at(i).template get<double>();
    }
    return otherwise;
}

} // namespace tuff::gltf
