#include "ui/viewport/upright_grid.hpp"

#include "ui/viewport/screen_shapes.hpp"

namespace tuff {

void addUprightGrid(Overlay& overlay, const View& view, Length voxelSize) {
    constexpr double closestLines = 6;
    if (const std::optional<Int3> side = view.side(); !side || side->y != 0) {
        return;
    }
    const double scale = view.scaleAt(view.target);
    double step = voxelSize.metres();
    while (step < closestLines * scale) {
        step *= 8;
    }
    const Real3 centre = view.target - view.axes[2] * view.groundReach();
    for (int side = 0; side < 2; ++side) {
        const int across = mainAxis(view.axes[side]);
        const Real3 along = view.axes[1 - side] * (view.size[1 - side] * scale / 2);
        const double reach = view.size[side] * scale / 2;
        const std::int64_t last = std::llround((centre[across] + reach) / step);
        for (std::int64_t line = std::llround((centre[across] - reach) / step); line <= last; ++line) {
            Real3 middle = centre;
            middle[across] = static_cast<double>(line) * step;
            const Overlay::Colour plain(1, 1, 1, line % 8 == 0 ? 0.11 : 0.05);
            overlay.lines.push_back(
                {middle - along, middle + along, line == 0 ? axisColour(along, 0.6F) : plain, 1, 0});
        }
    }
}

} // namespace tuff
