#include "engine/formats/save.hpp"
#include "engine/sprite/proposals.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;
using enum PictureRole;

namespace {

const LayerList& piecesOf(const Document& document) {
    return document.layers.front()->asGroup()->children;
}

bool piecesAre(const Document& document, std::initializer_list<const char*> drawings) {
    return std::ranges::equal(piecesOf(document), drawings, [](const Shared<Layer>& layer, const char* rows) {
        return layer->asVolume()->volume == shapeOf(imageOf(rows), "flat", withOneSlice());
    });
}

Image enlarged(const Image& image, int factor) {
    return imageOf(image.width * factor, image.height * factor,
                   [&](int x, int y) { return image.at(x / factor, y / factor); });
}

Result<Document> carved(const Image& front, const Image& side, const std::optional<Image>& top = {}) {
    SpriteSources sources{{Main, pictureOf({front})}, {Side, pictureOf({side})}};
    if (top) {
        sources.emplace(Top, pictureOf({*top}));
    }
    return withSprite({}, "import-sprite", sources, {{"as", word("views")}});
}

/// 3 x 4 x 5, with nothing alike and one level empty.
Volume uneven() {
    PlainGrid plain({{-1, 2, 7}, {2, 6, 12}});
    forEachCell(plain.box(), [&](Int3 cell) {
        const glm::vec<3, std::uint8_t> colour(cell * 9 + 20);
        plain.set(cell, cell.y == 4 || (cell.x + cell.z) % 4 == 0
                            ? Voxel()
                            : Voxel(colour.x, {colour.x, colour.y, colour.z}));
    });
    return plain.toVolume();
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aSpriteStandsInTheMiddleOrBesideTheModel() {
        const Image image = imageOf(".... .rr. .rr. ....");
        QVERIFY(merged(*imported(image, withOneSlice())).bounds() == Box({-1, 0, 0}, {1, 2, 1}));
        const Document beside = *withSprite(Document::withVolume(lopsided()), "import-sprite",
                                            {{Main, pictureOf({image})}}, withOneSlice());
        QCOMPARE(merged(beside).solidCount(), lopsided().solidCount() + 4);
        QVERIFY(beside.layers.front()->name == "thing");
    }

    static void aBackgroundIsOfferedAndNeverTakenUnasked() {
        const Image image = imageOf("wwrww wrwrw wwrww bwwww");
        const std::vector<SpriteOffer> offers = offersFor({{Main, pictureOf({image})}}, {});
        QVERIFY(offers.size() == 1 && offers[0].option == "remove_background" &&
                offers[0].finding.find("#ffffff") != std::string::npos);
        const auto count = [&](const Values& options) {
            return shapeOf(image, "flat", withOneSlice(options)).solidCount();
        };
        QCOMPARE(count({}), 20U);
        QCOMPARE(count({{"remove_background", true}}), 5U);
        QCOMPARE(count({{"remove_background", true}, {"keep_enclosed", true}}), 6U);
        QCOMPARE(count({{"background", Rgb{203, 30, 28}}, {"tolerance", whole(3)}}), 16U);
        QVERIFY(offersFor({{Main, pictureOf({imageOf("wr. www")})}}, {}).empty());
    }

    static void enlargedPixelArtIsNoticed() {
        const Image image = imageOf("r.gg. .rgb. b...r");
        for (const int factor : {1, 2, 3, 7}) {
            QCOMPARE(pictureOf({enlarged(image, factor)})->enlargement, factor);
            QVERIFY(shapeOf(enlarged(image, factor), "tall", {{"true_size", true}}) ==
                    shapeOf(image, "tall"));
            QCOMPARE(shapeOf(enlarged(image, factor), "flat").bounds().size().x, 5 * factor);
        }
        QCOMPARE(pictureOf({enlarged(imageOf("r"), 32)})->enlargement, 1);
    }

    static void aSheetIsCutByGrid() {
        const Image sheet = imageOf("......... .rr....g. .r.....gg ......... .b..w.... .bb.w....");
        Values options = withOneSlice({{"cell", word("2 × 2")}, {"margin", whole(1)}, {"spacing", whole(1)}});
        const Document layers = *imported(sheet, options);
        QVERIFY(piecesAre(layers, {"rr r.", "g. gg", "b. bb", "w. w."}));
        QVERIFY(piecesOf(layers)[1]->name == "Row 1, column 3");
        QVERIFY(merged(layers).solidCount() == 11 &&
                merged(layers).bounds().slab(1, 0, 2) == merged(layers).bounds());

        options.insert({{"into", word("frames")}, {"row", whole(2)}, {"duration", whole(40)}});
        const Document frames = *imported(sheet, options);
        QVERIFY(piecesAre(frames, {"b. bb", "w. w."}) && merged(frames).solidCount() == 3);
        QCOMPARE(piecesOf(frames)[1]->frameMilliseconds, 40);

        options["row"] = whole(3);
        QVERIFY(failsWith(imported(sheet, options), "only 2 rows and 3 columns"));
        QVERIFY(failsWith(imported(sheet, {{"cell", word("16x16")}}), "no cell of 16 × 16 fits"));
        QVERIFY(failsWith(imported(sheet, {{"cell", word("big")}}), "such as 16x16"));
        QCOMPARE(outcomeOf({}, {"import-sprite",
                                {},
                                {{"cell", word("4x6")}},
                                Shared(OperationInput{.pictures = {{Main, pictureOf({sheet})}}})})
                     ->warnings,
                 Warnings{"left out 1 solid pixel that no whole cell holds"});
    }

    static void aSheetIsCutByGaps() {
        const Image sheet = imageOf("r.g..w r....w r.b... ...... .kk...");
        QVERIFY(
            piecesAre(*imported(sheet, withOneSlice({{"gaps", true}})), {"r r r", "g", "b", "w w", "kk"}));
        QVERIFY(piecesAre(*imported(sheet, withOneSlice({{"gaps", true}, {"spacing", whole(2)}})),
                          {"r.g r.. r.b ... .kk", "w w"}));
    }

    static void aFilesFramesKeepTheirDurationsAndTheirPlaces() {
        const Document jump = *withSprite(
            {}, "import-sprite", {{Main, pictureOf({imageOf(". r ."), imageOf(". . ."), imageOf("r . .")})}},
            withOneSlice());
        QVERIFY(piecesOf(jump).size() == 3 && piecesOf(jump)[2]->frameMilliseconds == 30);
        QVERIFY(merged(jump).bounds().min.y == 0);
        QCOMPARE(merged(*apply(jump, "show-frame", {}, piecesOf(jump)[2]->id)).bounds().min.y, 1);
    }

    static void viewsCarveWhatTheyAllShow() {
        QVERIFY(holds([] {
            const Int3 size = drawCell({Int3(1), Int3(20)});
            const auto view = [](int width, int height, Voxel colour) {
                PlainGrid plain = PlainGrid::drawn({Int3(0), {width, height, 1}});
                plain.fill({Int3(0), {width, 1, 1}}, colour);
                plain.fill({Int3(0), {1, height, 1}}, colour);
                return imageOf(width, height, [&](int x, int y) {
                    return plain.at({x, height - 1 - y, 0}).solid() ? Pixel{colour.colour()} : noPixel;
                });
            };
            const Image front = view(size.x, size.y, red);
            const Image side = view(size.z, size.y, green);
            const Image top = view(size.x, size.z, blue);
            const Volume volume = volumeIn(carved(front, side, top).value());
            forEachCell({Int3(0), size}, [&](Int3 cell) {
                const Int3 back = size - 1 - cell;
                REQUIRE(volume.at(cell).solid() ==
                        (front.at(cell.x, back.y) != noPixel && side.at(back.z, back.y) != noPixel &&
                         top.at(cell.x, cell.z) != noPixel));
            });
        }));
    }

    static void eachViewColoursItsOwnSide() {
        const Volume box = volumeIn(
            *carved(imageOf("rrr rrr rrr"), imageOf(".gwkg .gggg .gggg"), imageOf("bbb bwb bbb bbb ...")));
        QVERIFY(frontOf(box, 3, 3) == imageOf("rrr rrr rrr"));
        QVERIFY(box.at({2, 2, 2}).colour() == (Rgb{255, 255, 255}) && box.at({2, 2, 1}).colour() == Rgb());
        QVERIFY(box.at({0, 1, 1}).colour() == green.colour());
        QVERIFY(box.at({1, 2, 1}).colour() == (Rgb{255, 255, 255}) &&
                box.at({1, 2, 2}).colour() == blue.colour());
        QCOMPARE(merged(*carved(imageOf("r r ."), imageOf(".. .. gg g."))).solidCount(), 3U);
        QVERIFY(failsWith(carved(imageOf("r r"), imageOf("g g g")),
                          "height is 2 pixels and the side view's is 3"));
    }

    static void slicesAreSeenFromAboveLowestFirst() {
        const Volume stack = volumeIn(*imported(imageOf("r... .gb."), {{"as", word("slices")}}));
        QVERIFY(
            stack ==
            volumeOf({{{0, 0, 0}, red}, {{1, 0, 1}, {1, green.colour()}}, {{0, 1, 1}, {1, blue.colour()}}}));
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(stack), folder / "a.png"));
        QVERIFY(decodePng(bytesOf(readText(folder / "a.png"))).value() == imageOf("r... .gb."));
        QVERIFY(
            failsWith(imported(imageOf("rgb rgb"), {{"as", word("slices")}}), "give their size with <cell>"));
    }

    static void anUnevenModelComesBackFromItsSlices() {
        const TemporaryFolder folder;
        QVERIFY(uneven().bounds().size() == Int3(3, 4, 5));
        QVERIFY(save(Document::withVolume(uneven()), folder / "a.png").value().empty());
        QVERIFY(merged(load(folder / "a.png").value()) == uneven());

        // As after a paint program has dropped the notes.
        const Image plain = decodePng(bytesOf(readText(folder / "a.png"))).value();
        const Volume back = volumeIn(*imported(plain, {{"as", word("slices")}, {"cell", word("3x5")}}));
        QCOMPARE(back.solidCount(), uneven().solidCount());
        forEachCell(back.bounds(), [&](Int3 cell) {
            QVERIFY(back.at(cell).colour() == uneven().at(cell + Int3(-1, 2, 7)).colour());
        });
        writePng(folder / "plain.png", plain);
        QVERIFY(failsWith(load(folder / "plain.png"), "tuff-cli sprite"));
    }

    static void heightmapsOfEightAndSixteenBits() {
        const Values options{{"as", word("heightmap")}, {"height", whole(20)}};
        const Volume land = volumeIn(*withSprite(
            {}, "import-sprite",
            {{Main, pictureOf({imageOf("wk .k")})}, {ColourMap, pictureOf({enlarged(imageOf("rg rb"), 3)})}},
            options));
        QVERIFY(land == filled(volumeOf({{{1, 0, 0}, {1, green.colour()}}, {{1, 0, 1}, {1, blue.colour()}}}),
                               {Int3(0), {1, 20, 1}}, red));

        const Picture deep{{{imageOf("k k")}}, {3, 40}};
        const Volume fine = volumeIn(*withSprite({}, "import-sprite", {{Main, Shared(PictureFile::of(deep))}},
                                                 {{"as", word("heightmap")}, {"height", whole(65'536)}}));
        QVERIFY(fine.solidCount() == 4 + 41 && fine.at({0, 40, 1}).solid());
    }

    static void absurdSizesAreRefusedWithARemedy() {
        const auto plain = [](int width, int height) {
            return imageOf(width, height, [](int, int) { return Pixel{}; });
        };
        QVERIFY(failsWith(imported(plain(4000, 20), {{"hint", word("tall")}}),
                          "320,000,000 voxels or more, and the limit is 268,435,456; use <shrink>"));
        QVERIFY(failsWith(imported(plain(300, 300), {{"hint", word("flat")}, {"depth", whole(4000)}}),
                          "a lower <depth>"));
        QVERIFY(failsWith(imported(plain(9000, 1)), "use <shrink> 3"));
        QVERIFY(imported(plain(9000, 1), {{"shrink", whole(3)}}));
        QVERIFY(failsWith(imported(plain(100, 100), {{"cell", word("1")}}), "10,000 layers"));
    }

    static void aSheetOfDirectionsHasCrispPixels() {
        const TemporaryFolder folder;
        const auto sheetOf = [&](const Document& document, const Values& options) {
            Progress progress;
            saveDocument(document, {folder / "a.png", formats().find("sprite-sheet"), options}, progress)
                .value();
            return decodePng(bytesOf(readText(folder / "a.png"))).value();
        };
        const Document model = *imported(imageOf("r.g bbw"), withOneSlice());
        Values level{{"directions", whole(4)}, {"pitch", 0.0}};
        QVERIFY(sheetOf(model, level) == imageOf("r.g.g.g.r.r. bbw.w.wbb.b."));
        level["zoom"] = whole(3);
        QVERIFY(sheetOf(model, level) == enlarged(imageOf("r.g.g.g.r.r. bbw.w.wbb.b."), 3));
        for (const Pixel pixel : sheetOf(model, {{"shading", 0.0}, {"zoom", whole(5)}}).pixels) {
            QVERIFY(std::ranges::count(imageOf("rgbw.").pixels, pixel) == 1);
        }
        const Document walk = *withSprite(
            {}, "import-sprite", {{Main, pictureOf({imageOf("rg"), imageOf("b.")})}}, withOneSlice());
        QVERIFY(sheetOf(walk, {{"directions", whole(2)}, {"pitch", 0.0}}) == imageOf("rgb. gr.b"));
    }

    static void aSheetShowsWhatIsBehindGlass() {
        const TemporaryFolder folder;
        const Voxel pane(2, {0, 0, 200});
        const Voxel core(1, {200, 0, 0});
        // Along X: a core in thick glass, a core behind glass and air, two panes, and one pane.
        Volume volume = filled({}, {{0, 0, 0}, {1, 1, 40}}, pane);
        volume = filled(volume, {{1, 0, 30}, {4, 1, 32}}, pane);
        volume = filled(filled(volume, {{2, 0, 5}, {3, 1, 6}}, pane), {{0, 0, 3}, {2, 1, 4}}, core);
        const Document document = *apply(Document::withVolume(volume), "set-palette-entry",
                                         {{"entry", whole(2)}, {"transparency", 0.5}});
        const auto sheetOf = [&](const Document& model, const Values& options) {
            Progress progress;
            saveDocument(model, {folder / "a.png", formats().find("sprite-sheet"), options}, progress)
                .value();
            return decodePng(bytesOf(readText(folder / "a.png"))).value().pixels;
        };
        // The viewport lets 44% through such glass.
        const Pixel tinted{{88, 0, 112}};
        QVERIFY(sheetOf(document, {{"directions", whole(1)}, {"pitch", 0.0}}) ==
                (std::vector<Pixel>{tinted, tinted, {pane.colour(), 206}, {pane.colour(), 143}}));

        // From any side, a core in glass covers the pixels that it covers when nothing else is opaque.
        Document cube = document;
        cube.setVolume(firstLayer, filled(filled({}, {Int3(-9), Int3(9)}, pane), {Int3(-3), Int3(3)}, core));
        Document bare = document;
        bare.setVolume(firstLayer,
                       filled(volumeOf({{Int3(-9), pane}, {Int3(8), pane}}), {Int3(-3), Int3(3)}, core));
        const Values oblique{{"directions", whole(7)}, {"shading", 0.0}};
        QVERIFY(
            std::ranges::equal(sheetOf(cube, oblique), sheetOf(bare, oblique), [&](Pixel seen, Pixel alone) {
                return (seen == tinted) == (alone.alpha == 255);
            }));
    }
};

TUFF_TEST_CASE(ImportTest)
#include "import_test.moc"
