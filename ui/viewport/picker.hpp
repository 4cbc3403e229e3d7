#pragma once

#include "tuff/render/view.hpp"

namespace tuff {

/// The face under a point of the picture, in the grid that is being edited.
struct Pick {
    /// The cell behind the face.
    Int3 cell{0};
    Int3 normal{0, 1, 0};
    /// Air if the face is part of the ground.
    Voxel voxel;
    LayerId layer = LayerId::None;
    /// In metres.
    Real3 point{0};

    Int3 front() const { return cell + normal; }
};

/// Finds what lies under the pointer. Every visible layer can be drawn upon, but the answers are in one grid.
struct Picker {
    View view;
    std::vector<PlacedVolume> volumes;
    Placement grid;

    /// A voxel if there is one, or else the ground.
    std::optional<Pick> pick(Real2 point) const;
    std::optional<Pick> pickVoxel(Real2 point) const;

    /// The cell under a point, on the plane of a picked face and in front of it.
    std::optional<Int3> cellOnPlane(Real2 point, const Pick& pick) const;
    /// How many cells along `direction` a drag has gone from `start`, a point of the grid.
    double travelAlong(Real3 start, Int3 direction, Real2 drag) const;

private:
    std::optional<Pick> pickGround(Real2 point) const;
    std::optional<Pick> faceAt(Real3 point, Real3 normal, double depth) const;
};

} // namespace tuff
