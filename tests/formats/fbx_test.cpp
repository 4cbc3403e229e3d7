#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/document/object_bounds.hpp"
#include "tests/support/clip_scenes.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/plain_fbx.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QJsonDocument>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// The triangles have the box and the volume of the voxels that show.
void compareWithVoxels(Triangles triangles, const Document& shown) {
    std::erase_if(triangles, [](const MeshTriangle& one) { return glm::length(one.across()) < 1e-7; });
    const std::vector<PlacedVolume> volumes = placeVisibleLayers(shown);
    double volume = 0;
    for (const PlacedVolume& placed : volumes) {
        volume += std::abs(glm::determinant(placed.placement.toWorldMap().matrix)) *
                  static_cast<double>(placed.volume.solidCount());
    }
    const Measure measure(triangles);
    const WorldBox box = tightBoundsOf(volumes);
    QVERIFY(std::abs(measure.volume - volume) <= 0.005 * volume);
    QVERIFY(volume == 0 || glm::distance(measure.low, box.min) + glm::distance(measure.high, box.max) <
                               0.002 + 0.004 * glm::distance(box.min, box.max));
}

void comparePoses(const Document& document, const Values& options) {
    const TemporaryFolder folder;
    QVERIFY(save(document, folder / "a.fbx", options));
    const PlainFbx fbx(folder / "a.fbx");
    compareWithVoxels(fbx.triangles(), document);
    for (const Shared<Clip>& clip : clipsOf(document)) {
        for (const double share : {0.033, 0.317, 0.583, 0.871}) {
            const double time = share * clip->length;
            compareWithVoxels(fbx.triangles(clip->name, time), documentAt(document, *clip, time));
        }
    }
}

} // namespace

class FbxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyFaceHasItsPlaceAndItsColour() {
        const TemporaryFolder folder;
        for (const char* preset : {"none", "blender"}) {
            QVERIFY(save(Document::withVolume(lopsided()), folder / "a.fbx",
                         {{"preset", word(preset)}, {"voxel_size", 1.0}}));
            const PlainFbx fbx(folder / "a.fbx");
            const FbxRecord* texture =
                fbx.childrenOf(&fbx.object("Material", "Matte"), "Texture", "DiffuseColor").at(0);
            const QImage image = QImage::fromData(QByteArray::fromStdString(
                fbx.childrenOf(texture, "Video").at(0)->at("Content").fields.at(0).text));
            QVERIFY(Measure(fbx.triangles()).closed() && about(Measure(fbx.triangles()).volume, 7));
            for (const MeshTriangle& triangle : fbx.triangles()) {
                const auto& [a, b, c] = triangle.corners;
                const MeshCorner point =
                    triangle.at(a.position * 0.23 + b.position * 0.31 + c.position * 0.46)
                        .value_or(MeshCorner());
                const Rgb colour =
                    lopsided()
                        .at(glm::floor(point.position - glm::normalize(triangle.across()) / 2.0))
                        .colour();
                QCOMPARE(image.pixelColor(static_cast<int>(point.uv.x * image.width()),
                                          static_cast<int>((1 - point.uv.y) * image.height())),
                         QColor(colour.r, colour.g, colour.b));
            }
        }
        QCOMPARE(folder.names(), std::vector<std::string>{"a.fbx"});
    }

    static void clipsPlayAsInTuff() {
        for (const char* rig : {"nodes", "skinned"}) {
            for (const Document& document :
                 {torchScene(), walkerScene(), machineScene(), drawnAnimatedTree(1), drawnAnimatedTree(2)}) {
                comparePoses(document, {{"rig", word(rig)}});
                QVERIFY2(!QTest::currentTestFailed(), rig);
            }
        }
    }

    static void aTurnThroughTheLockOfItsAnglesStaysOnItsArc() {
        Document document =
            apply(Document::withVolume(lopsided()), "add-clip", {{"name", word("spin")}, {"length", 1.0}})
                .value();
        for (const auto& [time, angles] :
             {std::pair(0.0, Real3(0)), {0.317, {1, 90, 2}}, {1.0, {200, 700, -40}}}) {
            document =
                apply(document, "set-key", {{"time", time}, {"rotation", vectorValue(angles)}}).value();
        }
        comparePoses(document, {});
    }

    static void levelsOfDetailAreAGroupWithCollidersBesideIt() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided(), "Rock"), folder / "a.fbx",
                     {{"preset", word("unreal")}, {"lods", whole(2)}, {"collider", word("box")}}));
        const PlainFbx fbx(folder / "a.fbx");
        const auto namesBelow = [&](const char* parent) {
            std::vector<std::string> names;
            std::ranges::transform(fbx.childrenOf(&fbx.object("Model", parent), "Model"),
                                   std::back_inserter(names), &FbxRecord::label);
            return names;
        };
        QCOMPARE(namesBelow("Rock"), (std::vector<std::string>{"Rock_LODs", "UBX_Rock_LOD0_00"}));
        QCOMPARE(namesBelow("Rock_LODs"), (std::vector<std::string>{"Rock_LOD0", "Rock_LOD1", "Rock_LOD2"}));
        const FbxRecord& group = fbx.object("NodeAttribute", "Rock_LODs");
        QVERIFY(group.fields.at(2).text == "LodGroup" &&
                group.property("Thresholds|Level1").number(4) ==
                    2 * group.property("Thresholds|Level0").number(4));
    }

    static void propertiesAndBondsAreTheUsersOwn() {
        Document document = Document::withVolume(filled({}, {Int3(0), Int3(6)}, red), "Crate");
        for (const char* name : {"health", "Visibility"}) {
            document = apply(document, "set-property", {{"name", word(name)}, {"value", word("0")}}).value();
        }
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "a.tuff"));
        QCOMPARE(cli({"fracture", folder / "a.tuff", folder / "a.fbx", "--style", "plane", "--rounding", "1",
                      "--strict"})
                     .status,
                 0);
        const PlainFbx fbx(folder / "a.fbx");
        const FbxRecord& crate = fbx.object("Model", "Crate");
        QVERIFY(has(crate.property("health").fields.at(3).text, "U") &&
                crate.property("_Visibility").number(4) == 0);
        QCOMPARE(QJsonDocument::fromJson(crate.property("breakable").fields.at(4).text.c_str())["style"],
                 "plane");
        QVERIFY(!fbx.object("Geometry", "Rounded").numbersOf("Vertices").empty());
    }

    static void unityGetsCrispTexturesUnlessItHasSettings() {
        const TemporaryFolder folder;
        const Values unity{{"preset", word("unity")}};
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.fbx", unity));
        QCOMPARE(folder.names(), (std::vector<std::string>{"a.fbx", "a_colours.png", "a_colours.png.meta"}));
        QVERIFY(has(readText(folder / "a_colours.png.meta"), "filterMode: 0"));

        writeText(folder / "a_colours.png.meta", "mine");
        QVERIFY(save(Document::withVolume(volumeOf({{Int3(0), blue}})), folder / "a.fbx", unity));
        QVERIFY(readText(folder / "a_colours.png.meta") == "mine" &&
                has(readText(folder / "a.fbx"), readText(folder / "a_colours.png")));
        writeText(folder / "a_colours.png", "painted over");
        QVERIFY(failsWith(save(Document::withVolume(lopsided()), folder / "a.fbx", unity), "a_colours.png"));
    }

    static void godotsSettingsGainTheImportScriptAndLoseNothing() {
        const TemporaryFolder folder;
        const auto settingsAfter = [&](const std::string& before) {
            writeText(folder / "a.fbx.import", before);
            save(Document::withVolume(lopsided()), folder / "a.fbx",
                 {{"preset", word("godot")}, {"lods", whole(1)}})
                .value();
            return readText(folder / "a.fbx.import");
        };
        QVERIFY(settingsAfter("uid=1\n[params]\nimport_script/path=\"\"\nx=2") ==
                "uid=1\n[params]\nimport_script/path=\"tuff_import.gd\"\nx=2");
        QVERIFY(settingsAfter("[params]\nimport_script/path=\"mine.gd\"") ==
                "[params]\nimport_script/path=\"mine.gd\"");
        QVERIFY(readText(folder / "tuff_import.gd") ==
                readText(sourceFile("resources/godot/tuff_import.gd")));
    }

    static void theBytesAreTheSameAtAnyThreadCount() {
        const TemporaryFolder folder;
        Words arguments{"convert", sourceFile("resources/examples/Walking Knight.tuff"), folder / "a.fbx",
                        "--threads", "1"};
        QCOMPARE(cli(arguments).status, 0);
        const std::string first = readText(folder / "a.fbx");
        arguments.back() = "2";
        QVERIFY(cli(arguments).status == 0 && readText(folder / "a.fbx") == first);
    }
};

TUFF_TEST_CASE(FbxTest)
#include "fbx_test.moc"
