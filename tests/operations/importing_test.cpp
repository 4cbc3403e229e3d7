#include "tests/support/operations.hpp"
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

    static Outcome importing(const Document& document, const Document& other) {
        return outcomeOf(document,
                         {"import-model", {}, {}, Shared(OperationInput{.model = {{"Other", other}}})})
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

private Q_SLOTS:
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
