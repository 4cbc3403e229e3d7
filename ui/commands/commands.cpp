#include "ui/commands/commands.hpp"

#include <utility>

namespace tuff {
namespace {

/// Takes back a drag in a view or in a panel. Returns whether there was one.
bool cancelAnyDrag(Editor& editor) {
    if (editor.input.cancelGesture()) {
        return true;
    }
    const bool inPanel = editor.document().runner.editing() && !editor.modes.modal();
    if (inPanel) {
        editor.workspace.interruptPreview();
    }
    return inPanel;
}

/// Ends one thing: a drag, then walking or flying, then a form, and last all else that is going on.
void cancelInnermost(Editor& editor) {
    OpenDocument& open = editor.document();
    if (cancelAnyDrag(editor)) {
        return;
    }
    for (Viewport* view : editor.views.shown()) {
        if (Navigator& navigator = view->navigator; navigator.usesKeys() && !open.runner.hasJobs()) {
            navigator.walking() ? navigator.setWalking(false) : navigator.setFlying(false);
            return;
        }
    }
    if (!editor.modes.escape()) {
        editor.workspace.messages.startScreen.reset();
        open.playhead.stop();
        open.runner.cancelJobs();
    }
}

} // namespace

void addEditingCommands(Editor& editor) {
    addHistoryCommands(editor);
    addToolCommands(editor);
    addGuideCommands(editor);
    addSelectionCommands(editor);
    addModelCommands(editor);
    addLayerCommands(editor);
    addObjectCommands(editor);
    addFrameCommands(editor);
    addPaletteCommands(editor);
    addViewCommands(editor);
    addPlayCommands(editor);
}

void addHistoryCommands(Editor& editor) {
    Workspace& workspace = editor.workspace;
    const auto history = [&workspace]() -> const History& { return workspace.document().store.history(); };
    // In the middle of an edit, undo takes back that edit and no more.
    const auto interrupt = [&editor] {
        Mode* mode = editor.modes.current();
        return cancelAnyDrag(editor) || (mode && mode->undo()) || editor.modes.cancelModal();
    };
    const auto undo = [=, &workspace] {
        if (!interrupt()) {
            workspace.travelTo(history().position() - 1);
        }
    };
    workspace.commands.add(
        {"undo",
         "Undo",
         {"Ctrl+Z"},
         undo,
         {{[=, &workspace] { return history().nextUndo() || workspace.document().runner.editing(); },
           "There is nothing to undo"}}});
    workspace.commands.add({"redo",
                            "Redo",
                            {"Ctrl+Shift+Z", "Ctrl+Y"},
                            [=, &workspace] { workspace.travelTo(history().position() + 1); },
                            {{[=] { return history().nextRedo() != nullptr; }, "There is nothing to redo"}}});
    workspace.commands.add({"cancel", "Cancel", {"Esc"}, [&editor] { cancelInnermost(editor); }});
}

Precondition selectionInLayer(const Editor& editor) {
    return {[&editor] { return !editor.document().activeSelection().empty(); },
            "Select some voxels of the active layer first"};
}

Command runCommand(Editor& editor, std::string name, std::string title, std::vector<std::string> keys,
                   std::string operation, Values arguments, Preconditions preconditions) {
    return {std::move(name), std::move(title), std::move(keys),
            [&editor, operation = std::move(operation), arguments = std::move(arguments)] {
                editor.run(operation, arguments);
            },
            std::move(preconditions)};
}

Command toolCommand(Editor& editor, std::string name, std::string title, const Tool& tool) {
    return {std::move(name),
            std::move(title),
            tool.shortcut.empty() ? std::vector<std::string>() : std::vector{tool.shortcut},
            [&] { editor.modes.leaveModal([&] { editor.tools.take(tool); }); },
            {},
            [&] { return &editor.tools.tool() == &tool; }};
}

} // namespace tuff
