#pragma once

#include "engine/document/placement.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/volume/resample.hpp"

namespace tuff {

/// A layer of voxels inside a group.
struct GroupPart {
    LayerId layer = LayerId::None;
    /// An edit replaces it.
    Volume volume;
    /// The map from the part's grid to the group's.
    AffineMap toGroup;
    /// That map as an exact transform, if the part's cells are cells of the group.
    std::optional<GridTransform> exactlyToGroup;
    /// The map from the part's axes to the group's, or to the nearest if it is `posed`.
    AxisMap axes;
    /// A pose scales it within the group, or turns it by other than quarters.
    bool posed = false;
    /// The part is not hidden. A frame counts as shown, current or not.
    bool shown = true;
    /// The frame of a flipbook that it is or lies in.
    LayerId frame = LayerId::None;
    /// Every frame that the part lies in is its flipbook's current one.
    bool current = true;
};

/// Whether the operation works on a group.
bool targetsGroup(const OperationContext& context);
/// Whether a layer is a flipbook or has one inside it. Links are not followed.
bool holdsFrames(const Layer& layer);

/// Changes the voxels of a group, and keeps its layers and frames. If anything changes, linked copies become
/// layers of their own, with a warning.
Status editGroup(OperationContext& context, const std::function<Status(std::vector<GroupPart>&)>& edit);

enum class Frames { Each, Current };

/// Runs an edit that erases or adds voxels according to their neighbours. The edit sees the shown layers as
/// one volume, but each frame, and each layer of another grid, on its own. With `Frames::Current` the
/// current frames join the other layers, and the rest are left alone.
Status editGroupAsOne(OperationContext& context, const std::function<Result<Volume>(const Volume&)>& edit,
                      Frames frames = Frames::Each);

} // namespace tuff
