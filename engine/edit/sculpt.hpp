#pragma once

#include "engine/edit/stroke_mask.hpp"

namespace tuff {

enum class SculptKind { Smooth, Inflate, Erode, Flatten };

/// Each cell has a reach: its weight times `depth`, rounded.
///
/// - Smooth makes a cell what most of the cube within its reach is.
/// - Inflate fills a cell that has a voxel within its reach, and erode empties one that has air there.
/// - Flatten moves the surface towards a plane, by at most the reach.
///
/// A filled cell copies the nearest voxel.
struct SculptStyle {
    SculptKind kind = SculptKind::Smooth;
    int depth = 1;
    Symmetry symmetry;
    /// A cell whose face towards `normal` lies in the plane that Flatten levels to.
    Int3 planeCell{0};
    Int3 normal{0, 1, 0};

    bool operator==(const SculptStyle&) const = default;
};

/// Like Stroke, it works on the volume as it was when it began, and more weights cost only their own chunks.
class Sculpt {
public:
    Sculpt(const VolumeContent& base, const Selection& selection, const SculptStyle& style);

    /// Takes what weighDabs gives. A cancelled call changes nothing.
    Status addWeights(const Volume& weights, Progress& progress);
    Result<Volume> result(const Progress&) const { return result_; }

private:
    Volume base_;
    SculptStyle style_;
    StrokeMask mask_;
    Volume result_;
};

} // namespace tuff
