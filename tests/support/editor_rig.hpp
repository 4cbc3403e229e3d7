#pragma once

#include "tests/support/operations.hpp"
#include "ui/commands/commands.hpp"
#include "ui/editor/form_mode.hpp"
#include "ui/modes/modes.hpp"

namespace tuff::test {

/// A user who cancels every dialog.
class AbsentDesktop : public Desktop {
public:
    std::optional<Path> askFileToOpen(const std::string&, const FileKind&, const Path&) override {
        return {};
    }
    std::optional<Path> askFileToWrite(const std::string&, const FileKind&, const std::string&) override {
        return {};
    }
    std::optional<std::string> askForText(const char*, const char*, const std::string&) override {
        return {};
    }
    bool askToReplace(const std::string&, const Path&) override { return false; }
    void showError(const std::string&, const Error&) override {}
    Path settingsFolder() const override { return {}; }
    BackgroundJobs& jobs() override { return jobs_; }
    void writeFile(const Path&, const Task<Warnings>::Work&) override {}

private:
    BackgroundJobs jobs_{[] {}};
};

/// An editor with no window. Points are in voxels of the default size.
struct EditorRig {
    AbsentDesktop desktop;
    Editor editor{operations(), builtinGenerators(), [] {}};
    /// The first view.
    Viewport& viewport = editor.views.active();

    explicit EditorRig(const Volume& volume = {}) {
        addEditingCommands(editor);
        addModes(editor, desktop);
        editor.workspace.replaceDocument(Document::withVolume(volume));
        editor.views.arrange({{0, 0}, {800, 600}});
        editor.prepareFrame();
    }

    Scene scene() const { return editor.scene(viewport, 1); }
    std::vector<Guide> guides() { return activeGuides(editor.document(), viewport, editor.tools); }
    FormMode& form() const { return *editor.modes.as<FormMode>(); }

    static Pointer at(const Viewport& view, Real3 point) {
        return {view.area.corner +
                view.view().project(point * defaultVoxelSize.metres()).value_or(Real2(-1))};
    }
    Pointer at(Real3 point) const { return at(viewport, point); }
    void run(const char* command) const { editor.workspace.commands.find(command)->run(); }

    void drag(const Pointer& from, const Pointer& to) {
        editor.input.press(MouseButton::Left, from);
        editor.input.release(MouseButton::Left, to);
    }
    void click(const Pointer& pointer) { drag(pointer, pointer); }

    /// Once all work is done.
    const Document& document() {
        do {
            editor.poll();
        } while (!editor.document().settled());
        return editor.document().store.shown();
    }
    Volume volume() { return volumeIn(document()); }
};

} // namespace tuff::test
