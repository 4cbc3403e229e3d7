#pragma once

#include "engine/generate/world/layout.hpp"

namespace tuff {

/// The shape of a world's routes: a clear space under an arch, on a slab of paving. Where a route runs below
/// the level of a pool, a lining holds the liquid back.
class RouteExcavation {
public:
    /// What the nearest route does at a point. Distances are in metres, and negative inside.
    struct Cut {
        float clear = 0;
        /// The distance from the paving and the lining.
        float masonry = 0;
        float liningThickness = 0;
        Rgb colour;
    };

    explicit RouteExcavation(const WorldLayout& layout);

    /// A conservative test: if it is false, nothing in the box is cut.
    bool mayCut(const Extent& box) const;
    /// Visits the points that are cut, with their indices.
    void forEachCut(const Lattice& lattice, const std::function<void(int, const Cut&)>& visit) const;

private:
    struct Stretch {
        const Route* route;
        Real3 from;
        Real3 to;
        /// The length of the route before it.
        double along;
        Extent reach;
    };
    /// A stretch as seen from a column.
    struct Nearness {
        const Route* route;
        double aside;
        double floor;
        double along;
    };

    Cut cutAt(const Nearness& near, std::int64_t height) const;

    std::vector<Stretch> stretches_;
    std::vector<Band> linedBands_;
};

} // namespace tuff
