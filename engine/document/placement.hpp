#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// Where a layer's grid lies in the world, exactly.
struct Placement {
    AxisMap axes;
    /// The grid's origin, in micrometres.
    Long3 origin{0};
    Length voxelSize = defaultVoxelSize;

    /// The placement of `layer` when this one is its parent's.
    Placement of(const Layer& layer) const {
        return {axes.after(layer.transform.axes),
                origin + axes(Long3(layer.transform.offset) * layer.voxelSize.micrometres), layer.voxelSize};
    }

    /// These convert between grid coordinates and the world's metres.
    Real3 toWorld(Real3 point) const { return axes(point) * voxelSize.metres() + Real3(origin) / 1e6; }
    Real3 toGrid(Real3 metres) const { return directionToGrid(metres - Real3(origin) / 1e6); }
    Real3 directionToGrid(Real3 metres) const { return axes.inverse()(metres) / voxelSize.metres(); }

    /// The transform to the nearest cells of the grid that has the world's axes and origin, and this voxel
    /// size.
    GridTransform toWorldCells() const;

    /// The cells of a world grid whose centres lie in `cells`, as lowest and one past the highest.
    std::array<Long3, 2> cellsCovering(const Box& cells, Length worldVoxelSize) const;
    /// The result of `cellsCovering` as a box, clipped to the coordinate limit.
    Box boxCovering(const Box& cells, Length worldVoxelSize) const;

    bool operator==(const Placement&) const = default;
};

/// One visible appearance of a volume.
struct PlacedVolume {
    /// The layer that puts it there: the volume layer itself, or a link.
    LayerId layer = LayerId::None;
    /// The layer that holds the voxels.
    LayerId owner = LayerId::None;
    Volume volume;
    Placement placement;

    bool operator==(const PlacedVolume&) const = default;
};

/// The visible volumes, top first.
std::vector<PlacedVolume> placeVisibleLayers(const Document& document);

/// The visible volumes among some layers of a document, placed in the grid of the group that holds them.
std::vector<PlacedVolume> placeLayers(const Document& document, const GroupContent& layers);

/// The box around what a layer shows, in its own grid.
Box boundsOf(const Document& document, LayerId id);

/// The grid of a layer, visible or not. The default grid if there is no such layer.
Placement placementOf(const Document& document, LayerId id);

/// Visits the layers of a list that are shown: the visible ones, and of a flipbook only the current frame.
template <class Visit>
void forEachShown(const GroupContent& group, Visit visit) {
    for (std::ptrdiff_t i = 0; i < std::ssize(group.children); ++i) {
        if (group.children[i]->visible && (!group.flipbook || i == group.currentFrame)) {
            visit(*group.children[i]);
        }
    }
}

} // namespace tuff
