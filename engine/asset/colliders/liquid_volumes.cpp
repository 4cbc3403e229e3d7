#include "engine/asset/colliders/liquid_volumes.hpp"

#include "engine/core/text.hpp"
#include "engine/generate/play/player.hpp"
#include "engine/mesh/box_cover.hpp"
#include "engine/volume/measure.hpp"

#include <map>

namespace tuff {

Result<std::vector<LiquidVolume>> liquidVolumesOf(const Volume& voxels, const Palette& palette,
                                                  const GridToMesh& toMesh, Progress& progress) {
    constexpr std::size_t mostTriggerBoxes = 512;
    const MaterialSet liquids = palette.liquidMaterials();
    std::map<std::string, MaterialSet> named;
    for (const Voxel voxel : liquids.any() ? distinctVoxels(voxels) : std::vector<Voxel>()) {
        if (const std::string& name = palette.entries[voxel.material()].name; liquids[voxel.material()]) {
            named[name.empty() ? "Liquid" : cleanText(name)].set(voxel.material());
        }
    }
    std::vector<LiquidVolume> volumes;
    TUFF_TRY(solid, named.empty() ? Selection() : obstaclesIn(voxels, liquids, progress));
    for (const auto& [name, materials] : named) {
        TUFF_TRY(cells, obstaclesIn(voxels, ~materials, progress));
        TUFF_TRY(boxes, coverLoosely(cells, solid, mostTriggerBoxes, progress));
        LiquidVolume& volume = volumes.emplace_back(LiquidVolume{name});
        for (const Box& box : boxes) {
            volume.boxes.push_back({scaleMatrix(Real3(box.size()) * toMesh.edge),
                                    ((Real3(box.min) + Real3(box.max)) / 2.0 + toMesh.shift) * toMesh.edge});
        }
    }
    return volumes;
}

} // namespace tuff
