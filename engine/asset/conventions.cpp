#include "engine/asset/conventions.hpp"

#include "engine/core/text.hpp"

namespace tuff {
namespace {

constexpr std::string_view godotNodeHints =
    "col convcol colonly convcolonly noimp navmesh occ occonly rigid vehicle wheel";
/// Godot turns each of these into an underscore before it looks for a hint.
constexpr std::string_view godotUnderscores = "_.:@/\"%";

/// The part of a name that Godot looks for a hint in, which ends before any trailing digits and spaces.
std::string godotStemOf(const std::string& name) {
    return asciiLower(
        name.substr(0, name.find_last_not_of(fmt::format("0123456789 {}", godotUnderscores)) + 1));
}

bool isAmongHints(std::string_view word, std::string_view hints) {
    return std::ranges::count(splitText(hints, " "), word) > 0;
}

/// Godot would turn a layer "front.wheel" into a wheel, and drop one named "hat-noimp".
std::string withoutGodotHints(std::string name, std::string_view hints) {
    std::ranges::replace(name, '$', ' ');
    const std::string stem = godotStemOf(name);
    if (const std::size_t mark = stem.find_last_of(fmt::format("-{}", godotUnderscores));
        mark != std::string::npos && isAmongHints(stem.substr(mark + 1), hints)) {
        name[mark] = ' ';
    }
    return name;
}

/// Godot loops an animation whose name starts or ends with one of these words.
std::string withoutGodotLoopHints(std::string name) {
    std::ranges::replace(name, '$', ' ');
    const std::string stem = godotStemOf(name);
    name.insert(0, stem.starts_with("loop") || stem.starts_with("cycle") ? "once " : "");
    name.append(stem.ends_with("loop") || stem.ends_with("loop_mode") || stem.ends_with("cycle") ? " once"
                                                                                                 : "");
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
        return withoutGodotHints(std::move(name), godotNodeHints);
    }
    return preset == Preset::Unreal ? asUnrealName(std::move(name)) : name;
}

std::string Conventions::meshName(const std::string& node) const {
    // Godot names a mesh FILE_NAME, and looks for hints in that too.
    const std::string stem = godotStemOf(node);
    return preset == Preset::Godot && (stem.empty() || isAmongHints(stem, godotNodeHints)) ? node + " mesh"
                                                                                           : node;
}

std::string Conventions::materialName(const std::string& material) const {
    if (preset != Preset::Godot) {
        return material;
    }
    return withoutGodotHints(material, "alpha vcol") +
           std::string(srgbVertexColours ? srgbMaterialSuffix : "");
}

std::string Conventions::markerName(const std::string& node) const {
    return preset == Preset::Unreal ? "SOCKET_" + node : node;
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

Conventions conventionsOf(const AssetOptions& options) {
    const Preset preset = options.preset;
    const bool fbx = options.format == SceneFormat::Fbx;
    Conventions conventions{preset, LodLayout::Files};
    conventions.prefersSkins = fbx;
    switch (preset) {
    case Preset::Godot:
        conventions.readsPhysics = !fbx;
        conventions.srgbVertexColours = options.colour == Colouring::Vertex || options.shadesVertices();
        conventions.bakesMirrors = conventions.halfPrecisionUvs = conventions.knowsColliders = true;
        conventions.keepsTexturesRaw = conventions.prefersSkins = true;
        conventions.rawTextureAdvice = "Godot must import it with Embed as Uncompressed, which Tuff sets "
                                       "unless the file has import settings already";
        break;
    case Preset::Unity:
        conventions.lods = fbx ? LodLayout::Group : LodLayout::Siblings;
        conventions.bakesMirrors = conventions.needsLightmapUvs = conventions.shrinksLargeTextures = true;
        conventions.prefersSkins = true;
        conventions.rawTextureAdvice = "set the textures' Compression to None, or the colours may change";
        break;
    case Preset::Unreal:
        conventions.lods = fbx ? LodLayout::Group : LodLayout::Files;
        conventions.bakesMirrors = conventions.needsLightmapUvs = conventions.halfPrecisionUvs = true;
        conventions.knowsColliders = conventions.collidersInMeshes = conventions.prefersSkins = true;
        conventions.rawTextureAdvice =
            "set the textures' Compression Settings to UserInterface2D, or the colours may change";
        break;
    case Preset::Threejs:
    case Preset::Blender:
        conventions.glass = GlassModel::Transmissive;
        conventions.keepsTexturesRaw = true;
        conventions.rawTextureAdvice = "the colours are exact unless a later tool compresses the textures";
        break;
    case Preset::None:
        conventions.lods = fbx ? LodLayout::Group : LodLayout::Extension;
        break;
    }
    return conventions;
}

} // namespace tuff
