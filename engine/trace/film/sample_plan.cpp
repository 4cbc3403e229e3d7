#include "engine/trace/film/sample_plan.hpp"

#include "engine/core/parallel.hpp"
#include "engine/trace/film/filter.hpp"
#include "engine/trace/rounded_math.hpp"

#include <bit>
#include <numeric>

namespace tuff::trace {
namespace {

/// A pixel as denoising would show it. The square root of light is close to its sRGB level.
struct RoughPixel {
    /// w is the alpha.
    glm::vec4 level{0};
    /// The deviation of those levels that one sample for each pixel would leave.
    float noise = 0;
};

RoughPixel roughPixel(const Film::Row& row, const std::vector<Illumination>& light, int x, float gain) {
    const Film::Pixel& pixel = row.pixels[x];
    const float perSample = 1 / static_cast<float>(pixel.samples);
    Spectrum shown(pixel.seen);
    float variance = 0;
    for (const int place : pixel.fragments) {
        const Spectrum albedo(row.fragments[place].albedo);
        shown += albedo * light[place].total();
        variance += meanSquare(albedo) * (light[place].direct.w + light[place].indirect.w);
    }
    const Spectrum level = glm::sqrt(glm::min(shown * (gain * perSample), 2.0F));
    return {{level, pixel.seen.w * perSample},
            gain * std::sqrt(variance * perSample) / (2 * peakOf(level) + 0.1F)};
}

} // namespace

int evenSamplesOf(const Stage& stage) {
    constexpr int fewest = 8;
    const auto share = static_cast<int>(std::bit_floor(static_cast<unsigned>(stage.samples / 16)));
    return stage.denoise ? std::min(std::max(share, fewest), stage.samples) : stage.samples;
}

Result<std::size_t> planSamples(Film& film, const Scene& scene, const Progress& progress) {
    // A pixel with this much of either gets all the samples.
    constexpr float fullContrast = 0.3F;
    constexpr float fullNoise = 0.06F;

    TUFF_TRY(light, filteredLight(film, progress));
    const auto gain = static_cast<float>(std::exp2(scene.stage.exposure));
    std::vector<std::vector<RoughPixel>> rough(film.rows.size());
    parallelFor(film.rows.size(), [&](std::size_t y) {
        for (int x = 0; x < film.size().x; ++x) {
            rough[y].push_back(roughPixel(film.rows[y], light[y], x, gain));
        }
    });

    std::vector<std::size_t> sums(film.rows.size());
    parallelFor(film.rows.size(), [&](std::size_t y) {
        for (int x = 0; x < film.size().x; ++x) {
            // No filter removes the noise of what shows in glass. Neighbours count too, as a few samples can
            // miss a sliver of an edge.
            float share = film.rows[y].pixels[x].clear ? 1 : 0;
            for (int tap = 0; tap < 9; ++tap) {
                const glm::ivec2 at = glm::clamp(glm::ivec2(x, y) + glm::ivec2(tap % 3, tap / 3) - 1,
                                                 glm::ivec2(0), film.size() - 1);
                const RoughPixel& other = rough[at.y][at.x];
                share = std::max({share, glm::distance(other.level, rough[y][x].level) / fullContrast,
                                  other.noise / fullNoise});
            }
            // Errors fall faster than by the root of the samples, which are best stratified in powers of two.
            share = rounded::pow(std::min(share, 1.0F), 0.7F);
            const auto wanted = static_cast<int>(
                std::bit_ceil(static_cast<unsigned>(share * static_cast<float>(scene.stage.samples))));
            sums[y] += film.rows[y].pixels[x].wanted = std::clamp(wanted, film.samples, scene.stage.samples);
        }
    });
    return std::reduce(sums.begin(), sums.end());
}

} // namespace tuff::trace
