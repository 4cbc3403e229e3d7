#include "engine/trace/film/filter.hpp"

#include "engine/core/parallel.hpp"
#include "engine/trace/lanes.hpp"

namespace tuff::trace {
namespace {

/// How many variances the square of a difference may be, for a fragment of 16 samples.
struct Tolerance {
    /// For the mean of two opposite taps. An even gradient leaves that alone, so it can be generous.
    float pairs;
    float singles;
};

/// One round of the filter. The tolerances were fitted to converged pictures of a sunlit model, a night and a
/// cave. Direct light has the sharp shadows, and less noise than its variance says, as its samples are
/// stratified.
struct FilterPass {
    /// The pixels between its taps.
    int step;
    Tolerance direct;
    Tolerance indirect;
};

constexpr std::array<FilterPass, 5> filterPasses{{{1, {10, 2}, {200, 16}},
                                                  {2, {1.5F, 2}, {16, 12}},
                                                  {4, {1.5F, 1}, {12, 16}},
                                                  {8, {1, 0.5F}, {12, 10}},
                                                  {16, {0.5F, 0.25F}, {14, 2}}}};

Floats falloff(Floats ratio) {
    const Floats rest = greater(1 - ratio, Floats{});
    return rest * rest;
}

/// Four vectors, each in a lane.
struct VectorLanes {
    Floats x, y, z, w;

