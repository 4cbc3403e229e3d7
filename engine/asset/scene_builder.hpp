#pragma once

#include "engine/asset/conventions.hpp"
#include "engine/asset/mesh_maker.hpp"
#include "engine/asset/parts.hpp"

namespace tuff {

/// All that goes into one file.
struct SceneRequest {
    std::vector<Part> parts;
    LevelRange levels;
    /// The voxel size that the option of that name replaces.
    Length finest;
};

/// The asset has no roots if the options leave nothing. The looks must be unused.
Result<Asset> buildScene(SceneRequest request, Looks& looks, Progress& progress);

} // namespace tuff
