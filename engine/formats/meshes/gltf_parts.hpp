#pragma once

#include "engine/asset/asset.hpp"
#include "engine/formats/meshes/gltf_buffer.hpp"

#include <set>

// Each of these writes some of the top-level members of a glTF file.
namespace tuff::gltf {

struct File {
    Json json;
    Buffer buffer;
    std::set<std::string> extensions;

    /// The object to fill in for one extension of `owner`.
    Json& extension(Json& owner, const std::string& name) {
        extensions.insert(name);
        return owner["extensions"][name];
    }
};

/// Without negative zeros.
inline Json toArray(Real3 vector) {
    return {vector.x + 0.0, vector.y + 0.0, vector.z + 0.0};
}

/// docs/breaking.md has the schema.
Json describeBreakage(const Breakage& breakage);

void addMaterials(const Asset& asset, File& file);
/// The scene, its nodes and their animations.
void addNodes(const Asset& asset, File& file);

} // namespace tuff::gltf
