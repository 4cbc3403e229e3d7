#include "engine/document/stage/stage_presets.hpp"
#include "engine/operations/picture_input.hpp"
#include "engine/parameters/forms.hpp"
#include "ui/modes/render/render_jobs.hpp"
#include "ui/modes/render/render_mode.hpp"

namespace tuff {
namespace {

void loadSky(Editor& editor, Desktop& desktop, const Path& path) {
    desktop.jobs().add<OperationInput>(
        [path](Progress& progress) { return readSkyInput(path, progress); },
        [&editor, &desktop, number = editor.workspace.documentNumber()](Result<OperationInput> read) {
            if (read && number == editor.workspace.documentNumber()) {
                editor.workspace.run({.name = "load-sky", .input = Shared(std::move(*read))});
            } else if (!read && read.error().kind != Error::Kind::Cancelled) {
                desktop.showError("The sky could not be loaded", read.error());
            }
        });
}

void addSkyCommands(Editor& editor, Desktop& desktop) {
    const FileKind kind{"Panoramas", {".hdr", ".exr"}};
    Commands& commands = editor.workspace.commands;
    commands.add({"render.load-sky", "Load Sky Picture…", {}, [&editor, &desktop, kind] {
                      if (const std::optional<Path> path =
                              desktop.askFileToOpen("Load Sky Picture", kind, {})) {
                          loadSky(editor, desktop, *path);
                      }
                  }});
    commands.add({"render.remove-sky",
                  "Remove Sky Picture",
                  {},
                  [&editor] { editor.workspace.run({"remove-sky"}); },
                  {{[&editor] { return Stage::of(editor.document().store.current()).skyPicture.has_value(); },
                    "There is no sky picture"}}});
    for (const std::string& extension : kind.extensions) {
        editor.fileOpeners[extension] = [&editor, &desktop](const Path& path) {
            loadSky(editor, desktop, path);
        };
    }
}

} // namespace

void addRenderMode(Editor& editor, Desktop& desktop) {
    Commands& commands = editor.workspace.commands;
    ModeSwitcher& modes = editor.modes;
    const auto running = [&modes] { return modes.as<RenderMode>() != nullptr; };
    const auto toggle = [running, &editor, &modes] {
        running() ? modes.cancel() : modes.enter<RenderMode>(std::ref(editor));
    };
    commands.add({"mode.render", "Render Mode", {"F6"}, toggle, {}, running});

    auto jobs = std::make_unique<RenderJobs>(editor, desktop);
    commands.add(
        {"render.picture", "Render Picture…", {"Shift+F6"}, [own = jobs.get()] { own->askForPicture(); }});
    commands.add({"render.animation", "Render Turntable or Clip…", {}, [own = jobs.get()] {
                      own->askForAnimation();
                  }});
    editor.visualizers.push_back(std::move(jobs));

    for (const std::string& name : stagePresetNames()) {
        const auto chosen = [&editor, name] {
            const Stage stage = Stage::of(editor.document().store.current());
            return withPreset(stage, name) == stage;
        };
        commands.add({"render.stage." + name,
                      labelFromName(name) + " Stage",
                      {},
                      [&editor, name] { editor.workspace.run({"set-stage", {}, {{"preset", name}}}); },
                      {},
                      chosen});
    }
    addSkyCommands(editor, desktop);

    const Preconditions inMode{{running, "Turn on Render Mode first"}};
    commands.add({"render.fit",
                  "Fit Model to Picture",
                  {},
                  [&modes] { modes.as<RenderMode>()->fitPicture(); },
                  inMode});
    commands.add(
        {"render.focus", "Click to Focus", {}, [&modes] { modes.as<RenderMode>()->awaitFocus(); }, inMode});
    commands.add({"render.save-camera",
                  "Save View as Camera",
                  {},
                  [&modes] { modes.as<RenderMode>()->saveCamera(); },
                  inMode});
}

} // namespace tuff
