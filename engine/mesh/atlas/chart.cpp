#include "engine/mesh/atlas/chart.hpp"

#include <cmath>

namespace tuff {
namespace {

/// A colour, under a byte that is highest on a face and falls with each step away. 0 is unpainted.
using Texel = std::int32_t;
constexpr Texel oneStep = 1 << 24;

Texel onFace(Rgb colour) {
    return 127 * oneStep | colour.b << 16 | colour.g << 8 | colour.r;
}

std::array<int, 5> lookOf(const FaceRun& run, Int2 origin) {
    return {run.v - origin.y, run.begin - origin.x, run.end - origin.x,
            static_cast<int>(run.voxel.bits() & 0xFFFFFF), run.occlusion};
}

float opennessAt(FaceOcclusion occlusion, glm::vec2 within) {
    const auto along = [&](int endV) {
        return std::lerp(static_cast<float>(cornerOcclusion(occlusion, 0, endV)),
                         static_cast<float>(cornerOcclusion(occlusion, 1, endV)), within.x);
    };
    return std::lerp(along(0), along(1), within.y) / 3;
}

/// With an unpainted border, so that every texel has four neighbours.
class Canvas {
public:
    explicit Canvas(Int2 size) : stride_(size.x + 2), texels_(std::size_t{1} * stride_ * (size.y + 2)) {}

    Texel& at(Int2 place) { return texels_[place.x + 1 + std::size_t{1} * stride_ * (place.y + 1)]; }

    /// Sideways and then upwards and downwards, so that it reaches the diagonal neighbours too.
    void spread() {
        before_.resize(texels_.size());
        for (const std::size_t step : {1, stride_}) {
            before_.swap(texels_);
            for (std::size_t i = stride_; i < texels_.size() - stride_; ++i) {
                const Texel nearest = std::max(std::max(before_[i - step], before_[i + step]) - oneStep, 0);
                texels_[i] = before_[i] != 0 ? before_[i] : nearest;
            }
        }
    }

private:
    int stride_;
    std::vector<Texel> texels_;
    std::vector<Texel> before_;
};

void paintRun(const Chart& chart, const FaceRun& run, int texels, int padding, Canvas& canvas) {
    const Int2 start = (Int2(run.begin, run.v) - chart.bounds.min) * texels;
    for (int v = 0; v < texels; ++v) {
        for (int u = 0; u < (run.end - run.begin) * texels; ++u) {
            canvas.at(chart.oriented(start + Int2(u, v)) + padding) = onFace(
                run.occlusion == unoccluded
                    ? run.voxel.colour()
                    : shaded(run.voxel.colour(), opennessAt(run.occlusion, (glm::vec2(u % texels, v) + 0.5F) /
                                                                               static_cast<float>(texels))));
        }
    }
}

} // namespace

bool Chart::looksLike(const Chart& other) const {
    return colour == other.colour && glow == other.glow &&
           std::ranges::equal(
               runs, other.runs, {}, [&](const FaceRun& run) { return lookOf(run, bounds.min); },
               [&](const FaceRun& run) { return lookOf(run, other.bounds.min); });
}

std::uint64_t Chart::hash() const {
    std::uint64_t mixed = onFace(colour);
    for (const FaceRun& run : runs) {
        const std::array look = lookOf(run, bounds.min);
        mixed = (std::rotl(mixed, 23) ^ look[3] ^
                 static_cast<std::uint64_t>(look[0] * 97 + look[2] * 4099 + look[4]) << 24) *
                0x9E3779B97F4A7C15;
    }
    return mixed;
}

Rgb shaded(Rgb colour, float openness) {
    // As in the viewport: the darkest corner gets 0.3 of the light.
    const float factor = std::sqrt(std::lerp(0.3F, 1.0F, openness));
    const auto channel = [&](std::uint8_t value) {
        return static_cast<std::uint8_t>(std::lround(static_cast<float>(value) * factor));
    };
    return {channel(colour.r), channel(colour.g), channel(colour.b)};
}

void paintChart(const Chart& chart, int texels, int padding, Int2 corner, Image& page) {
    const Int2 size = chart.size() * texels + 2 * padding;
    const auto rowOf = [&](int y) {
        return &page.pixels[corner.x + std::size_t{1} * page.width * (corner.y + y)];
    };
    if (chart.runs.empty()) {
        for (int y = 0; y < size.y; ++y) {
            std::fill_n(rowOf(y), size.x, Pixel{chart.colour});
        }
        return;
    }
    Canvas canvas(size);
    for (const FaceRun& run : chart.runs) {
        paintRun(chart, run, texels, padding, canvas);
    }
    for (int step = 0; step < padding; ++step) {
        canvas.spread();
    }
    // What is left has the chart's own colour, so that mipmaps do not darken.
    for (int y = 0; y < size.y; ++y) {
        std::transform(&canvas.at({0, y}), &canvas.at({size.x, y}), rowOf(y),
                       [unpainted = onFace(chart.colour)](Texel texel) {
                           return std::bit_cast<Pixel>((texel != 0 ? texel : unpainted) | -oneStep);
                       });
    }
}

} // namespace tuff
