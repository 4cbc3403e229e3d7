#include "engine/animation/key_curve.hpp"
#include "engine/document/layer_tree.hpp"
#include "tests/support/jointed_figure.hpp"
#include "tests/support/puppets.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/editor/form_mode.hpp"

#include <fmt/format.h>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Animates an arm in a clip of 30 frames.
struct TimelineRig : WindowRig {
    LayerId arm = layerNamed(jointedFigure(), "Arm L").value();

    const Clip& clip() { return *document().clips.front(); }
    const KeyCurve& curve() { return *clip().find(arm, Channel::Rotation); }
    std::vector<long> frames() {
        std::vector<long> found;
        for (const Keyframe& key : curve()) {
            found.push_back(std::lround(key.time * 30));
        }
        return found;
    }
    QPoint onRuler(double frame) { return control("timeline.ruler", {frame / 30, 0.5}); }
    QPoint inRow(const std::string& row, double frame) {
        return {onRuler(frame).x(), control("timeline.row." + row).y()};
    }
    QPoint onArm(double frame) { return inRow(fmt::format("{}", static_cast<unsigned>(arm)), frame); }
};

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void generatingReplacesOnlyTheTickedClips() {
        WindowRig editor;
        editor.load(withPuppet({}, RigTemplate::Biped, 4));
        editor.menu("animate.generate-clips");
        editor.click("clips");
        editor.click("clips.idle");
        editor.core().modes.commit();
        editor.settle();
        const Document before = editor.document();
        QVERIFY(before.clips.size() == 6 && !findClip(before, "idle"));

        editor.core().formMemory.clear();
        editor.menu("mode.animate");
        // The form plays the clip on show, and a window that plays never settles.
        editor.workspace().commands.find("animate.generate-clips")->run();
        editor.open().playhead.stop();
        editor.settle();
        editor.core().modes.as<FormMode>()->set("speed", 0.5);
        editor.core().modes.commit();
        editor.settle();
        QCOMPARE(editor.document().clips[0]->length, 2 * before.clips[0]->length);
        QVERIFY(editor.document().clips.size() == 6 && editor.document().clips[1] == before.clips[1]);
    }

    static void animatesByMouseAndKeys() {
        using Frames = std::vector<long>;
        TimelineRig editor;
        editor.load(jointedFigure());
        editor.open().chooseLayer(editor.arm);
        editor.key("Ctrl+Shift+A");
        editor.click("animate.add-clip");
        editor.click("animate.set-key");
        editor.click(editor.onRuler(5.3));
        editor.key("Ctrl+K");
        QCOMPARE(editor.frames(), (Frames{0, 5}));

        const std::size_t steps = editor.steps();
        editor.press(editor.onArm(5));
        editor.move(editor.onArm(9));
        editor.key("Esc");
        editor.release(editor.onArm(9));
        QCOMPARE(editor.steps(), steps);
        editor.drag(editor.onArm(5), editor.onArm(4));
        editor.drag(editor.onArm(0), editor.onArm(10), Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(editor.frames(), (Frames{0, 4, 10}));
        editor.drag(editor.onArm(14), editor.onArm(-0.6));
        const QPoint handle = editor.control("timeline.scale-end");
        editor.drag(handle, handle + editor.onRuler(10) - editor.onRuler(0));
        QCOMPARE(editor.frames(), (Frames{0, 8, 20}));
        QCOMPARE(editor.steps(), steps + 3);

        editor.click(editor.onArm(8));
        editor.key("Ctrl+C");
        editor.click(editor.onRuler(25));
        editor.key("Ctrl+V");
        QCOMPARE(editor.frames(), (Frames{0, 8, 20, 25}));
        editor.key("Del");
        QCOMPARE(editor.frames(), (Frames{0, 8, 20}));

        editor.click(editor.onArm(8));
        editor.click("animate.curves");
        const QPoint key = editor.control("curve.key");
        editor.drag(key, key - QPoint(0, 30));
        QVERIFY(editor.curve()[1].value.x > 0 && editor.curve()[1].value.y == 0);
        editor.enter("timeline.value.x", "45");
        editor.key("Esc");
        QCOMPARE(editor.curve()[1].value.x, 45.0);
        const QPoint out = editor.control("curve.handle-out");
        editor.drag(out, out - QPoint(0, 12));
        // The key was a peak, and the curve now rises through it.
        QVERIFY(valueAt(editor.curve(), 7.8 / 30).x < 45 && valueAt(editor.curve(), 8.2 / 30).x > 45);
        editor.press(editor.control("curve.key"), Qt::RightButton);
        editor.release(editor.control("curve.key"), Qt::RightButton);
        editor.click("menu.animate.curve.step");
        QVERIFY(editor.curve()[1].interpolation == Interpolation::Step);
        editor.key("Ctrl+Shift+K");

        editor.click("animate.add-event");
        editor.type("step");
        editor.key("Return");
        editor.drag(editor.inRow("events", 25), editor.inRow("events", 15));
        QVERIFY(editor.clip().events == (std::vector<ClipEvent>{{0.5, "step"}}));
        editor.doubleClick(editor.inRow("events", 15));
        editor.type("stamp");
        editor.key("Return");
        QCOMPARE(editor.clip().events.front().name, "stamp");
        editor.key("Del");
        QVERIFY(editor.clip().events.empty());
    }
};

TUFF_TEST_CASE(TimelineTest)
#include "timeline_test.moc"
