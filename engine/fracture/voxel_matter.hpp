#pragma once

#include "engine/fracture/cuttable.hpp"

namespace tuff {

/// Each voxel goes with its centre.
class VoxelMatter : public Cuttable {
public:
    explicit VoxelMatter(CellRuns model) : rest_(std::move(model)) {}

    std::vector<Mass> takePlug(const Bore& bore) override;
    std::vector<Mass> takeRest() override;
    double spanOf(int piece, Real3 direction) const override;
    std::vector<Mass> cut(int piece, const CuttingPlane& plane) override;
    Contacts finish() override;
    CellRuns voxelsOf(int piece) const override { return pieces_[piece]; }

private:
    /// Makes a piece of each connected part.
    void addPieces(const CellRuns& runs, std::vector<Mass>& masses);

    CellRuns rest_;
    /// Empty once it is cut.
    std::vector<CellRuns> pieces_;
};

} // namespace tuff
