#include "tests/support/documents.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

/// What a .tuff file brings to a command besides its voxels.
class StoredStateTest : public QObject {
    Q_OBJECT

    static bool says(const Run& result, const char* words) {
        return result.err.find(words) != std::string::npos;
    }

private Q_SLOTS:
    static void pastingLeavesNoSelection() {
        const TemporaryFolder folder;
        const Path path = folder / "a.tuff";
        QVERIFY(save(Document::withVolume(lopsided()), path) &&
                save(Document::withVolume(lopsided()), folder / "b.tuff"));
        QCOMPARE(cli({"apply", "paste", path, path, "--source", folder / "b.tuff", "--by", "9,0,0"}).err, "");
        QCOMPARE(cli({"apply", "scale", path, path, "--factor", "2"}).err, "");
        QCOMPARE(merged(*load(path)).solidCount(), 2 * 7 * 8U);
    }

    static void aScriptsPasteLeavesNoneEither() {
        const TemporaryFolder folder;
        const Path path = folder / "a.tuff";
        QVERIFY(save(Document::withVolume(lopsided()), path));
        writeText(folder / "s.lua",
                  "tuff.operations.paste(document, {source = document:copy(), by = {9, 0, 0}})\n"
                  "tuff.operations.translate(document, {by = {1, 0, 0}})");
        QCOMPARE(cli({"run", folder / "s.lua", "--in", path, "--out", path}).err, "");
        QVERIFY(load(path)->selection.empty() && merged(*load(path)).bounds().size().x == 13);
    }

    static void movingLosesNothingToBounds() {
        const TemporaryFolder folder;
        const Path path = folder / "a.voxel3d";
        QVERIFY(save(Document::withVolume(lopsided()), path));
        QCOMPARE(cli({"apply", "translate", path, path, "--by", "2,0,0"}).err, "");
        QCOMPARE(cli({"apply", "scale", path, path, "--factor", "2"}).status, 0);
        QCOMPARE(merged(*load(path)).solidCount(), 7 * 8U);
    }

    static void aSelectionKeepsItsLayerAndSaysWhatItLimits() {
        const TemporaryFolder folder;
        const Path path = folder / "a.tuff";
        Document document = Document::withVolume(lopsided());
        document.layers.emplace_back(Layer{document.takeLayerId(), "Under", VolumeContent{lopsided()}});
        QVERIFY(save(document, path));
        QCOMPARE(
            cli({"apply", "select-box", path, path, "--layer", "Under", "--start", "0,0,0", "--end", "2,0,0"})
                .err,
            "");
        QVERIFY(says(cli({"apply", "clear", path, path}), "only on the 3 cells selected in \"Under\""));
        QVERIFY(volumeIn(*load(path)) == lopsided() && volumeIn(*load(path), LayerId{2}).solidCount() == 4);
    }

    static void aSpriteFollowsItsPictureWithinAProject() {
        const TemporaryFolder folder;
        for (const char* name : {"models", "art"}) {
            std::filesystem::create_directory(folder / name);
        }
        const Path model = folder / "models/a.tuff";
        writePng(folder / "art/a.png", imageOf("rr"));
        QCOMPARE(cli({"sprite", folder / "art/a.png", model, "--hint", "flat", "--depth", "1"}).status, 0);
        QCOMPARE(cli({"convert", model, folder / "a.qb"}).err, "");
        writePng(folder / "art/a.png", imageOf("gg gg"));
        QVERIFY(says(cli({"convert", model, folder / "a.qb", "--strict"}), "updated"));
        QCOMPARE(merged(*load(folder / "a.qb")).solidCount(), 4U);

        if (onWindows) {
            QSKIP("No variable moves the home folder");
        }
        // To a user whose home this is, the model is a download that points into another folder.
        const Run stranger = run("/usr/bin/env", {"HOME=" + (folder / "").string(), program("tuff-cli"),
                                                  "convert", model, folder / "b.qb"});
        QVERIFY(says(stranger, "outside the model's project") &&
                merged(*load(folder / "b.qb")).solidCount() == 2);
    }

    static void anImportedDocumentKeepsItsSize() {
        const TemporaryFolder folder;
        Document large = Document::withVolume(lopsided());
        large.changeLayer(firstLayer, [](Layer& layer) { layer.voxelSize = {500'000}; });
        QVERIFY(save(large, folder / "large.tuff") &&
                save(Document::withVolume(lopsided()), folder / "a.tuff"));
        QCOMPARE(cli({"apply", "import-model", folder / "a.tuff", folder / "b.tuff", "--source",
                      folder / "large.tuff"})
                     .status,
                 0);
        QCOMPARE(load(folder / "b.tuff")->layers.front()->voxelSize.micrometres, 500'000);
    }
};

TUFF_TEST_CASE(StoredStateTest)
#include "stored_state_test.moc"
