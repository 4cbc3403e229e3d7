#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QPointingDevice>

#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

const Box slabBox{{-8, 0, -8}, {8, 2, 8}};
const Volume slab = filled({}, slabBox, green);
const Box postBox{{2, 2, 2}, {4, 6, 4}};
const Volume slabAndPost = filled(slab, postBox, red);
const Voxel stone = Palette::standard().voxel(1);

void take(WindowRig& editor, const std::string& tool, const Volume& model = slab) {
    editor.load(Document::withVolume(model));
    editor.click("tool." + tool);
}

/// Spans the cells from (-4, 2, -4) to (4, 6, 4).
void dragBaseAndHeight(WindowRig& editor) {
    editor.drag(editor.at({-3.5, 2, -3.5}), editor.at({4.5, 2, 4.5}));
    editor.move(editor.at({4.5, 6, 4.5}));
    QCOMPARE(editor.core().input.measurement(), "9 × 5 × 9");
    editor.click(editor.at({4.5, 6, 4.5}));
}

Volume aboveSlab(WindowRig& editor) {
    return filled(editor.volume(), slabBox, {});
}

} // namespace

class ToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void shapesFillTheDraggedBox() {
        WindowRig editor;
        // For each shape, whether it has a corner of the base, a corner of the top, and an edge of each.
        for (const auto& [tool, expected] : {std::pair("box", std::array{true, true, true, true}),
                                             {"cylinder", {false, false, true, true}},
                                             {"cone", {false, false, true, false}},
                                             {"ellipsoid", {false, false, false, false}}}) {
            take(editor, tool);
            dragBaseAndHeight(editor);
            const Volume shape = aboveSlab(editor);
            QVERIFY2(shape.bounds() == Box::spanning({-4, 2, -4}, {4, 6, 4}), tool);
            QCOMPARE((std::array{shape.at({4, 2, 4}).solid(), shape.at({4, 6, 4}).solid(),
                                 shape.at({4, 2, 0}).solid(), shape.at({4, 6, 0}).solid()}),
                     expected);
            QCOMPARE(editor.steps(), 1U);
        }
        take(editor, "box");
        editor.click("hollow");
        dragBaseAndHeight(editor);
        QCOMPARE(aboveSlab(editor).solidCount(), 9U * 5 * 9 - 7 * 3 * 7);
    }

    static void lineAndShiftToErase() {
        WindowRig editor;
        take(editor, "line");
        editor.drag(editor.at({-4.5, 2, -4.5}), editor.at({-2.5, 2, -2.5}));
        QVERIFY(aboveSlab(editor) ==
                volumeOf({{{-5, 2, -5}, stone}, {{-4, 2, -4}, stone}, {{-3, 2, -3}, stone}}));
        editor.key("Ctrl+Z");
        editor.drag(editor.at({-4.5, 2, 3.5}), editor.at({5.5, 2, 3.5}), Qt::LeftButton, Qt::ShiftModifier);
        QVERIFY(editor.volume() == filled(slab, {{-5, 1, 3}, {6, 2, 4}}, {}));
    }

    static void aFaceIsPulledPushedAndPainted() {
        WindowRig editor;
        take(editor, "face", slabAndPost);
        editor.drag(editor.at({3, 6, 3}), editor.at({3, 9, 3}));
        QVERIFY(editor.volume() == filled(slab, {postBox.min, {4, 9, 4}}, red));
        editor.drag(editor.at({3, 9, 3}), editor.at({3, 4, 3}));
        const Volume stump = filled(slab, {postBox.min, Int3(4)}, red);
        QVERIFY(editor.volume() == stump);
        editor.key("G");
        editor.click(editor.at({3, 4, 3}));
        QVERIFY(editor.volume() == filled(stump, {{2, 3, 2}, Int3(4)}, stone));
    }

    static void fillPickerAndGradient() {
        WindowRig editor;
        take(editor, "picker", slabAndPost);
        editor.click(editor.at({3, 6, 3}));
        editor.click("tool.fill");
        editor.click(editor.at({-5, 2, 5}));
        QVERIFY(editor.volume() == filled(slabAndPost, slabBox, red));

        editor.click("tool.gradient");
        editor.drag(editor.at({-5.5, 2, 6.5}), editor.at({4.5, 2, 6.5}));
        QVERIFY(editor.volume().at({-8, 0, 0}) == red);
        QVERIFY(editor.volume().at({7, 0, 0}).colour() == (Rgb{255, 255, 255}));
        const int halfway = editor.volume().at({-1, 0, 0}).colour().g;
        QVERIFY(halfway > 100 && halfway < 200);
    }

    static void theClipboardIsStamped() {
        WindowRig editor;
        take(editor, "select-colour", slabAndPost);
        editor.click(editor.at({3, 6, 3}));
        QVERIFY(editor.document().selection == Selection(postBox));
        editor.key("Ctrl+C");
        editor.key("Ctrl+D");
        editor.click("tool.stamp");
        editor.click(editor.at({-4.5, 2, 3.5}));
        const Volume stamped = filled(aboveSlab(editor), postBox, {});
        QVERIFY(stamped == filled({}, stamped.bounds(), red) && stamped.bounds().size() == postBox.size());
        QVERIFY(stamped.at({-5, 2, 3}) == red);
    }

    static void sculptingToolsReshapeTheSurface() {
        WindowRig editor;
        const auto stroke = [&](const char* tool, const Volume& model, Real3 from) {
            take(editor, tool, model);
            editor.drag(editor.at(from), editor.at(from + Real3(1, 0, 0)));
            return editor.volume();
        };
        QVERIFY(stroke("inflate", slab, {0.5, 2, 0.5}).at({0, 2, 0}) == green);
        QVERIFY(!stroke("erode", slab, {0.5, 2, 0.5}).at({0, 1, 0}).solid());
        const Volume block = filled({}, {{-12, -8, -12}, {12, 2, 12}}, green);
        QVERIFY(stroke("smooth", filled(block, {{0, 2, 0}, {1, 3, 1}}, red), {0.5, 2, 1.5}) == block);
        QVERIFY(stroke("flatten", filled(block, {{0, 2, -1}, {2, 3, 1}}, red), {0.5, 2, 1.5}) == block);
    }

    static void selectionToolsAddSubtractAndMask() {
        WindowRig editor;
        take(editor, "select-box", slabAndPost);
        editor.drag(editor.at({-6.5, 2, -6.5}), editor.at({-4.5, 2, -3.5}));
        editor.click(editor.at({-4.5, 2, -3.5}));
        const Box patch{{-7, 1, -7}, {-4, 2, -3}};
        QVERIFY(editor.document().selection == Selection(patch));
        // Its marks are on the patch alone.
        const auto marked = [&](Real3 point) {
            const QRect around(editor.at(point) - QPoint(6, 6), QSize(13, 13));
            const QImage with = editor.picture().copy(around);
            editor.menu("view.selection");
            const QImage without = editor.picture().copy(around);
            editor.menu("view.selection");
            return with != without;
        };
        QVERIFY(marked({-5.5, 2, -5}) && !marked({5.5, 2, 5}));
        editor.click("tool.fill");
        editor.click(editor.at({-5.5, 2, -5}));
        QVERIFY(editor.volume() == filled(slabAndPost, patch, stone));

        const Box left{{-9, 0, 0}, {-6, 3, 3}};
        const Box right{{6, 0, 0}, {9, 3, 3}};
        take(editor, "select-rectangle", filled(filled({}, left, red), right, red));
        const QPoint middle = editor.at({-7.5, 1.5, 1.5});
        editor.drag(middle - QPoint(110, 110), middle + QPoint(110, 110));
        QVERIFY(editor.document().selection == Selection(left));
        editor.click("tool.select-connected");
        editor.click(editor.at({7.5, 3, 1.5}), Qt::ShiftModifier);
        QCOMPARE(editor.document().selection.cells().solidCount(), 54U);
        editor.click("tool.select-lasso");
        editor.press(middle + QPoint(0, -170), Qt::LeftButton, Qt::ControlModifier);
        editor.move(middle + QPoint(170, 110));
        editor.release(middle + QPoint(-170, 110));
        QVERIFY(editor.document().selection == Selection(right));
        QVERIFY(!editor.window().isWindowModified());
    }

    static void theGizmoMovesTheSelection() {
        WindowRig editor;
        take(editor, "select-colour", slabAndPost);
        editor.click(editor.at({3, 6, 3}));
        editor.click("tool.move");
        const QPoint arrow = editor.at({3, 4, 3}) - QPoint(0, 80);
        editor.drag(arrow, arrow + editor.at({3, 7, 3}) - editor.at({3, 4, 3}));
        QVERIFY(editor.volume() == filled(slab, postBox.moved({0, 3, 0}), red));
    }

    static void aPensPressureSetsTheSize() {
        WindowRig editor;
        const QPointingDevice pen("Pen", 1, QInputDevice::DeviceType::Stylus,
                                  QPointingDevice::PointerType::Pen, QInputDevice::Capability::Pressure, 1,
                                  1);
        for (const auto& [pressure, width] : {std::pair(1.0, 8), {0.5, 4}}) {
            take(editor, "brush");
            editor.tools().options["brush"]["size"] = std::int64_t{8};
            const QPoint point = editor.at({0.5, 2, 0.5});
            // Qt sends a mouse event after each tablet event that is not accepted.
            QTabletEvent touch(QEvent::TabletPress, &pen, point, point, pressure, 0, 0, 0, 0, 0, {},
                               Qt::LeftButton, Qt::LeftButton);
            QApplication::sendEvent(&editor.window().widget(), &touch);
            QVERIFY(!touch.isAccepted());
            editor.click(point);
            QCOMPARE(aboveSlab(editor).bounds().size().x, width);
        }
    }

    static void aHollowCubesFloorIsPaintedUnderItsClippedRoof() {
        WindowRig editor;
        const Volume room = filled(filled({}, {{-8, 0, -8}, {8, 8, 8}}, green), {{-7, 1, -7}, {7, 7, 7}}, {});
        take(editor, "brush", room);
        editor.click("clip.plane");
        editor.click("mode.paint");
        editor.tools().options["brush"]["size"] = std::int64_t{40};
        editor.click(editor.at({-2.5, 1, -2.5}));
        const Volume painted = editor.volume();
        QVERIFY(cropped(painted, {{-8, 4, -8}, {8, 8, 8}}) == cropped(room, {{-8, 4, -8}, {8, 8, 8}}));
        QVERIFY(painted.at({0, 0, 0}) == stone && painted.at({7, 3, 7}) == stone);
        editor.key("U");
        QVERIFY(shows(editor.pixel({-2.5, 1, -2.5}), stone.colour()));
        editor.key("H");
        QVERIFY(shows(editor.pixel({-2.5, 1, -2.5}), green.colour()));
    }

    static void theAxisWidgetAndTheNumberPadChooseSides() {
        WindowRig editor;
        editor.load(Document::withVolume(slab));
        const auto seenFrom = [&](Real3 side) {
            const View view = editor.viewport().view();
            return view.orthographic && glm::distance(view.axes[2], side) < 1e-3;
        };
        editor.click("axes.X");
        QVERIFY(seenFrom({1, 0, 0}));
        editor.key("Num+7");
        QVERIFY(seenFrom({0, 1, 0}) && !editor.tools().symmetry.mirrored[0]);
        editor.key("Num+1");
        QVERIFY(seenFrom({0, 0, 1}) && !editor.tools().symmetry.mirrored[0]);
        // The 3, with Num Lock off.
        editor.key("Num+PgDown");
        QVERIFY(seenFrom({1, 0, 0}));
        editor.key("1");
        QVERIFY(editor.tools().symmetry.mirrored[0]);
    }

    static void noKeymapGivesOneKeyToTwoCommands() {
        WindowRig editor;
        for (const std::string_view preset : Keymap::presets) {
            const Keymap keymap{std::string(preset)};
            std::set<QKeySequence> used;
            for (const Command& command : editor.workspace().commands) {
                for (const std::string& key : keymap.keysOf(command)) {
                    const QKeySequence keys(QString::fromStdString(key));
                    QVERIFY2(keys[0].key() != Qt::Key_unknown && used.insert(keys).second, key.c_str());
                }
                const bool isTool = command.name.starts_with("tool.") || command.name.starts_with("mode.");
                QVERIFY2(!isTool || !keymap.keysOf(command).empty(), command.name.c_str());
            }
        }
    }
};

TUFF_TEST_CASE(ToolsTest)
#include "tools_test.moc"
