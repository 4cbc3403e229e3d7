#pragma once

#include "engine/asset/asset.hpp"
#include "engine/asset/breakable/options.hpp"
#include "engine/document/flatten.hpp"
#include "engine/fracture/cutting.hpp"

namespace tuff {

/// What a game needs besides the meshes of the pieces.
struct Breakage {
    CutStyle style = CutStyle::Voxel;
    /// In the asset's metres.
    PieceTree tree;
};

struct BrokenModel {
    FlatModel whole;
    /// In the grid of the whole.
    Fracture fracture;
    /// Its root has a child for each leaf of the tree, whose origin is its centre of mass.
    Asset asset;
    Warnings warnings;
};

/// Merges a document's visible layers, and breaks them.
Result<BrokenModel> buildBreakable(const Document& document, const BreakableOptions& options,
                                   Progress& progress);

} // namespace tuff
