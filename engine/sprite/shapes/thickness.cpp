#include "engine/sprite/shapes/thickness.hpp"

#include "engine/core/hash.hpp"
#include "engine/sprite/cutout.hpp"
#include "engine/sprite/shapes/distance.hpp"

#include <cmath>
#include <numeric>

namespace tuff {
namespace {

/// Rounds each solid pixel's share of `full`. Keeping the parity of `full` keeps front and back alike.
int shareOf(int full, double share) {
    const int inset = static_cast<int>(std::lround(full * (1 - share) / 2));
    return full - 2 * std::clamp(inset, 0, (full - 1) / 2);
}

template <class Function>
Raster<int> forSolidPixels(const Cutout& cutout, Function thicknessAt) {
    Raster<int> thickness(cutout.width, cutout.height);
    cutout.forEach([&](int x, int y) { thickness(x, y) = cutout.at(x, y).solid() ? thicknessAt(x, y) : 0; });
    return thickness;
}

/// The height of the largest spheres that fit the silhouette.
class Dome {
public:
    /// If `rooted`, the lowest row goes on into the ground, so that the shape rests on a broad base.
    Dome(const Cutout& cutout, bool rooted) {
        const Box box = boundsOf(cutout);
        buried_ = rooted ? std::min(box.size().x, box.size().y) / 3 : 0;
        Cutout whole(cutout.width, cutout.height + buried_);
        whole.forEach([&](int x, int y) {
            whole(x, y) = y < box.min.y ? Voxel() : cutout.at(x, std::max(y - buried_, box.min.y));
        });
        squared_ = squaredHeightOfBalls(squaredDistanceToEdge(whole));
        peak_ = std::sqrt(std::ranges::max(squared_.values));
    }

    double peak() const { return peak_; }
    /// From 0 to 1.
    double shareAt(int x, int y) const { return std::sqrt(squared_.at(x, y + buried_)) / peak_; }

private:
    Raster<int> squared_;
    double peak_ = 0;
    int buried_ = 0;
};

/// From 0 to 1, smooth, with a new value at each whole coordinate. Coordinates are not negative.
double noiseAt(double x, double y, int seed) {
    const auto corner = [&](int right, int up) {
        const std::array cell{static_cast<int>(x) + right, static_cast<int>(y) + up, seed};
        return static_cast<double>(hashBytes(bytesOf(cell)) >> 40) / (1 << 24);
    };
    const auto eased = [](double value) { return glm::smoothstep(0.0, 1.0, value - std::floor(value)); };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), eased(x)),
                    glm::mix(corner(0, 1), corner(1, 1), eased(x)), eased(y));
}

Raster<int> balloon(const Cutout& cutout, int depth) {
    // A thin thing stays thin, however much depth it is allowed.
    constexpr double deepestPerRadius = 3;
    const Dome dome(cutout, false);
    const double reach = std::min(1.0, deepestPerRadius * dome.peak() / depth);
    return forSolidPixels(cutout, [&](int x, int y) { return shareOf(depth, reach * dome.shareAt(x, y)); });
}

Raster<int> blob(const Cutout& cutout, int seed) {
    const int width = boundsOf(cutout).size().x;
    const double lump = std::max(3.0, width / 4.0);
    const Dome dome(cutout, true);
    Raster<double> shares(cutout.width, cutout.height);
    cutout.forEach([&](int x, int y) {
        if (cutout.at(x, y).solid()) {
            shares(x, y) = dome.shareAt(x, y) * (0.45 + 0.42 * noiseAt(x / lump, y / lump, seed) +
                                                 0.13 * noiseAt(2 * x / lump, 2 * y / lump, ~seed));
        }
    });
    const double largest = std::ranges::max(shares.values);
    return forSolidPixels(cutout, [&](int x, int y) { return shareOf(width, shares(x, y) / largest); });
}

Raster<int> turnedRuns(const Cutout& cutout, bool round) {
    const Raster<PixelRun> runs = runsOf(cutout);
    return forSolidPixels(cutout, [&](int x, int y) {
        const PixelRun run = runs.at(x, y);
        const double fromAxis = (2.0 * x + 1 - run.start - run.end) / run.width();
        return shareOf(run.width(), round ? std::sqrt(1 - fromAxis * fromAxis) : 1);
    });
}

