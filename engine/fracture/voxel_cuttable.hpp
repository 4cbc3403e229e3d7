#pragma once

#include "engine/fracture/cuttable.hpp"
#include "engine/volume/connectivity.hpp"

namespace tuff {

/// A model that is cut into blocky pieces. Each voxel goes to the side that its centre is on.
class VoxelCuttable : public Cuttable {
public:
    VoxelCuttable(CellRuns model, Connectivity connectivity);

    std::vector<Mass> takePlug(const Bore& bore) override;
    std::vector<Mass> takeRest() override;
    double spanOf(int piece, Real3 direction) const override;
    std::vector<Mass> cut(int piece, const CuttingPlane& plane) override;
    Contacts finish() override;
    CellRuns voxelsOf(int piece) const override { return pieces_[piece]; }

private:
    /// Makes a piece of each connected part.
    void addPieces(const CellRuns& runs, std::vector<Mass>& masses);

    /// Calls `visit(lower, higher)` with the places of each two runs by which shells are joined.
    template <class Runs, class Visit>
    void forEachTouchOfShells(const Runs& runs, Visit visit) const;

    /// The model's runs, and the shell of each. Both are empty if there are no shells to join.
    CellRuns model_;
    std::vector<int> shells_;
    CellRuns rest_;
    /// Empty once it is cut.
    std::vector<CellRuns> pieces_;
};

} // namespace tuff
