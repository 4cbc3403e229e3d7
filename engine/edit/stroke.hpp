#pragma once

#include "engine/blocks/block_table.hpp"
#include "engine/edit/stroke_mask.hpp"
#include "engine/volume/combine.hpp"

namespace tuff {

/// Add fills empty cells and erase empties cells. The others change the colour of solid ones.
enum class PaintMode { Add, Erase, Paint, Lighten, Darken };

/// Runs from a stroke's own colour at one cell to `colour` at another, and is constant beyond them.
struct Gradient {
    Int3 start{0};
    Int3 end{0};
    Rgb colour;

    bool operator==(const Gradient&) const = default;
};

struct StrokeStyle {
    PaintMode mode = PaintMode::Add;
    /// Nothing for a stroke that is given its voxels.
    std::optional<Voxel> voxel;
    Symmetry symmetry;
    /// The strength of a recolouring, from 0 to 1. It does not affect adding or erasing.
    double opacity = 1;
    /// How much lightness varies from cell to cell, from 0 to 1. A cell always gets the same change.
    double jitter = 0;
    std::optional<Gradient> gradient;
    /// Painting gives voxels the material, and leaves their colours.
    bool materialOnly = false;
    /// Blocks face the other way in a mirror.
    BlockTable blocks;

    bool recolours() const { return mode != PaintMode::Add && mode != PaintMode::Erase && !materialOnly; }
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

    Status add(const Selection& region, Progress& progress);
    /// Takes what weighDabs gives.
    Status addWeights(const Volume& weights, Progress& progress);
    /// Adds voxels with their own colours, for a style that has no voxel.
    Status addVoxels(const Volume& voxels, const Progress& progress) { return mask_.add(voxels, progress); }

    Result<Volume> result(const Progress& progress) { return applyMode_(base_, mask_.voxels(), progress); }

private:
    Rgb colourAt(Int3 cell) const;

    Volume base_;
    StrokeStyle style_;
    /// Colours, with a weight in place of the material unless the stroke is given its voxels.
    StrokeMask mask_;
    Combiner applyMode_;
};

} // namespace tuff