/// Only what lies above a pixel counts, so the ends are square.
Raster<int> wall(const Cutout& cutout, int depth) {
    Raster<int> fromTop(cutout.width, cutout.height);
    for (int y = cutout.height - 1; y >= 0; --y) {
        for (int x = 0; x < cutout.width; ++x) {
            fromTop(x, y) = cutout.at(x, y).solid() ? fromTop.at(x, y + 1) + 1 : 0;
        }
    }
    // A low wall must still reach its full depth.
    const double radius = std::min(depth / 2.0, std::ranges::max(fromTop.values) - 0.5);
    return forSolidPixels(cutout, [&](int x, int y) {
        const double rise = std::max(0.0, radius + 0.5 - fromTop(x, y));
        return shareOf(depth, 1 - 2 * (radius - std::sqrt(radius * radius - rise * rise)) / depth);
    });
}

/// The dome is cut off flat, which leaves a bevel at the rim, and masts and aerials thin.
Raster<int> bevelledBody(const Cutout& cutout, int depth) {
    constexpr double steepness = 2.2;
    const Dome dome(cutout, true);
    return forSolidPixels(cutout, [&](int x, int y) {
        return shareOf(2 * depth, std::min(1.0, steepness * dome.shareAt(x, y)));
    });
}

} // namespace

Raster<PixelRun> runsOf(const Cutout& cutout) {
    Raster<PixelRun> runs(cutout.width, cutout.height);
    cutout.forEach([&](int x, int y) {
        PixelRun run = runs.at(x - 1, y);
        if (run.end <= x) {
            run.start = run.end = static_cast<std::int16_t>(x);
            while (cutout.at(run.end, y).solid()) {
                ++run.end;
            }
        }
        runs(x, y) = run;
    });
    return runs;
}

Raster<int> thicknessOf(const Cutout& cutout, Hint hint, int depth, int seed) {
    switch (hint) {
    case Hint::Flat:
        return forSolidPixels(cutout, [depth](int, int) { return depth; });
    case Hint::Cylinder:
    case Hint::Tall:
        return turnedRuns(cutout, hint == Hint::Cylinder);
    case Hint::Blob:
        return blob(cutout, seed);
    case Hint::LongX:
    case Hint::LongZ:
        return wall(cutout, depth);
    case Hint::Mirror:
        return bevelledBody(cutout, depth);
    default:
        return balloon(cutout, depth);
    }
}

std::uint64_t voxelCountOf(const Raster<int>& thickness) {
    return std::accumulate(thickness.values.begin(), thickness.values.end(), std::uint64_t{0});
}

double bodyWidthOf(const Cutout& cutout) {
    return 2 * std::sqrt(std::ranges::max(squaredDistanceToEdge(cutout).values)) - 1;
}

int usualDepth(const Cutout& cutout, Hint hint, Bulk bulk) {
    const Int3 size = boundsOf(cutout).size();
    const double shorterSide = std::min(size.x, size.y);
    const double body = bodyWidthOf(cutout);
    double depth = body < 5.5 ? 0.4 * body : 0.75 * body - 0.5;
    if (bulk == Bulk::Thin) {
        depth = body < 6 ? 1 : 2;
    } else if (bulk == Bulk::Deep) {
        depth = shorterSide * (hint == Hint::Mirror ? 0.6 : 0.8);
    } else if (hint == Hint::Flat) {
        depth = std::min(0.75 * body - 3, std::max(body / 4, 8.0));
    } else if (hint == Hint::LongX || hint == Hint::LongZ) {
        depth = std::max(shorterSide / 3, 2.0);
    } else if (hint == Hint::Mirror) {
        depth = 0.45 * shorterSide;
    }
    // A large picture stays a relief, which is quick to make and to draw.
    constexpr std::uint64_t mostUsualVoxels = 1 << 23;
    const std::uint64_t deepest = std::max<std::uint64_t>(mostUsualVoxels / solidCountOf(cutout), 8);
    return static_cast<int>(std::clamp(std::round(depth), 1.0, static_cast<double>(deepest)));
}

} // namespace tuff
