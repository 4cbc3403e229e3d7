#pragma once

#include "engine/mesh/detail/streaming.hpp"
#include "ui/render/mesh_tiles.hpp"
#include "ui/render/scene.hpp"

namespace tuff {

/// The tiles that stand for one volume in a picture, each at one level. They last until the tiles next
/// change.
struct LayerCut {
    Placement grid;
    std::vector<std::pair<DetailTile, const MeshTile*>> tiles;
};

/// The tiles of a scene, in the picture or not.
struct Cut {
    /// Top first.
    std::vector<LayerCut> layers;
    LayerCut selection;

    /// The coarsest whose cells cover at most that many pixels, as far as they are there.
    static Cut of(const Scene& scene, const MeshTiles& tiles, double cellPixels);
};

/// The box around the volumes, rounded out so that most edits leave it as it is.
WorldBox stageOf(const Scene& scene);
Viewpoints viewpointsOf(const Scene& scene);

/// Remembers a cut, to find where a later one differs.
class CutRecord {
public:
    CutRecord() = default;
    explicit CutRecord(const Cut& cut);

    /// Nothing if it has other layers, or they have moved. The selection counts only if it is asked for.
    std::optional<std::vector<WorldBox>> changesIn(const Cut& later, bool withSelection) const;

private:
    struct Drawn {
        std::uint64_t revision;
        Box bounds;
    };
    struct Layer {
        Placement grid;
        std::map<DetailTile, Drawn> tiles;
    };

    static Layer recordOf(const LayerCut& cut);
    static void addChanges(const Layer& before, const LayerCut& after, std::vector<WorldBox>& out);

    std::vector<Layer> layers_;
    Layer selection_;
};

} // namespace tuff
