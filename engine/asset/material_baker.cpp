#include "engine/asset/material_baker.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/core/text.hpp"

namespace tuff {
namespace {

/// A game will want a shader of its own for lava, and none for the crystals that glow alike.
bool needsOwnMaterial(const PaletteEntry& entry) {
    return entry.surface != Surface() && entry.isLiquid();
}

} // namespace

MaterialBaker::MaterialBaker(const Palette& palette, const MaterialSet& used, const AssetOptions& options)
    : atlas(options), palette_(palette), options_(options) {
    std::map<Surface, MaterialId> firstWith;
    for (int id = 1; id <= Palette::size; ++id) {
        const Surface& surface = palette.entries[id].surface;
        const auto own = static_cast<MaterialId>(id);
        // Each transparent material is a closed surface of its own.
        kinds_[id] = surface.transparency > 0 || !used[id] || needsOwnMaterial(palette.entries[id])
                         ? own
                         : firstWith.try_emplace(surface, own).first->second;
        // With all entries in their order, models of one palette get one texture.
        if (options.colour == Colouring::Palette) {
            swatchOf(palette.voxel(own));
        }
    }
}

RegionRules MaterialBaker::regionRules() const {
    return {.kinds = kinds_,
            .byColour = options_.colour != Colouring::Atlas,
            .byShading = options_.shadesVertices(),
            .allPatterned = options_.bakeLight,
            .longestPattern = std::max(options_.longestChart(), chunkEdge)};
}

/// OBJ has one texture for colour and glow, as some of its readers know nothing of glow.
float MaterialBaker::bakedGlowOf(Voxel voxel) const {
    const Surface& surface = palette_.entries[voxel.material()].surface;
    return options_.kind == AssetKind::Scene && !options_.bakeLight && surface.emission > 0
               ? surface.glowShare()
               : 0;
}

int MaterialBaker::swatchOf(Voxel voxel) {
    const bool needsGlow =
        options_.hasGlowSwatches() && palette_.entries[voxel.material()].surface.emission > 0;
    if (!options_.textured() && !needsGlow) {
        return noChart;
    }
    if (!lastSwatch_ || lastSwatch_->first != voxel) {
        lastSwatch_.emplace(voxel, atlas.add({.colour = voxel.colour(), .glow = bakedGlowOf(voxel)}));
    }
    return lastSwatch_->second;
}

int MaterialBaker::chartOf(const FacePlane& plane, const FlatRegion& region) {
    return region.runs.count == 0 ? swatchOf(region.voxel)
                                  : atlas.add({region.bounds, region.runs.of(plane.runs),
                                               region.voxel.colour(), bakedGlowOf(region.voxel)});
}

Result<std::vector<TexturePage>> MaterialBaker::paintTextures(Progress& progress) {
    progress.start("Packing");
    TUFF_CHECK(atlas.layOut());
    TUFF_TRY(textures, atlas.paint(progress));
    const auto pageCount = static_cast<int>(textures.size());
    // By a power of two up to 16 in all, as far as it stays within a size that every engine takes.
    if (options_.enlargeAtlas && pageCount == 1) {
        TexturePage& page = textures.front();
        page.enlargement = std::clamp(std::min(options_.pageEdge, 2048) / std::max(page.width, page.height),
                                      page.enlargement, 16);
    }
    for (int page = 0; page < pageCount; ++page) {
        if (!atlas.glowsPartly(page)) {
            continue;
        }
        TexturePage glow = atlas.dimmed(page, textures[page], [](float share) { return share; });
        // Not every reader of FBX takes a factor beside a texture. What glows fully needs its colours as its
        // glow.
        if (options_.format == SceneFormat::Fbx) {
            textures[page] =
                atlas.dimmed(page, textures[page], [](float share) { return share < 1 ? 1 - share : 1; });
        }
        if (options_.textured()) {
            glowTextures_[page] = static_cast<int>(textures.size());
            textures.push_back(std::move(glow));
        } else {
            textures[page] = std::move(glow);
        }
    }
    return std::move(textures);
}

std::optional<int> MaterialBaker::materialOf(Voxel voxel, int chart) {
    if (options_.colour == Colouring::None) {
        return std::nullopt;
    }
    const PaletteEntry& entry = palette_.entries[voxel.material()];
    const bool liquid = needsOwnMaterial(entry);
    const int page = chart == noChart ? -1 : atlas.pageOf(chart);
    const auto [found, isNew] = known_.try_emplace(
        {entry.surface, liquid ? voxel.material() : MaterialId{0}, page}, materials.size());
    if (!isNew) {
        return found->second;
    }
    std::string name =
        entry.name.empty() ? fmt::format("Material {}", voxel.material()) : cleanText(entry.name);
    name = entry.surface == Surface() ? "Matte" : name;
    AssetMaterial material{
        .name = conventionsOf(options_).materialName(page > 0 ? fmt::format("{} {}", name, page + 1) : name),
        .surface = entry.surface,
        .liquid = liquid};
    if (page >= 0 && options_.textured()) {
        material.texture = page;
    }
    if (page >= 0 && entry.surface.emission > 0) {
        const bool dimmed = entry.surface.glowShare() < 1 && glowTextures_.contains(page);
        material.glowTexture = dimmed ? glowTextures_.at(page) : page;
    }
    materials.push_back(std::move(material));
    return found->second;
}

int MaterialBaker::invisibleMaterial() {
    if (!invisible_) {
        invisible_ = static_cast<int>(materials.size());
        materials.push_back({.name = "Collider", .invisible = true});
    }
    return *invisible_;
}

Rgb MaterialBaker::vertexColour(Rgb colour, float openness) const {
    const Rgb base = options_.textured() ? Rgb{255, 255, 255} : colour;
    return options_.occlusion ? shaded(base, openness) : base;
}

} // namespace tuff
