#include "engine/volume/fill.hpp"
#include "tests/bench/scenes.hpp"
#include "ui/commands/commands.hpp"
#include "ui/render/lod_selection.hpp"

#include <semaphore>

namespace tuff {
namespace {

/// The editor without its window, which sleeps until a worker wakes it.
class Desk {
public:
    /// It looks down at a cell.
    Desk(const Volume& volume, Int3 cell, int radius) {
        addEditingCommands(editor_);
        editor_.workspace.replaceDocument(Document::withVolume(volume));
        editor_.tools.options["brush"] = {{"size", std::int64_t{2} * radius},
                                          {"shape", std::string("sphere")}};
        editor_.views.arrange({{0, 0}, {800, 600}});
        editor_.views.active().restoreCamera({.target = Real3(cell) / 10.0, .pitch = 1.2, .distance = 25});
        settle();
    }

    /// From the press to the meshes at full detail, and the same for its undo.
    std::array<double, 2> dab(Real2 offset) {
        const Pointer pointer{Real2(400, 300) + offset};
        editor_.input.move(pointer);
        const double drawing = secondsToMeshes([&] { editor_.input.press(MouseButton::Left, pointer); });
        editor_.input.release(MouseButton::Left, pointer);
        settle();
        const double undoing = secondsToMeshes([&] { editor_.workspace.travelTo(0); });
        settle();
        return {drawing, undoing};
    }

private:
    template <class Act>
    double secondsToMeshes(Act act) {
        return secondsFor([&] {
            act();
            for (editor_.poll(); editor_.document().meshes.takeUpdates().empty(); editor_.poll()) {
                woken_.acquire();
            }
        });
    }

    void settle() {
        editor_.document().meshes.setViewpoints(viewpointsOf(editor_.views.active().scene(1)));
        for (editor_.poll(); !editor_.settled(); editor_.poll()) {
            std::ignore = woken_.try_acquire_for(std::chrono::milliseconds(1));
        }
        editor_.document().meshes.takeUpdates();
        while (woken_.try_acquire()) {
        }
    }

    const OperationRegistry operations_ = builtinOperations();
    std::counting_semaphore<> woken_{0};
    Editor editor_{operations_, builtinGenerators(), [this] { woken_.release(); }};
};

/// The cube of 64 at the top of the cave that has the most rock in its top layer.
Box rockyCube(const Volume& cave) {
    Box best;
    std::uint64_t most = 0;
    forEachCell({Int3(4, 3, 4), Int3(12, 4, 12)}, [&](Int3 place) {
        const Box cube{64 * place, 64 * place + 64};
        if (const std::uint64_t count = cropped(cave, cube.slab(1, 255, 256)).solidCount(); count > most) {
            most = count;
            best = cube;
        }
    });
    return best;
}

/// The same dabs on a large cave and on a piece of it, in turns.
void dab(benchmark::State& state) {
    constexpr int count = 400;
    const Volume cave = largeBlueCave();
    const Box cube = rockyCube(cave);
    const Int3 middle = cube.min + Int3(32, 63, 32);
    const auto radius = static_cast<int>(state.range(0));
    Desk small(cropped(cave, cube), middle, radius);
    Desk large(cave, middle, radius);
    std::map<std::string, std::vector<double>> seconds;
    while (state.KeepRunning()) {
        for (int i = 0; i < 2 * count; ++i) {
            const std::string name = i % 2 == 0 ? "small" : "cave";
            const auto [drawing, undoing] =
                (i % 2 == 0 ? small : large).dab(Real2(i / 2 % 20 - 10, i / 40 - 10) * 5.0);
            seconds[name].push_back(drawing);
            seconds[name + "_undo"].push_back(undoing);
        }
    }
    for (auto& [name, times] : seconds) {
        state.counters[name + "_ms"] = 1000 * medianOf(times);
    }
    std::ranges::sort(seconds["cave"]);
    state.counters["cave_p99_ms"] = 1000 * seconds["cave"][count * 99 / 100];
    state.counters["ratio"] = medianOf(seconds["cave"]) / medianOf(seconds["small"]);
    state.counters["undo_ratio"] = medianOf(seconds["cave_undo"]) / medianOf(seconds["small_undo"]);
}

BENCHMARK(dab)->ArgName("radius")->Arg(8)->Arg(32)->Apply(once);

} // namespace
} // namespace tuff
