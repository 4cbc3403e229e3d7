#pragma once

#include "engine/asset/conventions.hpp"
#include "engine/asset/mesh_maker.hpp"
#include "engine/asset/parts.hpp"

namespace tuff {

/// All that goes into one file.
struct SceneRequest {
    std::vector<Part> parts;
    const Palette& palette;
    const AssetOptions& options;
    LevelRange levels;
    /// The voxel size that the option of that name replaces.
    Length finest;
};

/// The asset has no roots if the options leave nothing.
Result<Asset> buildScene(SceneRequest request, Progress& progress);

} // namespace tuff
