#include "engine/document/extras.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/document/marker.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class GameDataTest : public QObject {
    Q_OBJECT

    static Document slab() { return Document::withVolume(filled({}, {{-8, 0, -8}, {8, 2, 8}}, red), "Slab"); }

private Q_SLOTS:
    static void aMarkerGoesWhereTheUserClicksAndCanBeChosenThere() {
        WindowRig rig;
        rig.load(slab());
        rig.menu("layer.marker");
        rig.click(rig.at({3, 2, -4.5}));
        rig.enter("name", "Spawn");
        rig.key("Return");
        const MarkerInWorld marker = shownMarkers(rig.document()).at(0);
        QVERIFY(glm::distance(marker.point, Real3(0.3, 0.2, -0.45)) < 1e-9 && rig.steps() == 1);
        QVERIFY(rig.document().find(marker.layer)->name == "Spawn" &&
                parentOf(rig.document(), marker.layer)->id == firstLayer);

        rig.menu("tool.object");
        rig.click(rig.at({-6, 2, 6}));
        QVERIFY(rig.open().activeLayer() == firstLayer);
        rig.click(rig.at({3, 2, -4.5}));
        QVERIFY(rig.open().activeLayer() == marker.layer);
        rig.key("Ctrl+Z");
        QVERIFY(shownMarkers(rig.document()).empty());
    }

    static void thePanelSetsAndRemovesProperties() {
        WindowRig rig;
        rig.load(slab());
        rig.menu("layer.game-properties");
        rig.enter("name", "health");
        rig.enter("value", "12");
        QVERIFY(extrasOf(*rig.document().find(firstLayer)) == (Values{{"health", whole(12)}}));
        rig.click("properties.set");
        rig.click("properties.remove.health");
        QVERIFY(extrasOf(*rig.document().find(firstLayer)).empty() && rig.steps() == 2);
    }

    static void theExportOffersAColliderAndGivesALevelOne() {
        WindowRig rig;
        rig.load(slab());
        rig.menu("export.glb");
        rig.click("export.suit-collider");
        QVERIFY(rig.form()->values().at("collider") == word("auto"));
        rig.key("Esc");

        rig.load(apply(slab(), "set-start", {{"at", Int3(0, 2, 0)}}).value());
        rig.menu("export.glb");
        rig.willChooseFile(rig.folder / "level.glb");
        rig.key("Return");
        QCOMPARE(Glb(rig.folder / "level.glb").names("nodes"),
                 (QStringList{"Slab_MeshCollider", "Slab", "Start"}));
    }
};

TUFF_TEST_CASE(GameDataTest)
#include "game_data_test.moc"
