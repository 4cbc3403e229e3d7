#include "ui/tools/gesture.hpp"

namespace tuff {

Shape GestureStart::tip() const {
    if (const auto* radius = findValue<std::int64_t>(options, "radius")) {
        return Shape::around(ShapeKind::Sphere, Int3(0), 2 * static_cast<int>(*radius) + 1);
    }
    const auto* size = findValue<std::int64_t>(options, "size");
    const auto* shape = findValue<std::string>(options, "shape");
    return Shape::around(shape && *shape == "sphere" ? ShapeKind::Sphere : ShapeKind::Cube, Int3(0),
                         size ? static_cast<int>(*size) : 1);
}

Real3 Gesture::typedOver(Real3 others) const {
    for (std::size_t axis = 0; axis < typed_.size(); ++axis) {
        others[static_cast<int>(axis)] = typed_[axis];
    }
    return others;
}

std::string describeNumber(double number) {
    // Adding zero turns -0 into 0.
    return fmt::format("{:.11g}", std::round(number * 1000) / 1000 + 0.0);
}

std::string describeOffset(Real3 offset) {
    return fmt::format("X {}  Y {}  Z {}", describeNumber(offset.x), describeNumber(offset.y),
                       describeNumber(offset.z));
}

std::string describeSize(Int3 size) {
    return fmt::format("{} × {} × {}", size.x, size.y, size.z);
}

} // namespace tuff
