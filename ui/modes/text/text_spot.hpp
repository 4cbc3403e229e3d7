#pragma once

#include "ui/viewport/picker.hpp"

#include <optional>

namespace tuff {

/// The face or the ground that text is put on.
struct TextSpot {
    /// The layer whose grid the rest is in, and whose child the text becomes. None for the world's grid.
    LayerId parent = LayerId::None;
    /// A point of the face, and the way that it looks.
    Real3 point{0};
    Int3 normal{0, 1, 0};
    /// The level direction that comes nearest to facing the camera.
    Int3 towardsViewer{0, 0, 1};
    /// For text that lies on a floor or a ceiling, the quarter turns with which it reads from the camera.
    int turns = 0;
    /// On a wall, the way that is up. Otherwise it is zero.
    Int3 up{0};
    bool onGround = false;
    /// The face looks up, so text can also stand on it.
    bool isTop = false;

    /// What lies under a point of a view, if anything does.
    static std::optional<TextSpot> under(Picker picker, Real2 position, const Document& document);

    /// The arguments of the operation that put text of that depth here. On a wall, capitals of that height
    /// have their middle at the point.
    Values arguments(int depth, int height, bool standing) const;
};

} // namespace tuff
