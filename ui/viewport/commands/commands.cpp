#include "ui/viewport/commands/commands.hpp"

#include "ui/viewport/commands/world_commands.hpp"

namespace tuff {

void addEditingCommands(Workbench& bench, Viewport& viewport) {
    addHistoryCommands(bench, viewport);
    addToolCommands(bench);
    addGuideCommands(bench, viewport);
    addSelectionCommands(bench, viewport);
    addModelCommands(bench);
    addLayerCommands(bench);
    addFrameCommands(bench);
    addPaletteCommands(bench);
    addViewCommands(bench, viewport);
    addPlayCommands(bench, viewport);
    addWorldCommands(bench);
}

void addHistoryCommands(Workbench& bench, Viewport& viewport) {
    const auto history = [&bench]() -> const History& { return bench.document().store.history(); };
    // In the middle of an edit, undo takes back that edit and no more.
    const auto interrupt = [&bench, &viewport] {
        const bool asking = bench.form() != nullptr;
        bench.cancelForm();
        return viewport.cancelGesture() || asking;
    };
    bench.commands.add({"undo",
                        "Undo",
                        {"Ctrl+Z"},
                        [=, &bench] {
                            if (!interrupt()) {
                                bench.travelTo(history().position() - 1);
                            }
                        },
                        {{[=, &bench] { return history().nextUndo() || bench.document().runner.editing(); },
                          "There is nothing to undo"}}});
    bench.commands.add({"redo",
                        "Redo",
                        {"Ctrl+Shift+Z", "Ctrl+Y"},
                        [=, &bench] {
                            interrupt();
                            bench.travelTo(history().position() + 1);
                        },
                        {{[=] { return history().nextRedo() != nullptr; }, "There is nothing to redo"}}});
    bench.commands.add({"cancel", "Cancel", {"Esc"}, [=, &bench, &viewport] {
                            if (viewport.navigator.walking() && !viewport.holdsPointer() &&
                                !bench.document().runner.hasJobs()) {
                                viewport.navigator.setWalking(false);
                            } else if (!interrupt()) {
                                bench.startScreen.reset();
                                bench.document().stopPlaying();
                                viewport.navigator.setFlying(false);
                                bench.document().runner.cancelJobs();
                            }
                        }});
}

Need needsSelection(const Workbench& bench) {
    return {[&bench] { return !bench.document().store.current().selection.empty(); },
            "Select some voxels first"};
}

Command runCommand(Workbench& bench, std::string name, std::string title, std::vector<std::string> keys,
                   std::string operation, Values arguments, Needs needs) {
    return {std::move(name), std::move(title), std::move(keys),
            [&bench, operation = std::move(operation), arguments = std::move(arguments)] {
                bench.run(operation, arguments);
            },
            std::move(needs)};
}

Command switchCommand(std::string name, std::string title, std::vector<std::string> keys, bool& value) {
    return {std::move(name),           std::move(title), std::move(keys), [&value] { value = !value; }, {},
            [&value] { return value; }};
}

} // namespace tuff
