#include "engine/platform/memory.hpp"
#include "engine/volume/volume_writer.hpp"
#include "tests/bench/scenes.hpp"
#include "tests/support/window_rig.hpp"
#include "tests/support/worlds.hpp"

#include <QMouseEvent>

#include <ctime>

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

/// Ten chains of five links of 6 x 12 x 6 voxels, each of which sways on the one below it.
Document swayingChains() {
    Document document;
    Clip clip{"sway"};
    for (int chain = 0; chain < 10; ++chain) {
        LayerList above;
        for (int link = 4; link >= 0; --link) {
            const Int3 corner(chain % 5 * 14, link * 12, chain / 5 * 20);
            VolumeWriter writer;
            forEachCell({corner, corner + Int3(6, 12, 6)}, [&](Int3 cell) {
                const auto shade =
                    static_cast<std::uint8_t>(120 + (cell.x * 7 + cell.y * 13 + cell.z * 5) % 4 * 30);
                writer.set(cell, Voxel(1, {shade, 140, 90}));
            });
            const Layer layer{.id = document.takeLayerId(),
                              .name = "link",
                              .content = VolumeContent{writer.commit()},
                              .pivot = 2 * corner + Int3(6, 0, 6),
                              .attached = above};
            const Real3 turn(6 + chain, 0, 8);
            clip.tracks[layer.id].curves[Channel::Rotation] = {{0, -turn}, {0.5, turn}, {1, -turn}};
            above = {Shared(layer)};
        }
        document.layers.push_back(above.front());
    }
    document.clips = {Shared(clip)};
    return document;
}

/// The processor time of a frame on all threads. Playing and orbiting the paused pose take turns, and the
/// turn with the median ratio counts.
void playing(benchmark::State& state) {
    constexpr int frames = 12;
    const auto millisecondsEach = [](WindowRig& editor, const std::function<void(int)>& cause) {
        const std::uint64_t before = editor.window().widget().scenesDrawn();
        const std::clock_t start = std::clock();
        for (int i = 1; i <= frames; ++i) {
            cause(i);
            untilRedrawn(editor);
        }
        return 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
               static_cast<double>(editor.window().widget().scenesDrawn() - before);
    };
    while (state.KeepRunning()) {
        WindowRig editor;
        editor.load(swayingChains());
        editor.menu("view.bones");
        std::vector<std::pair<double, double>> turns;
        for (int round = 0; round < 15; ++round) {
            editor.open().playhead.goTo(ClipTime{"sway", 0.1});
            editor.press({400, 300}, Qt::RightButton);
            const double orbited = millisecondsEach(editor, [&](int i) {
                send(editor, QEvent::MouseMove, {400 + 2 * std::min(i, frames - i), 300}, Qt::RightButton);
            });
            editor.release({400, 300}, Qt::RightButton);
            editor.open().playhead.play(*editor.document().clips.front());
            editor.window().widget().requestFrame();
            turns.emplace_back(millisecondsEach(editor, [](int) {}), orbited);
        }
        editor.open().playhead.stop();
        std::ranges::sort(turns, {}, [](const auto& turn) { return turn.first / turn.second; });
        state.counters["playing_ms"] = turns[turns.size() / 2].first;
        state.counters["orbiting_ms"] = turns[turns.size() / 2].second;
    }
}

BENCHMARK(playing)->Apply(once);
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
