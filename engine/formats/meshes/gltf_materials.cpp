#include "engine/core/text.hpp"
#include "engine/formats/meshes/gltf_parts.hpp"

#include <algorithm>

namespace tuff::gltf {
namespace {

constexpr const char* unlitExtension = "KHR_materials_unlit";

/// Its own light takes the place of the light that falls on it. The sum of both would be clipped to another
/// hue.
void addGlow(const AssetMaterial& material, tinygltf::Material& out, File& file) {
    const Surface& surface = material.surface;
    out.emissiveFactor = {1, 1, 1};
    out.emissiveTexture.index = material.glowTexture.value_or(-1);
    std::fill_n(out.pbrMetallicRoughness.baseColorFactor.begin(), 3, 1.0 - surface.glowShare());
    if (surface.glow() > 1) {
        file.extend(out.extensions, "KHR_materials_emissive_strength", "emissiveStrength",
                    tinygltf::Value(double{surface.glow()}));
    }
}

void addGlass(const Surface& surface, GlassModel model, tinygltf::Material& out, File& file) {
    if (model == GlassModel::Blended) {
        out.alphaMode = "BLEND";
        out.pbrMetallicRoughness.baseColorFactor.back() = opacityOf(surface);
    } else {
        file.extend(out.extensions, "KHR_materials_transmission", "transmissionFactor",
                    tinygltf::Value(double{surface.transparency}));
        file.extend(out.extensions, "KHR_materials_ior", "ior", tinygltf::Value(double{surface.refraction}));
    }
}

Values extrasOfMaterial(const AssetMaterial& material) {
    Values extras;
    if (material.surface.emission > 0) {
        extras = {{glowExtra, double{material.surface.emission}},
                  {glowPowerExtra, double{material.surface.glowPower}}};
    }
    if (material.liquid) {
        extras["liquid"] = true;
    }
    return extras;
}

} // namespace

void addMaterials(const Asset& asset, File& file) {
    for (const AssetMaterial& material : asset.materials) {
        tinygltf::Material& out = file.model.materials.emplace_back();
        out.name = cleanText(material.name);
        out.extras = toExtras(extrasOfMaterial(material));
        out.pbrMetallicRoughness.metallicFactor = material.surface.metalness;
        out.pbrMetallicRoughness.roughnessFactor = material.surface.roughness;
        out.pbrMetallicRoughness.baseColorTexture.index = material.texture.value_or(-1);
        if (material.surface.emission > 0) {
            addGlow(material, out, file);
        }
        if (material.surface.transparency > 0) {
            addGlass(material.surface, asset.glass, out, file);
        }
        if (material.unlit) {
            file.extensions.insert(unlitExtension);
            out.extensions[unlitExtension] = tinygltf::Value(tinygltf::Value::Object());
        }
        if (material.invisible) {
            out.alphaMode = "MASK";
            out.pbrMetallicRoughness.baseColorFactor = {0, 0, 0, 0};
        }
    }
}

} // namespace tuff::gltf
