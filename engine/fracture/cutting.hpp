#pragma once

#include "engine/fracture/convex_cuttable.hpp"
#include "engine/fracture/options.hpp"

#include <memory>

namespace tuff {

/// A model in pieces. Lengths are in voxels.
struct Fracture {
    PieceTree tree;
    /// The cut model, whose pieces have the same indices as in `tree`.
    std::shared_ptr<const Cuttable> cuttable;
    /// Points to `cuttable` if the cuts are sharp, and is null otherwise.
    const ConvexCuttable* cells = nullptr;

    /// A name for each leaf, such as "Piece 3" or "Plug 1".
    std::vector<std::string> namesOfLeaves() const;
    /// `whole` is the volume that was broken. Fails only when cancelled.
    Result<std::vector<Volume>> volumesOfLeaves(const Volume& whole, Progress& progress) const;
};

/// Bores a volume and cuts it up. Warns if it is in several parts, or gives fewer pieces than were asked for.
/// Fails if it is empty or too large.
Result<Fracture> fracture(const Volume& volume, const BreakOptions& options, Warnings& warnings,
                          Progress& progress);

} // namespace tuff
