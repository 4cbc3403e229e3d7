#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class ImportingTest : public QObject {
    Q_OBJECT

    /// One voxel of each of the first entries, in a full palette of the user's own.
    static Document withOwnPalette(std::uint8_t blueness, int used, const Surface& ofLast = {}) {
        Palette palette = Palette::standard();
        VolumeWriter writer;
        for (const MaterialId id : palette.order) {
            palette.entries[id] = {.colour = {id, 40, blueness}, .surface = id == used ? ofLast : Surface()};
            writer.set({id, blueness, 0}, id <= used ? palette.voxel(id) : Voxel());
        }
        Document document = Document::withVolume(writer.commit());
        document.palette = Shared(palette);
        return document;
    }

    static Outcome importing(const Document& document, const Document& other, Values arguments = {}) {
        return outcomeOf(document, {"import-model",
                                    {},
                                    std::move(arguments),
                                    Shared(OperationInput{.model = {{"Other", other}}})})
            .value();
    }

    static void compareLooks(const Outcome& outcome, const Document& other) {
        forEachCell(volumeIn(other).bounds(), [&](Int3 cell) {
            const Voxel found = volumeIn(outcome.document, outcome.layer).at(cell);
            const Voxel wanted = volumeIn(other).at(cell);
            QVERIFY(found.colour() == wanted.colour() &&
                    outcome.document.palette->entries[found.material()].surface ==
                        other.palette->entries[wanted.material()].surface);
        });
    }

    static int changedEntries(const Document& before, const Document& after) {
        return static_cast<int>(std::ranges::count_if(before.palette->order, [&](MaterialId id) {
            return before.palette->entries[id] != after.palette->entries[id];
        }));
    }

    static Document block(const Box& box, Voxel voxel = red) {
        return Document::withVolume(filled({}, box, voxel));
    }

    /// The world's cells that the new layer takes.
    static Box placeOf(const Outcome& outcome) {
        Document alone = outcome.document;
        alone.layers.erase(alone.layers.begin() + 1, alone.layers.end());
        return merged(alone).bounds();
    }

