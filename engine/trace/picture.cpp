#include "engine/trace/picture.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/memory.hpp"
#include "engine/trace/film/filter.hpp"
#include "engine/trace/film/resolve.hpp"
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
              Progress& progress) {
    const Integrator integrator(scene, &camera);
    parallelFor(film.rows.size(), [&](std::size_t y) {
        for (int x = 0; x < film.size().x && !progress.cancelled(); ++x) {
            const glm::ivec2 pixel = corner + glm::ivec2(x, y);
            // A pixel's rays take nearly one way, which the processor's branch prediction learns.
            for (int number = film.samples; number < film.samples + samples; ++number) {
                Sampler sampler(pixel, number);
                const glm::vec2 point = glm::vec2(pixel) + sampler.pair();
                const glm::vec2 lens = camera.hasAperture() ? sampleDisc(sampler.pair()) : glm::vec2(0);
                const PathSample sample = integrator.trace(camera.rayThrough(point, lens), sampler);
                const float depth = std::min(sample.depth, 1e7F);
                film.rows[y].add(x, sample, camera.footprintAt(depth),
                                 camera.hasAperture() ? camera.blurAt(depth) : 0);
            }
        }
        progress.advance(std::size_t{1} * film.size().x * samples);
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
        // In rounds over the whole tile, so that the time left can be told from the first of them.
        while (film.samples < stage.samples) {
            constexpr int samplesInRound = 16;
            TUFF_CHECK(expose(film, tile.traced.min, scene, lens,
                              std::min(stage.samples - film.samples, samplesInRound), progress));
        }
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
