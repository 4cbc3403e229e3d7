#pragma once

#include "engine/asset/clip_player.hpp"
#include "engine/asset/conventions.hpp"
#include "engine/asset/node_pose.hpp"
#include "engine/core/progress.hpp"

namespace tuff {

/// How a node lies in the asset's space while no clip plays.
struct NodeSetting {
    AffineMap parentNode;
    /// From the metres of the layer's parent.
    AffineMap parentLayer;
    /// The point that the node shrinks into when it is hidden. With none, it shrinks where it is.
    std::optional<Real3> hideout;
    /// The edge of the finest voxels.
    double voxelEdge = 1;
};

/// Turns a document's clips into the curves of one asset's nodes.
class NodeAnimator {
public:
    NodeAnimator(std::span<ClipPlayer> players, const Progress& progress)
        : players_(players), progress_(progress) {}

    /// Gives a node a curve in every clip for each property that any clip changes.
    Status animate(AssetNode& node, const PartMotion& motion, const NodeSetting& setting);
    /// Adds the clips to the asset that holds the nodes. If they change nothing, it gets them only if
    /// `evenIfStill`.
    void finish(Asset& asset, const Conventions& conventions, bool evenIfStill) const;

private:
    std::span<ClipPlayer> players_;
    const Progress& progress_;
    std::size_t keyCount_ = 0;
    std::size_t curveCount_ = 0;
};

} // namespace tuff
