#include "engine/core/text.hpp"
#include "engine/formats/meshes/gltf_parts.hpp"

namespace tuff::gltf {
namespace {

/// Full glow is brighter than white, so that an engine's bloom picks it up.
constexpr double glowStrength = 2;
constexpr double glassRefraction = 1.5;

void addGlow(const AssetMaterial& material, tinygltf::Material& out, File& file) {
    const Rgb colour = material.texture ? Rgb{255, 255, 255} : material.glow;
    const float emission = material.surface.emission;
    out.emissiveFactor = {linearLight(colour.r) * emission, linearLight(colour.g) * emission,
                          linearLight(colour.b) * emission};
    out.emissiveTexture.index = material.texture.value_or(-1);
    file.extend(out.extensions, "KHR_materials_emissive_strength", "emissiveStrength",
                tinygltf::Value(glowStrength));
}

void addGlass(const Surface& surface, GlassModel model, tinygltf::Material& out, File& file) {
    if (model != GlassModel::Transmissive) {
        out.alphaMode = "BLEND";
        out.pbrMetallicRoughness.baseColorFactor = {1, 1, 1, opacityOf(surface)};
    }
    if (model != GlassModel::Blended) {
        file.extend(out.extensions, "KHR_materials_transmission", "transmissionFactor",
                    tinygltf::Value(double{surface.transparency}));
        file.extend(out.extensions, "KHR_materials_ior", "ior", tinygltf::Value(glassRefraction));
    }
}

} // namespace

void addMaterials(const Asset& asset, File& file) {
    for (const AssetMaterial& material : asset.materials) {
        tinygltf::Material& out = file.model.materials.emplace_back();
        out.name = cleanText(material.name);
        out.pbrMetallicRoughness.metallicFactor = material.surface.metalness;
        out.pbrMetallicRoughness.roughnessFactor = material.surface.roughness;
        out.pbrMetallicRoughness.baseColorTexture.index = material.texture.value_or(-1);
        if (material.surface.emission > 0) {
            addGlow(material, out, file);
        }
        if (material.surface.transparency > 0) {
            addGlass(material.surface, asset.glass, out, file);
        }
        if (material.invisible) {
            out.alphaMode = "MASK";
            out.pbrMetallicRoughness.baseColorFactor = {0, 0, 0, 0};
        }
    }
}

} // namespace tuff::gltf
