#pragma once

#include "engine/animation/skeleton.hpp"

#include <array>

namespace tuff {

enum class StockMotion { Idle, Walk, Run, Jump, Attack, Hit, Die };
/// Each is also the name of its clip.
inline constexpr std::array motionNames{"idle", "walk", "run", "jump", "attack", "hit", "die"};

/// The numbers are factors on what suits the rig's proportions.
struct MotionStyle {
    double stride = 1;
    double stepHeight = 1;
    double bounce = 1;
    double armSwing = 1;
    double lean = 1;
    double speed = 1;
    /// A walk or a run moves the whole rig forwards. Otherwise it stays in place, for a game to move it.
    bool travel = false;
};

/// Replaces a rig's keys in the clip of a motion's name, and adds that clip if need be. A clip that also
/// moves other layers keeps its length. Returns the speed at which its feet do not slide, in metres a second.
double generateClip(Document& document, const CharacterRig& rig, StockMotion motion,
                    const MotionStyle& style = {});

} // namespace tuff
