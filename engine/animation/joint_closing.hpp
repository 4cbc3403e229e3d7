#pragma once

#include "engine/document/flatten.hpp"

namespace tuff {

/// Does as `flatten` for a moment of a clip, and keeps its joints closed: where a part touches its parent
/// near its pivot in `rest`, and resampling has parted the two, one or two voxels join them again.
Result<Volume> flattenWithJoints(const Document& rest, const Document& posed, Length voxelSize,
                                 Progress& progress);

} // namespace tuff
