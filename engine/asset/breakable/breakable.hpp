#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/breakable/options.hpp"
#include "engine/document/flatten.hpp"
#include "engine/fracture/cutting.hpp"

namespace tuff {

/// What a game needs besides the meshes of the pieces.
struct Breakage {
    CutStyle style = CutStyle::Voxel;
    /// The pieces, with lengths in the asset's metres.
    PieceTree tree;
};

struct BrokenModel {
    FlatModel whole;
    /// The pieces, in the grid of `whole`.
    Fracture fracture;
    /// The asset's root has a child for each leaf of the piece tree, with its origin at its centre of mass.
    Asset asset;
    Warnings warnings;
};

/// Merges a document's visible layers, and breaks them.
Result<BrokenModel> buildBreakable(const Document& document, const BreakableOptions& options,
                                   Progress& progress);

} // namespace tuff
