#pragma once

#include "engine/asset/options.hpp"
#include "engine/fracture/options.hpp"

namespace tuff {

enum class Interior { Voxels, Material };
enum class PieceCollider { Cells, Box, None };

struct BreakableOptions {
    BreakOptions cutting;
    /// What sharp cuts show.
    Interior interior = Interior::Voxels;
    Rgb interiorColour{0xB8, 0x9E, 0x78};
    PieceCollider collider = PieceCollider::Cells;
    AssetOptions asset;
};

/// Those of the cutting, and then those of the asset.
std::vector<Parameter> breakableParameters();
/// Takes the values of those parameters, and passes over any others.
Result<BreakableOptions> breakableOptions(const Values& given);

} // namespace tuff
