#include "engine/sprite/link.hpp"
#include "engine/sprite/sheet_guessing.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

Result<Document> rebuilt(const Document& document, const std::vector<Image>& frames) {
    const Layer& layer = *document.layers.front();
    return withSprite(document, "rebuild-sprite", {{PictureRole::Main, pictureOf(frames)}},
                      SpriteLink::of(layer).value_or(SpriteLink()).options, layer.id);
}

Path linkedFile(const Document& document) {
    return SpriteLink::of(*document.layers.front()).value_or(SpriteLink()).files[PictureRole::Main];
}

const LayerList& framesOf(const Document& document) {
    return document.layers.front()->asGroup()->children;
}

} // namespace

class LinkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void handEditsOutlastAnyNumberOfRebuilds() {
        QVERIFY(holds(
            [] {
                const Box space{{-2, -2, -6}, {40, 24, 6}};
                Document document = *imported(drawnImage());
                const Volume base = volumeIn(document);

                const Volume edited = filled(filled(base, drawBox(space), drawVoxel()), drawBox(space), {});
                document.setVolume(firstLayer, edited);
                for (int round = 0; round < 3; ++round) {
                    Image next = drawnImage();
                    std::ranges::for_each(next.pixels, [&](Pixel& pixel) {
                        pixel.colour.g = static_cast<std::uint8_t>(round);
                    });
                    document = *rebuilt(document, {next});
                    const Volume fresh = shapeOf(next, "balloon");
                    REQUIRE(PlainGrid(space)
                                .mapped([&](Int3 cell) {
                                    return edited.at(cell) == base.at(cell) ? fresh.at(cell)
                                                                            : edited.at(cell);
                                })
                                .matches(volumeIn(document)));
                }
            },
            25));
    }

    static void anotherPaletteIsNoHandEdit() {
        const Shared<Supply> colours(
            Supply{.entries = {{.colour = blue.colour()}, {.colour = red.colour()}}});
        const Document document =
            outcomeOf(*imported(imageOf("rr")), {"load-palette", firstLayer, {}, colours})->document;
        QVERIFY(coloursOf(volumeIn(*rebuilt(document, {imageOf("gg")}))) ==
                coloursOf(shapeOf(imageOf("gg"), "balloon")));
    }

    static void aSheetsGridIsGuessedOnlyFromLikeDrawings() {
        const auto guessed = [](const Image& image) { return likelySheetGrid(*pictureOf({image})); };
        const auto disc = [](int x, int y) {
            return std::hypot(x - 7.5, y - 9.5) < 7 ? Pixel{red.colour()} : noPixel;
        };
        QVERIFY(guessed(imageOf(96, 40, [&](int x, int y) { return disc(x % 16, y % 20); })) ==
                glm::ivec2(6, 2));
        QVERIFY(!guessed(imageOf(96, 40, disc)));
        QVERIFY(!guessed(imageOf(96, 40, [](int, int) { return Pixel{red.colour()}; })));
        for (const auto& file : std::filesystem::directory_iterator(sourceFile("resources/sprites"))) {
            Progress progress;
            QVERIFY(!likelySheetGrid(
                *loadSources({{PictureRole::Main, file.path()}}, {}, progress)->at(PictureRole::Main)));
        }
    }

    static void aLayerThatWasMovedAndTurnedStaysSo() {
        const auto placed = [](const Document& document) {
            return *apply(*apply(document, "rotate", {{"about", word("pivot")}}), "translate",
                          {{"by", Int3(9, 2, 0)}});
        };
        const Image next = imageOf("gggg .bb. ....");
        QVERIFY(merged(*rebuilt(placed(*imported(imageOf("rr"))), {next})) ==
                merged(placed(*imported(next))));
    }

    static void editsStayOnADrawingWhoseCanvasGrows() {
        const Document dotted = *apply(*imported(imageOf("rr r."), withOneSlice()), "box",
                                       {{"start", Int3(0, 0, 1)}, {"end", Int3(0, 0, 1)}});
        QVERIFY(merged(*rebuilt(dotted, {imageOf(".... .rr. .r.. ....")})) == merged(dotted));
    }

    static void movingAllThatIsSelectedMovesTheLayer() {
        const Document moved =
            *apply(*apply(*imported(imageOf("rr")), "select-all"), "translate", {{"by", Int3(1, 0, 0)}});
        QVERIFY(merged(*rebuilt(moved, {imageOf("gb")})) ==
                applied(merged(*imported(imageOf("gb"))), "translate", {{"by", Int3(1, 0, 0)}}));
    }

    static void framesComeAndGo() {
        const Image a = imageOf("r.");
        const Image b = imageOf(".g");
        const Document one =
            *apply(*imported(a, withOneSlice()), "box", {{"start", Int3(5)}, {"end", Int3(5)}});
        Document three = *rebuilt(one, {a, b, a});
        QVERIFY(framesOf(three).size() == 3 && three.layers.front()->asGroup()->flipbook &&
                merged(three) == merged(one));

        three = *apply(three, "remove-layer", {}, framesOf(three)[1]->id);
        three = *apply(three, "set-layer", {{"duration", whole(500)}}, framesOf(three)[1]->id);
        const Document four = *rebuilt(three, {b, b, b, a});
        QVERIFY(framesOf(four).size() == 3 && framesOf(four)[1]->frameMilliseconds == 500 &&
                framesOf(four)[2]->frameMilliseconds == 40);
        const Document back = *rebuilt(four, {a});
        QVERIFY(framesOf(back).size() == 1 && merged(back) == merged(one));
    }

    static void aLockedOrUnlinkedLayerIsLeftAlone() {
        const Document document = *imported(imageOf("r"));
        QVERIFY(failsWith(rebuilt(*apply(document, "set-layer", {{"locked", true}}), {imageOf("g")}),
                          "is locked"));
        const Document plain = *apply(document, "unlink-sprite");
        QVERIFY(plain.layers.front()->attachments.empty() && merged(plain) == merged(document));
        QVERIFY(failsWith(rebuilt(plain, {imageOf("g")}), "not linked"));
    }

    static void aLinkIsRelativeToItsDocument() {
        const TemporaryFolder folder;
        const std::string name = "100%41 caf\xE9.png";
        std::filesystem::create_directories(folder / "game/models");
        const Document document =
            *withSprite({}, "import-sprite",
                        {{PictureRole::Main, pictureOf({imageOf("r")}, folder / ("game/art/" + name))}}, {});
        QVERIFY(save(document, folder / "game/models/a.tuff"));
        QVERIFY(load(folder / "game/models/a.tuff").value() == document);
        std::filesystem::rename(folder / "game", folder / "moved");
        QVERIFY(linkedFile(*load(folder / "moved/models/a.tuff")) == folder / ("moved/art/" + name));
    }

    /// It was made from "r. rr" as a slab of depth 2, and then one voxel was erased and one added.
    static void aLinkOfTheFirstReleaseStillWorks() {
        const Document stored = load(sourceFile("tests/sprite/files/linked-1.tuff")).value();
        QVERIFY(linkedFile(stored) == sourceFile("tests/sprite/files/step.png").lexically_normal());
        const Volume block = filled({}, {{0, 0, -1}, {2, 2, 1}}, {1, green.colour()});
        QVERIFY(volumeIn(*rebuilt(stored, {imageOf("gg gg")})) ==
                filled(filled(block, {Int3(0), Int3(1)}, {}), {Int3(5), Int3(6)}, red));
    }
};

TUFF_TEST_CASE(LinkTest)
#include "link_test.moc"
