#include "engine/formats/pvox/material_ids.hpp"

#include "engine/core/oklab.hpp"
#include "engine/core/text.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"

#include <glm/geometric.hpp>

#include <unordered_map>

namespace tuff::pvox {
namespace {

bool keepsItsId(Voxel voxel, const Palette& own, const IdRule& rule) {
    if (rule.source != IdSource::Auto) {
        return rule.source == IdSource::Material;
    }
    // The unnamed entries of an opened file only list its colours, so their numbers mean nothing.
    const MaterialId id = voxel.material();
    return voxel == rule.stored.voxel(id) || (voxel == own.voxel(id) && !own.entries[id].name.empty());
}

} // namespace

Parameter idSourceParameter() {
    return {.name = "ids",
            .help = "Where only ids are stored: a voxel's material, that of the nearest colour, or with auto "
                    "the material if the voxel was drawn with it",
            .choices = {"auto", "material", "colour"}};
}

Result<Volume> withStoredIds(const Volume& volume, const Palette& own, const IdRule& rule, Warnings& warnings,
                             const Progress& progress) {
    std::array<Real3, Palette::size + 1> labs{};
    std::ranges::transform(rule.stored.entries, labs.begin(),
                           [](const PaletteEntry& entry) { return toOklab(entry.colour); });
    std::unordered_map<std::uint32_t, Voxel> chosen;
    std::size_t lost = 0;
    for (const Voxel voxel : distinctVoxels(volume)) {
        TUFF_CHECK(progress.status());
        const auto distance = [&, lab = toOklab(voxel.colour())](MaterialId id) {
            const bool allowed = id == voxel.material() || rule.mayBecome(voxel.material(), id);
            return allowed ? glm::distance(labs[id], lab) : HUGE_VAL;
        };
        const Voxel stored = rule.stored.voxel(keepsItsId(voxel, own, rule)
                                                   ? voxel.material()
                                                   : std::ranges::min(rule.stored.order, {}, distance));
        chosen[voxel.bits()] = stored;
        lost += stored.colour() == voxel.colour() ? 0 : 1;
    }
    if (lost > 0) {
        warnings.push_back(fmt::format("replaced {} by those of the file's palette, as only ids are stored",
                                       countOf(lost, "colour")));
    }
    return mapVoxels(volume, [&](Voxel voxel) { return chosen.at(voxel.bits()); }, progress);
}

} // namespace tuff::pvox
