#include "engine/formats/meshes/gltf_looks.hpp"

namespace tuff::gltf {
namespace {

/// Where a texture or the vertices leave less than this of a blended material, there is no surface.
constexpr float leastBlendedAlpha = 0.05F;

double numberIn(const Json& json, std::string_view name, double otherwise) {
    return member(json, name).is_null() ? otherwise : member(json, name).get<double>();
}

const Json& extension(const Json& json, std::string_view name) {
    return member(member(json, "extensions"), name);
}

TextureWrap wrapIn(const Json& sampler, std::string_view name) {
    if (member(sampler, name) == 33071) {
        return TextureWrap::Clamp;
    }
    return member(sampler, name) == 33648 ? TextureWrap::Mirror : TextureWrap::Repeat;
}

void readTexture(const Json& use, Data& data, TextureLoader& textures, Look& look) {
    const Json& texture = data.item("textures", member(use, "index"));
    const Json& source = texture.contains("source")
                             ? texture["source"]
                             : member(extension(texture, "EXT_texture_webp"), "source");
    look.material.texture = textures.load(source.is_number() ? dumpJson(source) : "", [&]() -> Result<Bytes> {
        if (source.is_null()) {
            return fail("it is of a kind that Tuff cannot read, such as KTX");
        }
        const Json& image = data.item("images", source);
        if (image.contains("uri")) {
            return data.fromUri(image["uri"].get_ref<const std::string&>(), Source::Reach::OneFolderUp);
        }
        const ByteView bytes = data.view(member(image, "bufferView"));
        return Bytes(bytes.begin(), bytes.end());
    });
    if (texture.contains("sampler")) {
        const Json& sampler = data.item("samplers", texture["sampler"]);
        look.material.wrap = {wrapIn(sampler, "wrapS"), wrapIn(sampler, "wrapT")};
    }
    const Json& transform = extension(use, "KHR_texture_transform");
    look.uvAttribute =
        fmt::format("TEXCOORD_{}", numberIn(transform, "texCoord", numberIn(use, "texCoord", 0)));
    const double angle = numberIn(transform, "rotation", 0);
    const glm::dvec2 scale = numbersIn(transform, "scale", glm::dvec2(1));
    look.uvMatrix = {scale.x * glm::dvec2(std::cos(angle), -std::sin(angle)),
                     scale.y * glm::dvec2(std::sin(angle), std::cos(angle)),
                     numbersIn(transform, "offset", glm::dvec2(0))};
}

/// A voxel's surface is its material's, so what a texture varies over the model is left matte and unlit.
Surface surfaceOf(const Json& material, const Json& colourTexture) {
    const Json& pbr = member(material, "pbrMetallicRoughness");
    Surface surface;
    if (!pbr.is_null() && !pbr.contains("metallicRoughnessTexture") &&
        extension(material, "KHR_materials_unlit").is_null()) {
        surface.roughness = asFraction(numberIn(pbr, "roughnessFactor", 1));
        // The default is all metal, which files that leave it out seldom mean.
        surface.metalness = asFraction(numberIn(pbr, "metallicFactor", 0));
    }
    const Json& glowTexture = member(member(material, "emissiveTexture"), "index");
    if (glowTexture.is_null() || (glowTexture.is_number() && glowTexture == member(colourTexture, "index"))) {
        const Real3 glow = numbersIn(material, "emissiveFactor", Real3(0));
        surface.emission = asFraction(std::max({glow.r, glow.g, glow.b}));
    }
    surface.transparency =
        asFraction(numberIn(extension(material, "KHR_materials_transmission"), "transmissionFactor", 0));
    return surface;
}

} // namespace

Look readLook(const Json& material, Data& data, TextureLoader& textures) {
    const Json& older = extension(material, "KHR_materials_pbrSpecularGlossiness");
    const Json& model = older.is_null() ? member(material, "pbrMetallicRoughness") : older;
    const Json& texture = member(model, older.is_null() ? "baseColorTexture" : "diffuseTexture");
    Look look{{.name = member(material, "name").is_string() ? jsonText(material["name"]) : "",
               .colour = glm::clamp(
                   numbersIn(model, older.is_null() ? "baseColorFactor" : "diffuseFactor", glm::dvec4(1)),
                   0.0, 1.0),
               .surface = surfaceOf(material, texture)}};
    MeshMaterial& own = look.material;
    if (member(material, "alphaMode") == "MASK") {
        own.leastAlpha = asFraction(numberIn(material, "alphaCutoff", 0.5));
    } else if (member(material, "alphaMode") == "BLEND") {
        own.leastAlpha = std::max(leastBlendedAlpha * own.colour.a, 1e-6F);
        own.surface.transparency =
            own.surface.transparency > 0 ? own.surface.transparency : transparencyOf(own.colour.a);
    }
    const Json& glowTexture = member(material, "emissiveTexture");
    if (takeGlowIfBlack(own, numbersIn(material, "emissiveFactor", Real3(0))) && !glowTexture.is_null()) {
        readTexture(glowTexture, data, textures, look);
    } else if (!texture.is_null()) {
        readTexture(texture, data, textures, look);
    }
    return look;
}

} // namespace tuff::gltf
