#include "engine/animation/evaluation.hpp"
#include "engine/sprite/links/link.hpp"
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

Values slabOf(int depth) {
    return {{"hint", word("flat")}, {"depth", whole(depth)}};
}

Document reshaped(const Document& document, const Image& image, const Values& options) {
    return withSprite(document, "rebuild-sprite", {{PictureRole::Main, pictureOf({image})}}, options,
                      firstLayer)
        .value();
}

Volume withCells(const Volume& volume, std::initializer_list<std::pair<Int3, Voxel>> cells) {
    VolumeWriter writer(volume);
    for (const auto& [cell, voxel] : cells) {
        writer.set(cell, voxel);
    }
    return writer.commit();
}

/// Paints the outermost voxel of each line along an axis that passes through `lines`, on the side `way`.
Volume paintedFrom(const Volume& volume, int axis, int way, const Box& lines, Voxel paint) {
    VolumeWriter writer(volume);
    forEachCell(volume.bounds(), [&](Int3 cell) {
        if (volume.at(cell).solid() && !volume.at(cell + way * unitStep(axis)).solid() &&
            lines.contains(cell)) {
            writer.set(cell, paint);
        }
    });
    return writer.commit();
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
                // A slab has one thickness whatever its picture, so no surface moves.
                Document document = *imported(drawnImage(), slabOf(8));
                const Volume base = volumeIn(document);

                const Volume edited = filled(filled(base, drawBox(space), drawVoxel()), drawBox(space), {});
                document.setVolume(firstLayer, edited);
                for (int round = 0; round < 3; ++round) {
                    Image next = drawnImage();
                    std::ranges::for_each(next.pixels, [&](Pixel& pixel) {
                        pixel.colour.g = static_cast<std::uint8_t>(round);
                    });
                    document = *rebuilt(document, {next});
                    const Volume fresh = shapeOf(next, "flat", slabOf(8));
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

    static void editsFollowTheSurfacesOfAThickerOrThinnerSlab() {
        const Image image = imageOf("rrrrr rrrrr");
        // Paint on each side, a dent, a hole, a nose of two voxels, and a voxel far away.
        const auto edited = [&](int depth) {
            const int front = depth / 2 - 1;
            const int back = -depth / 2;
            return withCells(filled(shapeOf(image, "flat", slabOf(depth)), {{3, 0, -9}, {4, 1, 9}}, {}),
                             {{{0, 0, front}, blue},
                              {{1, 0, back}, green},
                              {{2, 0, front}, Voxel()},
                              {{4, 1, front + 1}, blue},
                              {{4, 1, front + 2}, green},
                              {{0, 1, back - 1}, green},
                              {{1, 1, 30}, blue}});
        };
        Document document = *imported(image, slabOf(2));
        document.setVolume(firstLayer, edited(2));
        for (const int depth : {8, 4, 16, 2}) {
            document = reshaped(document, image, slabOf(depth));
            QVERIFY2(volumeIn(document) == edited(depth), std::to_string(depth).c_str());
        }
        const Volume sheet = volumeIn(reshaped(document, image, slabOf(1)));
        QVERIFY(sheet.at({0, 0, 0}) == blue && sheet.at({1, 0, 0}) == green && sheet.at({2, 0, 0}).solid() &&
                !sheet.at({3, 0, 0}).solid());
    }

    static void paintStaysOnTheFrontOfAnyShape() {
        QVERIFY(holds(
            [] {
                const std::array hints{"flat", "balloon", "cylinder", "blob", "long-x", "tall", "mirror"};
                const auto drawnShape = [&] {
                    return Values{{"hint", word(hints[draw(0, static_cast<int>(hints.size()) - 1)])},
                                  {"depth", whole(draw(4, 12))}};
                };
                // The second picture has all pixels of the first, and more.
                const Image first = drawnImage();
                const Image full =
                    imageOf(first.width + 3, first.height, [](int, int) { return Pixel{{9, 9, 9}}; });
                Document document = *imported(first, drawnShape());
                const Box lines{{draw(0, 9), draw(0, 9), -99}, {draw(10, 30), draw(10, 20), 99}};
                const Voxel paint(1, {255, 0, 255});
                const Volume painted = paintedFrom(volumeIn(document), 2, 1, lines, paint);
                document.setVolume(firstLayer, painted);

                const Values shape = drawnShape();
                const Volume next = volumeIn(reshaped(document, full, shape));
                REQUIRE(next.solidCount() == volumeIn(*imported(full, shape)).solidCount());
                REQUIRE(std::ranges::equal(
                    frontOf(painted, full.width, full.height).pixels,
                    frontOf(next, full.width, full.height).pixels, [&](Pixel old, Pixel now) {
                        return (old.colour == paint.colour()) == (now.colour == paint.colour());
                    }));
            },
            25));
    }

    static void paintFollowsATurnedWallAndAHeightmap() {
        const Image image = imageOf("wgw rww");
        const auto check = [&](int axis, const Values& before, const Values& after) {
            const auto painted = [&](const Values& options) {
                return paintedFrom(volumeIn(*imported(image, options)), axis, 1, Box::everything(), blue);
            };
            Document document = *imported(image, before);
            document.setVolume(firstLayer, painted(before));
            QVERIFY(volumeIn(reshaped(document, image, after)) == painted(after));
        };
        check(0, {{"hint", word("long-z")}, {"depth", whole(6)}},
              {{"hint", word("long-z")}, {"depth", whole(12)}});
        check(1, {{"as", word("heightmap")}, {"height", whole(12)}},
              {{"as", word("heightmap")}, {"height", whole(40)}});
    }

    static void aDentOutlastsItsPixel() {
        Document document = *imported(imageOf("rr"), slabOf(8));
        const Volume dented = filled(volumeIn(document), {{1, 0, 2}, {2, 1, 4}}, {});
        document.setVolume(firstLayer, dented);
        QVERIFY(volumeIn(*rebuilt(*rebuilt(document, {imageOf("r.")}), {imageOf("rr")})) == dented);
    }

    static void anotherPaletteIsNoHandEdit() {
        const Shared<OperationInput> colours(
            OperationInput{.entries = {{.colour = blue.colour()}, {.colour = red.colour()}}});
        const Document document =
            outcomeOf(*imported(imageOf("rr")), {"load-palette", {firstLayer}, {}, colours})->document;
        QVERIFY(coloursOf(volumeIn(*rebuilt(document, {imageOf("gg")}))) ==
                coloursOf(shapeOf(imageOf("gg"), "balloon")));
    }

    static void editsFollowTheirDrawingsWhenFramesComeGoAndChangePlaces() {
        QVERIFY(holds(
            [] {
                // A drawing is known by its width, and its edit by the same number.
                const auto framesFor = [](const std::vector<int>& widths) {
                    std::vector<Image> frames(widths.size());
                    std::ranges::transform(widths, frames.begin(), [](int width) {
                        return imageOf(
                            12, 1, [width](int x, int) { return x < width ? Pixel{red.colour()} : noPixel; });
                    });
                    return frames;
                };
                std::vector widths{1, 2, 3, 4};
                Document document = *withSprite(
                    {}, "import-sprite", {{PictureRole::Main, pictureOf(framesFor(widths))}}, withOneSlice());
                for (const int width : widths) {
                    const Layer& frame = *framesOf(document)[width - 1];
                    document.setVolume(frame.id,
                                       withCells(frame.asVolume()->volume, {{{0, width + 1, 0}, blue}}));
                }
                for (int added = 5; added < 9; ++added) {
                    const auto anyPlace = [&] { return draw(0, static_cast<int>(widths.size()) - 1); };
                    widths.insert(widths.begin() + anyPlace(), added);
                    const int other = anyPlace();
                    std::swap(widths[anyPlace()], widths[other]);
                    document = *rebuilt(document, framesFor(widths));
                    REQUIRE(framesOf(document).size() == widths.size());
                    for (std::size_t i = 0; i < widths.size(); ++i) {
                        const Volume& volume = framesOf(document)[i]->asVolume()->volume;
                        REQUIRE(volume.bounds().size() ==
                                Int3(widths[i], widths[i] < 5 ? widths[i] + 2 : 1, 1));
                        REQUIRE(framesOf(document)[i]->name == fmt::format("Frame {}", i + 1));
                    }
                }
            },
            20));
    }

    static void aRedrawnFrameIsKnownByItsNeighboursAndItsLikeness() {
        const Image a = imageOf("rrrr rrr.");
        const Image b = imageOf("..gg ..g.");
        const Image c = imageOf("bb.. ....");
        Document document =
            *withSprite({}, "import-sprite", {{PictureRole::Main, pictureOf({a, b, c})}}, withOneSlice());
        const LayerId edited = framesOf(document)[1]->id;
        document.setVolume(edited, withCells(document.find(edited)->asVolume()->volume, {{Int3(9), blue}}));
        const Document next = *rebuilt(document, {a, imageOf("w... w..."), imageOf("..gg ..gg"), c});
        QVERIFY(framesOf(next).size() == 4 && framesOf(next)[2]->id == edited);
        QCOMPARE(framesOf(next)[2]->asVolume()->volume.solidCount(), 5U);

        // Its edit is neither lost nor given to another drawing when it leaves the file.
        const Document without = *rebuilt(document, {imageOf("w... w..."), a, c});
        QVERIFY(framesOf(without).size() == 4 && without.find(edited)->asVolume()->volume.solidCount() == 1);
    }

    static void clipsAndPaintedDepthsFollowTheirDrawings() {
        const auto optionsAfter = [](const char* before, const char* after, const Values& options) {
            const Values next =
                SpriteLink::of(*rebuilt(imported(imageOf(before), options).value(), {imageOf(after)})
                                    .value()
                                    .layers.front())
                    .value_or(SpriteLink())
                    .options;
            return formatValue(next.at(options.contains("clips") ? "clips" : "depths"));
        };
        const Values clips{{"cell", word("1")}, {"clips", word("walk=1-2, hit=3-4 once, win=5")}};
        QCOMPARE(optionsAfter("rgbwk", "r.gbwk", clips), "walk=1-3, hit=4-5 once, win=6");
        QCOMPARE(optionsAfter("rgbwk", "bwrg", clips), "walk=3-4, hit=1-2 once");
        QCOMPARE(optionsAfter("rg bw", "k. rg bw", {{"cell", word("1")}, {"clips", word("a=row 2")}}),
                 "a=row 3");
        const std::vector<Int3> painted{{1, 0, 9}};
        QCOMPARE(optionsAfter("rg", "brg", {{"cell", word("1")}, {"depths", painted}}),
                 formatValue(std::vector<Int3>{{2, 0, 9}}));
        QCOMPARE(optionsAfter("rg", ".... ..rg ....", {{"depths", painted}}),
                 formatValue(std::vector<Int3>{{3, 1, 9}}));
        QCOMPARE(optionsAfter("rg", "b. rg", {{"depths", painted}}),
                 formatValue(std::vector<Int3>{{1, 1, 9}}));
    }

    static void aClipKeepsItsRangeWhenItsFramesChangePlaces() {
        const Values options = withOneSlice({{"cell", word("2x1")}, {"clips", word("walk=1-2")}});
        const Document next = *rebuilt(*imported(imageOf("r.gg.b"), options), {imageOf("ggr..b")});
        QCOMPARE(merged(documentAt(next, *next.clips.front(), 0)).solidCount(), 2U);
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
        QVERIFY(framesOf(four).size() == 3 && framesOf(four)[1]->frameMilliseconds == 30 &&
                framesOf(four)[2]->frameMilliseconds == 500);
        const Document back = *rebuilt(four, {b});
        QVERIFY(framesOf(back).size() == 1 && merged(back) == merged(*rebuilt(one, {b})));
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

    /// It is an outlined figure with a face, and was imported with no option.
    static void aLayerOfLinkVersion1KeepsItsLookWhenRebuilt() {
        const Document stored = load(sourceFile("tests/sprite/files/figure-1.tuff")).value();
        const Image figure =
            decodePng(bytesOf(readText(sourceFile("tests/sprite/files/figure.png")))).value();
        QVERIFY(volumeIn(*rebuilt(stored, {figure})) == volumeIn(stored));
        QVERIFY(volumeIn(*imported(figure)) != volumeIn(stored));
    }

    /// The same figure, with a painted depth.
    static void aLayerOfLinkVersion2KeepsItsLookWhenRebuilt() {
        const Document stored = load(sourceFile("tests/sprite/files/figure-2.tuff")).value();
        const Image figure = decodePng(bytesOf(readText(linkedFile(stored)))).value();
        QVERIFY(volumeIn(*rebuilt(stored, {figure})) == volumeIn(stored) &&
                volumeIn(stored).bounds().size().z == 12);
    }
};

TUFF_TEST_CASE(LinkTest)
#include "link_test.moc"
