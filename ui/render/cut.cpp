#include "ui/render/cut.hpp"

namespace tuff {
namespace {

Viewpoint viewpointOf(const Scene& scene, const glm::dmat4& toClip, const Placement& grid) {
    const View& view = scene.view;
    const double focalLength = scene.pixelRatio * view.size.y / (2 * view.spread);
    return {toClip * gridToWorld(grid, Real3(0)), grid.toGrid(view.eye()),
            view.orthographic ? focalLength * grid.voxelSize.metres() / view.distance : focalLength,
            !view.orthographic};
}

void collect(const LayerTiles& layer, const DetailTile& tile, const Viewpoint& viewpoint, double cellPixels,
             LayerCut& cut) {
    if (layer.refined.contains(tile) && viewpoint.cellPixels(tile) > cellPixels) {
        for (int i = 0; i < 8; ++i) {
            collect(layer, tile.child(i), viewpoint, cellPixels, cut);
        }
    } else if (const auto found = layer.tiles.find(tile); found != layer.tiles.end()) {
        cut.tiles.emplace_back(tile, &found->second);
    }
}

} // namespace

WorldBox stageOf(const Scene& scene) {
    WorldBox stage;
    for (const PlacedVolume& placed : scene.volumes) {
        if (const Box voxels = placed.volume.bounds(); !voxels.empty()) {
            const Int3 size = voxels.size();
            // A coarse cell reaches a little beyond its voxels.
            const int grain = std::max(
                chunkEdge,
                static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max({size.x, size.y, size.z})))) /
                    32);
            const WorldBox box =
                WorldBox::of({voxels.min & -grain, (voxels.max + grain - 1) & -grain}, placed.placement);
            stage.include(box.min);
            stage.include(box.max);
        }
    }
    if (!scene.poses.empty() && !stage.empty()) {
        // Pieces fly about as far as the model is large.
        const double reach = glm::distance(stage.min, stage.max);
        stage = {stage.min - reach, stage.max + reach};
    }
    return stage;
}

Viewpoints viewpointsOf(const Scene& scene) {
    const glm::dmat4 toClip = scene.view.toClip(stageOf(scene));
    Viewpoints viewpoints;
    for (const PlacedVolume& placed : scene.volumes) {
        viewpoints[placed.owner].push_back(viewpointOf(scene, toClip, placed.placement));
    }
    if (scene.selection) {
        viewpoints[scene.selection->owner].push_back(viewpointOf(scene, toClip, scene.selection->placement));
    }
    return viewpoints;
}

Cut Cut::of(const Scene& scene, const MeshTiles& tiles, double cellPixels) {
    const glm::dmat4 toClip = scene.view.toClip(stageOf(scene));
    const auto cutOf = [&](const PlacedVolume& placed) {
        LayerCut cut{placed.placement};
        const LayerTiles& layer = tiles.of(placed.owner);
        const Viewpoint viewpoint = viewpointOf(scene, toClip, placed.placement);
        for (const DetailTile& root : layer.roots) {
            collect(layer, root, viewpoint, cellPixels, cut);
        }
        return cut;
    };
    Cut cut{.selection = scene.selection ? cutOf(*scene.selection) : LayerCut()};
    if (!scene.assets) {
        std::ranges::transform(scene.volumes, std::back_inserter(cut.layers), cutOf);
    }
    return cut;
}

CutRecord::Layer CutRecord::recordOf(const LayerCut& cut) {
    Layer layer{cut.grid};
    for (const auto& [place, tile] : cut.tiles) {
        layer.tiles[place] = {tile->revision, tile->bounds};
    }
    return layer;
}

CutRecord::CutRecord(const Cut& cut) : selection_(recordOf(cut.selection)) {
    std::ranges::transform(cut.layers, std::back_inserter(layers_), recordOf);
}

void CutRecord::addChanges(const Layer& before, const LayerCut& after, std::vector<WorldBox>& out) {
    std::map<DetailTile, Drawn> gone = before.tiles;
    for (const auto& [place, tile] : after.tiles) {
        const auto old = before.grid == after.grid ? gone.extract(place) : decltype(gone)::node_type();
        const Drawn drawn = old ? old.mapped() : Drawn();
        if (drawn.revision != tile->revision) {
            out.push_back(WorldBox::of(old && drawn.revision == tile->earlierRevision
                                           ? tile->changed
                                           : tile->bounds.joined(drawn.bounds),
                                       after.grid));
        }
    }
    for (const auto& [place, drawn] : gone) {
        out.push_back(WorldBox::of(drawn.bounds, before.grid));
    }
}

std::optional<std::vector<WorldBox>> CutRecord::changesIn(const Cut& later, bool withSelection) const {
    if (!std::ranges::equal(layers_, later.layers, {}, &Layer::grid, &LayerCut::grid)) {
        return std::nullopt;
    }
    std::vector<WorldBox> boxes;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        addChanges(layers_[i], later.layers[i], boxes);
    }
    if (withSelection) {
        addChanges(selection_, later.selection, boxes);
    }
    return boxes;
}

} // namespace tuff
