#include "tests/support/clip_scenes.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/modes/render/render_mode.hpp"

#include <QImageReader>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A post on a white floor. Its picture is a thin strip, which is quick to trace.
Document postOnAFloor() {
    Document document = Document::withVolume(filled(
        filled({}, {{-12, 0, -12}, {12, 1, 12}}, Voxel(1, {255, 255, 255})), {{-1, 1, -1}, {1, 6, 1}}, red));
    Stage{.width = 96, .height = 24, .samples = 2, .denoiser = Denoiser::Builtin}.storeIn(document);
    return document;
}

void waitForTheTrace(WindowRig& editor) {
    editor.settle();
    TUFF_ASSERT(QTest::qWaitFor([&] { return editor.mode<RenderMode>()->tracer().finished(); }, 240'000));
    editor.settle();
}

} // namespace

class RenderModeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theLivePictureFollowsEditsAndTheStage() {
        WindowRig editor;
        editor.load(postOnAFloor());
        editor.key("F6");
        waitForTheTrace(editor);
        const Real3 floor(6.5, 1, 6.5);
        const QColor byDay = editor.pixel(floor);
        QVERIFY(byDay.green() > 200);

        editor.click("render.stage.night");
        waitForTheTrace(editor);
        QVERIFY(editor.steps() == 1 && editor.pixel(floor).green() < 130);
        editor.menu("undo");
        waitForTheTrace(editor);
        QCOMPARE(editor.pixel(floor), byDay);

        editor.tools().colour = blue.colour();
        editor.click(editor.at(floor));
        waitForTheTrace(editor);
        QVERIFY(editor.volume().at({6, 1, 6}).solid() && editor.pixel({6.5, 2, 6.5}).red() < 100);
    }

    static void theSunIsDraggedInTheViewAsOneStep() {
        WindowRig editor;
        editor.load(postOnAFloor());
        editor.menu("mode.render");
        const ScreenRect& area = editor.viewport().area;
        const QPoint ball = QPointF(area.corner.x + 76, area.corner.y + area.size.y - 76).toPoint();
        editor.drag(ball + QPoint(-20, -20), ball);
        // The middle of the ball is straight behind the camera.
        QVERIFY(editor.steps() == 1 && glm::distance(Stage::of(editor.document()).towardsSun(),
                                                     editor.viewport().view().axes[2]) < 0.03);

        editor.press(ball + QPoint(30, -10));
        editor.move(ball + QPoint(35, -10));
        editor.key("Esc");
        editor.release(ball);
        QVERIFY(editor.steps() == 1 && editor.mode<RenderMode>()->stage() == Stage::of(editor.document()));
    }

    static void aCameraKeepsItsViewAndItsFocus() {
        WindowRig editor;
        editor.load(postOnAFloor());
        editor.menu("mode.render");
        editor.click("render.page.camera");
        editor.click("render.focus");
        editor.click(editor.at({0, 6, 0}));
        const Stage focused = Stage::of(editor.document());
        QVERIFY(focused.depthOfField &&
                glm::distance(focused.focus.value_or(Real3(9)), Real3(0, 0.6, 0)) < 0.1);

        editor.click("render.save-camera");
        const View saved = editor.viewport().view();
        editor.enter("camera_name", "Hero");
        editor.menu("side.top");
        editor.enter("aperture", "1");
        editor.click("render.camera.0");
        QVERIFY(Stage::of(editor.document()).cameraNamed("Hero") &&
                Stage::of(editor.document()).lens() == focused.lens());
        QVERIFY(glm::distance(editor.viewport().view().eye(), saved.eye()) < 1e-6 &&
                !editor.viewport().view().orthographic);
    }

    static void aPictureHasTheStagesSizeAndATurntableItsFrames() {
        WindowRig editor;
        editor.load(postOnAFloor());
        editor.willChooseFile(editor.folder / "a.png");
        editor.menu("render.picture");
        const Image picture = decodePng(readFile(editor.folder / "a.png").value()).value();
        QVERIFY(picture.width == 96 && picture.height == 24 &&
                picture.at(48, 12).colour.g < picture.at(48, 12).colour.r / 2);

        editor.menu("render.animation");
        editor.enter("frames", "3");
        editor.enter("height", "8");
        editor.willChooseFile(editor.folder / "a.gif");
        editor.click("form.accept");
        QImageReader gif(qtPathOf(editor.folder / "a.gif"));
        QVERIFY(gif.imageCount() == 3 && gif.size() == QSize(32, 8));
    }

    static void closingAsksAboutAnUnfinishedRender() {
        WindowRig editor;
        editor.load(postOnAFloor());
        editor.workspace().run(
            {"set-stage", {}, {{"samples", std::int64_t{65'536}}, {"height", std::int64_t{999}}}});
        editor.settle();
        editor.hurries = true;
        editor.willChooseFile(editor.folder / "a.png");
        editor.menu("render.picture");
        editor.willPress("Cancel");
        editor.window().close();
        QTRY_VERIFY_WITH_TIMEOUT(editor.lastMessage().contains("render"), 60'000);
        QVERIFY(editor.window().isVisible() && editor.core().progress());
    }

    static void theOrdinaryViewFollowsTheStage() {
        WindowRig editor;
        editor.load(postOnAFloor());
        const Real3 left(-3, 1, 0);
        const auto light = [&](const Values& changes) {
            editor.workspace().run({"set-stage", {}, changes});
            editor.settle();
            return editor.pixel(left).green();
        };
        QVERIFY(shows(editor.pixel(left), {255, 255, 255}));
        QVERIFY(light({{"sun_azimuth", 90.0}}) < 200);
        QVERIFY(std::abs(light({{"sun_azimuth", -90.0}, {"exposure", -2.0}}) - 128) < 4);
    }

    static void layersShadeEachOtherWhereTheyMeet() {
        WindowRig editor;
        Document document = sceneOf({boxLayer(1, "Post", {{-2, 1, -2}, {2, 6, 2}}),
                                     boxLayer(2, "Floor", {{-8, 0, -8}, {8, 1, 0}}),
                                     boxLayer(3, "More floor", {{-8, 0, 0}, {8, 1, 8}})});
        editor.load(document);
        QVERIFY(editor.pixel({0, 1, 2.25}).red() < red.colour().r - 15);
        // Layers that only lie side by side leave no seam.
        QVERIFY(shows(editor.pixel({-6, 1, 0}), red.colour()) &&
                shows(editor.pixel({0, 1, 6}), red.colour()));
    }
};

TUFF_TEST_CASE(RenderModeTest)
#include "render_mode_test.moc"
