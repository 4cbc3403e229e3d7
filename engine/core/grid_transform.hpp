#pragma once

#include "engine/core/coords.hpp"

namespace tuff {

/// One of the 48 rotations and reflections that take axes to axes: out[i] = sign[i] * in[source[i]].
struct AxisMap {
    Int3 source{0, 1, 2};
    Int3 sign{1, 1, 1};

    bool valid() const;
    bool mirrors() const;
    AxisMap inverse() const;
    /// The map that applies `inner` first.
    AxisMap after(const AxisMap& inner) const;

    template <class T>
    glm::vec<3, T> operator()(const glm::vec<3, T>& v) const {
        return glm::vec<3, T>(v[source.x], v[source.y], v[source.z]) * glm::vec<3, T>(sign);
    }

    bool operator==(const AxisMap&) const = default;
};

/// Maps the point p to axes(p) + offset. Cells are unit cubes, so negating an axis takes cell 0 to -1.
struct GridTransform {
    AxisMap axes;
    Int3 offset{0};

    Int3 cell(Int3 position) const { return axes(position) + offset + glm::min(axes.sign, 0); }
    Box box(const Box& box) const;
    GridTransform after(const GridTransform& inner) const;
    GridTransform inverse() const { return {axes.inverse(), -axes.inverse()(offset)}; }

    bool operator==(const GridTransform&) const = default;
};

} // namespace tuff
