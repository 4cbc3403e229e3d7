#pragma once

#include "engine/fracture/geometry.hpp"
#include "engine/parameters/parameter_table.hpp"

namespace tuff {

struct BoreShape {
    /// The distance from the axis to the corners of the entry's polygon, in voxels.
    double radius = 2.5;
    int sides = 8;
    double jaggedness = 0.35;
    double flare = 0.25;

    double exitRadius() const { return radius * (1 + flare); }
    bool operator==(const BoreShape&) const = default;
};

template <class Struct>
ParameterTable<Struct>& withBoreShape(ParameterTable<Struct>& table) {
    return table
        .add(&Struct::radius, {.name = "radius",
                               .help = "From the bore's axis to the corners of its entry",
                               .minimum = 0.1,
                               .maximum = 1024,
                               .sliderMinimum = 1,
                               .sliderMaximum = 16,
                               .unit = "voxels"})
        .add(&Struct::sides, {.name = "sides", .help = "Of the bore", .minimum = 3, .maximum = 24})
        .add(&Struct::jaggedness, shareParameter("jaggedness", "How far a side may bite inwards"))
        .add(&Struct::flare, {.name = "flare",
                              .help = "The exit is 1 + this times as wide as the entry",
                              .minimum = 0,
                              .maximum = 4,
                              .sliderMaximum = 2});
}

/// A jagged prism that widens from its entry to its exit. Lengths are in voxels.
struct Bore {
    BoreShape shape;
    /// The two ends of the axis, which must differ.
    Real3 from{0};
    Real3 to{0, 0, 1};
    std::uint64_t seed = 0;
    /// How far it goes on beyond both ends, to clear a sloping surface.
    double overshoot = 0;
    /// The pieces of its plug.
    int shatter = 4;

    /// A bore from the near side of one cell to the far side of another. The cells must differ.
    static Bore between(Int3 first, Int3 last, const BoreShape& shape, std::uint64_t seed);

    Real3 direction() const { return glm::normalize(to - from); }
    ConvexSolid solid() const;
    /// A conservative bounding box of the bore.
    Aabb extent() const;
    /// The area of the exit, without the jaggedness.
    double exitArea() const;

    bool operator==(const Bore&) const = default;
};

} // namespace tuff
