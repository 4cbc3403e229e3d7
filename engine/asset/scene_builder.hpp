#pragma once

#include "engine/asset/clip_player.hpp"
#include "engine/asset/conventions.hpp"
#include "engine/asset/mesh_maker.hpp"
#include "engine/asset/parts.hpp"

#include <span>

namespace tuff {

/// Everything that goes into one exported file.
struct SceneRequest {
    std::vector<Part> parts;
    LevelRange levels;
    /// The voxel size that the option of that name replaces.
    Length finest;
    /// One for each clip.
    std::span<ClipPlayer> players;
    /// Still markers that go beside the parts.
    std::vector<Part> markers;
};

/// Builds the asset of one file, which has no meshes if the options leave nothing. The baker must be unused.
Result<Asset> buildScene(SceneRequest request, MaterialBaker& baker, Progress& progress);

} // namespace tuff
