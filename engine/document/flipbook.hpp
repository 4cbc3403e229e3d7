#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// Puts each flipbook that has frames on the one that `frameOf` gives for it.
void showFrames(Document& document, const std::function<int(const GroupContent&)>& frameOf);

/// Puts every flipbook around a layer on the frame that holds it.
void revealFrame(Document& document, LayerId layer);

/// Call it when a group has lost children, so that its current frame is one that it has, or 0.
void keepFrameInRange(GroupContent& group);

/// The layer itself or the nearest group around it that is a flipbook with frames. Null if there is none.
const Layer* flipbookAround(const Document& document, LayerId layer);

/// What stands in another frame for a layer that lies in a frame of the same flipbook: the frame itself, or
/// the layer in it that has the same name or else the same position. For a layer of voxels it is never a
/// group. It lies outside a frame that is a linked copy. None if the frame has no such layer.
LayerId counterpartIn(const Document& document, LayerId frame, LayerId layer);

/// The layer itself if it shows voxels, or else the top one in it that does and is shown and not locked.
LayerId topVoxelLayerIn(const Document& document, const Layer& layer);

/// The selection's layer, or its counterpart in the current frame if it lies in a flipbook. None if nothing
/// is selected, or if the selection names no layer.
LayerId shownSelectionLayer(const Document& document);

/// The most frames that any visible flipbook has; at least 1.
int longestFlipbook(const Document& document);

struct FrameInTime {
    int frame = 0;
    std::int64_t millisecondsLeft = 0;
};

/// Where a flipbook that has frames is, some time after it began to loop.
FrameInTime frameAt(const GroupContent& flipbook, std::int64_t milliseconds);

} // namespace tuff
