#pragma once

#include "engine/volume/connectivity.hpp"
#include "engine/volume/selection.hpp"
#include "engine/volume/volume_writer.hpp"

#include <functional>

// The work follows the number of leaves, not of cells. A node whose cells form one box counts as a leaf.
namespace tuff {

/// One connected part of a set of cells.
struct Island {
    /// The island's cells in one leaf.
    struct Piece {
        NodePlace place;
        /// Some cells of a chunk, unless `box` is set.
        ChunkMask cells;
        /// All the cells of any other leaf.
        Box box;
    };

    std::vector<Piece> pieces;
    /// One of its cells.
    Int3 seed{0};

    double cellCount() const;
    Box bounds() const;
    Selection toSelection() const;
    /// Sets the island's cells. The writer must hold nothing but other islands of the same set.
    void writeTo(VolumeWriter& writer, Voxel voxel) const;
};

/// The part of `cells` that holds `seed`. It is empty if `seed` is not in the set.
Result<Selection> connectedTo(const Selection& cells, Int3 seed, Progress& progress,
                              Connectivity connectivity = Connectivity::Faces);

/// Visits every connected part, in an order that the content alone decides, until `visit` fails.
Status forEachIsland(const Selection& cells, const std::function<Status(const Island&)>& visit,
                     Progress& progress, Connectivity connectivity = Connectivity::Faces);

} // namespace tuff
