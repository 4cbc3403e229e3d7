#pragma once

#include "engine/document/document.hpp"

#include <optional>

// Two-bone inverse kinematics. A limb is a layer, its parent and its grandparent, such as a foot, a shin and
// a thigh. Its joints are their pivots.

namespace tuff {

struct Limb {
    LayerId upper = LayerId::None;
    LayerId lower = LayerId::None;
    LayerId end = LayerId::None;
};

/// Nothing if the layer has no grandparent.
std::optional<Limb> limbEndingIn(const Document& document, LayerId end);

/// The members mean what the channels and the `bend` of a Track do.
struct LimbGoal {
    LayerId end = LayerId::None;
    Real3 target{0};
    Real3 bend{0, 0, 1};
    double pin = 1;
};

/// Turns a limb of `posed` so that its end lies on the target, or as near as it reaches. The end keeps the
/// orientation that it would have if its ancestors were as in `rest`, so a foot stays level.
void solveLimb(Document& posed, const Document& rest, const LimbGoal& goal);

/// The target and the rotation that hold a pinned layer where `posed` has it, as a position and a rotation.
Pose pinnedPoseOf(const Document& posed, const Document& rest, LayerId end);

/// The way that a limb is bent, as a Track's `bend`. Nothing if it is nearly straight.
std::optional<Real3> bendOf(const Document& document, const Limb& limb);

} // namespace tuff
