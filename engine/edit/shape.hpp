#pragma once

#include "engine/core/progress.hpp"
#include "engine/volume/selection.hpp"

namespace tuff {

enum class ShapeKind { Cube, Sphere, Cylinder, Cone };
enum class Coverage { Outside, Partial, Inside };

/// A convex solid stretched to fill a box. It holds the cells whose centres lie in it.
struct Shape {
    ShapeKind kind = ShapeKind::Cube;
    Box box;
    /// One step along the axis of a cylinder, or towards the tip of a cone.
    Int3 direction{0, 1, 0};

    /// A shape `size` cells across. An even size reaches one cell further up each axis than down.
    static Shape around(ShapeKind kind, Int3 centre, int size) {
        return {kind, {centre - (size - 1) / 2, centre + size / 2 + 1}};
    }

    bool contains(Int3 cell) const;
    Coverage classify(const Box& cells) const;

    bool operator==(const Shape&) const = default;
};

/// Adds a shape's cells to a selection, at a cost that follows the shape's surface. Fails only when
/// cancelled.
Result<Selection> withShape(const Selection& selection, const Shape& shape, const Progress& progress);

/// The cells from `from` to `to`, both included. Each shares a face with the one before.
std::vector<Int3> cellsAlong(Int3 from, Int3 to);

} // namespace tuff
