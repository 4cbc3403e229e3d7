#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"

namespace tuff {

/// What baking could not do exactly, as numbers of layers.
struct BakeReport {
    std::size_t resampled = 0;
    /// Moved from a position between whole voxels.
    std::size_t shifted = 0;
    /// Linked copies that got content of their own.
    std::size_t unlinked = 0;
};

/// Puts a layer at rest, and all layers in a group, without a change to what the document shows. Quarter
/// turns and whole voxels go into the grid, and anything else is resampled. Pivots keep their places to half
/// a voxel. The attached children of a layer outside any such group keep theirs by a new pose, or are baked
/// too if that would need a shear. Reference pictures keep a pose. The layer first moves by `motion`, in its
/// parent's metres.
Result<BakeReport> bakePose(Document& document, LayerId id, Progress& progress, const AffineMap& motion = {});

/// A document with every pose baked, for a file that has only grids. It warns of what was not exact.
Result<Document> withoutPoses(Document document, Warnings& warnings, Progress& progress);

} // namespace tuff
