#include "engine/volume/transform.hpp"
#include "tests/support/editor_rig.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

/// The editor must act the same on a layer whose grid is turned as on one with the world's grid.
class TurnedLayerTest : public QObject {
    Q_OBJECT

    static Volume model() {
        return filled(filled({}, {Int3(0), {12, 4, 8}}, red), {Int3(0), {2, 6, 4}}, blue);
    }

    static void compare(const std::function<std::string(EditorRig&)>& act) {
        EditorRig plain(model());
        const std::string wanted = act(plain);
        QVERIFY(merged(plain.document()) != model());
        for (const AxisMap& axes : {AxisMap{{2, 1, 0}, {1, 1, -1}}, AxisMap{{1, 2, 0}, {-1, 1, 1}}}) {
            const GridTransform place{axes, {7, -3, 20}};
            Document document = Document::withVolume(*transformed(model(), place.inverse(), {}));
            document.changeLayer(firstLayer, [&](Layer& layer) { layer.transform = place; });
            EditorRig turned(model());
            const Camera camera = turned.viewport.camera;
            turned.editor.workspace.replaceDocument(document);
            turned.viewport.camera = camera;
            QCOMPARE(act(turned).c_str(), wanted.c_str());
            QVERIFY(merged(turned.document()) == merged(plain.document()));
        }
    }

private Q_SLOTS:
    static void keysTurnFlipNudgeAndDuplicateInTheWorld() {
        for (const char* command :
             {"rotate.x", "rotate.y", "flip.x", "nudge.right", "nudge.up", "duplicate"}) {
            compare([command](EditorRig& rig) {
                rig.run("select.all");
                rig.run(command);
                return "";
            });
        }
    }

    static void theGizmoMovesAndTurnsInTheWorld() {
        // The gizmo stands in the middle of the model, and has one size on the screen.
        const auto onGizmo = [](const EditorRig& rig, Real3 offset) {
            const Real3 middle(6, 3, 4);
            return rig.at(middle + offset * (10 * rig.viewport.view().scaleAt(middle / 10.0)));
        };
        for (const Real3 arrow : {Real3(95, 0, 0), Real3(0, 95, 0), Real3(0, 0, 95)}) {
            compare([&](EditorRig& rig) {
                rig.run("tool.move");
                const Pointer end = onGizmo(rig, 2.0 * arrow);
                rig.editor.input.press(MouseButton::Left, onGizmo(rig, arrow));
                rig.editor.input.move(end);
                const std::string shown = rig.editor.input.measurement();
                rig.editor.input.release(MouseButton::Left, end);
                return shown;
            });
        }
        compare([&](EditorRig& rig) {
            rig.run("tool.move");
            rig.click(onGizmo(rig, {42.4, 0, 42.4}));
            return rig.editor.document().store.history().steps().back()->label;
        });
    }

    static void mirrorsAndFiguresNameTheWorldsAxes() {
        compare([](EditorRig& rig) {
            rig.run("tool.cone");
            rig.run("mirror.x");
            rig.editor.input.move(rig.at({7.5, 4, 1.5}));
            std::string shown = formatValue(rig.editor.input.cursorCell().value_or(Int3(0)));
            rig.drag(rig.at({7.5, 4, 1.5}), rig.at({9.5, 4, 5.5}));
            rig.editor.input.move(rig.at({9.5, 10, 5.5}));
            shown += rig.editor.input.measurement() + rig.guides().at(0).label();
            rig.click(rig.at({9.5, 10, 5.5}));
            return shown;
        });
    }

    static void cropAsksForTheWorldsCells() {
        compare([](EditorRig& rig) {
            rig.run("model.crop");
            const std::string shown = formatValue(rig.form().values().at("end"));
            rig.form().set("start", Int3(3, 1, 2));
            rig.editor.modes.commit();
            return shown;
        });
    }
};

TUFF_TEST_CASE(TurnedLayerTest)
#include "turned_layer_test.moc"
