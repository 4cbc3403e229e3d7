#include "ui/render/lod_selection.hpp"

#include "ui/render/stacking.hpp"

#include <cmath>

namespace tuff {
namespace {

Viewpoint viewpointOf(const Scene& scene, const glm::dmat4& toClip, const Placement& grid) {
    const View& view = scene.view;
    const double focalLength = scene.pixelRatio * view.size.y / (2 * view.tanHalfFov);
    const glm::dmat3 cell = grid.toWorldMap().matrix;
    const double longestEdge = std::max({glm::length(cell[0]), glm::length(cell[1]), glm::length(cell[2])});
    return {toClip * gridToWorld(grid, Real3(0)), grid.toGrid(view.eye()),
            view.orthographic ? focalLength * longestEdge / view.distance : focalLength, !view.orthographic};
}

void collect(const LayerTiles& layer, const LodTile& tile, const Viewpoint& viewpoint, double cellPixels,
             LayerLods& lods) {
    if (layer.refined.contains(tile) && viewpoint.cellPixels(tile) > cellPixels) {
        for (int i = 0; i < 8; ++i) {
            collect(layer, tile.child(i), viewpoint, cellPixels, lods);
        }
    } else if (const auto found = layer.tiles.find(tile); found != layer.tiles.end()) {
        lods.tiles.emplace_back(tile, &found->second);
    }
}

} // namespace

WorldBox sceneBoundsOf(const Scene& scene) {
    WorldBox bounds;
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
            bounds.include(box.min);
            bounds.include(box.max);
        }
    }
    if (scene.playing && !bounds.empty()) {
        // The shadow map's texels stay where they are while parts move within the box, so edges do not
        // shimmer.
        const double grain = std::exp2(std::floor(std::log2(glm::distance(bounds.min, bounds.max) / 8)));
        bounds = {glm::floor(bounds.min / grain) * grain, glm::ceil(bounds.max / grain) * grain};
    }
    if (!scene.poses.empty() && !bounds.empty()) {
        // Pieces fly about as far as the model is large.
        const double reach = glm::distance(bounds.min, bounds.max);
        bounds = {bounds.min - reach, bounds.max + reach};
    }
    return bounds;
}

Viewpoints viewpointsOf(const Scene& scene) {
    const glm::dmat4 toClip = scene.view.toClip(sceneBoundsOf(scene));
    Viewpoints viewpoints;
    for (const PlacedVolume& placed : scene.volumes) {
        viewpoints[placed.owner].push_back(viewpointOf(scene, toClip, placed.placement));
    }
    for (const Ghost& ghost : scene.ghosts) {
        viewpoints[ghost.placed.owner].push_back(viewpointOf(scene, toClip, ghost.placed.placement));
    }
    if (scene.selection) {
        viewpoints[scene.selection->owner].push_back(viewpointOf(scene, toClip, scene.selection->placement));
    }
    return viewpoints;
}

LodSelection LodSelection::of(const Scene& scene, const MeshTiles& tiles, double cellPixels) {
    const glm::dmat4 toClip = scene.view.toClip(sceneBoundsOf(scene));
    const auto lodsOf = [&](const PlacedVolume& placed) {
        LayerLods lods{placed.placement};
        const LayerTiles& layer = tiles.of(placed.owner);
        const Viewpoint viewpoint = viewpointOf(scene, toClip, placed.placement);
        for (const LodTile& root : layer.roots) {
            collect(layer, root, viewpoint, cellPixels, lods);
        }
        return lods;
    };
    LodSelection lods{.selection = scene.selection ? lodsOf(*scene.selection) : LayerLods()};
    if (!scene.assets) {
        std::ranges::transform(scene.volumes, std::back_inserter(lods.layers), lodsOf);
        for (const Ghost& ghost : scene.ghosts) {
            lods.ghosts.push_back(lodsOf(ghost.placed));
            lods.ghosts.back().stackDepth = deepestStack;
        }
        std::vector<WorldBox> boxes(scene.volumes.size());
        std::ranges::transform(scene.volumes, boxes.begin(), [](const PlacedVolume& placed) {
            return WorldBox::of(placed.volume.bounds(), placed.placement);
        });
        for (auto layer = lods.layers.begin(); const int depth : stackDepthsOf(boxes)) {
            (layer++)->stackDepth = depth;
        }
    }
    return lods;
}

LodRecord::Layer LodRecord::recordOf(const LayerLods& lods) {
    Layer layer{lods.grid, lods.stackDepth};
    for (const auto& [place, tile] : lods.tiles) {
        layer.tiles[place] = {tile->revision, tile->bounds};
    }
    return layer;
}

LodRecord::LodRecord(const LodSelection& lods) : selection_(recordOf(lods.selection)) {
    std::ranges::transform(lods.layers, std::back_inserter(layers_), recordOf);
}

void LodRecord::addChanges(const Layer& before, const LayerLods& after, std::vector<WorldBox>& out) {
    std::map<LodTile, Drawn> gone = before.tiles;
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

std::optional<std::vector<WorldBox>> LodRecord::changesIn(const LodSelection& later,
                                                          bool withSelection) const {
    if (!std::ranges::equal(layers_, later.layers, {}, &Layer::grid, &LayerLods::grid) ||
        !std::ranges::equal(layers_, later.layers, {}, &Layer::stackDepth, &LayerLods::stackDepth)) {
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
