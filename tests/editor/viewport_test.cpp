#include "tests/support/editor_rig.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class ViewportTest : public QObject {
    Q_OBJECT

    static inline const Volume slab = filled({}, {{-40, 0, -40}, {40, 3, 40}}, red);

private Q_SLOTS:
    static void meshesKeepTheirVoxelSizeUntilTheyAreMadeAgain() {
        EditorRig rig(lopsided());
        rig.document();
        auto transaction = rig.editor.document().store.begin();
        transaction->document.changeLayer(firstLayer, [](Layer& layer) {
            layer.voxelSize = {300'000};
            layer.content = VolumeContent{volumeOf({{Int3(0), red}})};
        });
        QVERIFY(transaction->commit("Coarsen").has_value());
        QVERIFY(rig.scene().volumes.at(0).placement.voxelSize == defaultVoxelSize);
        rig.document();
        QCOMPARE(rig.scene().volumes.at(0).placement.voxelSize.micrometres, 300'000);
    }

    static void aFastStrokeHasNoGapsAndDoesNotClimb() {
        EditorRig rig(slab);
        rig.editor.input.press(MouseButton::Left, rig.at({-34.5, 3, 20.5}));
        rig.editor.input.move(rig.at({35.5, 3, -29.5}));
        QCOMPARE(rig.volume().solidCount(), slab.solidCount() + 121);
        rig.editor.input.release(MouseButton::Left, rig.at({35.5, 3, -29.5}));
        QCOMPARE(rig.volume().solidCount(), slab.solidCount() + 121);
        QCOMPARE(rig.volume().bounds().max.y, 4);
        QCOMPARE(rig.editor.document().store.history().steps().size(), 1U);
    }

    static void aStrokeOffALedgeBuildsNoBridge() {
        EditorRig rig(filled({}, {{0, 30, 0}, {8, 31, 8}}, red));
        rig.viewport.camera = {.target = {0.4, 3, 0.4}, .pitch = 1.2, .distance = 8};
        rig.drag(rig.at({4, 31, 4}), rig.at({4, 31, -6}));
        QVERIFY(cropped(rig.volume(), {{-99, 1, -99}, {99, 30, 99}}).empty());
        QCOMPARE(rig.volume().bounds().min.y, 0);
    }

    static void aLargeBrushRestsOnTheGround() {
        for (const int size : {4, 5}) {
            EditorRig rig;
            rig.editor.tools.options["brush"]["size"] = whole(size);
            rig.click(rig.at({0.5, 0, 0.5}));
            QCOMPARE(rig.volume().bounds().min.y, 0);
            QCOMPARE(rig.volume().solidCount(), std::uint64_t{1} * size * size * size);
        }
    }

    static void aBoxIsDraggedAndThenRaisedOrSunk() {
        EditorRig rig(slab);
        rig.run("tool.box");
        rig.drag(rig.at({-5.5, 3, -2.5}), rig.at({4.5, 3, 6.5}));
        rig.editor.input.move(rig.at({4.5, 8, 6.5}));
        QCOMPARE(rig.editor.input.measurement(), "11 × 6 × 10");
        rig.click(rig.at({4.5, 8, 6.5}));
        const Volume raised = filled(slab, {{-6, 3, -3}, {5, 9, 7}}, Palette::standard().voxel(1));
        QVERIFY(rig.volume() == raised);

        rig.run("mode.erase");
        rig.drag(rig.at({20.5, 3, 20.5}), rig.at({22.5, 3, 23.5}));
        rig.click(rig.at({22.5, 2, 23.5}));
        QVERIFY(rig.volume() == filled(raised, {{20, 1, 20}, {23, 3, 24}}, {}));
    }

    static void toolsUseTheActiveLayersGrid() {
        EditorRig rig;
        Document document = Document::withVolume({});
        document.changeLayer(firstLayer,
                             [](Layer& layer) { layer.transform = {{{1, 0, 2}, {-1, 1, 1}}, {5, 0, 0}}; });
        document.layers.emplace_back(Layer{document.takeLayerId(), "Floor", VolumeContent{slab}});
        rig.editor.workspace.replaceDocument(document);
        rig.click(rig.at({2.5, 3, 1.5}));
        QVERIFY(rig.volume().bounds() == Box::spanning({3, 2, 1}, {3, 2, 1}));
    }

    static void aLockedLayerSaysWhy() {
        EditorRig rig(slab);
        rig.editor.run("set-layer", {{"locked", true}});
        rig.document();
        rig.click(rig.at({0, 3, 0}));
        QCOMPARE(rig.editor.workspace.messages.notice()->text, "\"Layer 1\" is locked; unlock it to edit it");
        QVERIFY(rig.volume() == slab);
    }

    static void zoomAndPanKeepThePointUnderThePointer() {
        EditorRig rig(slab);
        const Real3 point(25, 3, -10);
        const Pointer before = rig.at(point);
        const double distance = rig.viewport.view().distance;
        rig.editor.input.zoom(5, before);
        QVERIFY(rig.viewport.view().distance < distance / 2);
        QVERIFY(glm::distance(rig.at(point).position, before.position) < 0.1);

        const Real3 target = rig.viewport.view().target / defaultVoxelSize.metres();
        rig.editor.input.press(MouseButton::Middle, {{400, 300}});
        rig.editor.input.release(MouseButton::Middle, {{450, 280}});
        QVERIFY(glm::distance(rig.at(target).position, Real2(450, 280)) < 0.1);
    }

    static void frameAllShowsEveryCorner() {
        const Box box{{1000, -50, 3}, {1400, 20, 9}};
        const EditorRig rig(filled({}, box, red));
        for (const Real3& corner : WorldBox{box.min, box.max}.corners()) {
            const Real2 seen = rig.at(corner).position;
            QVERIFY(seen.x > 0 && seen.x < 800 && seen.y > 0 && seen.y < 600);
        }
        QVERIFY(glm::distance(rig.at(box.min).position, rig.at(box.max).position) > 400);
    }
};

TUFF_TEST_CASE(ViewportTest)
#include "viewport_test.moc"
