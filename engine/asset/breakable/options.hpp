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

/// The parameters of the cutting, followed by those of the asset.
std::vector<Parameter> breakableParameters();

/// The name of a form's switch that shows the rules of the cutting. It is no parameter of the cutting itself.
inline constexpr const char* fineTuningSwitch = "fine_tuning";
/// The rows that a form shows for the cutting: the main ones, that switch, and with `fineTuning` the rules.
std::vector<Parameter> cuttingRows(const Values& values, bool fineTuning);
/// The rows that a form shows for the rest of a breakable export, under their heading.
std::vector<Parameter> breakableAssetRows(const Values& values);

/// Takes the values of `breakableParameters`, and passes over any others.
Result<BreakableOptions> breakableOptions(const Values& given);

} // namespace tuff
