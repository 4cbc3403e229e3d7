#pragma once

#include "engine/fracture/cell_matter.hpp"
#include "engine/fracture/options.hpp"

#include <memory>

namespace tuff {

/// A model in pieces. Lengths are in voxels.
struct Fracture {
    PieceTree tree;
    /// It numbers its pieces as the tree does.
    std::shared_ptr<const Cuttable> matter;
    /// The same matter if the cuts are sharp, or else null.
    const CellMatter* cells = nullptr;

    /// Such as "Piece 3" and "Plug 1".
    std::vector<std::string> namesOfLeaves() const;
    /// `whole` is the volume that was broken. Fails only when cancelled.
    Result<std::vector<Volume>> volumesOfLeaves(const Volume& whole, Progress& progress) const;
};

/// Bores a volume and cuts it up. Warns if it is in several parts, or gives fewer pieces than were asked for.
/// Fails if it is empty or too large.
Result<Fracture> fracture(const Volume& volume, const BreakOptions& options, Warnings& warnings,
                          Progress& progress);

} // namespace tuff
