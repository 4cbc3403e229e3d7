#include "engine/sprite/links/link.hpp"
#include "tests/support/sheets.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;
using enum PictureRole;

namespace {

Image outlinedDisc(int side) {
    return imageOf(side, side, [side](int x, int y) {
        const double inside = side / 2.0 - std::hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0);
        // The lower half is nearly as dark as the line.
        const Pixel fill{2 * y < side ? red.colour() : Rgb{30, 5, 5}};
        return inside < 0 ? noPixel : std::array{fill, Pixel{}}[inside < 1 ? 1 : 0];
    });
}

int depthOfNamed(const Image& image, const char* name) {
    return merged(withSprite({}, "import-sprite", {{Main, pictureOf({image}, name)}}, {}).value())
        .bounds()
        .size()
        .z;
}

Image backOf(const Volume& volume, int width, int height) {
    return imageOf(width, height, [&](int x, int y) {
        return seenAlong(volume, {width - 1 - x, height - 1 - y, -40}, {0, 0, 1});
    });
}

/// The depth behind each pixel of the lowest row.
std::string depthsOf(const Volume& volume) {
    std::string depths;
    for (int x = 0; x < volume.bounds().max.x; ++x) {
        depths += std::to_string(cropped(volume, {{x, 0, -99}, {x + 1, 1, 99}}).solidCount()) + " ";
    }
    return depths;
}

Result<Document> fromLayers(const std::vector<AsepriteLayer>& layers, Values options,
                            const Document& earlier = {}) {
    const TemporaryFolder folder;
    writeFile(folder / "a.aseprite", layeredSprite(layers));
    Progress progress;
    TUFF_TRY(sources, loadSources({{Main, folder / "a.aseprite"}}, {}, progress));
    return earlier.layers.empty() ? withSprite({}, "import-sprite", sources, std::move(options))
                                  : withSprite(earlier, "rebuild-sprite", sources, std::move(options),
                                               earlier.layers.front()->id);
}

/// Those pixels of the figure that lie in a box, counted from the top left.
Image figurePart(int left, int top, int right, int bottom) {
    return imageOf(12, 14, [=](int x, int y) {
        return x >= left && x < right && y >= top && y < bottom ? figureFront().at(x, y) : noPixel;
    });
}

} // namespace

class DepthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theUsualDepthGoesBySizeAndKind() {
        const Image blade = imageOf(3, 30, [](int, int) { return Pixel{red.colour()}; });
        QCOMPARE(depthOfNamed(outlinedDisc(7), "gold-coin.png"), 2);
        QCOMPARE(depthOfNamed(outlinedDisc(32), "gold-coin.png"), 2);
        QCOMPARE(depthOfNamed(blade, "sword.png"), 1);
        QCOMPARE(depthOfNamed(blade, "item3.png"), 1);
        for (const int side : {8, 16, 64}) {
            const int depth = depthOfNamed(outlinedDisc(side), "slime.png");
            QVERIFY2(2 * depth >= side && depth <= side, std::to_string(depth).c_str());
        }
    }

    static void roundShapesHaveNoSeamUnlessTheFrontIsToBeExact() {
        for (const char* hint : {"balloon", "cylinder", "blob", "long-x", "mirror"}) {
            const Volume volume = shapeOf(outlinedDisc(20), hint, {{"outline", word("hide")}});
            forEachCell(volume.bounds(), [&](Int3 cell) {
                QVERIFY2(!volume.at(cell).solid() || volume.at(cell).colour() != Rgb(), hint);
            });
            QVERIFY(frontOf(shapeOf(outlinedDisc(20), hint, {{"exact_front", true}}), 20, 20) ==
                    outlinedDisc(20));
        }
        const Image large = imageOf(36, 42, [](int x, int y) { return figureFront().at(x / 3, y / 3); });
        QCOMPARE(std::ranges::count(frontOf(shapeOf(large, "balloon"), 36, 42).pixels, Pixel{}), 0);
        QCOMPARE(std::ranges::count(frontOf(shapeOf(figureFront(), "balloon"), 12, 14).pixels, Pixel{}), 0);
    }

    static void aTyreIsNoOutline() {
        const Image car = decodePng(bytesOf(readText(sourceFile("resources/sprites/car_red.png")))).value();
        const Image front = frontOf(shapeOf(car, "mirror"), car.width, car.height);
        for (int x = 0; x < car.width; ++x) {
            QVERIFY(front.at(x, car.height - 2) == car.at(x, car.height - 2));
        }
    }

    static void aFigureHasHairAndNoFaceOnItsBack() {
        const Image plain = imageOf(
            12, 14, [](int x, int y) { return y < 8 ? figureBack().at(x, y) : figureFront().at(x, y); });
        QVERIFY(backOf(shapeOf(figureFront(), "flat"), 12, 14) == plain);
        QVERIFY(frontOf(shapeOf(figureFront(), "flat"), 12, 14) == figureFront());
        QCOMPARE(std::ranges::count(backOf(shapeOf(figureFront(), "balloon"), 12, 14).pixels,
                                    Pixel{blue.colour()}),
                 0);
        const Image slime = imageOf(".gggggg. gggggggg ggkggkgg gggggggg gggkkggg gggggggg");
        QCOMPARE(std::ranges::count(backOf(shapeOf(slime, "balloon"), 8, 6).pixels, Pixel{}), 0);
    }

    static void coinsAndProfilesAreMirrored() {
        QVERIFY(backOf(shapeOf(figureSide(), "flat", {{"depth", whole(4)}}), 12, 14) ==
                flipped(figureSide()));
        QVERIFY(backOf(shapeOf(figureFront(), "flat", {{"back_view", word("mirror")}}), 12, 14) ==
                figureFront());
        const Document coin =
            withSprite({}, "import-sprite", {{Main, pictureOf({figureFront()}, "coin.png")}}, {}).value();
        QVERIFY(backOf(volumeIn(coin), 12, 14) == figureFront());
    }

    static void aBackPictureIsSeenFromBehind() {
        const auto withBack = [](const Image& back, Values options) {
            options.insert({{"hint", word("flat")}, {"depth", whole(4)}});
            return withSprite({}, "import-sprite",
                              {{Main, pictureOf({imageOf("rrr rr.")})}, {Back, pictureOf({back})}}, options);
        };
        for (const char* drawn : {"gbw .kg", "..... .gbw. ..kg. ....."}) {
            const Volume volume = volumeIn(withBack(imageOf(drawn), {}).value());
            QVERIFY(backOf(volume, 3, 2) == imageOf("gbw .kg") &&
                    frontOf(volume, 3, 2) == imageOf("rrr rr."));
        }
        QVERIFY(failsWith(withBack(imageOf("gb"), {{"cell", word("1")}}), "draw them on one canvas"));
    }

    static void depthComesFromPaintOrGreysOrALayer() {
        const Image greys = imageOf(4, 1, [](int x, int) {
            const auto grey = static_cast<std::uint8_t>(std::array{255, 128, 0, 0}[x]);
            return x < 3 ? Pixel{{grey, grey, grey}} : noPixel;
        });
        const Image colours = imageOf("rgbr");
        Values options{{"hint", word("flat")}, {"depth", whole(10)}};
        const auto mapped = [&](const Image& map) {
            return withSprite({}, "import-sprite",
                              {{Main, pictureOf({colours})}, {DepthMap, pictureOf({map})}}, options);
        };
        const Volume volume = volumeIn(mapped(greys).value());
        QCOMPARE(depthsOf(volume), "10 5 1 10 ");
        QVERIFY(frontOf(volume, 4, 1) == colours);
        QVERIFY(failsWith(mapped(imageOf("w")), "draw them on one canvas"));
        for (const bool visible : {false, true}) {
            QVERIFY(volumeIn(fromLayers({{"Art", colours}, {"Depth", greys, visible}}, options).value()) ==
                    volume);
        }
        options["depths"] = std::vector<Int3>{{1, 0, 7}, {3, 0, 30}, {9, 9, 2}};
        QCOMPARE(depthsOf(volumeIn(mapped(greys).value())), "10 7 1 30 ");
        options["depth_layer"] = word("z");
        QVERIFY(failsWith(fromLayers({{"Art", colours}}, options), "no such layer"));
    }

    static void layersBecomePartsThatCoverEachOtherAsDrawn() {
        const Image cape = imageOf(12, 14, [](int x, int y) {
            return x > 0 && x < 11 && y > 7 && y < 12 ? Pixel{blue.colour()} : noPixel;
        });
        const Image badge =
            imageOf(12, 14, [](int x, int y) { return x == 5 && y == 9 ? Pixel{red.colour()} : noPixel; });
        const std::vector<AsepriteLayer> layers{{"Cape", cape},
                                                {"Body", figurePart(0, 7, 12, 14)},
                                                {"Sketch", cape, false},
                                                {"Head", figurePart(0, 0, 12, 8)},
                                                {"Badge", badge}};
        const Document document =
            fromLayers(layers,
                       {{"parts", true}, {"exact_front", true}, {"part_depths", word("cape=1, BODY = 9")}})
                .value();
        const LayerList& parts = document.layers.front()->children();
        QVERIFY(parts.size() == 4 && parts[0]->name == "Badge" && parts[3]->name == "Cape");
        QVERIFY(parts[3]->asVolume()->volume.bounds().size().z == 1 &&
                parts[2]->asVolume()->volume.bounds().size().z == 9);
        const auto seen = [](const Document& model, int way) {
            return imageOf(12, 14, [&, whole = merged(model)](int x, int y) {
                return seenAlong(whole, {x - 6, 13 - y, 40 * way}, {0, 0, -way});
            });
        };
        QVERIFY(seen(document, 1) == seen(fromLayers(layers, withOneSlice()).value(), 1));
        QVERIFY(seen(document, -1).at(5, 9).colour == blue.colour());
        QVERIFY(failsWith(imported(cape, {{"parts", true}}), "takes an Aseprite file"));
    }

    static void aHatGoesRoundItsHead() {
        const Image hat = imageOf(
            12, 14, [](int x, int y) { return y == 3 && x > 0 && x < 11 ? Pixel{blue.colour()} : noPixel; });
        const Volume figure =
            merged(fromLayers({{"Head", figureFront()}, {"Hat", hat}}, {{"parts", true}}).value());
        QVERIFY(seenAlong(figure, {0, 10, 30}, {0, 0, -1}).colour == blue.colour() &&
                seenAlong(figure, {0, 10, -30}, {0, 0, 1}).colour == blue.colour());
    }

    static void partsAreTheBonesOfARigAndKeepTheirEditsByName() {
        std::vector<AsepriteLayer> layers{
            {"Leg R", figurePart(0, 11, 6, 14)}, {"Leg L", figurePart(6, 11, 12, 14)},
            {"Body", figurePart(3, 8, 9, 11)},   {"Arm R", figurePart(0, 8, 3, 11)},
            {"Arm L", figurePart(9, 8, 12, 11)}, {"Head", figurePart(0, 0, 12, 8)}};
        const Values options{{"parts", true}};
        Document document = fromLayers(layers, options).value();
        const Document rigged =
            apply(document, "auto-rig", {{"template", word("biped")}}, document.layers.front()->id).value();
        QVERIFY(!rigged.clips.empty() && merged(rigged).solidCount() == merged(document).solidCount());

        const LayerId head = document.layers.front()->children().front()->id;
        document = apply(document, "box", {{"start", Int3(30)}, {"end", Int3(30)}}, head).value();
        layers.back().image = figurePart(0, 1, 12, 8);
        layers.push_back({"Hat", figurePart(0, 0, 12, 1)});
        const Document hatted = fromLayers(layers, options, document).value();
        QVERIFY(hatted.layers.front()->children().front()->name == "Hat");
        QVERIFY(hatted.find(head)->name == "Head" &&
                hatted.find(head)->asVolume()->volume.at(Int3(30)).solid());
    }
};

TUFF_TEST_CASE(DepthTest)
#include "depth_test.moc"
