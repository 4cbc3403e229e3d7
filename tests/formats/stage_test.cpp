#include "engine/document/stage/stage_presets.hpp"
#include "engine/formats/magica/scene.hpp"
#include "tests/support/clip_scenes.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A chunk with a dictionary, after some numbers.
std::string dictionaryChunk(const std::string& id, std::string content,
                            const std::vector<std::string>& keysAndValues) {
    content += numbers({static_cast<int>(keysAndValues.size() / 2)});
    for (const std::string& text : keysAndValues) {
        content += numbers({static_cast<int>(text.size())}) + text;
    }
    return id + numbers({static_cast<int>(content.size()), 0}) + content;
}

std::string voxWithRenderSettings() {
    const std::string chunks =
        "SIZE" + numbers({12, 0, 1, 1, 1}) + "XYZI" + numbers({8, 0, 1, 1 << 24}) +
        dictionaryChunk("MATL", numbers({1}), {"_type", "_glass", "_trans", "1", "_ior", "0.25"}) +
        dictionaryChunk("MATL", numbers({2}), {"_type", "_media", "_d", "0.125"}) +
        dictionaryChunk("rOBJ", "",
                        {"_type", "_inf", "_i", "1.5", "_k", "255 128 0", "_angle", "20 50", "_area", "nan",
                         "_disk", "1"}) +
        dictionaryChunk("rOBJ", "", {"_type", "_uni", "_i", "0.25", "_k", "1 2 3"}) +
        dictionaryChunk("rOBJ", "", {"_type", "_lens", "_fov", "999"}) +
        dictionaryChunk("rOBJ", "", {"_type", "_film", "_expo", "4", "_aces", "0"}) +
        dictionaryChunk(
            "rCAM", numbers({0}),
            {"_mode", "pers", "_focus", "0 0 0", "_angle", "0 0 0", "_radius", "1", "_fov", "45"}) +
        dictionaryChunk(
            "rCAM", numbers({3}),
            {"_mode", "orth", "_focus", "10 20 30", "_angle", "-25 40 0", "_radius", "80", "_fov", "30"});
    return "VOX " + numbers({200}) + "MAIN" + numbers({0, static_cast<int>(chunks.size())}) + chunks;
}

Document stagedDocument(Document document, const Stage& stage) {
    stage.storeIn(document);
    return document;
}

/// The colour of the upward face at a point.
Rgb bakedColourAt(const Glb& glb, Real3 point) {
    for (const MeshTriangle& triangle : glb.triangles()) {
        if (triangle.corners[0].normal.y > 0.9 && about(triangle.corners[0].position.y, point.y)) {
            if (const std::optional<MeshCorner> corner = triangle.at(point)) {
                return glb.colourAt(triangle, *corner);
            }
        }
    }
    return {255, 0, 255};
}

} // namespace

class StageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aTuffFileKeepsTheWholeStage() {
        Stage stage = withPreset({}, "night");
        stage.focus = Real3(0.1, 2, -3);
        stage.skyPicture = {"a.hdr", {1, 2}, Shared(Bytes(8, 130)), Real3(0.5)};
        for (int i = 0; i < 12; ++i) {
            stage.cameras.push_back(
                {{Projection::Orthographic, 20, true}, fmt::format("a.b \"{}\"", 12 - i), Real3(i), 1, 2, 3});
        }
        const TemporaryFolder folder;
        QVERIFY(save(stagedDocument(Document::withVolume(lopsided()), stage), folder / "a.tuff"));
        QVERIFY(Stage::of(load(folder / "a.tuff").value()) == stage);
    }

    static void whatAFileHoldsOutOfRangeGivesWayToTheDefault() {
        Document document;
        document.attachments["stage"].values = {{"width", std::int64_t{-1}},
                                                {"sun_size", std::nan("")},
                                                {"fog", 2.0},
                                                {"sky", std::string("picture")},
                                                {"later", true}};
        document.attachments["sky"] = {
            .values = {{"name", std::string()}, {"size", Int3(9)}, {"mean", vectorValue(Real3(1))}},
            .bytes = Shared(Bytes(4))};
        QVERIFY(Stage::of(document) == Stage{.fog = 2});
    }

    static void aVoxBringsItsLightLensAndCameras() {
        const Document document = parse("a.vox", bytesOf(voxWithRenderSettings())).value();
        const Stage stage = Stage::of(document);
        QVERIFY(stage.sunStrength == 1.5 && stage.sunColour == (Rgb{255, 128, 0}) &&
                stage.sunElevation == 20 && stage.sunSize == Stage().sunSize);
        QVERIFY(stage.skyStrength == 0.25 && stage.skyColour == (Rgb{1, 2, 3}) && stage.fieldOfView == 150);
        QVERIFY(stage.exposure == 2 && stage.toneMap == ToneMap::None);
        QVERIFY(stage.cameras == (std::vector<StageCamera>{
                                     {{Projection::Orthographic, 30}, "Camera 3", {1, 3, -2}, -40, 25, 8}}));
        QVERIFY(document.palette->entries[1].surface.refraction == 1.25F &&
                document.palette->entries[2].surface.cloud == 0.5F);
    }

    static void aVoxTakesBackWhatHasChangedAndKeepsTheRest() {
        const Document document = parse("a.vox", bytesOf(voxWithRenderSettings())).value();
        const TemporaryFolder folder;
        QVERIFY(save(document, folder / "a.vox").value().empty());
        QVERIFY(magica::parseScene(readFile(folder / "a.vox").value())->renderSettings ==
                magica::parseScene(bytesOf(voxWithRenderSettings()))->renderSettings);
        QVERIFY(!has(joinText(save(document, folder / "a.qb").value(), ";"), "stage"));

        Stage stage = Stage::of(document);
        stage.sunAzimuth = 70;
        stage.fog = 0.5;
        stage.cameras = {{{}, "Camera 7", {0.5, 1, 2}, 15, 60, 4}};
        stage.cameras.front().fieldOfView = 50;
        QVERIFY(save(stagedDocument(document, stage), folder / "a.vox").value().empty());
        QVERIFY(Stage::of(load(folder / "a.vox").value()) == stage);
        QVERIFY(has(readText(folder / "a.vox"), "_disk"));

        stage.headlamp = 1;
        QCOMPARE(joinText(save(stagedDocument(document, stage), folder / "a.vox").value(), ";"),
                 "left out these settings of the stage: headlamp");
        QVERIFY(has(joinText(save(stagedDocument(document, stage), folder / "a.qb").value(), ";"), "stage"));
    }

    static void bakedLightShadesEachLinkedCopyByItself() {
        // Two copies of a tile, and a roof over the half of one. It is low, so no texel lies in half shadow.
        const Document document = stagedDocument(
            sceneOf({boxLayer(1, "Tile", {{0, 0, 0}, {8, 1, 4}}), linkLayer(2, "Copy", 1, {{}, {0, 0, 10}}),
                     boxLayer(3, "Roof", {{4, 3, 9}, {9, 4, 15}})}),
            {.sunElevation = 90,
             .sunStrength = 1,
             .sunColour = {255, 255, 255},
             .sunSize = 0.5,
             .skyStrength = 0,
             .ground = false,
             .samples = 8,
             .bounces = 0});
        const Glb glb = Glb::of(document, {{"bake_light", true}});
        const auto isSunlit = [](Rgb colour) {
            return std::abs(colour.r - red.colour().r) <= 1 && std::abs(colour.g - red.colour().g) <= 1;
        };
        QVERIFY(isSunlit(bakedColourAt(glb, {6.1, 1, 2.1})) && isSunlit(bakedColourAt(glb, {3.6, 1, 12.1})));
        QVERIFY(bakedColourAt(glb, {4.4, 1, 12.1}) == Rgb());
        QVERIFY(glb.list("materials")[0].toObject()["extensions"].toObject().contains("KHR_materials_unlit"));
        const TemporaryFolder folder;
        QVERIFY(failsWith(
            save(document, folder / "a.glb", {{"bake_light", true}, {"colour", std::string("vertex")}}),
            "<bake_light>"));
    }

    static void aFaceThatAClipUncoversIsNotBakedBlack() {
        Clip open{.name = "open"};
        curveIn(open, 1, Channel::Position) = {{0, Real3(0)}, {1, Real3(0, 9, 0)}};
        const Document document = stagedDocument(
            sceneOf({boxLayer(1, "Lid", {{0, 2, 0}, {4, 3, 4}}), boxLayer(2, "Box", {{0, 0, 0}, {4, 2, 4}})},
                    {open}),
            {.samples = 8});
        QVERIFY(bakedColourAt(Glb::of(document, {{"bake_light", true}}), {2.1, 2, 2.1}).r >
                red.colour().r / 2);
    }
};

TUFF_TEST_CASE(StageTest)
#include "stage_test.moc"
