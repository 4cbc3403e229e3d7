#include "ui/commands/commands.hpp"
#include "ui/modes/operation/operation_mode.hpp"

namespace tuff {

void addPlayCommands(Editor& editor) {
    Commands& commands = editor.workspace.commands;
    const auto navigator = [&editor]() -> Navigator& { return editor.views.active().navigator; };
    commands.add({"view.walk",
                  "Walk",
                  {"Ctrl+Shift+F"},
                  [=] { navigator().setWalking(!navigator().walking()); },
                  {},
                  [=] { return navigator().walking(); }});
    commands.add({"play.specks", "Remove Specks…", {}, [&] { askAndRun(editor, {"remove-specks"}); }});
    commands.add({"play.join", "Make Playable…", {}, [&] { askAndRun(editor, {"make-playable"}); }});
    const auto setStart = [=, &editor] {
        const Placement grid = editor.document().grid();
        const Real3 feet = navigator().feet().value_or(Real3(0)) + Real3(0, grid.voxelSize.metres() / 2, 0);
        const Real3 facing = grid.axes.inverse()(editor.views.active().camera.heading());
        editor.run("set-start", {{"at", Int3(glm::clamp(glm::floor(grid.toGrid(feet)), -1e9, 1e9))},
                                 {"facing", Int3(glm::round(100.0 * facing))}});
    };
    commands.add({"play.start",
                  "Start Where I Stand",
                  {},
                  setStart,
                  {{[=] { return navigator().walking(); }, "Walk to the place first"},
                   {[&] { return !editor.modes.modal(); }, "Apply or cancel the open form first"}}});
}

} // namespace tuff
