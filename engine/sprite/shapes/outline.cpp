#include "engine/sprite/shapes/outline.hpp"

#include "engine/sprite/colour_tally.hpp"

namespace tuff {
namespace {

constexpr int brightestOutline = 90;
constexpr int leastContrast = 16;

bool onRim(const Cutout& cutout, int x, int y) {
    return cutout.at(x, y).solid() && !(cutout.at(x - 1, y).solid() && cutout.at(x + 1, y).solid() &&
                                        cutout.at(x, y - 1).solid() && cutout.at(x, y + 1).solid());
}

/// The nearest pixel within two that is off the rim, if it is clearly lighter. Otherwise air: a dark part
/// that is thicker than a line, such as a tyre, is no outline.
Voxel lighterInside(const Cutout& cutout, int x, int y) {
    const int own = brightnessOf(cutout.at(x, y));
    Voxel found;
    int nearest = own > brightestOutline ? 0 : 9;
    for (int up = -2; up <= 2; ++up) {
        for (int right = -2; right <= 2; ++right) {
            const Voxel other = cutout.at(x + right, y + up);
            const int distance = up * up + right * right;
            if ((distance < nearest || (distance == nearest && brightnessOf(found) < own + leastContrast)) &&
                other.solid() && !onRim(cutout, x + right, y + up)) {
                nearest = distance;
                found = other;
            }
        }
    }
    return brightnessOf(found) >= own + leastContrast ? found : Voxel();
}

bool touchesAir(const Cutout& cutout, int x, int y) {
    return onRim(cutout, x, y) || !(cutout.at(x - 1, y - 1).solid() && cutout.at(x + 1, y - 1).solid() &&
                                    cutout.at(x - 1, y + 1).solid() && cutout.at(x + 1, y + 1).solid());
}

/// The nearest pixel within two that `accepts` takes, or air. One in the same row wins a tie, as the bands of
/// a round thing go round it.
template <class Accepts>
Voxel nearestPixel(const Cutout& cutout, int x, int y, Accepts accepts) {
    Voxel found;
    int nearest = 99;
    for (int up = -2; up <= 2; ++up) {
        for (int right = -2; right <= 2; ++right) {
            const Voxel other = cutout.at(x + right, y + up);
            if (const int distance = 4 * up * up + 3 * right * right;
                distance < nearest && other.solid() && accepts(other)) {
                nearest = distance;
                found = other;
            }
        }
    }
    return found;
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

Cutout withoutSeam(const Cutout& cutout) {
    ColourTally rim;
    cutout.forEach([&](int x, int y) { rim.add(onRim(cutout, x, y) ? cutout.at(x, y) : Voxel()); });
    const auto isInk = [&](Voxel voxel) {
        return brightnessOf(voxel) <= brightestOutline && 5 * rim.countOf(voxel) >= rim.total();
    };
    const Cutout lighter = withoutOutline(cutout);
    Cutout inner = lighter;
    cutout.forEach([&](int x, int y) {
        if (cutout.at(x, y).solid() && touchesAir(cutout, x, y) && isInk(cutout.at(x, y))) {
            const Voxel fill = nearestPixel(cutout, x, y, std::not_fn(isInk));
            inner(x, y) = fill.solid() ? fill : lighter.at(x, y);
        }
    });
    return inner;
}

} // namespace tuff
