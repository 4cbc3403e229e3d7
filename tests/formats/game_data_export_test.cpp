#include "engine/asset/build.hpp"
#include "engine/document/extras.hpp"
#include "engine/document/marker.hpp"
#include "tests/support/clip_scenes.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

Document withProperty(const Document& document, const char* name, const char* value,
                      LayerId layer = firstLayer) {
    return apply(document, "set-property", {{"name", word(name)}, {"value", word(value)}}, layer).value();
}

/// A turned arm with a marker on it, a marker by itself, and a start point.
Document markedScene() {
    Document document =
        sceneOf({boxLayer(1, "Arm", {Int3(0), {8, 2, 2}}), boxLayer(2, "Floor", {{0, -1, 0}, {9, 0, 9}})});
    document = apply(document, "add-marker",
                     {{"name", word("Grip")}, {"parent", word("Arm")}, {"at", vectorValue({8, 1, 1})}})
                   .value();
    document =
        apply(document, "add-marker", {{"name", word("Spawn")}, {"at", vectorValue({-3, 0, 2.5})}}).value();
    document =
        apply(document, "set-start", {{"at", Int3(4, 0, 6)}, {"facing", Int3(-1, 0, 0)}}, LayerId{2}).value();
    document.changeLayer(firstLayer, [](Layer& arm) { arm.pose.rotation = {0, 0, 90}; });
    return document;
}

} // namespace

class GameDataExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void markersAndTheStartAreNodesWhereTheyStand() {
        for (const Values& options : {Values(), Values{{"merge", true}}, Values{{"rig", word("skinned")}}}) {
            const Glb glb = Glb::of(markedScene(), options);
            QVERIFY(glm::distance(glb.placementOf("Grip")[3], glm::dvec4(-1, 8, 1, 1)) < 1e-6);
            QVERIFY(glm::distance(glb.placementOf("Spawn")[3], glm::dvec4(-3, 0, 2.5, 1)) < 1e-6);
            QVERIFY(glm::distance(glb.placementOf("Start")[3], glm::dvec4(4.5, 0, 6.5, 1)) < 1e-6);
            QVERIFY(glm::distance(glb.placementOf("Start")[2], glm::dvec4(-1, 0, 0, 0)) < 1e-6);
            QCOMPARE(glb.nodeNamed("Grip")["extras"], QJsonObject({{"marker", "point"}}));
            QCOMPARE(glb.nodeNamed("Start")["extras"],
                     QJsonObject({{"marker", "start"}, {"player_width", 0.6}, {"player_height", 1.8}}));
        }
        QVERIFY(Glb::of(markedScene(), {{"preset", word("unreal")}}).names("nodes").contains("SOCKET_Grip"));
    }

    static void withAFileForEachLayerEachMarkerIsInOne() {
        const TemporaryFolder folder;
        QVERIFY(save(markedScene(), folder / "a.glb", {{"split_layers", true}}));
        QCOMPARE(folder.names(), (std::vector<std::string>{"a_Arm.glb", "a_Floor.glb"}));
        QCOMPARE(Glb(folder / "a_Arm.glb").names("nodes"), (QStringList{"Grip", "Arm"}));
        QCOMPARE(Glb(folder / "a_Floor.glb").names("nodes"), (QStringList{"Floor", "Spawn", "Start"}));
    }

    static void aSocketInASkinIsAChildOfItsJoint() {
        const Document knight = load(sourceFile("resources/examples/Walking Knight.tuff")).value();
        const Glb glb = Glb::of(
            apply(knight, "add-marker", {{"name", word("Hat")}, {"parent", word("Head")}}, LayerId::None)
                .value(),
            {{"preset", word("godot")}});
        const int hat = static_cast<int>(glb.names("nodes").indexOf("Hat"));
        QVERIFY(glb.nodeNamed("Head")["children"].toArray().contains(hat));
        QVERIFY(!glb.item("skins", 0)["joints"].toArray().contains(hat));
    }

    static void propertiesArriveWithTheirTypes() {
        Document document = sceneOf({boxLayer(1, "Door", {Int3(0), Int3(2)}), linkLayer(2, "Other", 1, {})});
        for (const auto& [name, value] : {std::pair("hp", "5"),
                                          {"speed", "0.50"},
                                          {"open", "false"},
                                          {"code", "007"},
                                          {"far", "5000000000"},
                                          {"nan", "nan"},
                                          {"say \"木\"", "a\\b"}}) {
            document = withProperty(document, name, value);
        }
        document = withProperty(document, "hp", "9", LayerId{2});
        QJsonObject wanted{{"hp", 5},    {"speed", 0.5}, {"open", false},       {"code", "007"},
                           {"far", 5e9}, {"nan", "nan"}, {"say \"木\"", "a\\b"}};
        QCOMPARE(Glb::of(document).nodeNamed("Door")["extras"], wanted);
        wanted["hp"] = 9;
        QCOMPARE(Glb::of(document).nodeNamed("Other")["extras"], wanted);
        QVERIFY(failsWith(apply(document, "set-property", {{"name", word("collider")}, {"value", word("1")}}),
                          "another <name>"));
        QVERIFY(!extrasOf(*apply(document, "remove-property", {{"name", word("hp")}})->find(firstLayer))
                     .contains("hp"));
    }

    static void formatsWithoutThemSaySo() {
        const TemporaryFolder folder;
        const Document document = withProperty(markedScene(), "hp", "5");
        QVERIFY(save(document, folder / "a.tuff")->empty() &&
                load(folder / "a.tuff").value().layers == document.layers);
        QVERIFY(save(document, folder / "a.glb")->empty() && save(document, folder / "a.fbx")->empty());
        for (const char* name : {"a.obj", "a.vox"}) {
            const Warnings losses = save(document, folder / name).value();
            QVERIFY(losses.at(0) == "left out 2 markers" &&
                    losses.at(1) == "left out the game properties of 1 layer");
        }
    }

    static void aMarkerKeepsItsPlaceWhenItsLayerIsBakedOrMerged() {
        for (const char* operation : {"bake", "merge-layers"}) {
            const std::vector<MarkerInWorld> markers = shownMarkers(apply(markedScene(), operation).value());
            QCOMPARE(markers.size(), 2U);
            QVERIFY(glm::distance(markers[0].point, Real3(-0.1, 0.8, 0.1)) < 1e-6);
        }
    }

    static void theStartAndPropertiesOutliveTheirLayer() {
        Document level = sceneOf(
            {boxLayer(2, "Door", {Int3(0), {2, 5, 1}}), boxLayer(1, "Floor", {{0, -2, 0}, {9, 0, 9}})});
        level = apply(withProperty(withProperty(level, "hp", "5"), "hp", "7", LayerId{2}), "set-start",
                      {{"at", Int3(4, 0, 6)}})
                    .value();
        const Document knight = withProperty(
            Document::withVolume(merged(load(sourceFile("resources/examples/Knight.tuff")).value())), "hp",
            "5");
        for (const auto& [document, hp] :
             {std::pair(apply(level, "merge-layers", {}, LayerId{2}).value(), 5),
              {apply(level, "fracture").value(), 5},
              {apply(level, "boolean", {{"with", word("Floor")}, {"mode", word("union")}}, LayerId{2})
                   .value(),
               7}}) {
            QVERIFY(glm::distance(Glb::of(document).placementOf("Start")[3], glm::dvec4(4.5, 0, 6.5, 1)) <
                    1e-6);
            QVERIFY(extrasOf(*document.layers.back()) == (Values{{"hp", whole(hp)}}));
        }
        QVERIFY(extrasOf(*apply(knight, "auto-rig").value().layers.front()) == (Values{{"hp", whole(5)}}));
    }

    static void theStartGoesWithItsVoxels() {
        const Document floor = apply(Document::withVolume(filled({}, {{0, -2, 0}, {10, 0, 10}}, red)),
                                     "set-start", {{"at", Int3(1, 0, 6)}, {"facing", Int3(1, 0, 0)}})
                                   .value();
        const auto placeAfter = [&](const char* operation, const Values& arguments) {
            const Document moved = apply(floor, operation, arguments).value();
            const Glb glb = Glb::of(moved);
            return std::pair(Real3(glb.placementOf("Start")[3]) - Measure(glb.triangles()).low,
                             Real3(glb.placementOf("Start")[2]));
        };
        QVERIFY(glm::distance(placeAfter("scale", {{"factor", 2.0}}).first, Real3(3, 4, 13)) < 1e-5);
        QVERIFY(glm::distance(placeAfter("translate", {{"by", Int3(30, 5, 0)}}).first, Real3(1.5, 2, 6.5)) <
                1e-5);
        const auto [place, facing] = placeAfter("flip", {{"axis", word("x")}});
        QVERIFY(glm::distance(place, Real3(8.5, 2, 6.5)) < 1e-5 &&
                glm::distance(facing, Real3(-1, 0, 0)) < 1e-5);
    }

    static void noNameSetsOffGodotsHints() {
        for (const auto& [layer, node, mesh] : {std::tuple("front.wheel", "front wheel", "front wheel"),
                                                {"hat@noimp 2", "hat noimp 2", "hat noimp 2"},
                                                {"Col 1", "Col 1", "Col 1 mesh"},
                                                {"12", "12", "12 mesh"},
                                                {"protocol", "protocol", "protocol"}}) {
            const Glb glb = Glb::of(Document::withVolume(lopsided(), layer), {{"preset", word("godot")}});
            QCOMPARE(glb.names("nodes") + glb.names("meshes"), (QStringList{node, mesh}));
        }
    }

    static void everyFrameOfAFlipbookIsADrawCall() {
        AssetStats stats;
        Warnings warnings;
        Progress progress;
        const auto count = [&](const std::string&, const Asset& asset) {
            stats.add(asset, 0);
            return Status();
        };
        QVERIFY(buildAssets(sceneOf({flameLayer(1, Int3(0))}), {}, count, warnings, progress));
        QCOMPARE(stats.drawCalls, 3U);
    }
};

TUFF_TEST_CASE(GameDataExportTest)
#include "game_data_export_test.moc"
