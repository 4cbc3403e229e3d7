#include "engine/trace/picture.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/memory.hpp"
#include "engine/trace/film/filter.hpp"
#include "engine/trace/film/resolve.hpp"
#include "engine/trace/film/sample_plan.hpp"
#include "engine/trace/integrator.hpp"

namespace tuff::trace {
namespace {

/// A part of a picture, and the larger one that is traced so that denoising leaves no seam.
struct PictureTile {
    Box kept;
    Box traced;
};

std::vector<PictureTile> tilesOf(const Stage& stage) {
    constexpr int longestSide = 1100;
    const Int3 size(stage.width, stage.height, 1);
    const Int3 counts = (size + longestSide - 1) / longestSide;
    std::vector<PictureTile> tiles;
    forEachCell({Int3(0), counts}, [&](Int3 tile) {
        const Box kept{tile * size / counts, (tile + 1) * size / counts};
        tiles.push_back({kept, kept.grown(stage.denoise ? filterReach : 0).clipped({Int3(0), size})});
    });
    return tiles;
}

constexpr int samplesInBatch = 16;

/// A pixel's rays take nearly one way, which the processor's branch prediction learns.
void samplePixel(const Integrator& integrator, const Camera& camera, glm::ivec2 pixel, int first, int count,
                 Film::Row& row, int x) {
    // In a loop of their own, the rays' square roots overlap in time.
    std::array<Ray, samplesInBatch> rays;
    for (int i = 0; i < count; ++i) {
        Sampler sampler(pixel, first + i);
        const glm::vec2 point = glm::vec2(pixel) + sampler.pair();
        rays[i] = camera.rayThrough(point, camera.hasAperture() ? sampleDisc(sampler.pair()) : glm::vec2(0));
    }
    for (int i = 0; i < count; ++i) {
        Sampler sampler(pixel, first + i);
        sampler.skip(2);
        const PathSample sample = integrator.trace(rays[i], sampler);
        const float depth = std::min(sample.depth, 1e7F);
        row.add(x, sample, camera.footprintAt(depth), camera.hasAperture() ? camera.blurAt(depth) : 0);
    }
}

/// Advances `progress` by the stage's samples for each pixel.
Status exposeFully(Film& film, glm::ivec2 corner, const Scene& scene, const Camera& camera,
                   Progress& progress) {
    // In rounds over the whole film, so that the time left can be told from the first of them.
    const auto exposeUpTo = [&](int samples, double stepsPerSample) -> Status {
        while (film.samples < samples) {
            const int round = std::max(samples / 8, samplesInBatch);
            TUFF_CHECK(expose(film, corner, scene, camera, std::min(samples - film.samples, round), progress,
                              stepsPerSample));
        }
        return {};
    };
    const int all = scene.stage.samples;
    const int even = evenSamplesOf(scene.stage);
    if (even == all) {
        return exposeUpTo(all, 1);
    }
    // How many samples follow is not known yet. In most pictures the even ones take a fifth of the time.
    const double evenSteps = std::max(0.2 * all, 1.0 * even);
    TUFF_CHECK(exposeUpTo(even, evenSteps / even));
    TUFF_TRY(wanted, planSamples(film, scene, progress));
    const double pixels = 1.0 * film.size().x * film.size().y;
    const double more = static_cast<double>(wanted) - pixels * even;
    if (more == 0) {
        progress.advance(static_cast<std::size_t>(pixels * (all - evenSteps)));
        return {};
    }
    return exposeUpTo(all, pixels * (all - evenSteps) / more);
}

Status checkMemoryFor(const Stage& stage) {
    // The picture in halves, in bytes, and as a file; and one tile's film.
    const std::uint64_t bytes = std::uint64_t{16} * stage.width * stage.height + (std::uint64_t{300} << 20);
    if (bytes > usableMemory()) {
        return fail("a picture of {} × {} needs {} MB of memory, which is more than there is; choose a "
                    "smaller <width> and <height>",
                    stage.width, stage.height, groupDigits(bytes >> 20));
    }
    return {};
}

} // namespace

Status expose(Film& film, glm::ivec2 corner, const Scene& scene, const Camera& camera, int samples,
              Progress& progress, double stepsPerSample) {
    const Integrator integrator(scene, &camera);
    parallelFor(film.rows.size(), [&](std::size_t y) {
        Film::Row& row = film.rows[y];
        std::size_t taken = 0;
        for (int x = 0; x < film.size().x && !progress.cancelled(); ++x) {
            const int end = std::min(film.samples + samples, row.pixels[x].wanted);
            for (int first = film.samples; first < end; first += samplesInBatch) {
                const int count = std::min(end - first, samplesInBatch);
                samplePixel(integrator, camera, corner + glm::ivec2(x, y), first, count, row, x);
                taken += count;
            }
        }
        progress.advance(static_cast<std::size_t>(static_cast<double>(taken) * stepsPerSample));
    });
    film.samples += samples;
    return progress.status();
}

std::size_t stepsOfPicture(const Stage& stage) {
    double pixels = 0;
    for (const PictureTile& tile : tilesOf(stage)) {
        pixels += tile.traced.cellCount();
    }
    return static_cast<std::size_t>(pixels) * stage.samples;
}

Result<HalfImage> tracePicture(const Scene& scene, const StageCamera& camera, Progress& progress) {
    const Stage& stage = scene.stage;
    TUFF_CHECK(checkMemoryFor(stage));
    const Camera lens(camera, {stage.width, stage.height}, scene);
    HalfImage picture = HalfImage::ofSize({stage.width, stage.height});
    for (const PictureTile& tile : tilesOf(stage)) {
        Film film(tile.traced.size());
        TUFF_CHECK(exposeFully(film, tile.traced.min, scene, lens, progress));
        TUFF_TRY(pixels, resolve(film, scene, denoisingFor(stage), progress));
        forEachCell(tile.kept, [&](Int3 at) {
            picture.set(at.x, at.y,
                        pixels[at.x - tile.traced.min.x +
                               std::size_t{1} * film.size().x * (at.y - tile.traced.min.y)]);
        });
    }
    return picture;
}

} // namespace tuff::trace
