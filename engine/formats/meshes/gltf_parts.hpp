#pragma once

#include "engine/asset/asset.hpp"
#include "engine/formats/meshes/gltf_buffer.hpp"
#include "engine/storage/json.hpp"

#include <set>

// Each of these fills in some of the members of a glTF model.
namespace tuff::gltf {

struct File {
    tinygltf::Model model;
    Buffer buffer;
    std::set<std::string> extensions;

    /// Gives an object of the model an extension that has one member.
    void extend(tinygltf::ExtensionMap& owner, const std::string& name, const std::string& key,
                const tinygltf::Value& value) {
        extensions.insert(name);
        owner[name] = tinygltf::Value(tinygltf::Value::Object{{key, value}});
    }
};

/// A vector as a JSON array, without negative zeros.
inline std::vector<double> toArray(Real3 vector) {
    return {vector.x + 0.0, vector.y + 0.0, vector.z + 0.0};
}

/// Flags, numbers and texts as an object, or nothing if there are none.
tinygltf::Value toExtras(const Values& values);

/// The extras of a material that give back what its factors and textures were made from.
inline constexpr const char* glowExtra = "tuff_glow";
inline constexpr const char* glowPowerExtra = "tuff_glow_power";

void addMaterials(const Asset& asset, File& file);
/// The scene, its nodes, and their skins and animations.
void addNodes(const Asset& asset, File& file);

} // namespace tuff::gltf
