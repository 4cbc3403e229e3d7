#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/document/tile.hpp"
#include "engine/sprite/proposals.hpp"
#include "engine/sprite/sheets/clip_ranges.hpp"
#include "tests/support/sheets.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>

#include <random>

using namespace tuff;
using namespace tuff::test;

namespace {

std::string guessOf(const Image& image) {
    const std::optional<SheetGuess> sheet = pictureOf({image})->sheet;
    return sheet ? fmt::format("{}, {} {}", describeSheet(*sheet), sheet->grid.margin, sheet->grid.spacing)
                 : "";
}

/// A box that fills its width, with an outline and a lid that is `open` pixels high.
Image chestOf(int open) {
    return imageOf(13, 13, [open](int x, int y) {
        const int top = 6 - open;
        const bool rim = x == 0 || x == 12 || y == top || y == 12;
        const Pixel wood{(y % 3 == 0 ? green : red).colour()};
        return y < top ? noPixel : std::array{wood, Pixel{}}[rim ? 1 : 0];
    });
}

/// Speckled squares, each of another colour.
Image tilesOf(int side, int columns, int rows) {
    std::minstd_rand random(5);
    return imageOf(side * columns, side * rows, [&](int x, int y) {
        const int tile = x / side + y / side * columns;
        return Pixel{{static_cast<std::uint8_t>(tile * 67 % 200 + random() % 20),
                      static_cast<std::uint8_t>(tile * 131 % 240), 90}};
    });
}

const LayerList& cellLayersOf(const Document& document) {
    return document.layers.front()->children();
}

Result<Document> withAtlas(const Image& sheet, std::string_view json, Values options = {}) {
    const TemporaryFolder folder;
    writePng(folder / "a.png", sheet);
    writeText(folder / "a.json", json);
    Progress progress;
    TUFF_TRY(sources, loadSources(withAtlasBeside({{PictureRole::Main, folder / "a.png"}}), {}, progress));
    return withSprite({}, "import-sprite", sources, withOneSlice(std::move(options)));
}

/// The number of voxels on show in each tenth of a second of a clip.
std::string countsInClip(const Document& document, const std::string& name) {
    const Clip clip = *clipNamed(document, name).value();
    std::string counts;
    for (int step = 0; step < std::lround(clip.length * 10); ++step) {
        counts += std::to_string(merged(documentAt(document, clip, step / 10.0)).solidCount());
    }
    return counts + (clip.looping == Looping::Once ? "." : "");
}

} // namespace

class SheetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aGridIsFoundWhereDrawingsRepeat() {
        QCOMPARE(guessOf(sheetOf({{chestOf(0), chestOf(2), chestOf(6)}})), "3 frames of 13 × 13, 0 0");
        QCOMPARE(guessOf(characterSheet(5)), "a character from four sides, in 20 cells of 12 × 14, 0 0");
        const std::vector chests{chestOf(5), chestOf(3), chestOf(4), chestOf(5)};
        QCOMPARE(guessOf(sheetOf({chests, chests, chests}, 0, 2)), "12 frames of 13 × 13, 0 2");
        QVERIFY(holds(
            [] {
                const glm::ivec2 cell(draw(14, 33), draw(14, 33));
                const glm::ivec2 count(draw(3, 6), draw(1, 5));
                const int seed = draw(0, 99);
                const Image sheet = imageOf(cell.x * count.x, cell.y * count.y, [&](int x, int y) {
                    const int sway = (seed + x / cell.x * 7 + y / cell.y * 3) % 3 - 1;
                    const glm::dvec2 away =
                        (glm::dvec2(x % cell.x + sway, y % cell.y) + 0.5) / glm::dvec2(cell) - 0.5;
                    return glm::length(away) < 0.4 ? Pixel{(away.y < 0 ? red : green).colour()} : noPixel;
                });
                REQUIRE(pictureOf({sheet})->sheet.value_or(SheetGuess()).grid == SheetGrid{cell});
            },
            25));
    }

    static void aTilesetsGridIsFoundByItsSeams() {
        QCOMPARE(guessOf(tilesOf(16, 6, 4)), "tiles, in 24 cells of 16 × 16, 0 0");
        QCOMPARE(guessOf(tilesOf(24, 4, 4)), "tiles, in 16 cells of 24 × 24, 0 0");
    }

    static void oneDrawingIsNoSheet() {
        QCOMPARE(guessOf(imageOf(96, 40, [](int, int) { return Pixel{red.colour()}; })), "");
        const auto fence = [](int x, int y) {
            return x % 8 < 5 || y % 10 == 4 ? Pixel{red.colour()} : noPixel;
        };
        QCOMPARE(guessOf(imageOf(48, 24,
                                 [&](int x, int y) { return y / 2 % 5 == 2 ? fence(0, y) : fence(x, y); })),
                 "");
        for (const auto& file : std::filesystem::directory_iterator(sourceFile("resources/sprites"))) {
            QCOMPARE(guessOf(decodePng(bytesOf(readText(file.path()))).value()), "");
        }
    }

    static void autoCutsByTheGridThatWasFound() {
        const Image sheet = sheetOf({{chestOf(0), chestOf(2), chestOf(6)}});
        QVERIFY(imported(sheet, {{"cell", word("auto")}}).value() ==
                imported(sheet, {{"cell", word("13x13")}}).value());
        QVERIFY(imported(figureFront(), {{"cell", word("auto")}}).value() == imported(figureFront()).value());
        const std::vector<SpriteOffer> offers = offersFor({{PictureRole::Main, pictureOf({sheet})}}, {});
        QVERIFY(offers.size() == 1 &&
                offers[0].values == (Values{{"cell", word("13x13")}, {"into", word("frames")}}));
    }

    static void rowsAndRangesBecomeClips() {
        // Frames of 1, 2 and 3 voxels, and then of 4, none and 1.
        const Image sheet = imageOf("r.rrrr ....r. rr..r. rr....");
        const auto withClips = [&](const char* clips) {
            return imported(sheet, withOneSlice({{"cell", word("2")}, {"clips", word(clips)}}));
        };
        const Document document =
            withClips("a=row 1; Big jump = Row2 once, c=3-1, d=1-3 pingpong, e=rows 1-2").value();
        QCOMPARE(countsInClip(document, "a"), "123");
        QCOMPARE(countsInClip(document, "Big jump"), "41.");
        QCOMPARE(countsInClip(document, "c"), "321");
        QCOMPARE(countsInClip(document, "d"), "1232");
        QCOMPARE(countsInClip(document, "e"), "12341");
        QVERIFY(failsWith(withClips("a=1-7"), "frame 7, and there are only 6"));
        QVERIFY(failsWith(withClips("a=row 3"), "row 3"));
        QVERIFY(failsWith(withClips("walk"), "a clip looks like"));
        const std::string text = "a=1, b=3-2 once, c=1-3 pingpong";
        QCOMPARE(formatClipRanges(parseClipRanges(text, std::array{0, 0, 0}).value()), text);
    }

    static void asepritesJsonGivesFramesInItsOwnOrderWithTheirTags() {
        const Document document = withAtlas(imageOf("rrrrr. ...r.."), "\xEF\xBB\xBF"
                                                                      R"({"frames": {
            "a 9.aseprite": {"frame": {"x": 4, "y": 0, "w": 2, "h": 2}, "duration": 200},
            "a 10.aseprite": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 100},
            "a 11.aseprite": {"frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "duration": 100}},
            "meta": {"image": "old name.png", "size": {"w": 6, "h": 2}, "frameTags": [
            {"name": "all", "from": 0, "to": 2, "direction": "forward"},
            {"name": "back", "from": 1, "to": 2, "direction": "reverse", "repeat": "1"}]}})")
                                      .value();
        QCOMPARE(countsInClip(document, "all"), "1123");
        QCOMPARE(countsInClip(document, "back"), "32.");
    }

    static void texturePackersFramesGetTheirCanvasesBack() {
        // The second is stored a quarter turn clockwise.
        const Image sheet = imageOf("rgb.r ..w.g ...wb");
        const auto frame = [](const char* name, const char* place, bool turned) {
            return fmt::format(R"({{"filename": "{}", "frame": {{{}, "w": 3, "h": 2}}, "rotated": {},
                "spriteSourceSize": {{"x": 1, "y": 0}}, "sourceSize": {{"w": 4, "h": 3}}}})",
                               name, place, turned);
        };
        const auto named = [&](const char* first, const char* second) {
            return withAtlas(sheet, fmt::format(R"({{"frames": [{}, {}]}})",
                                                frame(first, R"("x": 0, "y": 0)", false),
                                                frame(second, R"("x": 3, "y": 0)", true)))
                .value();
        };
        const Document things = named("sword.png", "shield.png");
        QVERIFY(!things.layers.front()->isFlipbook() && cellLayersOf(things)[1]->name == "shield");
        for (const Shared<Layer>& layer : cellLayersOf(things)) {
            QVERIFY(frontOf(layer->asVolume()->volume, 4, 3) == imageOf(".rgb ...w ...."));
        }
        QCOMPARE(countsInClip(named("run_10.png", "run_9.png"), "run"), "44");
    }

    static void aBadAtlasIsNamedAndCanBePassedOver() {
        const Image sheet = imageOf("rr..");
        const char* outside = R"({"frames": [{"frame": {"x": 3, "y": 0, "w": 2, "h": 1}}]})";
        QVERIFY(failsWith(withAtlas(sheet, outside), "a.json describes a picture of another size"));
        QVERIFY(
            failsWith(withAtlas(sheet, "{\"frames\": [\n{\"frame\": {"), "a.json: line 2 is not valid JSON"));
        QVERIFY(failsWith(withAtlas(sheet, R"({"frames": [{"frame": 3}]})"), "has no rectangle"));
        QVERIFY(failsWith(
            withAtlas(
                sheet,
                R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 99999, "h": 99999}}]})"),
            "more than"));
        QCOMPARE(merged(withAtlas(sheet, outside, {{"ignore_atlas", true}}).value()).solidCount(), 2U);
        QCOMPARE(merged(withAtlas(sheet, outside, {{"cell", word("1")}}).value()).solidCount(), 2U);
        QCOMPARE(merged(withAtlas(sheet, R"({"health": 3})").value()).solidCount(), 2U);
    }

    static void flatTilesAreTheirSheetSeenFromAbove() {
        const Image sheet = imageOf("rgkk.. bwkk.. ..g.rr ..ggrr");
        const Document document = imported(sheet, {{"as", word("tiles")}, {"cell", word("2")}}).value();
        const Volume floor = merged(document);
        QVERIFY(floor.bounds() == Box(Int3(0), {6, 1, 4}));
        QVERIFY(imageOf(6, 4, [&](int x, int y) { return seenAlong(floor, {x, 9, y}, {0, -1, 0}); }) ==
                sheet);
        std::string names;
        for (const Shared<Layer>& tile : cellLayersOf(document)) {
            names += tile->name + " ";
            QVERIFY(tileBoxOf(*tile) == Box(Int3(0), {2, 1, 2}));
        }
        QCOMPARE(names, "000 001 004 005 ");

        // A tile that goes to another cell keeps its pivot under its middle.
        const Document moved =
            withSprite(document, "rebuild-sprite",
                       {{PictureRole::Main, pictureOf({imageOf("....rg ....bw")})}},
                       {{"as", word("tiles")}, {"cell", word("2")}}, document.layers.front()->id)
                .value();
        const Layer& first = *moved.find(cellLayersOf(document).front()->id);
        QVERIFY(first.name == "002" && first.transform.offset == Int3(4, 0, 0) &&
                first.pivot == Int3(2, 0, 2));
    }

    static void aBlockHasItsPictureOnTopAndOnItsSides() {
        const Image tile = imageOf("rgbw gggk bwrk kkwr");
        const auto shaped = [](const Image& image, const char* shape) {
            return volumeIn(imported(image, {{"as", word("tiles")}, {"tile", word(shape)}}).value());
        };
        const Volume block = shaped(tile, "block");
        QCOMPARE(block.solidCount(), 64U);
        QVERIFY(imageOf(4, 4, [&](int x, int y) { return seenAlong(block, {x, 9, y}, {0, -1, 0}); }) == tile);
        forEachCell({{1, 0, 0}, {3, 3, 1}}, [&](Int3 cell) {
            const Rgb drawn = tile.at(cell.x, 3 - cell.y).colour;
            for (const Int3 onSide : {Int3(cell.x, cell.y, 3), Int3(3 - cell.x, cell.y, 0),
                                      Int3(3, cell.y, 3 - cell.x), Int3(0, cell.y, cell.x)}) {
                QVERIFY(block.at(onSide).colour() == drawn);
            }
        });
        const Volume slope = shaped(imageOf(".g gr"), "block");
        QVERIFY(slope.solidCount() == 6 && frontOf(slope, 2, 2) == imageOf(".g gr"));
        QVERIFY(frontOf(shaped(tile, "upright"), 4, 4) == tile);
    }
};

TUFF_TEST_CASE(SheetTest)
#include "sheet_test.moc"
