#pragma once

#include "ui/modes/breaking/hit_simulation.hpp"
#include "ui/render/overlay.hpp"

namespace tuff {

/// The triangles of the pieces that still stand. Sharp cuts do not follow the voxels on which droplets land.
class StandingSurface {
public:
    explicit StandingSurface(const HitSimulation& simulation);

    /// Where a droplet meets it, near the place of its flight at this time.
    std::optional<Spot> spotOf(const Droplet& droplet, double seconds) const;

private:
    struct Triangle {
        std::array<Real3, 3> corners{};
        Aabb bounds;
    };
    struct Piece {
        int place = 0;
        Aabb bounds;
        std::vector<Triangle> triangles;
    };

    double edge_;
    std::vector<Piece> pieces_;
};

/// Draws the stain of a drop that has landed, unless what it lies on has fallen.
void drawStain(const HitSimulation& simulation, const Drop& drop, Overlay::Colour colour, Overlay& overlay);

} // namespace tuff
