#pragma once

#include "engine/asset/parts.hpp"
#include "engine/core/progress.hpp"

namespace tuff {

/// Whether a part and all in it are one character or machine: a rig, a layer that moves, or one with voxels
/// or frames that has such a layer below it.
bool isFigure(const Part& part);

/// Marks the parts at which skins start. Single moving layers that lie side by side get a new common root.
void chooseSkins(std::vector<Part>& parts);

/// Replaces the meshes that hang on each skin's joints by one skinned mesh, in a new root of the asset.
Status joinSkins(Asset& asset, const AssetOptions& options, const Progress& progress);

} // namespace tuff
