#pragma once

#include "engine/volume/volume.hpp"

#include <memory>
#include <vector>

namespace tuff {

/// Makes a new volume from an old one, which stays as it is. Each node that is touched is cloned once and
/// then written in place. For one thread. Cells must lie within Box::everything().
class VolumeWriter {
public:
    explicit VolumeWriter(const Volume& base = {});

    Voxel at(Int3 cell) const;
    void set(Int3 cell, Voxel value) { chunkHolding(cell)[cell] = value; }
    /// Sets a cell as `set` does, but packs chunks as it goes, so the cells may be scattered over any number
    /// of them.
    void setSparingly(Int3 cell, Voxel value) {
        constexpr std::size_t mostUnpacked = 16'384;
        if (unpackedChunks_ > mostUnpacked) {
            compact();
        }
        set(cell, value);
    }
    /// Replaces all that lies at an aligned place.
    void setNode(NodePlace place, Node node);

    /// Makes each written chunk of equal voxels uniform, then replaces each group of eight equal uniform
    /// siblings by their parent until none is left. Returns the number of nodes removed.
    std::size_t compact();

    /// Compacts, packs and interns what was written. The writer can go on from the result.
    Volume commit();

private:
    /// A node that may be written: split into children, unpacked, or else still `frozen`.
    struct MutableNode {
        Node frozen;
        std::unique_ptr<std::array<MutableNode, 8>> children;
        std::unique_ptr<Chunk<Voxel>> voxels;

        std::array<MutableNode, 8>& split();
        bool isUniform() const { return !children && !voxels && frozen.isUniform(); }
        void collectUnpacked(std::vector<MutableNode*>& found);
        std::size_t mergeSiblings();
        Node freeze(int level);
    };

    Chunk<Voxel>& chunkHolding(Int3 cell) {
        return recentVoxels_ && chunkOf(cell) == recentChunk_ ? *recentVoxels_ : unpackChunk(chunkOf(cell));
    }
    Chunk<Voxel>& unpackChunk(Int3 chunk);
    MutableNode& mutableNodeAt(NodePlace place);
    void growRoot();

    MutableNode root_;
    int level_;
    std::size_t unpackedChunks_ = 0;
    Int3 recentChunk_{0};
    Chunk<Voxel>* recentVoxels_ = nullptr;
};

} // namespace tuff
