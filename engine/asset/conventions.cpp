#include "engine/asset/conventions.hpp"

#include "engine/core/text.hpp"

namespace tuff {
namespace {

/// Godot would turn a layer "front_wheel" into a wheel, and drop one named "hat-noimp".
std::string withoutGodotHints(std::string name) {
    constexpr std::string_view hints =
        "col convcol colonly convcolonly noimp navmesh occ occonly rigid vehicle wheel";
    std::ranges::replace(name, '$', ' ');
    // It looks past trailing digits and spaces.
    const std::string stem = asciiLower(name.substr(0, name.find_last_not_of("0123456789 _.") + 1));
    if (const std::size_t mark = stem.find_last_of("-_");
        mark != std::string::npos && std::ranges::count(splitText(hints, " "), stem.substr(mark + 1)) > 0) {
        name[mark] = ' ';
    }
    return name;
}

/// Godot loops an animation whose name starts or ends with one of these words.
std::string withoutGodotLoopHints(std::string name) {
    std::ranges::replace(name, '$', ' ');
    const std::string stem = asciiLower(name.substr(0, name.find_last_not_of("0123456789 _.") + 1));
    for (const std::string_view hint : {"loop", "cycle"}) {
        name.insert(0, stem.starts_with(hint) ? "once " : "");
        name.append(stem.ends_with(hint) ? " once" : "");
    }
    return name;
}

/// Unreal does the same to the names of assets, and a collider's name must still match afterwards.
std::string asUnrealName(std::string name) {
    constexpr std::string_view forbidden = "\"' ,/.:|&!~@#(){}[]=;^%$`\\*?<>";
    std::ranges::replace_if(
        name, [&](char letter) { return forbidden.find(letter) != std::string_view::npos; }, '_');
    return name;
}

} // namespace

std::string Conventions::nodeName(const std::string& layer) const {
    std::string name = layer.empty() ? "Layer" : cleanText(layer);
    if (preset == Preset::Godot) {
        return withoutGodotHints(std::move(name));
    }
    return preset == Preset::Unreal ? asUnrealName(std::move(name)) : name;
}

std::string Conventions::colliderName(const std::string& node, NodeRole role, std::size_t number) const {
    const bool box = role == NodeRole::BoxCollider;
    if (preset == Preset::Unreal) {
        return fmt::format("{}_{}_{:02}", box ? "UBX" : "UCX", node, number);
    }
    if (role == NodeRole::MeshCollider) {
        return node + (preset == Preset::Godot ? " collider-colonly" : "_MeshCollider");
    }
    return preset == Preset::Godot ? fmt::format("{} {} {}-convcolonly", node, box ? "box" : "hull", number)
                                   : fmt::format("{}_{}Collider{}", node, box ? "Box" : "Convex", number);
}

std::string Conventions::animationName(const std::string& clip, bool loops) const {
    if (preset != Preset::Godot) {
        return clip;
    }
    return loops ? clip + "-loop" : withoutGodotLoopHints(clip);
}

Conventions conventionsOf(Preset preset) {
    Conventions conventions{preset, preset == Preset::None ? LodLayout::Extension : LodLayout::Files};
    switch (preset) {
    case Preset::Godot:
        conventions.glass = GlassModel::Blended;
        conventions.bakesMirrors = conventions.halfPrecisionUvs = conventions.knowsColliders = true;
        conventions.keepsTexturesRaw = conventions.prefersSkins = true;
        conventions.rawTextureAdvice = "Godot must import it with Embed as Uncompressed, which Tuff sets "
                                       "unless the file has import settings already";
        break;
    case Preset::Unity:
        conventions.lods = LodLayout::Siblings;
        conventions.glass = GlassModel::Blended;
        conventions.bakesMirrors = conventions.needsLightmapUvs = conventions.shrinksLargeTextures = true;
        conventions.prefersSkins = true;
        conventions.rawTextureAdvice = "set the textures' Compression to None, or the colours may change";
        break;
    case Preset::Unreal:
        conventions.bakesMirrors = conventions.needsLightmapUvs = conventions.halfPrecisionUvs = true;
        conventions.knowsColliders = conventions.collidersInMeshes = conventions.prefersSkins = true;
        conventions.rawTextureAdvice =
            "set the textures' Compression Settings to UserInterface2D, or the colours may change";
        break;
    case Preset::Threejs:
        conventions.glass = GlassModel::Transmissive;
        [[fallthrough]];
    case Preset::Blender:
        conventions.keepsTexturesRaw = true;
        conventions.rawTextureAdvice = "the colours are exact unless a later tool compresses the textures";
        break;
    case Preset::None:
        break;
    }
    return conventions;
}

} // namespace tuff
