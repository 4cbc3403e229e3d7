#include "ui/tools/strokes_across.hpp"

#include "ui/workspace/open_document.hpp"

#include <algorithm>

namespace tuff {

std::optional<ToolTarget> ToolTarget::of(const Document& document, LayerId placer, LayerId owner,
                                         const Placement& grid) {
    // In a linked copy of a group, only the original's layers can be named.
    for (const LayerId layer : {placer, owner}) {
        if (checkEditable(document, placer) && editTarget(document, layer)) {
            return ToolTarget{layer, grid};
        }
    }
    return std::nullopt;
}

StrokesAcross::StrokesAcross(const GestureStart& start, const ToolTarget& first)
    : open_(start.open), mode_(start.mode), options_(start.options), radius_(start.tip().box.size().x / 2.0),
      first_(first), last_(start.pointer) {
    reachFrom(start.picker, last_);
}

void StrokesAcross::move(const Picker& picker, const Pointer& pointer) {
    constexpr double longestStep = 4;
    const int steps =
        std::min(static_cast<int>(glm::distance(last_.position, pointer.position) / longestStep), 512) + 1;
    for (int step = 1; step <= steps; ++step) {
        reachFrom(picker, {glm::mix(last_.position, pointer.position, 1.0 * step / steps)});
    }
    Picker own = picker;
    for (const Stroke& stroke : strokes_) {
        own.grid = stroke.target.grid;
        stroke.gesture->move(own, pointer);
    }
    last_ = pointer;
}

/// A stroke that is new starts where the pointer was before this move, so that it misses nothing.
void StrokesAcross::reachFrom(const Picker& picker, const Pointer& pointer) {
    const std::optional<Pick> pick = picker.pickVoxel(pointer.position);
    if (!pick) {
        return;
    }
    for (const PlacedVolume& placed : picker.volumes) {
        const Box box = placed.volume.bounds();
        const Real3 point = placed.placement.toGrid(pick->point);
        if (box.empty() || point != glm::clamp(point, Real3(box.min) - radius_, Real3(box.max) + radius_)) {
            continue;
        }
        const std::optional<ToolTarget> target =
            ToolTarget::of(open_.currentPosed(), placed.layer, placed.owner, placed.placement);
        if (target && *target != first_ && std::ranges::count(strokes_, *target, &Stroke::target) == 0) {
            Picker own = picker;
            own.grid = target->grid;
            strokes_.push_back({*target, startStroke({open_, own, last_, mode_, options_})});
        }
    }
}

} // namespace tuff
