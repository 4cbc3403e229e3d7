#include "tests/pictures/pictures.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/tutorial.hpp"
#include "ui/modes/animate/animate_mode.hpp"
#include "ui/modes/render/render_mode.hpp"
#include "ui/shell/window/resource_files.hpp"

#include <QDateTime>
#include <QPainter>

namespace tuff::test {
namespace {

QImage wholeWindow(WindowRig& editor) {
    editor.workspace().messages.inform("");
    editor.move({2, 2});
    TUFF_ASSERT(QTest::qWaitFor([&] { return !editor.workspace().messages.notice(); }));
    editor.move({3, 3});
    return editor.window().grab().toImage();
}

QImage viewportOf(WindowRig& editor) {
    const QImage whole = wholeWindow(editor);
    const ScreenRect& area = editor.window().widget().frame().views;
    const QRectF place(area.corner.x, area.corner.y, area.size.x, area.size.y);
    return whole.copy(place.toRect().translated(editor.window().widget().pos()));
}

QImage sideBySide(const std::vector<QImage>& pictures, QSize part) {
    QImage row(part.width() * static_cast<int>(pictures.size()), part.height(), QImage::Format_RGB32);
    QPainter painter(&row);
    for (int i = 0; i < std::ssize(pictures); ++i) {
        QRect middle(QPoint(), part);
        middle.moveCenter(pictures[i].rect().center() + QPoint(0, 20));
        painter.drawImage(QPoint(i * part.width(), 0), pictures[i], middle);
    }
    return row;
}

Path example(const char* name) {
    return resourceFolder() / "examples" / name;
}

void openCottage(WindowRig& editor) {
    editor.window().files().open(example("Cottage.tuff"), true);
    editor.settle();
}

void showCottage() {
    WindowRig editor;
    openCottage(editor);
    editor.key("Ctrl+E");
    keepPicture(wholeWindow(editor), "export.png");
    editor.key("Esc");

    editor.menu("model.break");
    editor.click(editor.control("pieces.slider", {0.5, 0.5}));
    editor.click(editor.control("explode.slider", {0.4, 0.5}));
    const QImage blocky = viewportOf(editor);
    editor.click("style.plane");
    keepPicture(sideBySide({blocky, viewportOf(editor)}, {540, 500}), "breaking.png");
    editor.click("form.cancel");

    editor.window().resize(1440, 860);
    editor.settle();
    editor.key("Home");
    editor.viewport().camera.distance *= 0.8;
    editor.click(tutorial::swatch(editor, 2, 1));
    editor.key("B");
    keepPicture(wholeWindow(editor), "editor.png");

    editor.key("Ctrl+4");
    editor.core().views.activate(*editor.core().views.all()[2]);
    editor.menu("clip.plane");
    keepPicture(viewportOf(editor), "views.png");
}

void showRenderMode() {
    WindowRig editor;
    editor.window().resize(1440, 860);
    openCottage(editor);
    editor.key("F6");
    editor.click("render.stage.sunset");
    TUFF_ASSERT(QTest::qWaitFor([&] { return editor.mode<RenderMode>()->tracer().finished(); }, 240'000));
    keepPicture(wholeWindow(editor), "render-mode.jpg");
}

void showStreet() {
    WindowRig editor;
    editor.window().resize(1440, 860);
    editor.window().files().open(example("Street.tuff"), true);
    editor.settle();
    editor.key("Tab");
    editor.open().chooseLayer(layerNamed(editor.document(), "Sign").value());
    editor.showPanel("library");
    keepPicture(wholeWindow(editor), "scenes.png");
}

void showTimeline() {
    WindowRig editor;
    editor.window().resize(1440, 860);
    editor.window().files().open(example("Walking Knight.tuff"), true);
    editor.settle();
    editor.menu("mode.animate");
    editor.core().modes.as<AnimateMode>()->showClip("walk");
    editor.open().chooseLayer(layerNamed(editor.document(), "LeftUpperArm").value());
    editor.click(editor.control("timeline.ruler", {0.1, 0.5}));
    editor.drag(editor.control("timeline.keys", {0.43, 0.42}), editor.control("timeline.keys", {0.8, 0.7}));
    keepPicture(wholeWindow(editor), "animation.png");
}

void showGenerators() {
    WindowRig editor;
    editor.menu("preset.limestone");
    keepPicture(wholeWindow(editor), "generate.jpg");
    editor.click("form.cancel");
    editor.menu("world.example.sky-to-deep");
    editor.click("world.generate");
    editor.click(editor.control("section", {0.5, 0.55}));
    keepPicture(wholeWindow(editor), "worlds/panel.jpg");
}

void showRecovery() {
    WindowRig editor;
    for (const char* name : {"Cottage.tuff", "Knight.tuff"}) {
        abandonJournal(journalFolder(), load(example(name)).value(), {name, false, true},
                       std::chrono::seconds(QDateTime::currentSecsSinceEpoch()));
    }
    editor.willAnswer([](QWidget& dialog) {
        keepPicture(dialog.grab().toImage(), "recovery.png");
        dialog.close();
    });
    editor.menu("file.recover");
}

void showTutorial() {
    WindowRig editor;
    std::vector<QImage> steps;
    for (const auto step : {tutorial::buildChest, tutorial::paintBands, tutorial::addLock}) {
        step(editor);
        steps.push_back(viewportOf(editor));
    }
    keepPicture(sideBySide(steps, {400, 330}), "tutorial-steps.png");
    editor.key("Home");
    tutorial::chooseExport(editor);
    keepPicture(wholeWindow(editor), "tutorial-export.png");
}

} // namespace

void takeScreenshots() {
    showTutorial();
    showCottage();
    showRenderMode();
    showStreet();
    showTimeline();
    showGenerators();
    showRecovery();
}

} // namespace tuff::test
