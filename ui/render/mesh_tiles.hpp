#pragma once

#include "tuff/mesh/remesher.hpp"
#include "tuff/render/gl.hpp"

#include <chrono>
#include <map>
#include <set>

namespace tuff {

/// The meshes of 4 x 4 x 4 chunks in one vertex buffer.
struct MeshTile {
    static constexpr int edge = 4 * chunkEdge;
    /// Quads are sorted into groups: the opaque ones by face, so that a direction can be skipped, then glass.
    static constexpr int glassGroup = faceCount;

    std::map<ChunkId, VoxelQuads> chunks;
    GlBuffer vertices;
    GlVertexArray layout;
    /// Where each group starts, in quads, and where the last ends.
    std::array<std::uint32_t, glassGroup + 2> starts{};
    /// In the layer's grid.
    Box bounds;
    MaterialSet materials;

    /// Draws the groups from `first` up to `end`.
    void draw(int first, int end) const;
};

/// The graphics card's copy of what a Remesher has made.
class MeshTiles {
public:
    /// By the lowest chunk of each tile.
    using LayerTiles = std::map<ChunkId, MeshTile>;

    void apply(MeshUpdate update);
    void clear();
    /// Uploads changed tiles for about `budget`. Returns whether all are done.
    bool upload(const MaterialSet& transparent, std::chrono::milliseconds budget);

    const LayerTiles& of(LayerId layer) const;
    /// Rises whenever what would be drawn changes.
    std::uint64_t revision() const { return revision_; }

private:
    void build(MeshTile& tile, Int3 origin, const MaterialSet& transparent);
    void reserveIndices(std::size_t quads);

    std::map<LayerId, LayerTiles> layers_;
    std::set<std::pair<LayerId, ChunkId>> changed_;
    GlBuffer indices_;
    std::size_t indexedQuads_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace tuff
