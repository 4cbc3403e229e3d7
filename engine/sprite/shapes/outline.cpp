#include "engine/sprite/shapes/outline.hpp"

#include "engine/image/picture.hpp"

namespace tuff {
namespace {

constexpr int brightestOutline = 90;
constexpr int leastContrast = 16;

int brightness(Voxel voxel) {
    return static_cast<int>(brightnessOf(voxel.colour().r, voxel.colour().g, voxel.colour().b));
}

bool onRim(const Cutout& cutout, int x, int y) {
    return cutout.at(x, y).solid() && !(cutout.at(x - 1, y).solid() && cutout.at(x + 1, y).solid() &&
                                        cutout.at(x, y - 1).solid() && cutout.at(x, y + 1).solid());
}

/// The nearest pixel within two that is off the rim, if it is clearly lighter. Otherwise air: a dark part
/// that is thicker than a line, such as a tyre, is no outline.
Voxel lighterInside(const Cutout& cutout, int x, int y) {
    const int own = brightness(cutout.at(x, y));
    Voxel found;
    int nearest = own > brightestOutline ? 0 : 9;
    for (int up = -2; up <= 2; ++up) {
        for (int right = -2; right <= 2; ++right) {
            const Voxel other = cutout.at(x + right, y + up);
            const int distance = up * up + right * right;
            if ((distance < nearest || (distance == nearest && brightness(found) < own + leastContrast)) &&
                other.solid() && !onRim(cutout, x + right, y + up)) {
                nearest = distance;
                found = other;
            }
        }
    }
    return brightness(found) >= own + leastContrast ? found : Voxel();
}

} // namespace

bool hasOutline(const Cutout& cutout) {
    std::int64_t rim = 0;
    std::int64_t dark = 0;
    cutout.forEach([&](int x, int y) {
        if (onRim(cutout, x, y)) {
            ++rim;
            dark += lighterInside(cutout, x, y).solid() ? 1 : 0;
        }
    });
    return dark * 2 > rim;
}

Cutout withoutOutline(const Cutout& cutout) {
    Cutout inner = cutout;
    cutout.forEach([&](int x, int y) {
        if (const Voxel inside = onRim(cutout, x, y) ? lighterInside(cutout, x, y) : Voxel();
            inside.solid()) {
            inner(x, y) = inside;
        }
    });
    return inner;
}

} // namespace tuff
