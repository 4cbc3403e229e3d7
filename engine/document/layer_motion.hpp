#pragma once

#include "engine/document/placement.hpp"
#include "engine/document/posing.hpp"

#include <optional>
#include <set>

// Changes to a layer's place that share the work between its grid and its pose.
namespace tuff {

/// The axis map that a matrix is, but for rounding errors. Nothing if it scales, or turns by other than
/// quarters.
std::optional<AxisMap> exactAxesOf(const glm::dmat3& matrix);

/// Moves a layer and its children by a map of its parent's metres. Quarter turns, mirrors and whole voxels go
/// into its grid, and the rest into its pose.
Fit moveInParent(Layer& layer, const AffineMap& motion);
/// Does that to each of the layer's `attached` children. The motion must be rigid.
void moveAttached(Layer& layer, const AffineMap& motion);

/// The error for a layer whose new place is `Fit::Sheared`.
Failure wouldShear(const Layer& layer);

/// `layer`, placed so that its cells are those of a sibling with the same voxel size.
Layer inGridOf(const Layer& sibling, Layer layer);

/// Moves a pivot as `movePivot` does, for a pivot that follows its voxels and so is placed no more than
/// before.
void carryPivot(Layer& layer, Int3 pivot);

/// Gives a layer voxels of another size, and keeps its origin: exactly if it has a pose or attached children,
/// and otherwise to the nearest new voxel.
void setVoxelSizeInPlace(Layer& layer, Length voxelSize);

/// Tells which volumes of a document owe their place to a pose, their own or an ancestor's.
class PosedLayers {
public:
    explicit PosedLayers(const Document& document) { add(document.layers, false, false); }

    bool empty() const { return posed_.empty(); }
    bool holds(const PlacedVolume& placed) const {
        return posed_.contains(placed.layer) || posed_.contains(placed.owner);
    }
    /// Whether one of those poses moves by a part of a voxel.
    bool movesOffGrid(const PlacedVolume& placed) const {
        return offGrid_.contains(placed.layer) || offGrid_.contains(placed.owner);
    }

private:
    void add(const LayerList& layers, bool posed, bool offGrid);

    std::set<LayerId> posed_;
    std::set<LayerId> offGrid_;
};

} // namespace tuff
