#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/options.hpp"
#include "engine/document/placement.hpp"

namespace tuff {

class SmoothWorld;

/// A visible layer that shows something, with links followed and its place in the world worked out.
struct Part {
    std::string name;
    Placement grid;
    /// The pivot, in half voxels of `grid`.
    Int3 pivot{0};
    /// The layer that holds the voxels.
    LayerId owner = LayerId::None;
    Volume volume;
    std::vector<Part> children;
    /// The length of the loop, if the part is a flipbook that plays.
    std::int64_t loopMilliseconds = 0;
    std::optional<FrameInterval> frame;
    /// If this is set, the part's smooth mesh comes from the world's fields and not from the voxels.
    std::shared_ptr<const SmoothWorld> world;
    /// The layer that puts it there: `owner`, or a linked copy.
    LayerId layer = LayerId::None;
    /// Its children, which have none of their own, become one mesh. Such a part is the only one of its file.
    bool joinsChildren = false;

    /// A point of the grid, given in half voxels, in the world's micrometres.
    Real3 inWorld(Int3 halves) const {
        if (grid.residual) {
            return grid.toWorld(Real3(halves) / 2.0) * 1e6;
        }
        return grid.axes(Real3(halves) * (0.5 * static_cast<double>(grid.voxelSize.micrometres))) +
               Real3(grid.origin);
    }
};

/// The document's visible layers as parts. Without `allFrames`, a flipbook has only its current frame.
std::vector<Part> partsOf(const Document& document, bool allFrames);

/// Visits the parts that hold voxels.
template <class Parts, class Visit>
void forEachVolumePart(Parts& parts, Visit&& visit) {
    for (auto& part : parts) {
        if (!part.volume.empty()) {
            visit(part);
        }
        forEachVolumePart(part.children, visit);
    }
}

/// The lowest and the highest corner, with flipbooks on their current frames, in micrometres.
std::array<Real3, 2> extentOf(const std::vector<Part>& parts);

/// The point that becomes an asset's origin, in the world's micrometres.
Real3 originOf(const std::vector<Part>& parts, Pivot pivot);

/// The materials that the parts use, or more. Finding them takes a walk over every chunk, so it is done only
/// if they differ.
MaterialSet materialsIn(const std::vector<Part>& parts, const Palette& palette);

} // namespace tuff
