#pragma once

#include "ui/render/view.hpp"
#include "ui/workspace/clipping.hpp"

namespace tuff {

/// The face under a point of the picture, in the grid that is being edited.
struct Pick {
    /// The cell behind the face.
    Int3 cell{0};
    Int3 normal{0, 1, 0};
    /// The cell's voxel, which is air if the face is part of the ground or the work plane.
    Voxel voxel;
    LayerId layer = LayerId::None;
    /// Where the ray meets the face, in metres.
    Real3 point{0};
    Real3 worldNormal{0, 1, 0};
    /// For a voxel, the layer that holds it and the grid in which it shows.
    LayerId owner = LayerId::None;
    Placement layerGrid;

    Int3 front() const { return cell + normal; }
    /// The cell that a tool works on: in front of a voxel when it adds, and else the voxel.
    Int3 target(bool adding) const { return adding || !voxel.solid() ? front() : cell; }
};

/// One layer of cells of the grid that is being edited.
struct WorkPlane {
    int axis = 1;
    int position = 0;
};

/// 1 if a view sees the plane from the positive end of its axis, and else -1.
int facingSign(const View& view, const Placement& grid, const WorkPlane& plane);

/// The nearest coordinate that leaves room for a cell's neighbours.
inline int withinCoordinates(double cells) {
    return static_cast<int>(std::clamp<double>(cells, 2 - coordinateLimit, coordinateLimit - 2));
}

/// How many metres a drag has gone along the line through `origin`. `axis` has length one.
double metresAlong(const View& view, Real3 origin, Real3 axis, Real2 drag);

/// Finds what lies under the pointer. Every volume on show can be drawn upon, but the answers are in one
/// grid.
struct Picker {
    View view;
    std::vector<PlacedVolume> volumes;
    Placement grid;
    Clipping clipping;
    std::optional<WorkPlane> plane;

    /// A cell of the work plane if that is locked. Otherwise a voxel if there is one, or else the ground.
    std::optional<Pick> pick(Real2 point) const;
    std::optional<Pick> pickVoxel(Real2 point) const { return castInto(point, Box::everything()); }

    /// The cell under a point, on the plane of a picked face and in front of it.
    std::optional<Int3> cellOnPlane(Real2 point, const Pick& pick) const;
    /// How many cells along `direction` a drag has gone from `start`, a point of the grid.
    double travelAlong(Real3 start, Int3 direction, Real2 drag) const;

private:
    /// Casts a ray into some cells. Volumes in other grids count only if `cells` is everything.
    std::optional<Pick> castInto(Real2 point, const Box& cells) const;
    std::optional<Pick> pickGround(Real2 point) const;
    std::optional<Pick> pickPlane(Real2 point, const WorkPlane& locked) const;
    std::optional<Pick> faceAt(Real3 point, Real3 normal, double depth) const;
};

} // namespace tuff
