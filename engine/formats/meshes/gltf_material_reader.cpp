#include "engine/formats/meshes/gltf_material_reader.hpp"

#include "engine/formats/meshes/gltf_parts.hpp"

namespace tuff::gltf {
namespace {

/// Where a texture or the vertices leave less than this of a blended material, there is no surface.
constexpr float leastBlendedAlpha = 0.05F;
constexpr const char* specularGlossiness = "KHR_materials_pbrSpecularGlossiness";

TextureWrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return TextureWrap::Clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::Mirror : TextureWrap::Repeat;
}

void readTexture(const tinygltf::Model& model, const tinygltf::TextureInfo& use, SourceBuffers& buffers,
                 TextureLoader& textures, TexturedMaterial& look) {
    const tinygltf::Texture& texture = item(model.textures, use.index, "textures");
    const int image = texture.source >= 0
                          ? texture.source
                          : referenceIn(member(member(texture.extensions, "EXT_texture_webp"), "source"));
    look.material.texture = textures.load(std::to_string(image), [&]() -> Result<Bytes> {
        return image < 0 ? fail("it is of a kind that Tuff cannot read, such as KTX") : buffers.image(image);
    });
    if (texture.sampler >= 0) {
        const tinygltf::Sampler& sampler = item(model.samplers, texture.sampler, "samplers");
        look.material.wrap = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)};
    }
    const tinygltf::Value& transform = member(use.extensions, "KHR_texture_transform");
    look.uvAttribute = fmt::format("TEXCOORD_{}", numberOr(member(transform, "texCoord"), use.texCoord));
    const double angle = numberOr(member(transform, "rotation"), 0);
    const glm::dvec2 scale = vectorOr(member(transform, "scale"), glm::dvec2(1));
    look.uvMatrix = {scale.x * glm::dvec2(std::cos(angle), -std::sin(angle)),
                     scale.y * glm::dvec2(std::sin(angle), std::cos(angle)),
                     vectorOr(member(transform, "offset"), glm::dvec2(0))};
}

/// The base colour and its texture, also of the older model of specular and glossiness.
std::pair<glm::dvec4, tinygltf::TextureInfo> baseColourOf(const tinygltf::Material& material) {
    const tinygltf::Value& older = member(material.extensions, specularGlossiness);
    if (isNull(older)) {
        const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
        return {vectorOr(pbr.baseColorFactor, glm::dvec4(1)), pbr.baseColorTexture};
    }
    const tinygltf::Value& use = member(older, "diffuseTexture");
    tinygltf::TextureInfo texture;
    texture.index = referenceIn(member(use, "index"));
    texture.texCoord = std::max(0, referenceIn(member(use, "texCoord")));
    texture.extensions = member(use, "extensions").Get<tinygltf::Value::Object>();
    return {vectorOr(member(older, "diffuseFactor"), glm::dvec4(1)), texture};
}

/// A voxel's surface is its material's, so what a texture varies over the model is left matte and unlit.
Surface surfaceOf(const tinygltf::Material& material, int colourTexture) {
    const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    Surface surface;
    if (pbr.metallicRoughnessTexture.index < 0 && !material.extensions.contains("KHR_materials_unlit") &&
        !material.extensions.contains(specularGlossiness)) {
        surface.roughness = asFraction(pbr.roughnessFactor);
        surface.metalness = asFraction(pbr.metallicFactor);
    }
    if (material.emissiveTexture.index < 0 || material.emissiveTexture.index == colourTexture) {
        const Real3 glow = vectorOr(material.emissiveFactor, Real3(0));
        surface.emission = asFraction(std::max({glow.r, glow.g, glow.b}));
    }
    surface.transparency = asFraction(
        numberOr(member(member(material.extensions, "KHR_materials_transmission"), "transmissionFactor"), 0));
    return surface;
}

/// Tuff's own exports dim what glows, and say by how much. Returns whether this is one.
bool takeOwnGlow(const tinygltf::Material& material, MeshMaterial& own) {
    const double glow = numberOr(member(material.extras, glowExtra), 0);
    const Surface stored{.emission = asFraction(glow),
                         .glowPower = Surface::highestGlowPower *
                                      asFraction(numberOr(member(material.extras, glowPowerExtra), 0) /
                                                 Surface::highestGlowPower)};
    // Another program may have changed the material and kept its extras.
    if (!(glow > 0) || std::abs(own.colour.r - (1 - stored.glowShare())) > 1e-3F) {
        return false;
    }
    own.colour = {1, 1, 1, own.colour.a};
    own.surface.emission = stored.emission;
    own.surface.glowPower = stored.glowPower;
    return true;
}

} // namespace

TexturedMaterial readTexturedMaterial(const tinygltf::Model& model, const tinygltf::Material& material,
                                      SourceBuffers& buffers, TextureLoader& textures) {
    const auto [colour, texture] = baseColourOf(material);
    TexturedMaterial look{{.name = cleanText(material.name),
                           .colour = glm::clamp(colour, 0.0, 1.0),
                           .surface = surfaceOf(material, texture.index)}};
    MeshMaterial& own = look.material;
    if (material.alphaMode == "MASK") {
        own.leastAlpha = asFraction(material.alphaCutoff);
    } else if (material.alphaMode == "BLEND") {
        own.leastAlpha = std::max(leastBlendedAlpha * own.colour.a, 1e-6F);
        own.surface.transparency =
            own.surface.transparency > 0 ? own.surface.transparency : transparencyOf(own.colour.a);
    }
    if (!takeOwnGlow(material, own) && takeGlowIfBlack(own, vectorOr(material.emissiveFactor, Real3(0))) &&
        material.emissiveTexture.index >= 0) {
        readTexture(model, material.emissiveTexture, buffers, textures, look);
    } else if (texture.index >= 0) {
        readTexture(model, texture, buffers, textures, look);
    }
    return look;
}

} // namespace tuff::gltf
