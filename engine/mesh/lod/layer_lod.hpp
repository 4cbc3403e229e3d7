#pragma once

#include "engine/mesh/lod/mesh_update.hpp"

#include <set>

namespace tuff {

/// Knows which tiles of one layer have been meshed, and makes the updates that keep them true. It holds no
/// meshes itself. Its members fail only when cancelled, which leaves it of no use.
class LayerLod {
public:
    using Publish = std::function<void(MeshUpdate)>;

    /// Meshes the root level, which for a small volume is its full detail.
    static Result<LayerLod> start(const MeshSource& source, const MeshOptions& options, MeshUpdate& update,
                                  Progress& progress);

    const MeshSource& source() const { return source_; }
    int rootLevel() const { return rootLevel_; }
    /// Roughly the number of quads that the updates so far add up to.
    std::size_t quads() const { return quads_; }

    /// Whether `follow` is worth it for a change in those places. If not, it is quicker to start afresh.
    bool canFollow(const MeshSource& next, std::span<const NodePlace> places) const;
    /// Publishes what changes at full detail, and then what changes at the other levels.
    Status follow(const MeshSource& next, std::span<const NodePlace> places, const Publish& publish,
                  Progress& progress);

    /// Visits each tile that `canRefine`, and some others.
    void forEachRefinable(const std::function<void(const LodTile&)>& visit) const;
    /// The tiles that are refined, and have no refined child.
    std::vector<LodTile> coarsenable() const;
    bool canRefine(const LodTile& tile) const;
    /// These two add their changes to `update`.
    Status refine(const LodTile& tile, MeshUpdate& update, Progress& progress);
    void coarsen(const LodTile& tile, MeshUpdate& update);

    MeshUpdate emptyUpdate() const { return {.rootLevel = rootLevel_, .source = source_}; }

private:
    bool isMeshed(const LodTile& tile) const {
        return tile.level == rootLevel_ || refined_.contains(tile.parent());
    }
    std::vector<LodTile> roots() const;
    Status halve(const Progress& progress);
    std::size_t mesh(int level, std::span<const ChunkId> chunks, MeshUpdate& update,
                     Progress& progress) const;
    std::size_t meshTiles(std::span<const LodTile> tiles, MeshUpdate& update, Progress& progress) const;

    MeshSource source_;
    MeshOptions options_;
    int rootLevel_ = 0;
    /// The volume at each level.
    std::vector<Volume> levels_;
    /// The refined tiles, each with the number of quads in its children.
    std::map<LodTile, std::size_t> refined_;
    std::size_t quads_ = 0;
};

} // namespace tuff
