#pragma once

#include "tuff/volume/volume.hpp"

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

    bool operator==(const Selection&) const = default;

private:
    Volume cells_;
};

} // namespace tuff
