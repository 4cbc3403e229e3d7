#pragma once

#include "ui/viewport/screen_shapes.hpp"

namespace tuff {

/// The handles that move, turn and flip. They have one size in the picture, however far away they are.
class Gizmo {
public:
    struct Grip {
        enum class Kind { Arrow, Flip, Ring };

        Kind kind = Kind::Arrow;
        /// An axis of the world.
        int axis = 0;

        bool operator==(const Grip&) const = default;
    };

    /// `centre` is a point of the grid.
    Gizmo(const View& view, const Placement& grid, Real3 centre);

    std::optional<Grip> gripAt(Real2 point) const;
    void draw(ScreenShapes& shapes, std::optional<Grip> lit) const;

private:
    struct Handle {
        Grip grip;
        Real3 direction;
        std::vector<Real2> line;
    };

    std::vector<Handle> handles_;
};

} // namespace tuff
