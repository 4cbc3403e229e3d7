#pragma once

#include "engine/core/progress.hpp"
#include "engine/formats/magica/scene.hpp"

namespace tuff::magica {

Surface surfaceOf(const Dictionary& material);
/// A material glows or else may be metal and glass, so one that glows loses the rest.
Dictionary materialOf(const Surface& surface);

/// A palette that has an entry for every voxel.
struct IndexedColours {
    Palette palette;
    /// The voxels' bits in rising order, and the palette index of each.
    std::vector<std::uint32_t> voxels;
    std::vector<MaterialId> indices;

    /// The voxel must be one of them.
    MaterialId indexOf(Voxel voxel) const;
};

/// A voxel that has its entry's colour keeps that index, and the others take entries that none uses. If those
/// are too few, the colours of each surface are reduced, with a warning. `counts` is by the voxel's bits.
Result<IndexedColours> indexColours(const std::map<std::uint32_t, double>& counts, const Palette& palette,
                                    Warnings& warnings, Progress& progress);

} // namespace tuff::magica
