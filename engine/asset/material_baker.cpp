#include "engine/asset/material_baker.hpp"

#include "engine/core/text.hpp"

namespace tuff {

MaterialBaker::MaterialBaker(const Palette& palette, const MaterialSet& used, const AssetOptions& options)
    : atlas(options), palette_(palette), options_(options) {
    std::map<Surface, MaterialId> firstWith;
    for (int id = 1; id <= Palette::size; ++id) {
        const Surface& surface = palette.entries[id].surface;
        const auto own = static_cast<MaterialId>(id);
        // Each transparent material is a closed surface of its own.
        kinds_[id] =
            surface.transparency > 0 || !used[id] ? own : firstWith.try_emplace(surface, own).first->second;
        // With all entries in their order, models of one palette get one texture.
        if (options.colour == Colouring::Palette) {
            swatchOf(palette.entries[id].colour);
        }
    }
}

RegionRules MaterialBaker::regionRules() const {
    return {.kinds = kinds_,
            .byColour = options_.colour != Colouring::Atlas,
            .byShading = options_.shadesVertices(),
            .longestPattern = std::max(options_.longestChart(), chunkEdge)};
}

int MaterialBaker::swatchOf(Rgb colour) {
    if (!options_.textured()) {
        return noChart;
    }
    if (!lastSwatch_ || lastSwatch_->first != colour) {
        lastSwatch_.emplace(colour, atlas.add({.colour = colour}));
    }
    return lastSwatch_->second;
}

int MaterialBaker::chartOf(const FacePlane& plane, const FlatRegion& region) {
    return region.runs.count == 0
               ? swatchOf(region.voxel.colour())
               : atlas.add({region.bounds, region.runs.of(plane.runs), region.voxel.colour()});
}

std::optional<int> MaterialBaker::materialOf(Voxel voxel, int chart) {
    if (options_.colour == Colouring::None) {
        return std::nullopt;
    }
    const PaletteEntry& entry = palette_.entries[voxel.material()];
    const bool ownGlow = chart == noChart && entry.surface.emission > 0;
    const int page = chart == noChart ? -1 : atlas.pageOf(chart);
    const MaterialKey key(entry.surface, page, ownGlow ? voxel.bits() & 0xFFFFFF : 0);

    const auto [found, isNew] = known_.try_emplace(key, materials.size());
    if (isNew) {
        std::string name =
            entry.name.empty() ? fmt::format("Material {}", voxel.material()) : cleanText(entry.name);
        name = entry.surface == Surface() ? "Matte" : name;
        materials.push_back({page > 0 ? fmt::format("{} {}", name, page + 1) : name, entry.surface,
                             page < 0 ? std::nullopt : std::optional(page), voxel.colour()});
    }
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
