#include "engine/sprite/shapes/distance.hpp"

#include <cmath>

// Both are lower envelopes of parabolas, after Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled
// Functions" (2012).
namespace tuff {
namespace {

/// Replaces each value by the least of value[j] + (i - j)².
class Envelope {
public:
    void lower(std::vector<int>& line) {
        parabolas_.clear();
        for (int i = 0; i < std::ssize(line); ++i) {
            double start = -HUGE_VAL;
            while (!parabolas_.empty()) {
                const Parabola& last = parabolas_.back();
                start = (line[i] - last.lift + 1.0 * (i - last.centre) * (i + last.centre)) /
                        (2 * (i - last.centre));
                if (start > last.start) {
                    break;
                }
                parabolas_.pop_back();
            }
            parabolas_.push_back({i, line[i], start});
        }
        std::size_t lowest = 0;
        for (int i = 0; i < std::ssize(line); ++i) {
            while (lowest + 1 < parabolas_.size() && parabolas_[lowest + 1].start < i) {
                ++lowest;
            }
            const Parabola& parabola = parabolas_[lowest];
            line[i] = parabola.lift + (i - parabola.centre) * (i - parabola.centre);
        }
    }

private:
    struct Parabola {
        int centre;
        int lift;
        /// Where it becomes the lowest.
        double start;
    };

    std::vector<Parabola> parabolas_;
};

/// Along rows and then columns. Each line gets a zero at both ends, for the outside.
void lowerBothWays(Raster<int>& plane) {
    Envelope envelope;
    for (const bool rows : {true, false}) {
        const int length = rows ? plane.width : plane.height;
        std::vector<int> line(length + 2);
        for (int across = 0; across < (rows ? plane.height : plane.width); ++across) {
            const auto value = [&](int along) -> int& {
                return rows ? plane(along, across) : plane(across, along);
            };
            line.front() = line.back() = 0;
            for (int along = 0; along < length; ++along) {
                line[along + 1] = value(along);
            }
            envelope.lower(line);
            for (int along = 0; along < length; ++along) {
                value(along) = line[along + 1];
            }
        }
    }
}

} // namespace

Raster<int> squaredDistanceToEdge(const Cutout& cutout) {
    constexpr int far = 1 << 29;
    Raster<int> distances(cutout.width, cutout.height);
    std::ranges::transform(cutout.values, distances.values.begin(),
                           [](Voxel voxel) { return voxel.solid() ? far : 0; });
    lowerBothWays(distances);
    return distances;
}

Raster<int> squaredHeightOfBalls(const Raster<int>& squaredRadii) {
    Raster<int> heights = squaredRadii;
    std::ranges::transform(heights.values, heights.values.begin(), std::negate());
    lowerBothWays(heights);
    std::ranges::transform(heights.values, heights.values.begin(), std::negate());
    return heights;
}

} // namespace tuff
