#include "engine/formats/meshes/mtl_reader.hpp"

#include "engine/core/oklab.hpp"
#include "engine/formats/meshes/mesh_readers.hpp"

#include <map>

namespace tuff {
namespace {

/// Options come before the file's name, which may hold spaces.
TextureUse textureIn(const TextLine& line) {
    TextureUse use;
    std::size_t i = 0;
    while (i + 2 < line.words.size() && line.words[i].starts_with('-')) {
        const std::string option = asciiLower(line.words[i++]);
        glm::vec2 numbers(option == "-s" ? 1 : 0);
        if (option == "-clamp" && asciiLower(line.words[i]) == "on") {
            use.wrap = TextureWrap::Clamp;
        }
        for (int count = 0; i + 1 < line.words.size() && (count == 0 || line.number(i)); ++count, ++i) {
            if (count < 2) {
                numbers[count] = static_cast<float>(std::clamp(line.number(i).value_or(0), -1e9, 1e9));
            }
        }
        use.scale = option == "-s" ? numbers : use.scale;
        use.offset = option == "-o" ? numbers : use.offset;
    }
    use.name = line.rest(i);
    std::erase(use.name, '"');
    return use;
}

void takeNumber(const std::string& keyword, double value, ObjMaterial& material) {
    Surface& surface = material.look.surface;
    if (keyword == "pr" || keyword == "pm") {
        (keyword == "pr" ? surface.roughness : surface.metalness) = asFraction(value);
    } else if (keyword == "d") {
        surface.transparency = transparencyOf(value);
        material.hasOpacity = true;
    } else if (!material.hasOpacity && value < 1) {
        // Some programs write "Tr 1" for what is opaque.
        surface.transparency = transparencyOf(1 - value);
    }
}

} // namespace

glm::vec4 fromSrgb(Real3 colour) {
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::lround(255 * asFraction(value)));
    };
    return {toLinearLight({byte(colour.r), byte(colour.g), byte(colour.b)}), 1};
}

Status readMaterialLine(const TextLine& line, bool linear, ObjMaterial& material) {
    static const std::map<std::string, TextureUse ObjMaterial::*> maps{{"map_kd", &ObjMaterial::colours},
                                                                       {"map_d", &ObjMaterial::opacity},
                                                                       {"map_ke", &ObjMaterial::glowMap}};
    const std::string& keyword = line.keyword;
    if (maps.contains(keyword)) {
        material.*maps.at(keyword) = textureIn(line);
    } else if (keyword == "kd" || keyword == "ke") {
        TUFF_TRY(colour, line.words.size() == 1 ? line.number(0).map([](double grey) { return Real3(grey); })
                                                : line.point());
        if (keyword == "ke") {
            material.glow = colour;
        } else {
            material.look.colour = linear ? glm::vec4(glm::clamp(colour, 0.0, 1.0), 1) : fromSrgb(colour);
        }
    } else if (keyword == "d" || keyword == "tr" || keyword == "pr" || keyword == "pm") {
        TUFF_TRY(value, line.number(std::max<std::size_t>(line.words.size(), 1) - 1));
        takeNumber(keyword, value, material);
    }
    return {};
}

} // namespace tuff
