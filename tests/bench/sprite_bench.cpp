#include "engine/mesh/volume_mesher.hpp"
#include "engine/sprite/model.hpp"
#include "tests/bench/stopwatch.hpp"

namespace tuff {
namespace {

/// A wobbly disc that fills most of 256 x 256, with a dark outline and patches of 24 colours.
SpriteSources sprite() {
    constexpr int side = 256;
    Image image{side, side};
    forEachCell({Int3(0), {side, side, 1}}, [&](Int3 pixel) {
        const Real3 offset = Real3(pixel) - 127.5;
        const double inside =
            118 + 9 * std::sin(7 * std::atan2(offset.y, offset.x)) - std::hypot(offset.x, offset.y);
        const auto patch = static_cast<std::uint8_t>(
            (pixel.x / 3 * 7 + pixel.y / 4 * 13 + pixel.x / 9 * (pixel.y / 5)) % 24 * 5);
        image.pixels.push_back({inside < 1 ? Rgb{20, 20, 30} : Rgb{patch, 180, patch},
                                static_cast<std::uint8_t>(inside < 0 ? 0 : 255)});
    });
    return {{PictureRole::Main, Shared(PictureFile::of({{{image}}}))}};
}

/// What each step of a dragged depth slider costs before it can be drawn, on all cores. The ratio is to the
/// meshing, which any preview of such a model needs.
void spritePreview(benchmark::State& state) {
    const SpriteSources sources = sprite();
    SpriteOptions options;
    options.hint = static_cast<Hint>(state.range(0));
    int depth = 0;
    Progress progress;
    double shaping = 0;
    double meshing = 0;
    while (state.KeepRunning()) {
        options.depth = depth += 2;
        Volume volume;
        shaping += secondsFor(
            [&] { volume = makeSpriteModel(sources, options, 1, progress).value().pieces.front().volume; });
        meshing += secondsFor([&] { benchmark::DoNotOptimize(meshVolume(volume, {}, progress)); });
    }
    const auto steps = static_cast<double>(state.iterations());
    state.SetLabel(std::string(nameOf(options.hint)));
    state.counters["shaping_ms"] = shaping / steps * 1000;
    state.counters["meshing_ms"] = meshing / steps * 1000;
    state.counters["shaping_to_meshing"] = shaping / meshing;
    state.counters["previews_per_second"] = steps / (shaping + meshing);
}

BENCHMARK(spritePreview)
    ->ArgName("hint")
    ->DenseRange(1, 8)
    ->Iterations(32)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tuff
