#include "engine/animation/clips.hpp"
#include "engine/sprite/links/link.hpp"
#include "tests/support/sheets.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

Document characterOf(const Image& sheet, Values options = {}) {
    options["as"] = word("character");
    return imported(sheet, options).value();
}

Volume poseOf(const Document& document, int frame) {
    return document.layers.front()->children()[frame]->asVolume()->volume;
}

std::string storedOption(const Document& document, const char* name) {
    return formatValue(SpriteLink::of(*document.layers.front()).value_or(SpriteLink()).options.at(name));
}

/// From the front, the back, the model's left and its right, on a square canvas of that width.
std::array<Image, 4> viewsOfVolume(const Volume& volume, int width, int height) {
    const auto view = [&](auto start, Int3 step) {
        return imageOf(width, height,
                       [&](int x, int y) { return seenAlong(volume, start(x, height - 1 - y), step); });
    };
    return {view([](int x, int y) { return Int3(x, y, 40); }, {0, 0, -1}),
            view([=](int x, int y) { return Int3(width - 1 - x, y, -9); }, {0, 0, 1}),
            view([=](int x, int y) { return Int3(40, y, width - 1 - x); }, {-1, 0, 0}),
            view([](int x, int y) { return Int3(-9, y, x); }, {1, 0, 0})};
}

Image partOfImage(const Image& sheet, int column, int row, glm::ivec2 cell) {
    return imageOf(cell.x, cell.y,
                   [&](int x, int y) { return sheet.at(column * cell.x + x, row * cell.y + y); });
}

bool sameSilhouette(const Image& a, const Image& b) {
    return std::ranges::equal(a.pixels, b.pixels, {}, &Pixel::alpha, &Pixel::alpha);
}

/// Of the picture's pixels that are not black, the share that the view has too.
double shareOfColoursShown(const Image& view, const Image& picture) {
    double same = 0;
    double all = 0;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        if (picture.pixels[i].alpha > 0 &&
            picture.pixels[i].colour.r + picture.pixels[i].colour.g + picture.pixels[i].colour.b > 12) {
            same += view.pixels[i] == picture.pixels[i] ? 1 : 0;
            ++all;
        }
    }
    return same / all;
}

void compareViews(const Volume& pose, const Image& sheet, int row, glm::ivec2 cell, double leastShare) {
    const std::array<Image, 4> views = viewsOfVolume(pose, cell.x, cell.y);
    for (int column = 0; column < 4; ++column) {
        const Image picture = partOfImage(sheet, column, row, cell);
        const std::string place =
            fmt::format("row {}, column {}: {}", row, column, shareOfColoursShown(views[column], picture));
        QVERIFY2(sameSilhouette(views[column], picture), place.c_str());
        QVERIFY2(shareOfColoursShown(views[column], picture) >= leastShare, place.c_str());
    }
}

} // namespace

class CharacterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachViewOfEachFrameIsItsPicture() {
        const Document document = characterOf(characterSheet(2));
        for (int frame = 0; frame < 2; ++frame) {
            compareViews(poseOf(document, frame), characterSheet(2), frame, {12, 14}, 0.8);
        }
        const std::array<Image, 4> views = viewsOfVolume(poseOf(document, 0), 12, 14);
        QVERIFY(views[0].at(4, 4).colour == blue.colour() && views[1].at(4, 4).colour == red.colour());
        QVERIFY(views[1].at(5, 9).colour == blue.colour() && views[0].at(5, 9).colour == green.colour());
        // The outline is gone, and so is the eye of the profile.
        QVERIFY(std::ranges::count(views[2].pixels, Pixel{}) == 0 &&
                views[2].at(3, 4).colour != blue.colour());
    }

    static void anyFourViewsKeepTheirSilhouettesAndTheirOwnColours() {
        QVERIFY(holds(
            [] {
                std::array<std::vector<Int3>, 2> axes;
                for (std::vector<Int3>& axis : axes) {
                    std::generate_n(std::back_inserter(axis), 12,
                                    [] { return Int3(draw(0, 4), draw(11, 16), 0); });
                }
                const auto view = [&](int axis, Rgb colour) {
                    return imageOf(16, 12, [&](int x, int y) {
                        return x >= axes[axis][y].x && x < axes[axis][y].y ? Pixel{colour} : noPixel;
                    });
                };
                const std::vector pictures{view(0, red.colour()), flipped(view(0, green.colour())),
                                           flipped(view(1, blue.colour())), view(1, {255, 255, 255})};
                const Volume volume =
                    poseOf(characterOf(sheetOf({pictures}),
                                       {{"cell", word("16x12")}, {"views", word("front,back,left,right")}}),
                           0);
                const std::array<Image, 4> views = viewsOfVolume(volume, 16, 12);
                for (int side = 0; side < 4; ++side) {
                    REQUIRE(sameSilhouette(views[side], pictures[side]));
                    // The corners are shared with the next view.
                    forEachCell({{7, 0, 0}, {9, 12, 1}}, [&](Int3 pixel) {
                        REQUIRE(views[side].at(pixel.x, pixel.y) == pictures[side].at(pixel.x, pixel.y));
                    });
                }
            },
            25));
    }

    static void aBlockIsRoundedOff() {
        const Image square = imageOf(16, 16, [](int, int) { return Pixel{red.colour()}; });
        const Volume volume = poseOf(
            characterOf(sheetOf({{square, square}}), {{"cell", word("16")}, {"views", word("front,left")}}),
            0);
        QVERIFY(volume.bounds().size() == Int3(16) && !volume.at({1, 8, 1}).solid());
        QVERIFY(volume.solidCount() > 4096 * 3 / 4 && volume.solidCount() < 4096 * 9 / 10);
    }

    static void theSidesAreGuessedInAnyOrderInColumnsOrRows() {
        const std::array pictures{figureFront(), figureBack(), figureSide(), flipped(figureSide())};
        const std::array names{"front", "back", "left", "right"};
        const Volume right = poseOf(
            characterOf(characterSheet(1), {{"cell", word("12x14")}, {"views", word("down,up,left,right")}}),
            0);
        std::array order{0, 1, 2, 3};
        do {
            std::vector<Image> across;
            std::vector<std::vector<Image>> down;
            std::vector<std::string> listed;
            for (const int view : order) {
                across.push_back(pictures[view]);
                down.emplace_back(3, pictures[view]);
                listed.emplace_back(names[view]);
            }
            for (const Image& sheet : {sheetOf({across, across, across, across}), sheetOf(down)}) {
                const Document document = characterOf(sheet);
                QCOMPARE(storedOption(document, "views"), joinText(listed, ","));
                QVERIFY(poseOf(document, 0) == right);
            }
        } while (std::ranges::next_permutation(order).found);
    }

    static void clipsAreProposedAndCanBeNamed() {
        QCOMPARE(storedOption(characterOf(characterSheet(4)), "clips"), "idle=1, walk=1-4");
        QCOMPARE(storedOption(characterOf(characterSheet(3)), "clips"), "idle=2, walk=1-3 pingpong");
        const Document named =
            characterOf(characterSheet(4), {{"clips", word("stand=1, duck=rows 2-3 once")}});
        QVERIFY(named.clips.size() == 2 && named.layers.front()->children().size() == 3);
        QCOMPARE(clipNamed(named, "duck").value()->length, 0.2);
    }

    static void theFrontAndOneSideAreEnough() {
        const Image sheet = sheetOf({{figureFront(), figureSide()}});
        const std::array<Image, 4> views =
            viewsOfVolume(poseOf(characterOf(sheet, {{"cell", word("12x14")}}), 0), 12, 14);
        QVERIFY(sameSilhouette(views[3], flipped(figureSide())) && views[1].at(4, 4).colour == red.colour());
        const auto withViews = [&](const char* listed) {
            return imported(sheet,
                            {{"as", word("character")}, {"cell", word("12x14")}, {"views", word(listed)}});
        };
        QVERIFY(failsWith(withViews("front,back"), "no frame has both the front and a side"));
        QVERIFY(failsWith(withViews("front,top"), "cannot have \"top\""));
        QVERIFY(failsWith(withViews("front,back,left"), "lists 3"));
        QVERIFY(failsWith(imported(figureFront(), {{"as", word("character")}}), "no grid was found"));
    }

    static void realSheets() {
        const Path shared = sharedFolder();
        if (shared.empty()) {
            QSKIP("TUFF_SHARED is not set");
        }
        const auto read = [&](const char* name) {
            return decodePng(bytesOf(readText(shared / name))).value();
        };
        for (const Image& sheet : {read("cases/hero.png"), read("samples/sprites/ninja_sheet.png")}) {
            const Document document = characterOf(sheet);
            QCOMPARE(storedOption(document, "cell"), "16x16");
            QCOMPARE(storedOption(document, "views"), "front,back,left,right");
            QCOMPARE(storedOption(document, "clips"), "idle=1, walk=1-4, pose5=5, pose6=6");
            compareViews(poseOf(document, 0), sheet, 0, {16, 16}, 0.75);
        }
        QCOMPARE(storedOption(imported(read("cases/chest.png"), {{"cell", word("auto")}}).value(), "cell"),
                 "29x29");
    }
};

TUFF_TEST_CASE(CharacterTest)
#include "character_test.moc"
