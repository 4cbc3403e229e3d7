#pragma once

#include "engine/mesh/detail/mesh_update.hpp"

#include <set>

namespace tuff {

/// Knows which tiles of one layer have been meshed, and makes the updates that keep them true. It holds no
/// meshes itself. Its members fail only when cancelled, which leaves it of no use.
class LayerDetail {
public:
    using Publish = std::function<void(MeshUpdate)>;

    /// Meshes the root level, which for a small volume is its full detail.
    static Result<LayerDetail> start(const MeshSource& source, const MeshOptions& options, MeshUpdate& update,
                                     Progress& progress);

    const MeshSource& source() const { return source_; }
    int rootLevel() const { return rootLevel_; }
    /// About as many as the updates so far add up to.
    std::size_t quads() const { return quads_; }

    /// If not, a change in those places is quicker to start afresh.
    bool canFollow(const MeshSource& next, std::span<const NodePlace> places) const;
    /// Publishes what changes at full detail, and then what changes at the other levels.
    Status follow(const MeshSource& next, std::span<const NodePlace> places, const Publish& publish,
                  Progress& progress);

    /// Visits each tile that `canRefine`, and some others.
    void forEachRefinable(const std::function<void(const DetailTile&)>& visit) const;
    /// Those that are refined, and none of whose children is.
    std::vector<DetailTile> coarsenable() const;
    bool canRefine(const DetailTile& tile) const;
    /// These add to an update.
    Status refine(const DetailTile& tile, MeshUpdate& update, Progress& progress);
    void coarsen(const DetailTile& tile, MeshUpdate& update);

    MeshUpdate emptyUpdate() const { return {.rootLevel = rootLevel_, .source = source_}; }

private:
    bool isMeshed(const DetailTile& tile) const {
        return tile.level == rootLevel_ || refined_.contains(tile.parent());
    }
    std::vector<DetailTile> roots() const;
    Status halve(const Progress& progress);
    std::size_t mesh(int level, std::span<const ChunkId> chunks, MeshUpdate& update,
                     Progress& progress) const;
    std::size_t meshTiles(std::span<const DetailTile> tiles, MeshUpdate& update, Progress& progress) const;

    MeshSource source_;
    MeshOptions options_;
    int rootLevel_ = 0;
    /// The volume at each level.
    std::vector<Volume> levels_;
    /// With the quads of their children.
    std::map<DetailTile, std::size_t> refined_;
    std::size_t quads_ = 0;
};

} // namespace tuff
