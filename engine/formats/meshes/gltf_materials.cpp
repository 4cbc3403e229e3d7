#include "engine/formats/meshes/gltf_parts.hpp"

namespace tuff::gltf {
namespace {

/// Full glow is brighter than white, so that an engine's bloom picks it up.
constexpr double glowStrength = 2;
constexpr double glassRefraction = 1.5;

void addGlow(const AssetMaterial& material, Json& json, File& file) {
    const Rgb colour = material.texture ? Rgb{255, 255, 255} : material.glow;
    const float emission = material.surface.emission;
    json["emissiveFactor"] = {linearLight(colour.r) * emission, linearLight(colour.g) * emission,
                              linearLight(colour.b) * emission};
    if (material.texture) {
        json["emissiveTexture"]["index"] = *material.texture;
    }
    file.extension(json, "KHR_materials_emissive_strength")["emissiveStrength"] = glowStrength;
}

void addGlass(const Surface& surface, GlassModel model, Json& json, File& file) {
    if (model != GlassModel::Transmissive) {
        json["alphaMode"] = "BLEND";
        json["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, opacityOf(surface)};
    }
    if (model != GlassModel::Blended) {
        file.extension(json, "KHR_materials_transmission")["transmissionFactor"] = surface.transparency;
        file.extension(json, "KHR_materials_ior")["ior"] = glassRefraction;
    }
}

} // namespace

void addMaterials(const Asset& asset, File& file) {
    for (const AssetMaterial& material : asset.materials) {
        Json json{{"name", material.name},
                  {"pbrMetallicRoughness",
                   {{"metallicFactor", material.surface.metalness},
                    {"roughnessFactor", material.surface.roughness}}}};
        if (material.texture) {
            json["pbrMetallicRoughness"]["baseColorTexture"]["index"] = *material.texture;
        }
        if (material.surface.emission > 0) {
            addGlow(material, json, file);
        }
        if (material.surface.transparency > 0) {
            addGlass(material.surface, asset.glass, json, file);
        }
        if (material.invisible) {
            json["alphaMode"] = "MASK";
            json["pbrMetallicRoughness"]["baseColorFactor"] = {0, 0, 0, 0};
        }
        file.json["materials"].push_back(std::move(json));
    }
}

} // namespace tuff::gltf
