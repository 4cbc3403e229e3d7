#pragma once

#include "engine/document/document.hpp"

namespace tuff {

/// Where a layer lies in the world, by the grids and the poses of itself and its ancestors. It is exact as
/// long as those poses only move, or turn by quarters.
struct Placement {
    /// For a layer at another angle, the nearest axes.
    AxisMap axes;
    /// The grid's origin, in micrometres.
    Long3 origin{0};
    Length voxelSize = defaultVoxelSize;

    /// What the members above cannot hold: it comes after `axes` and before `origin`, and is in metres. It is
    /// set only for a layer that is scaled, or turned by other than quarters.
    std::optional<AffineMap> residual;

    /// The placement of `layer` when this one is its parent's.
    Placement of(const Layer& layer) const;

    /// These convert between grid coordinates and the world's metres.
    Real3 toWorld(Real3 point) const {
        const Real3 square = axes(point) * voxelSize.metres();
        return (residual ? (*residual)(square) : square) + Real3(origin) / 1e6;
    }
    Real3 toGrid(Real3 metres) const {
        return directionToGrid(metres - Real3(origin) / 1e6 - (residual ? residual->offset : Real3(0)));
    }
    Real3 directionToGrid(Real3 metres) const {
        return axes.inverse()(residual ? glm::inverse(residual->matrix) * metres : metres) /
               voxelSize.metres();
    }
    AffineMap toWorldMap() const;
    /// The unit normal in the world of a plane that has this normal in the grid.
    Real3 normalToWorld(Real3 normal) const;

    /// The transform to the nearest cells of the grid that has the world's axes and origin, and this voxel
    /// size.
    GridTransform toWorldCells() const;

    /// The cells of a world grid whose centres lie in `cells`, as lowest and one past the highest. With a
    /// residual, it is a box that holds them all.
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

/// The visible volumes among some layers of a document, placed in the grid of the group that holds them, or
/// where `parent` puts that.
std::vector<PlacedVolume> placeLayers(const Document& document, const GroupContent& layers,
                                      const Placement& parent = {});

/// The box around what a layer shows, in its own grid. It leaves out the layer's `attached` children.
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
