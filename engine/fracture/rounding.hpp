#pragma once

#include "engine/fracture/bvh.hpp"

#include <vector>

namespace tuff {

/// Wears down the edges of a piece by a step of mean shift: each point moves to the mean of the surface
/// around it. Flat parts stay, and as the step depends on the place alone, a closed surface stays closed.
class Rounding {
public:
    struct Vertex {
        Real3 position{0};
        /// Zero where the two sides of a thin part cancel.
        Real3 normal{0};
    };

    /// `amount` is from 0 to 1.
    Rounding(const std::vector<Polygon>& surface, double volume, double amount);

    /// The parts of a polygon, small enough to show the curves.
    std::vector<Polygon> facetsOf(const Polygon& polygon) const;
    Vertex operator()(Real3 point) const;

private:
    /// The part of the surface that lies in one small cube.
    struct Patch {
        Real3 centroid{0};
        Real3 areaVector{0};
        double area = 0;
    };

    double amount_;
    double radius_ = 0;
    double facetEdge_ = 0;
    std::vector<Patch> patches_;
    Bvh tree_;
};

} // namespace tuff
