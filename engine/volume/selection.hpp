#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/volume.hpp"

namespace tuff {

/// A set of cells: the volume's tree over bits. A chunk of one value is stored as its mask alone.
class Selection {
public:
    /// The value of every selected cell in `cells()`.
    static constexpr Voxel mark{1, {}};

    Selection() = default;
    explicit Selection(const Box& box);
    /// Every solid voxel of `cells` must be `mark`.
    static Selection fromMarks(Volume cells);

    const Volume& cells() const { return cells_; }
    bool empty() const { return cells_.empty(); }
    bool contains(Int3 cell) const { return cells_.at(cell).solid(); }

    Selection united(const Selection& other) const;
    Selection intersected(const Selection& other) const;

    Selection without(const Selection& other) const;

    bool operator==(const Selection&) const = default;

private:
    Volume cells_;
};

// These fail only when cancelled.

/// The solid cells.
Result<Selection> occupancyOf(const Volume& volume, const Progress& progress);
/// The voxels in a set of cells, and the others.
Result<Volume> inside(const Volume& volume, const Selection& cells, const Progress& progress);
Result<Volume> outside(const Volume& volume, const Selection& cells, const Progress& progress);

/// Adds the cells that share a face with the set, `steps` times.
Result<Selection> dilated(Selection cells, int steps, Progress& progress);
/// Removes the cells that share a face with a cell outside the set, `steps` times.
Result<Selection> eroded(Selection cells, int steps, Progress& progress);

} // namespace tuff
