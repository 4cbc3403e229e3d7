#include "engine/document/layer_tree.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Hills on 2 m of bedrock from 4 m up, over a cave. `top` holds further keys of the hills.
WorldRecipe twoStrata(std::string_view top, int caveHeight = 4) {
    return parseRecipe(fmt::format("width = 8\ndepth = 8\n[[stratum]]\ngenerator = 'surface'\nheight = 10\n"
                                   "bedrock = 2\npassages = 0\n{}\n[[stratum]]\nname = 'Cave'\n"
                                   "generator = 'cave-blue'\nheight = {}\nseed_count = 8\n",
                                   top, caveHeight))
        .value();
}

constexpr Int3 addedCell(2, 70, 2);
constexpr Int3 paintedCell(30, 17, 2);
constexpr Int3 erasedCell(3, 18, 3);

Volume withHandEdits(const Volume& volume, int rise = 0) {
    VolumeWriter writer(volume);
    writer.set(addedCell + Int3(0, rise, 0), red);
    writer.set(paintedCell + Int3(0, rise, 0), blue);
    writer.set(erasedCell + Int3(0, rise, 0), {});
    return writer.commit();
}

} // namespace

class WorldEditsTest : public QObject {
    Q_OBJECT

    Document drawn_;

private Q_SLOTS:
    void initTestCase() {
        drawn_ = documentOf(twoStrata("name = 'Hills'"));
        const Volume ground = voxelsIn(drawn_, "hills");
        QVERIFY(!ground.at(addedCell).solid() && ground.at(paintedCell).solid() &&
                ground.at(erasedCell).solid());
        drawn_.setVolume(stratumOf(drawn_, "hills").id, withHandEdits(ground));
    }

    void aRenamedStratumKeepsItsEditsAndTheGroundUnderThem() {
        const WorldRecipe renamed = twoStrata("name = 'Downs'");
        const Generated first = generatedWorld({renamed}, drawn_).value();
        QVERIFY(merged(first.document) == merged(drawn_));
        QCOMPARE(layerNamed(first.document, "Downs").value(), stratumOf(drawn_, "hills").id);
        const Generated second = generatedWorld({renamed}, first.document).value();
        QVERIFY(second.document == first.document && second.warnings.empty());

        // With no edits to keep, the recipe alone decides.
        const Volume fresh = merged(documentOf(renamed));
        QVERIFY(fresh != merged(documentOf(twoStrata("name = 'Hills'"))));
        QVERIFY(merged(documentOf(renamed, documentOf(twoStrata("name = 'Hills'")))) == fresh);
        QVERIFY(merged(generatedWorld({.recipe = renamed, .keepEdits = false}, drawn_).value().document) ==
                fresh);
    }

    void editsFollowAStratumWithAnotherIdOrSeed() {
        for (const char* keys : {"name = 'Hills'\nid = 'downs'", "name = 'Downs'\nseed = 3"}) {
            const Document next = documentOf(twoStrata(keys), drawn_);
            QVERIFY2(voxelsIn(next, "downs") == withHandEdits(voxelsIn(documentOf(twoStrata(keys)), "downs")),
                     keys);
            QCOMPARE(next.index().size(), drawn_.index().size());
        }
    }

    void whatWasDrawnOnARemovedStratumBecomesALayer() {
        WorldRecipe cave = twoStrata("name = 'Hills'");
        cave.strata.erase(cave.strata.begin());
        const Document next = documentOf(cave, drawn_);
        const Layer& kept = *next.find(layerNamed(next, "Drawn on Hills").value());
        QVERIFY(kept.asVolume()->volume == volumeOf({{addedCell, red}, {paintedCell, blue}}));
        QVERIFY(kept.visible && kept.attachments.empty() &&
                kept.voxelSize == stratumOf(drawn_, "hills").voxelSize);
        QVERIFY(documentOf(cave, next) == next);
    }

    void editsOutsideARegionWaitForTheirPartOfTheWorld() {
        const TemporaryFolder folder;
        Document document = drawn_;
        for (const std::vector<double>& metres :
             {std::vector<double>{0, 0, 4, 8}, {4, 0, 8, 8}, {2, 4, 6, 8}}) {
            const Region region = Region::of(metres).value();
            QVERIFY(save(generatedWorld({twoStrata("name = 'Hills'"), region}, document).value().document,
                         folder / "part.tuff"));
            document = load(folder / "part.tuff").value();
            QVERIFY(merged(document) == cropped(merged(drawn_), region.cells({250'000})));
        }
        QVERIFY(volumeIn(document, layerNamed(document, "Hills outside the region").value()) ==
                volumeOf({{addedCell, red}, {paintedCell, blue}}));

        // Meanwhile the stratum gets another name, and rises by 1 m.
        const Document whole =
            generatedWorld({twoStrata("name = 'Downs'", 5), Region()}, document).value().document;
        QVERIFY(voxelsIn(whole, "hills") ==
                withHandEdits(voxelsIn(documentOf(twoStrata("name = 'Hills'", 5)), "hills"), 4));
        QCOMPARE(whole.index().size(), drawn_.index().size());
    }
};

TUFF_TEST_CASE(WorldEditsTest)
#include "world_edits_test.moc"
