#include "engine/platform/memory.hpp"
#include "tests/bench/scenes.hpp"
#include "tests/support/window_rig.hpp"
#include "tests/support/worlds.hpp"

#include <QMouseEvent>

// The real window at 1280 x 720. A frame's time runs until Qt has put it on the screen.
namespace tuff {
namespace {

using test::WindowRig;

/// Runs the event loop until something is so. Returns the longest that it was busy at once, in seconds.
double runUntil(const std::function<bool()>& done) {
    double longest = 0;
    while (!done()) {
        longest = std::max(longest, secondsFor([] { QApplication::processEvents(); }));
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    return longest;
}

void send(WindowRig& editor, QEvent::Type type, QPoint point, Qt::MouseButton button) {
    QMouseEvent event(type, point, point, type == QEvent::MouseMove ? Qt::NoButton : button,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : button, {});
    QApplication::sendEvent(&editor.window().widget(), &event);
}

/// Returns false if the window comes to rest without that.
bool untilRedrawn(WindowRig& editor) {
    const auto redrawn = [&view = editor.window().widget(), before = editor.window().widget().scenesDrawn()] {
        return view.scenesDrawn() > before;
    };
    runUntil([&] { return redrawn() || editor.window().settled(); });
    return redrawn();
}

void openMap(benchmark::State& state) {
    const Path file = mapFile(state, "untitled.vxl");
    while (state.KeepRunning()) {
        WindowRig editor;
        double busy = 0;
        state.counters["first_picture_ms"] =
            1000 * secondsFor([&] {
                editor.window().files().open(file);
                busy = runUntil([&] { return editor.window().widget().stats().triangles > 0; });
            });
        state.counters["longest_wait_ms"] =
            1000 * std::max(busy, runUntil([&] { return editor.window().settled(); }));
    }
}

void orbit(benchmark::State& state) {
    constexpr int frames = 90;
    const char* name = state.range(0) == 0 ? "untitled.vxl" : "aceofspades.vxl";
    const Path file = mapFile(state, name);
    while (state.KeepRunning()) {
        WindowRig editor;
        editor.load(loaded(file));
        editor.press({400, 300}, Qt::RightButton);
        double coarsest = 0;
        state.counters["frames_a_second"] =
            frames / secondsFor([&] {
                for (int i = 1; i <= frames; ++i) {
                    send(editor, QEvent::MouseMove, {400 + 6 * i, 300}, Qt::RightButton);
                    untilRedrawn(editor);
                    coarsest = std::max(coarsest, editor.window().widget().stats().cellPixels);
                }
            });
        state.counters["cell_pixels"] = coarsest;
        state.counters["longest_frame_at_rest_ms"] =
            1000 * runUntil([&] { return editor.window().settled(); });
    }
    state.SetLabel(name);
}

/// From as far as shows the whole map, or from a third of that.
void dabToPixels(benchmark::State& state) {
    const Path file = mapFile(state, "untitled.vxl");
    while (state.KeepRunning()) {
        WindowRig editor;
        editor.load(loaded(file));
        editor.tools().options["brush"] = {{"size", std::int64_t{16}}, {"shape", std::string("sphere")}};
        editor.viewport().camera.distance /= static_cast<double>(state.range(0));
        std::vector<double> seconds;
        for (int i = 0; i < 40; ++i) {
            const QPoint point(520 + i % 8 * 30, 330 + i / 8 * 25);
            editor.move(point);
            bool seen = false;
            seconds.push_back(secondsFor([&] {
                send(editor, QEvent::MouseButtonPress, point, Qt::LeftButton);
                seen = untilRedrawn(editor);
            }));
            seconds.resize(seconds.size() - (seen ? 0 : 1));
            editor.release(point);
        }
        state.counters["dabs"] = static_cast<double>(seconds.size());
        state.counters["median_ms"] = 1000 * medianOf(seconds);
        state.counters["longest_ms"] = 1000 * std::ranges::max(seconds);
    }
}

/// Across a landscape of 4096 x 256 x 4096, with a dab at each stop.
void flight(benchmark::State& state) {
    while (state.KeepRunning()) {
        WindowRig editor;
        editor.load(test::documentOf(
            parseRecipe("width = 1024\ndepth = 1024\n[[stratum]]\ngenerator = 'surface'\nheight = 64")
                .value()));
        editor.tools().options["brush"] = {{"size", std::int64_t{16}}};
        std::uint64_t most = 0;
        for (int stop = 0; stop < 10; ++stop) {
            editor.viewport().camera = {
                .target = {950 - 95 * stop, 40, 950 - 95 * stop}, .pitch = 0.4, .distance = 60};
            editor.click(QPoint(640, 420));
            most = std::max(most, residentMemory());
        }
        state.counters["edits"] = static_cast<double>(editor.steps());
        state.counters["megabytes"] = static_cast<double>(most) / 1e6;
    }
}

BENCHMARK(flight)->Apply(once);
BENCHMARK(openMap)->Apply(once);
BENCHMARK(orbit)->DenseRange(0, 1)->Apply(once);
BENCHMARK(dabToPixels)->ArgName("zoom")->Arg(1)->Arg(3)->Apply(once);

} // namespace
} // namespace tuff

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    tuff::prepareQt();
    const QApplication qt(argc, argv);
    return tuff::checkOpenGl() && benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
