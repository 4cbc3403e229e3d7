#include "tests/support/editor_rig.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A floor whose top is at 1 m, with something on it. The player is 6 voxels wide and 18 tall.
Document withFloor(const Box& obstacle = {}, Voxel voxel = green) {
    return Document::withVolume(filled(filled({}, {{-200, 0, -20}, {200, 10, 20}}, red), obstacle, voxel));
}

/// From 3 m above the origin, along X.
Real3 feetAfter(const Document& document, double seconds, Walker::Controls controls = {{1, 0, 0}}) {
    const Terrain terrain(document);
    Walker walker({{0, 3, 0}});
    walker.advance(terrain, {}, 2);
    walker.advance(terrain, controls, seconds);
    return walker.feet();
}

bool near(Real3 found, Real3 wanted) {
    return glm::distance(found, wanted) < 0.02;
}

} // namespace

class WalkerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void itFallsToTheFloorAndWalksOnIt() {
        QVERIFY(near(feetAfter(withFloor(), 0), {0, 1, 0}));
        QVERIFY(near(feetAfter(withFloor(), 1), {3.96, 1, 0}));
    }

    static void aThinWallStopsItAtAnySpeed() {
        const Document walled = withFloor({{30, 10, -20}, {31, 60, 20}});
        QVERIFY(near(feetAfter(walled, 9, {{1, 0, 0}, true}), {2.7, 1, 0}));
    }

    static void itTakesAStepButMustJumpALedge() {
        QVERIFY(near(feetAfter(withFloor({{20, 10, -20}, {200, 15, 20}}), 1), {3.96, 1.5, 0}));
        const Document ledge = withFloor({{20, 10, -20}, {200, 19, 20}});
        QVERIFY(near(feetAfter(ledge, 1), {1.7, 1, 0}));
        const Real3 jumped = feetAfter(ledge, 2, {{1, 0, 0}, false, true});
        QVERIFY(jumped.x > 3 && jumped.y > 1.88);
    }

    static void itFitsUnderARoofOfItsOwnHeightOnly() {
        QVERIFY(feetAfter(withFloor({{20, 28, -20}, {30, 40, 20}}), 1).x > 3.9);
        QVERIFY(feetAfter(withFloor({{20, 27, -20}, {30, 40, 20}}), 1).x < 1.72);
    }

    static void itPassesThroughWater() {
        Document pool = withFloor({{20, 10, -20}, {30, 40, 20}});
        Palette palette = *pool.palette;
        palette.entries[green.material()].name = "Water";
        pool.palette = Shared(palette);
        QVERIFY(feetAfter(pool, 2).x > 4);
    }

    static void aWalkBeginsAtTheStartAndGivesTheViewBack() {
        EditorRig rig(volumeIn(withFloor()));
        rig.editor.run("set-start", {{"at", Int3(50, 10, 0)}, {"facing", Int3(-1, 0, 0)}});
        QVERIFY(WorldStart::of(rig.document()).has_value());
        const Real3 before = rig.viewport.view().eye();
        rig.run("view.walk");
        rig.viewport.navigator.hold(Navigator::MoveKey::Forward, true);
        rig.viewport.navigator.advance(1);
        QVERIFY(near(rig.viewport.view().eye(), {5.05 - 3.96, 1 + 0.9 * 1.8, 0.05}));
        rig.run("view.walk");
        QVERIFY(rig.viewport.view().eye() == before);
    }
};

TUFF_TEST_CASE(WalkerTest)
#include "walker_test.moc"
