#pragma once

#include "engine/fracture/piece_tree.hpp"

#include <variant>

// Hits only measure. The caller breaks the bonds whose severity is over its threshold.
namespace tuff {

/// 1 up to the inner radius, and falling in a straight line to 0 at the outer one.
struct Falloff {
    double inner = 0;
    double outer = 1;

    double at(double distance) const;
};

/// A hit that falls off with the distance from a point to a bond's centroid.
struct RadialHit {
    Real3 point{0};
    Falloff falloff;
};

/// A hit that falls off with the distance from a segment.
struct CapsuleHit {
    Real3 from{0};
    Real3 to{0};
    Falloff falloff;
};

/// A radial hit that spares the bonds whose normals lie across its direction.
struct ShearHit {
    Real3 point{0};
    Real3 direction{0, 0, -1};
    Falloff falloff;
};

/// A hit that falls off with the shortest path to a bond from the centre of the nearest piece, through piece
/// centres and bond centroids.
struct SpreadHit {
    Real3 point{0};
    Falloff falloff;
};

/// Severs the bonds between centres on opposite sides of it, as a blade does.
struct SweptTriangleHit {
    std::array<Real3, 3> corners{};
};

using Hit = std::variant<RadialHit, CapsuleHit, ShearHit, SpreadHit, SweptTriangleHit>;

/// How hard a hit strikes each bond, from 0 to 1.
std::vector<double> severitiesOf(const Hit& hit, const BondGraph& graph);

} // namespace tuff
