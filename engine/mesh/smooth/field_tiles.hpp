#pragma once

#include "engine/field/field.hpp"

#include <functional>

namespace tuff {

/// Where and how finely a field is meshed. Its samples lie at the centres of cells, and those of level n at
/// every 2^n-th. A cube has eight neighbouring samples for its corners, and is named by the cell of the
/// lowest.
struct FieldMeshPlan {
    Length spacing;
    /// Only these cubes are meshed. The meshes of two plans that differ in nothing else fit together.
    Box cubes = Box::everything();
    int coarsest = 0;
    /// The finest level that is wanted anywhere in a box, which a larger box never raises. Null wants level
    /// 0.
    std::function<int(const Extent&)> levelOver;
    FieldMaterialIds ids;

    Long3 sampleAt(Int3 cell) const { return Long3(cell) * spacing.micrometres + spacing.micrometres / 2; }
};

/// Cubes of one level. Tiles that touch differ by one level at most.
struct FieldTile {
    /// The cubes along a tile's edge. With a margin for normals, their corners fill two blocks of samples.
    static constexpr int edge = 2 * blockEdge - 4;

    Int3 place{0};
    int level = 0;
    /// A bit for each neighbour that is finer, at x + 3y + 9z with the tile itself at (1, 1, 1).
    std::uint32_t finer = 0;

    Box cells() const { return {place * (edge << level), (place + 1) * (edge << level)}; }
    bool operator==(const FieldTile&) const = default;
};

/// The tiles that may hold surface, in a fixed order. The field must have a support.
Result<std::vector<FieldTile>> planTiles(const Field& field, const FieldMeshPlan& plan, Progress& progress);

} // namespace tuff
