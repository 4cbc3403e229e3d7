#pragma once

#include "engine/document/world_box.hpp"

#include <optional>
#include <utility>
#include <vector>

namespace tuff {

/// Casts upright rays at some volumes, to find what things stand on. Lengths are in metres.
class SurfaceProbe {
public:
    explicit SurfaceProbe(const std::vector<PlacedVolume>& volumes);

    /// The height of the first face straight below a point, or above it. A volume that holds the point is
    /// passed over.
    std::optional<double> heightBelow(Real3 point) const { return firstFace(point, -1); }
    std::optional<double> heightAbove(Real3 point) const { return firstFace(point, 1); }
    /// Whether a voxel lies at a point.
    bool holds(Real3 point) const;

private:
    std::optional<double> firstFace(Real3 point, double up) const;

    std::vector<std::pair<WorldBox, PlacedVolume>> volumes_;
};

/// How far some volumes fall until they rest on `others` or on the ground. It is negative if they have sunk
/// in, by up to half their height. `bounds` is the box around them.
double distanceToRest(const std::vector<PlacedVolume>& falling, const WorldBox& bounds,
                      std::vector<PlacedVolume> others);

} // namespace tuff
