#pragma once

#include "engine/document/layer.hpp"
#include "engine/edit/shape.hpp"
#include "engine/edit/symmetry.hpp"

namespace tuff {

/// The cells that an edit of a layer may change. An empty `selection` masks nothing.
Selection editableCells(const VolumeContent& layer, const Selection& selection);

/// What a stroke has touched so far, after symmetry and clipping. Where a cell is touched twice the voxel
/// with the greater bits stays, so the order of the touches does not matter and a mirror seam has no doubles.
class StrokeMask {
public:
    /// Gives voxels the values that they have in a mirror.
    using Turn = std::function<Result<Volume>(const Volume&, const AxisMap&, const Progress&)>;

    StrokeMask(Selection allowed, const Symmetry& symmetry, Turn turn = {})
        : allowed_(std::move(allowed)), symmetry_(symmetry), turn_(std::move(turn)) {}

    /// A cancelled call changes nothing.
    Status add(const Volume& touched, const Progress& progress);

    const Volume& voxels() const { return voxels_; }

private:
    Selection allowed_;
    Symmetry symmetry_;
    Turn turn_;
    Volume voxels_;
};

/// One touch of a brush.
struct Dab {
    Shape shape;
    /// The dab's greatest weight, from 0 to 1.
    double strength = 1;

    bool operator==(const Dab&) const = default;
};

/// The dabs as voxels whose material is their weight, from 1 to 255. The outer `softness` of each dab, from
/// 0 to 1, fades towards its edge.
Result<Volume> weighDabs(std::span<const Dab> dabs, double softness, Progress& progress);

} // namespace tuff
