#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/options.hpp"

namespace tuff {

/// Where the coarser levels of detail go.
enum class LodLayout {
    /// Outside the scene, named by the extension MSFT_lod.
    Extension,
    /// Side by side under one node, as NAME_LOD0, NAME_LOD1 and so on.
    Siblings,
    /// The same, under a node that the file marks as a group of levels.
    Group,
    Files,
};

/// What a program expects of a file. docs/exporting.md gives the reasons.
struct Conventions {
    Preset preset = Preset::None;
    LodLayout lods = LodLayout::Extension;
    GlassModel glass = GlassModel::Blended;
    /// The program's physics cannot take a negative scale, so a mirrored layer gets a mirrored mesh.
    bool bakesMirrors = false;
    bool needsLightmapUvs = false;
    /// The program stores UVs as half floats, which tell texels apart only up to 2048.
    bool halfPrecisionUvs = false;
    /// The program halves a texture of over 2048 texels, which puts several faces into one compressed block.
    bool shrinksLargeTextures = false;
    /// The program does not compress textures, or the export tells it not to.
    bool keepsTexturesRaw = false;
    /// The advice in the warning about a texture that compression would spoil.
    std::string_view rawTextureAdvice =
        "turn off the engine's texture compression, or the colours may change";
    /// The program turns nodes with the right names into colliders, so those need not be hidden.
    bool knowsColliders = false;
    /// The program reads bodies and shapes from the glTF extensions OMI_physics_body and OMI_physics_shape.
    bool readsPhysics = false;
    /// Godot's Compatibility renderer takes vertex colours for sRGB, whatever glTF says. So they are stored
    /// as that, and the material's name tells its other renderers.
    bool srgbVertexColours = false;
    /// Colliders are convex, and belong to a mesh rather than to each place where it is used.
    bool collidersInMeshes = false;
    /// The program animates and retargets skeletons, so characters are skinned unless the user says
    /// otherwise.
    bool prefersSkins = false;

    bool lodsSideBySide() const { return lods == LodLayout::Siblings || lods == LodLayout::Group; }

    /// A layer's name as the program can take it without acting on it.
    std::string nodeName(const std::string& layer) const;
    /// The same for a mesh and a material.
    std::string meshName(const std::string& node) const;
    std::string materialName(const std::string& material) const;
    std::string markerName(const std::string& node) const;
    std::string colliderName(const std::string& node, NodeRole role, std::size_t number) const;
    std::string animationName(const std::string& clip, bool loops) const;
};

Conventions conventionsOf(const AssetOptions& options);

} // namespace tuff
