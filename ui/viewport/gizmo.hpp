#pragma once

#include "ui/viewport/screen_shapes.hpp"

namespace tuff {

/// The handles that move, turn, and flip or scale. They have one size in the picture, however far away they
/// are.
class Gizmo {
public:
    struct Grip {
        enum class Kind { Arrow, Flip, Ring, Scale, Link };

        Kind kind = Kind::Arrow;
        /// The axis of a handle that scales all three, and of the ring that turns about the line of sight.
        static constexpr int allAxes = 3;
        /// Which of the frame's axes it works along.
        int axis = 0;

        bool operator==(const Grip&) const = default;
    };

    struct Frame {
        /// In metres.
        Real3 origin{0};
        /// Unit vectors in the world.
        glm::dmat3 axes{1};
        /// If set, it has handles that scale along these, in place of those that flip.
        std::optional<glm::dmat3> scaleAxes;
        /// It has a knob from which a link to a parent is dragged.
        bool links = false;
        /// Turning comes first: arrows keep outside the rings, and one more ring faces the eye.
        bool posing = false;
    };

    Gizmo(const View& view, const Frame& frame);

    std::optional<Grip> gripAt(Real2 point) const;
    void draw(ScreenShapes& shapes, std::optional<Grip> lit) const;

private:
    struct Handle {
        Grip grip;
        std::vector<Real2> line;
    };

    void addKnobs(const View& view, const Frame& frame);

    Real2 centre_{0};
    std::vector<Handle> handles_;
};

/// The angle that the pointer sweeps about a point on its way between two places, as a turn about an axis.
double degreesSwept(const View& view, Real3 centre, Real3 axis, Real2 from, Real2 to);

/// Draws the diamond that stands for a pivot.
void addPivotMark(ScreenShapes& shapes, const View& view, Real3 point, double radius = 6);

} // namespace tuff
