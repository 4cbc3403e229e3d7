#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/options.hpp"
#include "engine/mesh/atlas/atlas.hpp"
#include "engine/mesh/flat/regions.hpp"

#include <map>

namespace tuff {

/// Bakes the colours and materials of voxels into one asset's textures and materials. First all charts are
/// added, then the atlas is laid out, and then materials can be asked for.
class MaterialBaker {
public:
    static constexpr int noChart = -1;

    /// `used` are the materials that will be asked for, or more.
    MaterialBaker(const Palette& palette, const MaterialSet& used, const AssetOptions& options);

    const AssetOptions& options() const { return options_; }
    const Palette& palette() const { return palette_; }
    RegionRules regionRules() const;

    /// Each of these adds a chart to the atlas and returns its index, or noChart if the faces need no
    /// texture.
    int swatchOf(Voxel voxel);
    int swatchOf(Rgb colour) { return options_.textured() ? atlas.add({.colour = colour}) : noChart; }
    int chartOf(const FacePlane& plane, const FlatRegion& region);

    /// Lays out the atlas, and gives all of the asset's textures.
    Result<std::vector<TexturePage>> paintTextures(Progress& progress);

    /// The index of the material for a voxel and its chart. Nothing if the asset has no colours.
    std::optional<int> materialOf(Voxel voxel, int chart);
    int invisibleMaterial();
    /// What a vertex carries, if vertices have colours.
    Rgb vertexColour(Rgb colour, float openness) const;
    bool coloursVertices() const { return options_.colour == Colouring::Vertex || options_.shadesVertices(); }

    Atlas atlas;
    std::vector<AssetMaterial> materials;

private:
    /// The kind of material, and the page or -1.
    using MaterialKey = std::tuple<Surface, MaterialId, int>;

    float bakedGlowOf(Voxel voxel) const;

    const Palette& palette_;
    const AssetOptions& options_;
    std::array<MaterialId, 256> kinds_{};
    std::map<MaterialKey, int> known_;
    /// Caches the last swatch, as neighbouring regions are mostly alike.
    std::optional<std::pair<Voxel, int>> lastSwatch_;
    /// For each page that has a texture of its own for what glows partly, that texture.
    std::map<int, int> glowTextures_;

    std::optional<int> invisible_;
};

} // namespace tuff
