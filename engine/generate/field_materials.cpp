#include "engine/generate/field_materials.hpp"

#include "engine/document/palette_mapping.hpp"
#include "engine/field/noise.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff {

Result<FieldMaterialIds> adoptFieldMaterials(Document& document, FieldMaterialSet materials,
                                             Warnings& warnings, const Progress& progress) {
    // By field material, after one for air and one for rock.
    std::vector<PaletteEntry> entries{{},
                                      {},
                                      {"Ice", {176, 216, 240}, {.roughness = 0.2F}},
                                      {"Glow", {255, 200, 64}, {.emission = 1}},
                                      {"Water", {40, 130, 150}, {.roughness = 0.1F, .transparency = 0.45F}},
                                      {"Lava", {255, 96, 16}, {.emission = 1}}};
    entries.resize(Palette::size + 1);
    Volume samples;
    for (int i = 1; std::cmp_less(i, fieldMaterialCount); ++i) {
        const Voxel sample(static_cast<MaterialId>(materials[i] ? i + 1 : 0), {});
        samples = filled(samples, Box::spanning({i, 0, 0}, {i, 0, 0}), sample);
    }
    TUFF_TRY(adopted, adoptVoxels(document, samples, entries, {}, warnings, progress));
    FieldMaterialIds found;
    for (int i = 0; std::cmp_less(i, fieldMaterialCount); ++i) {
        const Voxel sample = adopted.at({i, 0, 0});
        found.ids[i] = sample.solid() ? sample.material() : document.palette->defaultMaterial;
    }
    return found;
}

FieldMaterial liquidOf(const GenerateOptions& options) {
    return options.liquid == GenerateOptions::Liquid::Lava ? FieldMaterial::Lava : FieldMaterial::Water;
}

Ramp liquidRamp(const GenerateOptions& options) {
    const std::vector<Rgb> own =
        liquidOf(options) == FieldMaterial::Lava
            ? std::vector<Rgb>{{120, 20, 4}, {214, 58, 6}, {240, 120, 14}, {250, 190, 60}}
            : std::vector<Rgb>{{30, 112, 132}, {48, 146, 160}};
    return Ramp(options.waterRamp.empty() ? own : options.waterRamp);
}

Result<Volume> liquidIn(const Selection& open, const Box& box, Length voxelSize,
                        const GenerateOptions& options, const FieldMaterialIds& ids, Progress& progress) {
    const Ramp ramp = liquidRamp(options);
    const auto voxel = [&](float place) {
        return Voxel::fromBits(ids.paint(liquidOf(options), ramp(place)));
    };

    // It fills the cells whose centres lie below the level.
    const double cells = std::min<double>(std::round(options.waterLevel / voxelSize.metres()), box.size().y);
    const Box pool = box.slab(1, box.min.y, box.min.y + static_cast<int>(cells));
    TUFF_TRY(body, inside(filled({}, pool, voxel(0.5F)), open, progress));
    const Noise ripples(RandomStream{options.seed}.branch(-6));
    const auto ripple = [&](Int3 cell, Voxel) {
        const glm::vec3 place = Real3(cell - box.min) * voxelSize.metres();
        return voxel(0.5F + 0.6F * ripples.at(0.31F * place.x, 0.31F * place.z, 0.5F) +
                     0.35F * ripples.at(0.93F * place.x, 0.93F * place.z, 7.5F));
    };
    TUFF_TRY(surface, mapCells(cropped(body, pool.slab(1, pool.max.y - 1, pool.max.y)), ripple, progress));
    return overlay(surface, body, progress);
}

} // namespace tuff
