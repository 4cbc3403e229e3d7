#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class ImportCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aMeshTakesItsOptions() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(filled({}, {Int3(0), {8, 4, 4}}, red)), folder / "a.glb"));
        QVERIFY(has(cli({"info", folder / "a.glb"}).out, "size: 64 x 32 x 32"));
        QVERIFY(has(cli({"info", folder / "a.glb", "--resolution", "16", "--source-up", "z"}).out,
                    "voxels: 1024"));
        QCOMPARE(cli({"convert", folder / "a.glb", folder / "a.vox", "--voxel-size", "0.1", "--fill",
                      "surface", "--merge", "--strict"})
                     .status,
                 0);
        QCOMPARE(merged(*load(folder / "a.vox")).solidCount(), 8 * 4 * 4 - 6 * 2 * 2U);
        const test::Run both = cli({"info", folder / "a.glb", "--resolution", "64", "--voxel-size", "0.1"});
        QVERIFY(has(both.out, "size: 8 x 4 x 4") && has(both.err, "ignored the resolution of 64"));
        for (const test::Run& wrong :
             {cli({"convert", folder / "a.vox", folder / "b.qb", "--resolution", "8"}),
              cli({"info", folder / "a.vox", "--resolution", "8"})}) {
            QVERIFY(wrong.status == 2 && has(wrong.err, "--resolution does not apply"));
        }
    }

    static void aTextFileMayBeAModelOrAPalette() {
        const TemporaryFolder folder;
        writeText(folder / "model.txt", "1 2 3 ff8800\n");
        writeText(folder / "colours.txt", "; paint.net Palette File\nFF0102AB\n");
        QCOMPARE(cli({"apply", "load-palette", folder / "model.txt", folder / "a.tuff", "--source",
                      folder / "colours.txt"})
                     .status,
                 0);
        const Document document = load(folder / "a.tuff").value();
        QVERIFY(merged(document).solidCount() == 1 &&
                document.palette->listed().front().colour == (Rgb{1, 2, 171}));
    }

    static void importedLayersTakeTheDocumentsVoxelSize() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.tuff"));
        QVERIFY(save(Document::withVolume(filled({}, {Int3(0), Int3(2)}, red)), folder / "b.glb"));
        for (const auto& [flag, micrometres] :
             {std::pair("--no-own-size", 100'000), {"--own-size", 25'000}}) {
            QCOMPARE(cli({"apply", "import-model", folder / "a.tuff", folder / "c.tuff", "--source",
                          folder / "b.glb", "--resolution", "8", flag})
                         .status,
                     0);
            QCOMPARE(load(folder / "c.tuff")->layers[0]->voxelSize.micrometres, micrometres);
        }
    }

    static void importedLayersKeepTheirLooksInAnotherPalette() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided(), "Mine"), folder / "a.tuff"));
        const Path other = sourceFile("tests/fuzz/inputs/magicavoxel/valid-scene.vox");
        const Run imported = cli({"apply", "import-model", folder / "a.tuff", folder / "b.tuff", "--source",
                                  other, "--by", "0,50,0"});
        QVERIFY(imported.status == 0 && imported.err.empty());
        const Document both = load(folder / "b.tuff").value();
        QCOMPARE(both.layers.size(), 2U);
        QCOMPARE(both.clips.size(), 1U);
        QVERIFY(both.layers[0]->name == "valid-scene" && volumeIn(both) == lopsided());
        QVERIFY(both.palette->entries[2] == Palette::standard().entries[2]);
        const Document theirs = load(other).value();
        const Volume before = merged(theirs);
        const Volume after = merged(both);
        QCOMPARE(after.solidCount(), before.solidCount() + 7);
        forEachCell(before.bounds(), [&](Int3 cell) {
            const Voxel now = after.at(cell + Int3(0, 50, 0));
            QVERIFY(now.colour() == before.at(cell).colour() &&
                    both.palette->entries[now.material()].surface ==
                        theirs.palette->entries[before.at(cell).material()].surface);
        });
    }
};

TUFF_TEST_CASE(ImportCommandTest)
#include "import_command_test.moc"
