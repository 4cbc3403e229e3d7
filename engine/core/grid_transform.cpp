#include "engine/core/grid_transform.hpp"

namespace tuff {

bool AxisMap::valid() const {
    return Box{Int3(0), Int3(3)}.contains(source) && source.x != source.y && source.y != source.z &&
           source.x != source.z && Box{Int3(-1), Int3(2)}.contains(sign) && sign.x * sign.y * sign.z != 0;
}

bool AxisMap::mirrors() const {
    const bool oddPermutation = source.y != (source.x + 1) % 3;
    return oddPermutation != (sign.x * sign.y * sign.z < 0);
}

AxisMap AxisMap::inverse() const {
    AxisMap result;
    for (int axis = 0; axis < 3; ++axis) {
        result.source[source[axis]] = axis;
        result.sign[source[axis]] = sign[axis];
    }
    return result;
}

AxisMap AxisMap::after(const AxisMap& inner) const {
    return {{inner.source[source.x], inner.source[source.y], inner.source[source.z]}, (*this)(inner.sign)};
}

Box GridTransform::box(const Box& box) const {
    return box.empty() ? Box{} : Box::spanning(cell(box.min), cell(box.max - 1));
}

GridTransform GridTransform::after(const GridTransform& inner) const {
    return {axes.after(inner.axes), axes(inner.offset) + offset};
}

} // namespace tuff
