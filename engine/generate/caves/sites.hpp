#pragma once

#include "engine/field/field.hpp"

#include <vector>

namespace tuff {

/// The Voronoi sites of a cell cave, each of air or of rock. All coordinates are in cells, with y running
/// down.
struct Sites {
    std::vector<glm::vec3> air;
    std::vector<glm::vec3> rock;
    /// The weight of distance along y.
    float anisotropy = 1;

    /// The sites that may be the nearest of their kind somewhere in the box between two corners.
    Sites near(glm::vec3 corner, glm::vec3 opposite) const;
    /// Solid if rock is nearer than air by more than `lead` throughout that box, and Air if the reverse
    /// holds.
    BoxClass classify(glm::vec3 corner, glm::vec3 opposite, double lead) const;
};

} // namespace tuff
