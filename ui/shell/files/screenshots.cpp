#include "ui/shell/files/screenshots.hpp"

#include "ui/editor/form_mode.hpp"
#include "ui/modes/animate/clip_edits.hpp"
#include "ui/recording/recording.hpp"
#include "ui/shell/dialogs/dialogs.hpp"

// glad must come before Qt's OpenGL headers.
#include <glad/gl.h>

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QWidget>

#include <memory>

namespace tuff {
namespace {

struct ScreenshotOptions {
    enum class Kind { Png, Gif, Webp };

    Kind kind = Kind::Png;
    std::optional<int> rate;
    bool transparent = false;
    int scale = 1;
};

bool recordsClip(const Values& values) {
    const auto* kind = findValue<std::string>(values, "kind");
    return kind && *kind != "png";
}

ParameterTable<ScreenshotOptions> screenshotOptions() {
    return ParameterTable<ScreenshotOptions>()
        .add(&ScreenshotOptions::kind, {.name = "kind",
                                        .help = "What the view shows now, or the whole clip",
                                        .choices = {"png", "gif", "webp"},
                                        .label = "Save as",
                                        .choiceLabels = {{"png", "PNG"}, {"gif", "GIF"}, {"webp", "WebP"}}})
        .add(&ScreenshotOptions::rate, {.name = "rate",
                                        .help = "Frames a second, in place of the clip's own",
                                        .minimum = 1,
                                        .maximum = 60,
                                        .showsWhen = recordsClip})
        .add(&ScreenshotOptions::transparent, {.name = "transparent", .help = "No background and no ground"})
        .add(&ScreenshotOptions::scale,
             {.name = "scale", .help = "Times the view's size", .minimum = 1, .maximum = 4});
}

/// A PNG gets what the view shows now, and any other kind the whole clip.
Recording screenshotOf(const Editor& editor, Scene scene, const ScreenshotOptions& options) {
    const OpenDocument& open = editor.document();
    const Viewport& viewport = editor.views.active();
    const bool still = options.kind == ScreenshotOptions::Kind::Png;
    scene.selection.reset();
    scene.references.clear();
    scene.ghosts.clear();
    scene.playing = false;
    scene.extraAssets = still ? scene.extraAssets : nullptr;
    scene.appearance.transparentBackground = options.transparent;
    return {.document = open.store.current(),
            .clip = still ? std::nullopt : clipToOutput(open),
            .rate = options.rate,
            .scene = scene,
            .stage = Stage::of(open.store.current()),
            .shown = [still, now = scene.volumes, filter = open.layerFilter(),
                      clipping = viewport.clipping](const Document& posed) {
                return clipping.clipped(still ? now : filter.volumes(posed));
            }};
}

void saveRecording(const SideFileHost& host, const Path& path, const Recording& recording) {
    // Qt makes and destroys a surface only on the window's thread.
    const std::shared_ptr<QOffscreenSurface> surface(new QOffscreenSurface(),
                                                     [](QOffscreenSurface* old) { old->deleteLater(); });
    surface->create();
    writeSideFile(host, path, [recording, path, surface](Progress& progress) -> Result<Warnings> {
        QOpenGLContext context;
        if (!context.create() || !context.makeCurrent(surface.get())) {
            return fail("the graphics driver gives no second OpenGL context; use `tuff-cli render`");
        }
        return record(recording, path, progress).map([] { return Warnings(); });
    });
}

} // namespace

void addScreenshotCommand(const SideFileHost& host) {
    const auto save = [=](const Values& values) {
        const ScreenshotOptions options = screenshotOptions().bind(values).value();
        const FileKind kind = std::array<FileKind, 3>{
            {{"PNG", {".png"}}, {"GIF", {".gif"}}, {"WebP", {".webp"}}}}[static_cast<int>(options.kind)];
        // The view is still as it was beside the form, which hides the timeline.
        const Recording recording = screenshotOf(
            host.editor,
            host.editor.scene(host.editor.views.active(), host.window.devicePixelRatioF() * options.scale),
            options);
        if (const std::optional<Path> path =
                askFileToWrite(&host.window, "Save Screenshot",
                               host.files.suggestion("-screenshot" + kind.extensions.front()), kind)) {
            saveRecording(host, *path, recording);
        }
    };
    host.editor.workspace.commands.add(
        {"file.screenshot", "Save Screenshot or GIF…", {"F12"}, [=] {
             askForValues(host.editor,
                          {.title = "Save screenshot", .acceptLabel = "Save…", .memoryKey = "screenshot"},
                          screenshotOptions().parameters(), save);
         }});
}

} // namespace tuff
