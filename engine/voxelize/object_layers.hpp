#pragma once

#include "engine/voxelize/shells.hpp"

namespace tuff {

struct ObjectVolume {
    std::uint32_t object = 0;
    Volume voxels;
};

/// Voxelizes each object by itself, so that it is whole and has only its own colours. Together they fill the
/// cells that the whole mesh would. They come top first, in an order that lets what lies outermost show.
Result<std::vector<ObjectVolume>> voxelizeObjects(const SnappedMesh& mesh, const VoxelizeOptions& options,
                                                  Progress& progress);

} // namespace tuff
