#pragma once

#include "engine/generate/generator.hpp"
#include "engine/mesh/atlas/atlas_options.hpp"
#include "engine/parameters/parameter.hpp"

namespace tuff {

/// What a mesh format can hold. Each kind can hold less than the one before.
enum class AssetKind { Scene, Textured, Coloured, Bare };

/// The file format of a scene.
enum class SceneFormat { Gltf, Fbx };

enum class Preset { None, Godot, Unity, Unreal, Blender, Threejs };
enum class Topology { Polygons, Quads, Cubes, Smooth };
enum class Colouring { Atlas, Palette, Vertex, None };
enum class Pivot { Authored, BottomCentre, Centre, Layer };
enum class Collider { None, Auto, Boxes, Mesh, Box };
enum class ColliderSurface { Auto, Exact, Smooth };
enum class RigLayout { Nodes, Skinned };
enum class UpAxis { Y, Z };

/// The names of a voxel's sides, in the order of Face.
inline constexpr std::array<const char*, 6> sideNames{"left", "right", "bottom", "top", "back", "front"};

struct AssetOptions : AtlasOptions {
    AssetKind kind = AssetKind::Scene;
    SceneFormat format = SceneFormat::Gltf;
    Preset preset = Preset::None;
    Topology topology = Topology::Polygons;
    Colouring colour = Colouring::Atlas;
    std::optional<double> voxelSize;
    Pivot pivot = Pivot::Authored;
    UpAxis up = UpAxis::Y;
    Collider collider = Collider::None;
    ColliderSurface colliderSurface = ColliderSurface::Auto;
    bool merge = false;
    bool splitLayers = false;
    bool animation = true;
    RigLayout rig = RigLayout::Nodes;
    bool occlusion = false;
    bool lightmap = false;
    bool skipCavities = false;
    std::optional<std::string> skipSides;
    int lods = 0;
    std::optional<int> tileSize;
    int rings = 0;
    double ringRadius = 24;
    std::optional<std::vector<double>> ringCentre;
    /// The generators that rebuild a smooth world's fields. Null stands for those that ship with Tuff.
    const GeneratorRegistry* generators = nullptr;
    /// The format cannot ask for nearest filtering, so a small atlas is enlarged to stay crisp.
    bool enlargeAtlas = false;
    /// The user chose `texels`, so it holds however large the textures become.
    bool texelsGiven = false;
    /// The most vertices in one file. A vertex with its share of the indices takes at least 38 bytes, and a
    /// file at most 4 GiB.
    std::uint64_t mostVertices = (std::uint64_t{1} << 32) / 38;

    bool animated() const { return animation && !merge; }
    bool textured() const { return colour == Colouring::Atlas || colour == Colouring::Palette; }
    /// Whether glowing faces get swatches, although the colours are in the vertices.
    bool hasGlowSwatches() const { return colour == Colouring::Vertex && kind <= AssetKind::Textured; }
    /// Whether faces are baked into the textures, which otherwise hold only swatches.
    bool bakesFaces() const { return colour == Colouring::Atlas && topology != Topology::Smooth; }
    /// Whether the smallest chart that a region can be cut into fits a texture, or else a swatch.
    bool fitsPage() const;
    /// Whether occlusion goes into the vertices rather than the texture.
    bool shadesVertices() const { return occlusion && !bakesFaces(); }
};

/// The parameters of a kind of format. Their defaults follow the preset and the other `given` values.
std::vector<Parameter> assetParameters(AssetKind kind, const Values& given = {},
                                       SceneFormat format = SceneFormat::Gltf);

/// Fails on values that are wrong, or that cannot go together.
Result<AssetOptions> assetOptions(AssetKind kind, const Values& given,
                                  SceneFormat format = SceneFormat::Gltf);

} // namespace tuff
