#pragma once

#include "tuff/document/layer.hpp"
#include "tuff/edit/symmetry.hpp"
#include "tuff/volume/combine.hpp"
#include "tuff/volume/selection.hpp"

namespace tuff {

/// Add fills empty cells, erase empties cells, and paint changes solid ones.
enum class PaintMode { Add, Erase, Paint };

struct StrokeStyle {
    PaintMode mode = PaintMode::Add;
    Voxel voxel;
    Symmetry symmetry;

    bool operator==(const StrokeStyle&) const = default;
};

/// The pipeline behind every tool: region, symmetry, selection clip, mode.
///
/// A stroke gathers a mask, and applies it to the volume as it was when the stroke began. Asking for the
/// result again after adding a region costs only that region. A cancelled call changes nothing.
class Stroke {
public:
    /// An empty `selection` masks nothing.
    Stroke(const VolumeContent& base, const Selection& selection, const StrokeStyle& style);

    Status add(const Selection& region, const Progress& progress);
    Result<Volume> result(const Progress& progress) { return applyMode_(base_, mask_.cells(), progress); }

private:
    Volume base_;
    Selection allowed_;
    Symmetry symmetry_;
    Selection mask_;
    Combiner applyMode_;
};

} // namespace tuff
