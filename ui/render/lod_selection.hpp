#pragma once

#include "engine/mesh/lod/streaming.hpp"
#include "ui/render/mesh_tiles.hpp"
#include "ui/render/scene.hpp"

namespace tuff {

/// The tiles that one volume is drawn with, each at one level of detail. The pointers last until the tiles
/// next change.
struct LayerLods {
    Placement grid;
    std::vector<std::pair<LodTile, const MeshTile*>> tiles;
    /// See `stackDepthsOf`. Where faces coincide, the lower depth wins.
    int stackDepth = 0;
};

/// The level of detail of every part of a scene, before frustum culling.
struct LodSelection {
    /// The top layer comes first.
    std::vector<LayerLods> layers;
    LayerLods selection;
    /// In the order of Scene::ghosts.
    std::vector<LayerLods> ghosts;

    /// Takes the coarsest tiles whose cells cover at most `cellPixels`, of those that have been meshed.
    static LodSelection of(const Scene& scene, const MeshTiles& tiles, double cellPixels);
};

/// The box around the volumes, rounded out so that most edits leave it as it is.
WorldBox sceneBoundsOf(const Scene& scene);
Viewpoints viewpointsOf(const Scene& scene);

/// Remembers a LodSelection, to find where a later one differs.
class LodRecord {
public:
    LodRecord() = default;
    explicit LodRecord(const LodSelection& lods);

    /// The boxes in which `later` differs. Nothing if it has other layers, or they have moved.
    std::optional<std::vector<WorldBox>> changesIn(const LodSelection& later, bool withSelection) const;

private:
    struct Drawn {
        std::uint64_t revision;
        Box bounds;
    };
    struct Layer {
        Placement grid;
        int stackDepth = 0;
        std::map<LodTile, Drawn> tiles;
    };

    static Layer recordOf(const LayerLods& lods);
    static void addChanges(const Layer& before, const LayerLods& after, std::vector<WorldBox>& out);

    std::vector<Layer> layers_;
    Layer selection_;
};

} // namespace tuff
