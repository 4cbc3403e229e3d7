#pragma once

#include "ui/render/overlay.hpp"
#include "ui/viewport/breaking/trial.hpp"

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

/// Of a drop that has landed. It goes with what it lies on.
void drawStain(const Trial& trial, const Drop& drop, Overlay::Colour colour, Overlay& overlay);

} // namespace tuff