    template <class VectorAt>
    static VectorLanes of(const VectorAt& at) {
        const auto lanes = [&](int part) {
            return Floats{at(0)[part], at(1)[part], at(2)[part], at(3)[part]};
        };
        return {lanes(0), lanes(1), lanes(2), lanes(3)};
    }
    /// The square of the distance from a point, without w.
    Floats squareFrom(glm::vec4 point) const {
        return (x - point.x) * (x - point.x) + (y - point.y) * (y - point.y) + (z - point.z) * (z - point.z);
    }
};

/// The taps on one side of a fragment: across, down, and along both diagonals.
struct Taps {
    VectorLanes direct;
    VectorLanes indirect;
    Floats weights;
};

Taps tapsOf(const Film& film, const FilmLight& light, glm::ivec2 at, int plane, int step) {
    constexpr std::array<glm::ivec2, 4> ways{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
    std::array<const Film::Fragment*, 4> fragments{};
    std::array<const Illumination*, 4> lights{};
    for (std::size_t lane = 0; lane < ways.size(); ++lane) {
        const glm::ivec2 tap = at + ways[lane] * step;
        const bool inside = tap.x >= 0 && tap.y >= 0 && tap.x < film.size().x && tap.y < film.size().y;
        // The fragment in place 0 has no samples, and so no weight.
        const int y = inside ? tap.y : 0;
        const int place = inside ? film.rows[y].pixels[tap.x].fragments[plane] : 0;
        fragments[lane] = &film.rows[y].fragments[place];
        lights[lane] = &light[y][place];
    }

    const Film::Pixel& pixel = film.rows[at.y].pixels[at.x];
    const Film::Fragment& own = film.rows[at.y].fragments[pixel.fragments[plane]];
    // Steps of a slope blend only where voxels are few pixels wide.
    const float thickness =
        0.1F + 3 * static_cast<float>(std::abs(step)) * pixel.footprint * std::min(pixel.footprint, 1.5F);
    const auto planes = VectorLanes::of([&](int lane) -> const glm::vec4& { return fragments[lane]->plane; });
    const Floats offsets = (planes.w - own.plane.w) / thickness;
    const Floats samples{fragments[0]->albedo.w, fragments[1]->albedo.w, fragments[2]->albedo.w,
                         fragments[3]->albedo.w};
    return {VectorLanes::of([&](int lane) -> const glm::vec4& { return lights[lane]->direct; }),
            VectorLanes::of([&](int lane) -> const glm::vec4& { return lights[lane]->indirect; }),
            Floats{0.7F, 0.7F, 0.5F, 0.5F} * lesser(samples / own.albedo.w, Floats{} + 1) *
                falloff(planes.squareFrom(own.plane) * 11 + offsets * offsets)};
}

/// The weighted mean of one kind of light, with its variance. `scale` multiplies the tolerance.
glm::vec4 blend(glm::vec4 centre, const VectorLanes& a, Floats weightsA, const VectorLanes& b,
                Floats weightsB, Tolerance tolerance, float scale) {
    const float floor = 3e-5F * meanSquare(centre) + 1e-12F;
    const auto likeness = [&](const VectorLanes& light, float variances) {
        return falloff(light.squareFrom(centre) / (3 * scale * variances * (centre.w + light.w) + floor));
    };
    const VectorLanes between{(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2, (a.w + b.w) / 4};
    const Floats paired = lesser(weightsA, weightsB) * likeness(between, tolerance.pairs);
    const Floats ofA = greater(paired, 0.6F * weightsA * likeness(a, tolerance.singles));
    const Floats ofB = greater(paired, 0.6F * weightsB * likeness(b, tolerance.singles));
    const float share = 1 / (1 + sumOfLanes(ofA + ofB));
    return (centre + glm::vec4(sumOfLanes(a.x * ofA + b.x * ofB), sumOfLanes(a.y * ofA + b.y * ofB),
                               sumOfLanes(a.z * ofA + b.z * ofB),
                               sumOfLanes(a.w * ofA * ofA + b.w * ofB * ofB))) *
           glm::vec4(Vector(share), share * share);
}

[[gnu::flatten]] Illumination filterFragment(const Film& film, const FilmLight& light, glm::ivec2 at,
                                             int plane, const FilterPass& pass) {
    const int place = film.rows[at.y].pixels[at.x].fragments[plane];
    const Illumination& centre = light[at.y][place];
    const Taps a = tapsOf(film, light, at, plane, pass.step);
    const Taps b = tapsOf(film, light, at, plane, -pass.step);
    // The more samples, the more their stratification gains over what the variance says.
    const float scale = 4 / std::sqrt(film.rows[at.y].fragments[place].albedo.w);
    return {blend(centre.direct, a.direct, a.weights, b.direct, b.weights, pass.direct, scale),
            blend(centre.indirect, a.indirect, a.weights, b.indirect, b.weights, pass.indirect, scale)};
}

glm::vec4 meanLight(glm::vec4 sum, glm::vec4 albedo) {
    const Spectrum mean = Spectrum(sum) / Spectrum(albedo);
    const float squared = meanSquare(mean);
    const float count = albedo.w;
    // A few samples may agree by chance, so they are taken for noisy.
    return {mean, std::max(sum.w / count - squared, 0.0F) / count + 0.5F * squared / (count * count * count)};
}

} // namespace

FilmLight unfilteredLight(const Film& film) {
    FilmLight light(film.rows.size());
    parallelFor(film.rows.size(), [&](std::size_t y) {
        const std::vector<Film::Fragment>& fragments = film.rows[y].fragments;
        light[y].resize(fragments.size());
        for (std::size_t i = 1; i < fragments.size(); ++i) {
            light[y][i] = {meanLight(fragments[i].direct, fragments[i].albedo),
                           meanLight(fragments[i].indirect, fragments[i].albedo)};
        }
    });
    return light;
}

Result<FilmLight> filteredLight(const Film& film, const Progress& progress) {
    FilmLight light = unfilteredLight(film);
    FilmLight next = light;
    for (const FilterPass& pass : filterPasses) {
        parallelFor(film.rows.size(), [&](std::size_t y) {
            for (int x = 0; x < film.size().x && !progress.cancelled(); ++x) {
                for (int plane = 0; plane < planeCount; ++plane) {
                    if (const int place = film.rows[y].pixels[x].fragments[plane]; place != 0) {
                        next[y][place] = filterFragment(film, light, {x, y}, plane, pass);
                    }
                }
            }
        });
        light.swap(next);
    }
    TUFF_CHECK(progress.status());
    return light;
}

} // namespace tuff::trace
