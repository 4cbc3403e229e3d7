#include "engine/document/working_state.hpp"
#include "engine/generate/recipe.hpp"
#include "engine/volume/measure.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

/// These files were written by a build of commit 525caf7, in which a selection had no layer.
class OldFilesTest : public QObject {
    Q_OBJECT

    static Path oldFile(const std::string& ending) {
        return sourceFile("tests/storage/files/525caf7" + ending);
    }

    /// Fails if anything was left out.
    static Result<Document> opened(const std::string& ending) {
        Progress progress;
        TUFF_TRY(loaded, loadDocument(formats(), oldFile(ending), progress));
        return loaded.warnings.empty() ? Result<Document>(loaded.document) : fail("it warned");
    }

    /// The selection holds four voxels of the wall, and two of the floor.
    static Document house(LayerId selectionLayer) {
        Document document =
            Document::withVolume(filled({}, {{10, 0, 0}, {12, 2, 2}}, Voxel(2, {200, 10, 10})), "Roof");
        document.layers.emplace_back(
            Layer{document.takeLayerId(), "Wall",
                  VolumeContent{filled({}, {Int3(0), {4, 3, 1}}, Voxel(3, {10, 200, 10}))}});
        document.layers.emplace_back(
            Layer{document.takeLayerId(), "Floor",
                  VolumeContent{filled({}, {{0, -1, 0}, {4, 0, 4}}, Voxel(4, {10, 10, 200}))}});
        document.selection = Selection(Box{{0, -1, 0}, {2, 2, 1}});
        document.selectionLayer = selectionLayer;
        return document;
    }

private Q_SLOTS:
    static void aSelectionGoesToTheLayerWithMostOfIt() {
        QVERIFY(opened("-selection.tuff") == house(LayerId{2}));
    }

    static void orToTheActiveLayerOfAStoredView() {
        const Document document = opened("-view.tuff").value();
        QVERIFY(document == house(LayerId{3}) && storedActiveLayer(document) == LayerId{3});
        QVERIFY(document.workingState.at("view").values.at("orthographic") == Value(true));
    }

    static void aGeneratedLayerKeepsItsVoxelsAndRecipe() {
        const Document cave = opened("-cave.tuff").value();
        QCOMPARE(contentHash(volumeIn(cave), Progress()).value(), 0xe9d596b3be8b4998U);
        const Recipe recipe = Recipe::of(*cave.layers.front()).value_or(Recipe());
        QVERIFY(recipe.base == volumeIn(cave) && recipe.options.at("size") == Value(std::int64_t{24}));
    }

    static void aJournalGivesItsLastCommit() {
        Document expected = house(LayerId{2});
        expected.changeLayer(firstLayer, [](Layer& layer) { layer.name = "Tiles"; });
        const JournalState state = stateIn(readFile(oldFile(".journal")).value()).value();
        QVERIFY(state.document == expected && !state.beforeDamage);
        QVERIFY(state.origin == (Origin{"/art/house.tuff", true, true}));
        QVERIFY(state.time == std::chrono::sys_seconds(std::chrono::seconds(1'750'000'002)));
    }
};

TUFF_TEST_CASE(OldFilesTest)
#include "old_files_test.moc"
