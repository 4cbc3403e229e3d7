#pragma once

#include "engine/generate/world/world.hpp"
#include "engine/volume/selection.hpp"

namespace tuff {

/// A stratum as its layer is now.
struct EditedStratum {
    Band band;
    Length voxelSize;
    /// The cells of the region that was generated.
    Box cells;
    FieldMaterialIds ids;
    Volume voxels;
    /// The cells at or near those whose filling the user has changed.
    Selection reshaped;

    static Result<EditedStratum> of(const StratumLayout& stratum, const Region& region,
                                    const FieldMaterialIds& ids, const Volume& base, const Volume& voxels,
                                    Progress& progress);
};

enum class WorldPart { Ground, Liquid };

/// A part of a world, with the user's edits on top. It is closed at the sides of the world, of `within`, and
/// of the strata that are given, which run from the top down. Its colours are those of their voxels.
FieldPointer editedField(std::shared_ptr<const World> world, std::vector<EditedStratum> strata,
                         WorldPart part, const Extent& within);

} // namespace tuff
