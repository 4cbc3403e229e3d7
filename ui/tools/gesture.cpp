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

std::string describeSize(Int3 size) {
    return fmt::format("{} × {} × {}", size.x, size.y, size.z);
}

} // namespace tuff
