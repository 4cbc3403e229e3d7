#pragma once

#include "tuff/viewport/breaking/trial.hpp"

namespace tuff {

/// The triangles of the pieces that still stand. Sharp cuts do not follow the voxels on which droplets land.
class StandingSurface {
public:
    explicit StandingSurface(const Trial& trial);

    /// Where a droplet meets it, near the place of its flight at this time.
    std::optional<Spot> spotOf(const Droplet& droplet, double seconds) const;

private:
    struct Triangle {
        std::array<Real3, 3> corners{};
        RealBox bounds;
    };
    struct Piece {
        int place = 0;
        RealBox bounds;
        std::vector<Triangle> triangles;
    };

    double edge_;
    std::vector<Piece> pieces_;
};

} // namespace tuff
