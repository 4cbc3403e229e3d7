#include "engine/formats/fbx/materials.hpp"

#include <algorithm>

namespace tuff::fbx {
namespace {

ObjectId addTexture(const TextureFile& file, ObjectGraph& graph) {
    const auto video = graph.add("Video", "Video", file.name, "Clip");
    video.record.add("Type", "Clip");
    Properties(video.record).set("Path", "KString", "", file.name);
    video.record.add("UseMipMap", 0);
    video.record.add("Filename", file.name);
    video.record.add("RelativeFilename", file.name);
    video.record.add("Content", file.png);

    const auto texture = graph.add("Texture", "Texture", file.name, "");
    texture.record.add("Type", "TextureVideoClip");
    texture.record.add("Version", 202);
    texture.record.add("TextureName", file.name + std::string("\0\1Texture", 9));
    Properties properties(texture.record);
    properties.setText("UVSet", "UVMap");
    properties.setFlag("UseMaterial", true);
    constexpr int clamp = 1;
    properties.setChoice("WrapModeU", clamp);
    properties.setChoice("WrapModeV", clamp);
    texture.record.add("Media", file.name + std::string("\0\1Video", 7));
    texture.record.add("FileName", file.name);
    texture.record.add("RelativeFilename", file.name);
    graph.connect(video.id, texture.id);
    return texture.id;
}

/// FBX knows only Phong's model. These are the properties from which importers take roughness and metalness.
void describeSurface(const AssetMaterial& material, Properties properties) {
    const Surface& surface = material.surface;
    const double shininess = 100.0 * (1 - surface.roughness) * (1 - surface.roughness);
    const double opacity = material.invisible ? 0 : opacityOf(surface);
    // As in glTF, its own light takes the place of the light that falls on it. A texture is dimmed already.
    properties.set("DiffuseColor", "Color", "A", Real3(surface.glowShare() < 1 ? 1 : 0));
    properties.set("DiffuseFactor", "Number", "A", material.texture ? 1.0 : 1.0 - surface.glowShare());
    properties.set("EmissiveColor", "Color", "A", Real3(material.glowTexture ? 1 : 0));
    properties.set("EmissiveFactor", "Number", "A",
                   material.glowTexture ? std::max(1.0, double{surface.glow()}) : 0.0);
    properties.set("AmbientColor", "Color", "A", Real3(0));
    properties.set("SpecularColor", "Color", "A", Real3(1));
    properties.set("SpecularFactor", "Number", "A",
                   material.invisible ? 0.0 : 0.25 * (1 - surface.roughness));
    properties.set("Shininess", "Number", "A", shininess);
    properties.set("ShininessExponent", "Number", "A", shininess);
    properties.set("ReflectionColor", "Color", "A", Real3(1));
    properties.set("ReflectionFactor", "Number", "A", double{surface.metalness});
    properties.set("TransparentColor", "Color", "A", Real3(opacity < 1 ? 1 : 0));
    properties.set("TransparencyFactor", "Number", "A", 1 - opacity);
    properties.set("Opacity", "Number", "A", opacity);
}

} // namespace

std::vector<ObjectId> addMaterials(const Asset& asset, const std::vector<TextureFile>& textures,
                                   ObjectGraph& graph) {
    std::vector<ObjectId> textureIds;
    textureIds.reserve(textures.size());
    for (const TextureFile& file : textures) {
        textureIds.push_back(addTexture(file, graph));
    }
    std::vector<ObjectId> ids;
    for (const AssetMaterial& material : asset.materials) {
        const auto object = graph.add("Material", "Material", material.name, "");
        object.record.add("Version", 102);
        object.record.add("ShadingModel", "Phong");
        object.record.add("MultiLayer", 0);
        describeSurface(material, Properties(object.record));
        if (material.texture && material.surface.glowShare() < 1) {
            graph.connect(textureIds[*material.texture], object.id, "DiffuseColor");
        }
        if (material.glowTexture) {
            graph.connect(textureIds[*material.glowTexture], object.id, "EmissiveColor");
        }
        ids.push_back(object.id);
    }
    return ids;
}

} // namespace tuff::fbx
