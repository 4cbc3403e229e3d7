#include "engine/volume/transform.hpp"
#include "tests/support/bench_rig.hpp"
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

    static void compare(const std::function<std::string(BenchRig&)>& act) {
        BenchRig plain(model());
        const std::string wanted = act(plain);
        QVERIFY(merged(plain.document()) != model());
        for (const AxisMap& axes : {AxisMap{{2, 1, 0}, {1, 1, -1}}, AxisMap{{1, 2, 0}, {-1, 1, 1}}}) {
            const GridTransform place{axes, {7, -3, 20}};
            Document document = Document::withVolume(*transformed(model(), place.inverse(), {}));
            document.changeLayer(firstLayer, [&](Layer& layer) { layer.transform = place; });
            BenchRig turned(model());
            const Camera camera = turned.bench.document().camera;
            turned.bench.replaceDocument(document);
            turned.bench.document().camera = camera;
            QCOMPARE(act(turned).c_str(), wanted.c_str());
            QVERIFY(merged(turned.document()) == merged(plain.document()));
        }
    }

private Q_SLOTS:
    static void keysTurnFlipNudgeAndDuplicateInTheWorld() {
        for (const char* command :
             {"rotate.x", "rotate.y", "flip.x", "nudge.right", "nudge.up", "duplicate"}) {
            compare([command](BenchRig& rig) {
                rig.run("select.all");
                rig.run(command);
                return "";
            });
        }
    }

    static void theGizmoMovesAndTurnsInTheWorld() {
        // The gizmo stands in the middle of the model, and has one size on the screen.
        const auto onGizmo = [](const BenchRig& rig, Real3 offset) {
            const Real3 middle(6, 3, 4);
            return rig.at(middle + offset * (10 * rig.viewport.view().scaleAt(middle / 10.0)));
        };
        for (const Real3 arrow : {Real3(95, 0, 0), Real3(0, 95, 0), Real3(0, 0, 95)}) {
            compare([&](BenchRig& rig) {
                rig.run("tool.move");
                const Pointer end = onGizmo(rig, 2.0 * arrow);
                rig.viewport.press(MouseButton::Left, onGizmo(rig, arrow));
                rig.viewport.move(end);
                const std::string shown = rig.viewport.measurement();
                rig.viewport.release(MouseButton::Left, end);
                return shown;
            });
        }
        compare([&](BenchRig& rig) {
            rig.run("tool.move");
            rig.click(onGizmo(rig, {42.4, 0, 42.4}));
            return rig.bench.document().store.history().steps().back()->label;
        });
    }

    static void mirrorsAndFiguresNameTheWorldsAxes() {
        compare([](BenchRig& rig) {
            rig.run("tool.cone");
            rig.run("mirror.x");
            rig.viewport.move(rig.at({7.5, 4, 1.5}));
            std::string shown = formatValue(rig.viewport.cursorCell().value_or(Int3(0)));
            rig.drag(rig.at({7.5, 4, 1.5}), rig.at({9.5, 4, 5.5}));
            rig.viewport.move(rig.at({9.5, 10, 5.5}));
            shown += rig.viewport.measurement() + activeGuides(rig.bench).at(0).label();
            rig.click(rig.at({9.5, 10, 5.5}));
            return shown;
        });
    }

    static void cropAsksForTheWorldsCells() {
        compare([](BenchRig& rig) {
            rig.run("model.crop");
            const std::string shown = formatValue(rig.bench.form()->values.at("end"));
            rig.bench.form()->values["start"] = Int3(3, 1, 2);
            rig.bench.acceptForm();
            return shown;
        });
    }
};

TUFF_TEST_CASE(TurnedLayerTest)
#include "turned_layer_test.moc"