private Q_SLOTS:
    static void aModelLandsBesideWhatIsThereAndOnTheGround() {
        const Document house = block({{-5, 0, -5}, {9, 20, 5}});
        const Document lamp = block({{0, -7, 1}, {3, 1, 4}}, blue);
        const Outcome first = importing(house, lamp);
        QVERIFY(placeOf(first) == (Box{{11, 0, 1}, {14, 8, 4}}));
        const Outcome second = importing(first.document, lamp);
        QVERIFY(placeOf(second) == (Box{{16, 0, 1}, {19, 8, 4}}));
        QCOMPARE(second.document.layers[1]->name, "Other");
        QCOMPARE(second.document.layers[0]->name, "Other 2");
        QVERIFY(placeOf(importing(house, block({Int3(900), Int3(902)}))) == (Box{{11, 0, -1}, {13, 2, 1}}));
    }

    static void aGivenPlaceOrAnEmptyDocumentDecides() {
        const Document house = block({{-5, 0, -5}, {9, 20, 5}});
        const Box own{{0, -7, 1}, {4, 1, 3}};
        const auto placed = [&](Values arguments) {
            return placeOf(importing(house, block(own), std::move(arguments)));
        };
        QVERIFY(placeOf(importing(Document::withVolume({}), block(own))) == own);
        QVERIFY(placed({{"by", Int3(0)}}) == own);
        QVERIFY(placed({{"by", Int3(1, 2, 3)}}) == own.moved({1, 2, 3}));
        QVERIFY(placed({{"at", vectorValue({3, 20, -1})}}) == (Box{{1, 20, -2}, {5, 28, 0}}));
        QVERIFY(placed({{"at", vectorValue({3, 10, 5})}, {"normal", Int3(0, 0, 1)}}) ==
                (Box{{1, 6, 5}, {5, 14, 7}}));
        // At the foot of a wall it does not sink into the ground.
        QVERIFY(placed({{"at", vectorValue({-5, 1, 0})}, {"normal", Int3(-1, 0, 0)}}) ==
                (Box{{-9, 0, -1}, {-5, 8, 1}}));
    }

    static void posesAndChildrenCountInWhereAModelLands() {
        Document house = block({Int3(0), Int3(4)});
        house.changeLayer(firstLayer, [](Layer& layer) { layer.pose.position = {10, 0, 0}; });
        // A quarter turn about Z lays the post down along -X, and its child goes beyond its tip.
        Document post = block({Int3(0), {2, 8, 2}});
        post.nextLayerId = 51;
        post.changeLayer(firstLayer, [](Layer& layer) {
            layer.voxelSize = {500'000};
            layer.pose = {.position = {0, 5, 0}, .rotation = {0, 0, 90}};
            layer.attached.emplace_back(
                Layer{.id = LayerId{50},
                      .name = "Tip",
                      .content = VolumeContent{filled({}, {{0, 8, 0}, {2, 11, 2}}, red)},
                      .voxelSize = layer.voxelSize});
        });
        QVERIFY(placeOf(importing(house, post)) == (Box{{16, 0, 0}, {27, 2, 2}}));
    }

    static void aSpriteLandsBesideAPosedModel() {
        Document house = block({{20, 0, -4}, {28, 8, 4}});
        house.changeLayer(firstLayer, [](Layer& layer) { layer.pose.position = {-24, 0, 0}; });
        const Document both = withSprite(house, "import-sprite",
                                         {{PictureRole::Main, pictureOf({imageOf("gg gg")})}}, withOneSlice())
                                  .value();
        QCOMPARE(merged(both).solidCount(), 8 * 8 * 8 + 4U);
    }

    static void coloursTakeNoSwatch() {
        const Document other = withOwnPalette(200, 30);
        for (const Document& document : {withOwnPalette(10, 3), Document::withVolume(lopsided())}) {
            const Outcome outcome = importing(document, other);
            QVERIFY(outcome.document.palette == document.palette && outcome.warnings.empty());
            compareLooks(outcome, other);
        }
    }

    static void namedMaterialsStayApartThoughTheyLookAlike() {
        Document other = withOwnPalette(200, 2);
        Palette palette = *other.palette;
        palette.entries[1] = {"Glow", {9, 9, 9}, {.emission = 1}};
        palette.entries[2] = {"Lava", {9, 9, 9}, {.emission = 1}};
        other.palette = Shared(palette);
        const Outcome outcome = importing(Document::withVolume(lopsided()), other);
        const Voxel lava = volumeIn(outcome.document, outcome.layer).at({2, 200, 0});
        QCOMPARE(outcome.document.palette->entries[lava.material()].name, "Lava");
    }

    static void whatWasDrawnOnACaveOutlastsANewVoxelSize() {
        Document cave = apply(Document::withVolume({}), "generate-cave-blue", {{"size", whole(16)}}).value();
        const LayerId layer = cave.layers.front()->id;
        cave.setVolume(layer, filled(volumeIn(cave, layer), {Int3(20), Int3(22)}, red));
        const Document again =
            apply(cave, "generate-cave-blue",
                  {{"size", whole(16)}, {"mode", word("replace")}, {"voxel_size", 1.0}}, layer)
                .value();
        QVERIFY(again.layers.front()->asVolume()->volume == filled({}, {Int3(20), Int3(22)}, red));
        QVERIFY(again.layers.front()->voxelSize == cave.find(layer)->voxelSize);
    }

    static void aNewSurfaceTakesASlotThatHoldsNothingOrSaysWhichItTook() {
        const Document other = withOwnPalette(200, 30, {.transparency = 0.5F});
        const Document full = withOwnPalette(10, 3);
        const Outcome crowded = importing(full, other);
        compareLooks(crowded, other);
        QVERIFY(changedEntries(full, crowded.document) == 1 && crowded.warnings.size() == 1);

        Document roomy = full;
        Palette palette = *full.palette;
        palette.entries[90].blank = true;
        roomy.palette = Shared(palette);
        const Outcome outcome = importing(roomy, other);
        compareLooks(outcome, other);
        QVERIFY(changedEntries(roomy, outcome.document) == 1 && outcome.warnings.empty());
        QVERIFY(outcome.document.palette->entries[90] == other.palette->entries[30]);
    }
};

TUFF_TEST_CASE(ImportingTest)
#include "importing_test.moc"
