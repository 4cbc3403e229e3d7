#include "engine/formats/load.hpp"
#include "engine/trace/live_tracer.hpp"
#include "tests/bench/scenes.hpp"

#include <cstdlib>
#include <semaphore>

namespace tuff {
namespace {

/// From each move of the camera to its first picture, while the last one is still being refined.
void liveView(benchmark::State& state, const char* name) {
    const char* folder = std::getenv("TUFF_SAMPLES");
    Progress progress;
    const FormatRegistry formats = builtinFormats();
    const auto loaded = loadDocument(formats, Path(folder ? folder : "") / name, progress);
    if (!loaded) {
        state.SkipWithError("It is not in TUFF_SAMPLES");
        return;
    }
    const std::vector<PlacedVolume> volumes = placeVisibleLayers(loaded->document);
    const WorldBox box = WorldBox::of(volumes);
    trace::LiveTracer::Request request{
        .subject = {volumes, loaded->document.palette},
        .stage = {.width = 1280, .height = 720},
        .camera = {{}, "", box.centre(), 0, 30, 1.3 * glm::distance(box.min, box.max)}};
    std::counting_semaphore<> woken(0);
    trace::LiveTracer tracer([&] { woken.release(); });
    const auto awaitPicture = [&] {
        for (;; woken.acquire()) {
            tracer.follow(request);
            if (const auto& picture = tracer.picture();
                picture && picture->request == tracer.requestNumber()) {
                return;
            }
        }
    };
    std::vector<double> seconds;
    while (state.KeepRunning()) {
        for (int move = 0; move < 20; ++move) {
            request.camera.yaw += 10;
            seconds.push_back(secondsFor(awaitPicture));
            std::this_thread::sleep_for(std::chrono::milliseconds(60 * move));
        }
    }
    state.counters["median_ms"] = 1000 * medianOf(seconds);
    state.counters["slowest_ms"] = 1000 * std::ranges::max(seconds);
}

BENCHMARK_CAPTURE(liveView, monu7, "monu7.vox")->Apply(once);
BENCHMARK_CAPTURE(liveView, map, "untitled.vxl")->Apply(once);

} // namespace
} // namespace tuff
