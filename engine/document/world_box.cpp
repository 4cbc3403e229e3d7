#include "engine/document/world_box.hpp"

namespace tuff {

WorldBox WorldBox::of(const Box& cells, const Placement& grid) {
    WorldBox box;
    if (!cells.empty()) {
        for (const Real3& corner : cornersInWorld(cells, grid)) {
            box.include(corner);
        }
    }
    return box;
}

WorldBox WorldBox::of(const std::vector<PlacedVolume>& volumes) {
    WorldBox all;
    for (const PlacedVolume& placed : volumes) {
        all = all.joined(of(placed.volume.bounds(), placed.placement));
    }
    return all;
}

std::array<Real3, 8> WorldBox::corners() const {
    std::array<Real3, 8> corners{};
    for (int i = 0; i < 8; ++i) {
        corners[i] = glm::mix(min, max, glm::bvec3(childCorner(i)));
    }
    return corners;
}

std::array<Real3, 8> cornersInWorld(const Box& cells, const Placement& grid) {
    std::array<Real3, 8> corners{};
    for (int i = 0; i < 8; ++i) {
        corners[i] = grid.toWorld(cells.min + childCorner(i) * cells.size());
    }
    return corners;
}

} // namespace tuff
