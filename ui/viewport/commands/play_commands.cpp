#include "ui/viewport/commands/commands.hpp"

namespace tuff {

void addPlayCommands(Workbench& bench, Viewport& viewport) {
    Commands& commands = bench.commands;
    Navigator& navigator = viewport.navigator;
    commands.add({"view.walk",
                  "Walk",
                  {"Ctrl+Shift+F"},
                  [&] { navigator.setWalking(!navigator.walking()); },
                  {},
                  [&] { return navigator.walking(); }});
    commands.add({"play.specks", "Remove Specks…", {}, [&] { bench.askAndRun("remove-specks"); }});
    commands.add({"play.join", "Make Playable…", {}, [&] { bench.askAndRun("make-playable"); }});
    const auto setStart = [&] {
        const Placement grid = bench.document().grid();
        const Real3 feet = navigator.feet().value_or(Real3(0)) + Real3(0, grid.voxelSize.metres() / 2, 0);
        const Real3 facing = grid.axes.inverse()(bench.document().camera.heading());
        bench.run("set-start", {{"at", Int3(glm::clamp(glm::floor(grid.toGrid(feet)), -1e9, 1e9))},
                                {"facing", Int3(glm::round(100.0 * facing))}});
    };
    commands.add({"play.start",
                  "Start Where I Stand",
                  {},
                  setStart,
                  {{[&] { return navigator.walking(); }, "Walk to the place first"},
                   {[&] { return !bench.form(); }, "Apply or cancel the open form first"}}});
}

} // namespace tuff
