#include "engine/sprite/shapes/outline.hpp"

#include "engine/sprite/colour_tally.hpp"
#include "engine/sprite/cutout.hpp"
#include "engine/sprite/shapes/distance.hpp"

#include <climits>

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

/// The dark colours that much of the rim has. A soft line has many, all close to black.
class OutlineInk {
public:
    explicit OutlineInk(const Cutout& cutout) {
        int soft = 0;
        cutout.forEach([&](int x, int y) {
            const Voxel own = onRim(cutout, x, y) ? cutout.at(x, y) : Voxel();
            rim_.add(own);
            all_.add(brightnessOf(cutout.at(x, y)) <= brightestOutline ? cutout.at(x, y) : Voxel());
            soft += own.solid() && brightnessOf(own) <= brightestOutline ? 1 : 0;
        });
        main_ = rim_.commonest();
        isSoft_ = 5 * rim_.countOf(main_) < 2 * rim_.total() && 10 * soft > 9 * rim_.total();
    }

    bool operator()(Voxel voxel) const {
        if (!voxel.solid() || brightnessOf(voxel) > brightestOutline) {
            return false;
        }
        // A second dark colour that also fills an area, as a tyre's does, is paint.
        const int onEdge = rim_.countOf(voxel);
        const bool isLine = voxel == main_ || 5 * onEdge > 3 * all_.countOf(voxel);
        return isSoft_ || (isLine && 5 * onEdge >= rim_.total());
    }

private:
    ColourTally rim_;
    /// The dark pixels, on the rim or not.
    ColourTally all_;
    Voxel main_;
    bool isSoft_ = false;
};

/// How many pixels of ink a row usually starts with, or 0 if it has none, or so many that they are no line.
int outlineWidthOf(const Cutout& cutout, const OutlineInk& isInk) {
    const Box bounds = boundsOf(cutout);
    std::vector<int> widths;
    for (int y = bounds.min.y; y < bounds.max.y; ++y) {
        int x = bounds.min.x;
        while (x < bounds.max.x && !cutout.at(x, y).solid()) {
            ++x;
        }
        for (widths.push_back(0); isInk(cutout.at(x++, y));) {
            ++widths.back();
        }
    }
    std::ranges::sort(widths);
    const int usual = widths.empty() ? 0 : widths[widths.size() / 3];
    return 10 * usual <= std::max(bounds.size().x, bounds.size().y) ? usual : 0;
}

/// The nearest pixel within `reach` that is no ink, or air. One in the same row wins a tie, as the bands of a
/// round thing go round it.
Voxel nearestPaint(const Cutout& cutout, glm::ivec2 pixel, int reach, const OutlineInk& isInk) {
    Voxel found;
    int nearest = INT_MAX;
    for (int up = -reach; up <= reach; ++up) {
        for (int right = -reach; right <= reach; ++right) {
            const Voxel other = cutout.at(pixel.x + right, pixel.y + up);
            if (const int distance = 4 * up * up + 3 * right * right;
                distance < nearest && other.solid() && !isInk(other)) {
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

bool hasThickOutline(const Cutout& cutout) {
    return outlineWidthOf(cutout, OutlineInk(cutout)) > 1;
}

Cutout withoutSeam(const Cutout& cutout) {
    constexpr int widestLine = 16;
    const OutlineInk isInk(cutout);
    const int width = std::clamp(outlineWidthOf(cutout, isInk), 1, widestLine);
    const Raster<int> distances = squaredDistanceToEdge(cutout);
    Cutout inner = withoutOutline(cutout);
    cutout.forEach([&](int x, int y) {
        // A line's corners lie further in, by the root of two.
        if (distances.at(x, y) <= 2 * width * width && isInk(cutout.at(x, y))) {
            const Voxel fill = nearestPaint(cutout, {x, y}, 2 * width, isInk);
            inner(x, y) = fill.solid() ? fill : inner.at(x, y);
        }
    });
    return inner;
}

} // namespace tuff
