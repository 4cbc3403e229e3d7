#pragma once

#include "engine/volume/connectivity.hpp"
#include "engine/volume/selection.hpp"

#include <functional>

// The work follows the number of leaves, not of cells.
namespace tuff {

/// One connected part of a set of cells.
struct Island {
    /// The island's cells in one leaf: all of a uniform node, or some cells of a chunk.
    struct Piece {
        NodePlace place;
        ChunkMask cells;
    };

    std::vector<Piece> pieces;
    /// One of its cells.
    Int3 seed{0};

    double cellCount() const;
    Box bounds() const;
    Selection toSelection() const;
};

/// The part of `cells` that holds `seed`. It is empty if `seed` is not in the set.
Result<Selection> connectedTo(const Selection& cells, Int3 seed, Progress& progress,
                              Connectivity connectivity = Connectivity::Faces);

/// Visits every connected part, in an order that the content alone decides, until `visit` fails.
Status forEachIsland(const Selection& cells, const std::function<Status(const Island&)>& visit,
                     Progress& progress, Connectivity connectivity = Connectivity::Faces);

} // namespace tuff
