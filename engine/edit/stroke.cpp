#include "tuff/edit/stroke.hpp"

#include "tuff/volume/transform.hpp"

namespace tuff {
namespace {

CombineRule ruleFor(const StrokeStyle& style) {
    const Voxel onAir = style.mode == PaintMode::Add ? style.voxel : Voxel();
    const Voxel onSolid = style.mode == PaintMode::Paint ? style.voxel : Voxel();
    const bool keepsSolid = style.mode == PaintMode::Add;
    const auto apply = [=](Voxel old, Voxel mark) {
        if (!mark.solid() || (old.solid() && keepsSolid)) {
            return old;
        }
        return old.solid() ? onSolid : onAir;
    };
    return [=](const Node& base, const Node& mask) -> std::optional<Node> {
        if (mask.isAir() || (base.isUniform() && apply(base.value(), Selection::mark) == base.value())) {
            return base;
        }
        if (mask.isUniform() && style.mode == PaintMode::Erase) {
            return Node();
        }
        if (base.isAir() && mask.isChunk()) {
            return Node::chunk(mask.occupancy(), onAir);
        }
        return combineCells(base, mask, apply);
    };
}

} // namespace

Stroke::Stroke(const VolumeContent& base, const Selection& selection, const StrokeStyle& style)
    : base_(base.volume), allowed_(base.bounds.value_or(Box::everything())), symmetry_(style.symmetry),
      applyMode_(ruleFor(style)) {
    if (!selection.empty()) {
        allowed_ = allowed_.intersected(selection);
    }
}

Status Stroke::add(const Selection& region, const Progress& progress) {
    Selection mask = mask_;
    for (const GridTransform& image : symmetry_.images()) {
        TUFF_TRY(mirrored, transformed(region.cells(), image, progress));
        mask = mask.united(Selection::fromMarks(mirrored).intersected(allowed_));
    }
    mask_ = std::move(mask);
    return {};
}

} // namespace tuff
