#include "ui/workspace/clipping.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {

Box Clipping::visibleCells(const Placement& grid) const {
    if (!clips()) {
        return Box::everything();
    }
    const Real3 direction = unitStep(axis);
    const int own = mainAxis(grid.directionToGrid(direction));
    const auto boundary = [&](double steps) {
        const double cells = grid.toGrid(direction * (steps * step.metres()))[own];
        // The nudge settles a plane through cell centres the same way whatever the rounding.
        return static_cast<int>(
            std::clamp<double>(std::round(cells - 1e-6), -coordinateLimit, coordinateLimit));
    };
    constexpr double endless = 1e18;
    const bool slice = kind == Kind::Slice;
    const int low = boundary(slice || reversed ? position : -endless);
    const int high = boundary(slice || !reversed ? position + 1 : endless);
    return Box::everything().slab(own, std::min(low, high), std::max(low, high));
}

} // namespace tuff
