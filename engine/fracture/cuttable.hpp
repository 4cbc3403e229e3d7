#pragma once

#include "engine/fracture/bore.hpp"
#include "engine/fracture/piece_tree.hpp"
#include "engine/fracture/runs.hpp"

namespace tuff {

/// A model that is being cut up. Its pieces are connected, and numbered from 0 in the order of their making.
/// It starts as one, which need not be connected. Lengths are in voxels.
///
/// A shell is a set of the model's voxels that faces hold together. With `Connectivity::Corners`, shells are
/// joined wherever they touch. Within a shell only faces count, so a cut leaves no crumb hanging by a corner.
class Cuttable {
public:
    Cuttable() = default;
    Cuttable(const Cuttable&) = delete;
    Cuttable& operator=(const Cuttable&) = delete;
    virtual ~Cuttable() = default;

    /// These two are called before any cut. The first makes pieces of what a bore removes, and the second of
    /// all that is left.
    virtual std::vector<Mass> takePlug(const Bore& bore) = 0;
    virtual std::vector<Mass> takeRest() = 0;

    /// How far a piece reaches along a direction.
    virtual double spanOf(int piece, Real3 direction) const = 0;
    /// Makes pieces of the parts on both sides of a plane. None, and no change, if it misses.
    virtual std::vector<Mass> cut(int piece, const CuttingPlane& plane) = 0;

    /// Ends the cutting, and tells where the pieces that are left are joined.
    virtual Contacts finish() = 0;
    /// The cells whose centres lie in a piece that is left, in any order.
    virtual CellRuns voxelsOf(int piece) const = 0;
};

} // namespace tuff
