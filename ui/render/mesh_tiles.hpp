#pragma once

#include "engine/mesh/lod/mesh_update.hpp"
#include "ui/render/quad_store.hpp"

#include <set>

namespace tuff {

struct MeshTile {
    /// Quads are sorted into groups: the opaque ones by face, so that a direction can be skipped, then glass.
    static constexpr int glassGroup = faceCount;

    std::map<ChunkId, VoxelQuads> chunks;
    QuadRange stored;
    /// Where each group starts, in quads, and where the last ends.
    std::array<std::uint32_t, glassGroup + 2> starts{};
    /// The box around the tile's quads, in the layer's voxels.
    Box bounds;
    MaterialSet materials;
    /// Changes whenever the tile's quads change. Since `earlierRevision` they have changed only in `changed`.
    std::uint64_t revision = 0;
    std::uint64_t earlierRevision = 0;
    Box changed;

    QuadRange group(int index) const {
        return {stored.buffer, stored.first + starts[index], starts[index + 1] - starts[index]};
    }
};

struct LayerTiles {
    int rootLevel = 0;
    std::map<LodTile, MeshTile> tiles;
    std::set<LodTile> refined;
    /// Every root tile that has quads, or is refined.
    std::set<LodTile> roots;
};

/// The graphics card's copy of what a Remesher has made.
class MeshTiles {
public:
    /// Takes in all the updates, and then uploads each tile that changed.
    void apply(std::vector<MeshUpdate> updates, const MaterialSet& transparent);
    void clear();

    /// What outlasts an OpenGL context.
    struct Content {
        std::map<LayerId, LayerTiles> layers;
        std::uint64_t revision = 0;
    };
    Content release() && { return {std::move(layers_), revision_}; }
    /// Uploads what another has released, in place of all that this has.
    void restore(Content content, const MaterialSet& transparent);

    const LayerTiles& of(LayerId layer) const;
    const QuadStore& store() const { return store_; }
    /// Rises whenever what would be drawn changes.
    std::uint64_t revision() const { return revision_; }
    /// Rises whenever voxels change, but not when only their level of detail does.
    std::uint64_t editRevision() const { return editRevision_; }

private:
    /// The boxes in which tiles have changed.
    using Changes = std::map<std::pair<LayerId, LodTile>, Box>;

    void take(MeshUpdate update, Changes& changes);
    void drop(LayerId layer);
    void upload(MeshTile& tile, int level, const MaterialSet& transparent);

    QuadStore store_;
    std::map<LayerId, LayerTiles> layers_;
    std::uint64_t revision_ = 0;
    std::uint64_t editRevision_ = 0;
};

} // namespace tuff
