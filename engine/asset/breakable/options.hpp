#pragma once

#include "engine/asset/options.hpp"
#include "engine/fracture/options.hpp"

namespace tuff {

enum class Interior { Voxels, Material };
enum class PieceCollider { Auto, Cells, Hull, Box, None };

struct BreakableOptions {
    BreakOptions cutting;
    /// What sharp cuts show.
    Interior interior = Interior::Voxels;
    Rgb interiorColour{0xB8, 0x9E, 0x78};
    /// How rough sharp cuts are drawn, and how round a loose piece, each from 0 to 1.
    double relief = 0;
    double rounding = 0;
    PieceCollider collider = PieceCollider::Auto;
    /// In kilograms for a cubic metre.
    double density = 500;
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
Result<BreakableOptions> breakableOptions(const Values& given, SceneFormat format = SceneFormat::Gltf);

} // namespace tuff
