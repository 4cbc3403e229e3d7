#include "tests/support/editor_rig.hpp"
#include "tests/support/test_case.hpp"
#include "ui/viewport/gizmo.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

const Voxel stone = Palette::standard().voxel(1);

Pointer onGizmo(EditorRig& rig, Gizmo::Grip grip) {
    const Box box = rig.viewport.subject();
    const Gizmo gizmo(rig.viewport.view(),
                      {rig.editor.document().grid().toWorld(Real3(box.min + box.max) / 2.0)});
    for (int i = 0; i < 800 * 600; ++i) {
        const Int3 pixel(i % 800, i / 800, 0);
        if (gizmo.gripAt(pixel) == grip) {
            return {pixel};
        }
    }
    qFatal("The gizmo has no such grip");
}

} // namespace

class GuidesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void anOddWidthHasASpineOfOneAndAnEvenWidthOfTwo() {
        for (const int width : {7, 8}) {
            const Volume plate = filled({}, {{10, 0, 0}, {10 + width, 1, 4}}, red);
            EditorRig rig(plate);
            rig.run("mirror.x");
            rig.click(rig.at({13.5, 1, 1.5}));
            const Volume spine = filled(plate, {{13, 1, 1}, {width == 7 ? 14 : 15, 2, 2}}, stone);
            QVERIFY(rig.volume() == spine);
            rig.click(rig.at({10.5, 1, 3.5}));
            QVERIFY(rig.volume().at({9 + width, 1, 3}) == stone);
            rig.run("undo");
            QVERIFY(rig.volume() == spine);
        }
    }

    static void aMirrorIsDraggedInHalfVoxelsAndEscPutsItBack() {
        EditorRig rig(filled({}, {Int3(0), Int3(8)}, red));
        rig.run("mirror.x");
        const Real3 handle = rig.guides().front().handle();
        rig.editor.input.press(MouseButton::Left, rig.at(handle));
        rig.editor.input.move(rig.at(handle + Real3(3, 0, 0)));
        QCOMPARE(rig.editor.input.measurement(), "Mirror X at 7");
        rig.run("cancel");
        QCOMPARE(rig.editor.tools.symmetry.planes.x, 8);
        rig.editor.input.release(MouseButton::Left, rig.at(handle));
        rig.drag(rig.at(handle), rig.at(handle - Real3(1.5, 0, 0)));
        QCOMPARE(rig.editor.tools.symmetry.planes.x, 5);
        QCOMPARE(rig.volume().solidCount(), 512U);
    }

    static void aLockedWorkPlaneDrawsInMidAir() {
        const Volume post = filled({}, {Int3(0), {2, 6, 2}}, red);
        EditorRig rig(post);
        rig.editor.input.move(rig.at({1, 6, 1}));
        rig.run("plane.lock");
        rig.run("plane.up");
        rig.drag(rig.at({-5.5, 7, 3.5}), rig.at({3.5, 7, 3.5}));
        QVERIFY(rig.volume() == filled(post, {{-6, 7, 3}, {4, 8, 4}}, stone));
    }

    static void theWheelStepsThroughSlicesAndToolsStayInOne() {
        const Volume cube = filled({}, {Int3(0), Int3(8)}, red);
        EditorRig rig(cube);
        rig.run("clip.slice");
        const double distance = rig.viewport.view().distance;
        rig.editor.input.wheel(2, {});
        QCOMPARE(rig.viewport.view().distance, distance);
        rig.run("mode.erase");
        rig.editor.tools.options["brush"]["size"] = whole(3);
        rig.click(rig.at({2.5, 6, 4.5}));
        QVERIFY(rig.volume() == filled(cube, {{1, 5, 3}, {4, 6, 6}}, {}));
    }

    static void aSoloLayerAloneIsPicked() {
        EditorRig rig;
        Document document = Document::withVolume(filled({}, {Int3(0), Int3(4)}, red));
        document.layers.emplace_back(
            Layer{document.takeLayerId(), "Shell", VolumeContent{filled({}, {Int3(-1), Int3(5)}, blue)}});
        rig.editor.workspace.replaceDocument(document);
        rig.run("tool.picker");
        rig.click(rig.at({2, 4, 2}));
        QVERIFY(rig.editor.tools.colour == blue.colour());
        rig.run("layer.solo");
        rig.click(rig.at({2, 4, 2}));
        QVERIFY(rig.editor.tools.colour == red.colour());
    }

    static void theGizmoTurnsTheWayThePointerGoesAndFlips() {
        const Volume plate = filled({}, {{-3, 0, -3}, {3, 1, 3}}, red);
        const auto marked = [&](int x, int z) {
            return filled(plate, Box::spanning({x, 0, z}, {x, 0, z}), blue);
        };
        EditorRig rig(marked(2, 1));
        rig.run("tool.move");
        rig.run("side.top");
        // Clockwise in the picture, where +Z is down.
        const Pointer from = onGizmo(rig, {Gizmo::Grip::Kind::Ring, 1});
        const Real2 centre = rig.at({0, 0.5, 0}).position;
        const Real2 arm = from.position - centre;
        rig.drag(from, {centre + Real2(-arm.y, arm.x)});
        QVERIFY(rig.volume() == marked(-2, 2));
        rig.click(onGizmo(rig, {Gizmo::Grip::Kind::Flip, 2}));
        QVERIFY(rig.volume() == marked(-2, -3));
    }

    static void aHiddenLayerAndAMaskSayWhyNothingHappens() {
        EditorRig rig(filled({}, {Int3(0), Int3(8)}, red));
        rig.run("select.all");
        rig.document();
        rig.click(rig.at({4, 8, 4}));
        QVERIFY(rig.editor.workspace.messages.notice()->text.ends_with(
            "only inside the selection; Ctrl+D drops it"));
        rig.run("layer.hide");
        rig.document();
        rig.click(rig.at({4, 0, 4}));
        QVERIFY(rig.editor.workspace.messages.notice()->text.starts_with("\"Layer 1\" is hidden"));
    }

    static void flightMovesTheEyeAndLookingDoesNot() {
        EditorRig rig(lopsided());
        Navigator& navigator = rig.viewport.navigator;
        const View before = rig.viewport.view();
        rig.run("view.fly");
        navigator.hold(Navigator::MoveKey::Forward, true);
        navigator.advance(0.5);
        const Real3 eye = rig.viewport.view().eye();
        QVERIFY(glm::dot(glm::normalize(eye - before.eye()), before.axes[2]) < -0.999);
        navigator.drag(Navigator::Drag::Orbit, {90, 10});
        QVERIFY(glm::distance(rig.viewport.view().eye(), eye) < 1e-9);
        QVERIFY(rig.viewport.view().axes != before.axes);
    }

    static void aTrackpadOrbitsPansAndZooms() {
        EditorRig rig(lopsided());
        const Camera& camera = rig.viewport.camera;
        const Camera before = camera;
        rig.editor.input.swipe({30, 0}, {});
        QVERIFY(camera.yaw != before.yaw && camera.target == before.target);
        rig.editor.input.swipe({30, 0}, {.shift = true});
        QVERIFY(camera.target != before.target && camera.distance == before.distance);
        rig.editor.input.swipe({0, 30}, {.control = true});
        QVERIFY(camera.distance < before.distance);
    }
};

TUFF_TEST_CASE(GuidesTest)
#include "guides_test.moc"
