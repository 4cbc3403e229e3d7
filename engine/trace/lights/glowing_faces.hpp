#pragma once

#include "engine/mesh/volume_mesher.hpp"

#include <optional>

namespace tuff::trace {

/// The exposed faces of a volume's glowing voxels, merged into rectangles.
class GlowingFaces {
public:
    static Result<GlowingFaces> of(const Volume& volume, const MaterialSet& glowing, const MaterialSet& clear,
                                   const Progress& progress);

    /// Rectangles are numbered in this order.
    const std::vector<ChunkMesh>& chunks() const { return chunks_; }
    std::size_t count() const { return starts_.back(); }
    /// The number of the rectangle that holds a face of a cell.
    std::optional<std::size_t> find(Int3 cell, Face face) const;

private:
    /// Sorted by their ids.
    std::vector<ChunkMesh> chunks_;
    std::vector<std::size_t> starts_{0};
};

} // namespace tuff::trace
