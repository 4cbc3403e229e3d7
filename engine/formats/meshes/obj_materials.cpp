#include "engine/formats/meshes/obj_materials.hpp"

#include "engine/formats/meshes/obj_text.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <sstream>

namespace tuff::obj {
namespace {

/// As for a sprite, a texel with an alpha of 16 or less is not there.
constexpr float leastTextureAlpha = 16.5F / 255;

std::string unquoted(const std::string& name) {
    return name.size() > 1 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2)
                                                                           : name;
}

/// Most programs count a texture's path from the MTL file's folder, and some from the model's.
void seekBesideLibrary(std::string& texture, const std::string& library, const Source& model) {
    std::string path = library.substr(0, library.find_last_of("/\\") + 1) + unquoted(texture);
    std::ranges::replace(path, '\\', '/');
    if (!texture.empty() && model.hasSibling(path)) {
        texture = path;
    }
}

} // namespace

bool Libraries::operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                           std::map<std::string, int>* numbers, std::string* warning, std::string* error) {
    const std::string file = withSpaces(name);
    const Result<std::string> text =
        context_.source.readNamed(file, Source::Reach::Inside).and_then([&](const Bytes& bytes) {
            return Source(file, bytes)
                .text()
                .and_then([&](const std::string& raw) { return plainMtl(raw, context_.progress); })
                .map_error([&](const Error& problem) {
                    return prefixed(problem, "\"{}\", ", cleanText(file)).value();
                });
        });
    if (!text) {
        context_.warnings.push_back(fmt::format("left out materials: {}", text.error().asWarning()));
        failed_ = true;
        return false;
    }
    std::istringstream stream(*text);
    const std::size_t earlier = materials->size();
    tinyobj::LoadMtl(numbers, materials, &stream, warning, error);
    // Of two with one name the later counts, as in Blender and three.js.
    for (std::size_t i = earlier; i < materials->size(); ++i) {
        tinyobj::material_t& material = (*materials)[i];
        (*numbers)[material.name] = static_cast<int>(i);
        for (std::string* texture :
             {&material.diffuse_texname, &material.emissive_texname, &material.alpha_texname}) {
            seekBesideLibrary(*texture, file, context_.source);
        }
    }
    ++read_;
    return true;
}

ObjMaterial objMaterialOf(const tinyobj::material_t& material, ColourSpace space, bool hasVertexColours,
                          const Source& source, TextureLoader& textures) {
    const auto load = [&](const std::string& name) {
        return name.empty() ? std::nullopt : textures.load(name, [&] {
            return source.readNamed(unquoted(name), Source::Reach::OneFolderUp);
        });
    };
    const Real3 diffuse = glm::make_vec3(material.diffuse);
    const Real3 glow = glm::make_vec3(material.emission);
    MeshMaterial own{.name = cleanText(material.name),
                     .colour = space == ColourSpace::Linear ? glm::vec4(glm::clamp(diffuse, 0.0, 1.0), 1)
                                                            : fromSrgb(diffuse),
                     .surface = {.roughness = asFraction(material.roughness),
                                 .metalness = asFraction(material.metallic),
                                 .transparency = transparencyOf(material.dissolve)}};
    const bool showsGlow = material.diffuse_texname.empty() && takeGlowIfBlack(own, glow);
    const std::string& colours = showsGlow ? material.emissive_texname : material.diffuse_texname;
    const tinyobj::texture_option_t& option = showsGlow ? material.emissive_texopt : material.diffuse_texopt;
    const bool glowsEvenly = material.emissive_texname.empty() || material.emissive_texname == colours ||
                             (colours.empty() && hasVertexColours);
    own.surface.emission = glowsEvenly ? asFraction(glow[mainAxis(glow)]) : 0;
    own.texture = load(colours);
    own.wrap.fill(option.clamp ? TextureWrap::Clamp : TextureWrap::Repeat);
    // Exporters leave any colour beside a texture or vertex colours, and viewers ignore it.
    if (own.texture || (hasVertexColours && own.colour.r == own.colour.g && own.colour.g == own.colour.b)) {
        own.colour = glm::vec4(1);
    }
    if (const std::optional<Shared<Image>> mask = load(material.alpha_texname)) {
        own.leastAlpha = 0.5;
        own.mask = material.alpha_texname == colours ? std::nullopt : mask;
    } else if (own.texture && textures.cutsOut(**own.texture)) {
        own.leastAlpha = leastTextureAlpha;
    }
    return {own, glm::make_vec2(option.scale), glm::make_vec2(option.origin_offset)};
}

} // namespace tuff::obj
