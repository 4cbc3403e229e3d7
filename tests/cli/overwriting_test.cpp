#include "engine/volume/measure.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class OverwritingTest : public QObject {
    Q_OBJECT

    static void refuses(const Words& words, const Path& kept, const char* reason) {
        const std::string before = readText(kept);
        const Run result = cli(words);
        QVERIFY2(result.status == 1 && result.err.find(reason) != std::string::npos,
                 (joinText(words, " ") + ": " + result.err).c_str());
        QVERIFY(readText(kept) == before);
    }

    /// Two models with different textures and materials.
    static void saveModels(const TemporaryFolder& folder) {
        QVERIFY(save(Document::withVolume(lopsided()), folder / "one.tuff"));
        QVERIFY(save(everythingDocument(), folder / "two.tuff"));
    }

private Q_SLOTS:
    static void aUsersSideFilesAreNotReplaced() {
        for (const char* name : {"k.mtl", "k_texture.png", "k_LOD1.obj"}) {
            const TemporaryFolder folder;
            saveModels(folder);
            writeText(folder / name, "mine");
            refuses({"convert", folder / "one.tuff", folder / "k.obj", "--lods", "1"}, folder / name, name);
            QCOMPARE(folder.names().size(), 3U);
        }
    }

    static void anExportReplacesItsOwnSideFilesUntilTheyAreEdited() {
        const TemporaryFolder folder;
        saveModels(folder);
        QVERIFY(
            save(Document::withVolume(filled(lopsided(), {Int3(-2), Int3(0)}, blue)), folder / "two.tuff"));
        for (const char* extension : {".obj", ".glb", ".gltf", ".ply", ".stl"}) {
            for (const char* model : {"two.tuff", "one.tuff"}) {
                const Run result =
                    cli({"convert", folder / model, folder / "k" += extension, "--split-layers"});
                QVERIFY2(result.status == 0, result.err.c_str());
            }
        }
        QCOMPARE(cli({"convert", folder / "one.tuff", folder / "k.obj"}).status, 0);
        for (const char* name : {"k_texture.png", "k.mtl"}) {
            const std::string own = readText(folder / name);
            writeText(folder / name, own + "# touched up\n");
            refuses({"convert", folder / "one.tuff", folder / "k.obj"}, folder / name, name);
            writeText(folder / name, own);
        }
        const std::string texture = readText(folder / "k_texture.png");
        QCOMPARE(cli({"convert", folder / "two.tuff", folder / "k.obj", "--backup"}).status, 0);
        QCOMPARE(readText(folder / "k_texture.png.bak"), texture);
    }

    static void anExportOfTheFirstReleaseIsReplaced() {
        const TemporaryFolder folder;
        saveModels(folder);
        writeText(folder / "k.obj", "# Tuff 0.1.0: metres\nmtllib k.mtl\n");
        writeText(folder / "k.mtl", "newmtl Matte\nmap_Kd k_texture.png\n");
        writePng(folder / "k_texture.png", imageOf("r"));
        QCOMPARE(cli({"convert", folder / "one.tuff", folder / "k.obj"}).status, 0);
    }

    static void namesThatDifferShareNoSideFile() {
        const TemporaryFolder folder;
        saveModels(folder);
        QCOMPARE(cli({"convert", folder / "one.tuff", folder / "a b.obj"}).status, 0);
        const Volume first = merged(*load(folder / "a b.obj"));
        QCOMPARE(cli({"convert", folder / "two.tuff", folder / "a_b.obj"}).status, 0);
        QVERIFY(merged(*load(folder / "a b.obj")) == first && countColours(first) == 3);
    }

    static void noInputIsReplacedBySomethingPoorer() {
        const TemporaryFolder folder;
        saveModels(folder);
        const Path model = folder / "one.tuff";
        for (const char* name : {"m.glb", "m_LOD1.glb", "m.kv6", "m.vox", "m.png"}) {
            QVERIFY(save(Document::withVolume(filled(lopsided(), {Int3(-6), Int3(0)}, red)), folder / name));
        }
        writeText(folder / "slab.vox",
                  std::string("\1\0\0\0\1\0\0\0\1\0\0\0\0", 13) + std::string(768, '\7'));
        writePng(folder / "s.png", imageOf("rg gr"));
        Document two = Document::withVolume(lopsided());
        two.layers.emplace_back(Layer{two.takeLayerId(), "Large", VolumeContent{noise({Int3(0), Int3(48)})}});
        QVERIFY(save(two, folder / "cut.tuff"));
        std::filesystem::resize_file(folder / "cut.tuff",
                                     std::filesystem::file_size(folder / "cut.tuff") / 2);

        refuses({"apply", "translate", folder / "m.glb", folder / "m.glb", "--by", "1,0,0"}, folder / "m.glb",
                "mesh");
        refuses({"convert", folder / "slab.vox", folder / "." / "slab.vox"}, folder / "slab.vox",
                "would become");
        refuses({"convert", model, model, "--to", "stl"}, model, "would become");
        refuses({"convert", folder / "cut.tuff", folder / "cut.tuff", "--salvage"}, folder / "cut.tuff",
                "not written over");
        refuses({"fracture", folder / "m.kv6", folder / "m.kv6", "--pieces", "2"}, folder / "m.kv6",
                "merged");
        refuses({"palette", folder / "s.png", folder / "s.png"}, folder / "s.png", "reads it");
        refuses({"apply", "paste", model, folder / "m.vox", "--source", folder / "m.vox"}, folder / "m.vox",
                "reads it");
        refuses({"convert", folder / "m_LOD1.glb", folder / "m.glb", "--lods", "1", "--preset", "godot"},
                folder / "m_LOD1.glb", "reads it");
        for (const char* name : {"m.vox", "m.kv6", "m.png"}) {
            QCOMPARE(cli({"apply", "flip", folder / name, folder / name, "--axis", "x"}).err, "");
        }
    }

    static void aMeshsOwnTextureIsAnInputToo() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.obj"));
        for (const char* command : {"convert", "palette"}) {
            refuses({command, folder / "a.obj", folder / "a_texture.png"}, folder / "a_texture.png",
                    "reads it");
        }
    }

    static void anEditInPlaceSaysWhatTheFileCannotHold() {
        const TemporaryFolder folder;
        const Path path = folder / "a.qb";
        QVERIFY(save(Document::withVolume(filled({}, {Int3(0), Int3(6)}, red)), path));
        refuses({"apply", "set-layer", path, path, "--voxel-size", "0.5", "--strict"}, path,
                "the voxel size");
        refuses({"apply", "set-pivot", path, path, "--strict"}, path, "pivots");
        QCOMPARE(cli({"apply", "translate", path, path, "--by", "1,0,0", "--strict"}).err, "");
        QCOMPARE(cli({"fracture", path, path, "--pieces", "2"}).status, 0);
    }

    static void aGoxelFileKeepsItsCamera() {
        const TemporaryFolder folder;
        const Path path = folder / "a.gox";
        QVERIFY(save(Document::withVolume(lopsided()), path));
        const std::string camera("CAMR\2\0\0\0hi\0\0\0\0", 14);
        writeText(path, readText(path) + camera);
        QCOMPARE(cli({"apply", "flip", path, path, "--axis", "x", "--strict"}).err, "");
        QVERIFY(readText(path).ends_with(camera));
    }

    static void aScriptsOwnSavesTakeTheSameCare() {
        const TemporaryFolder folder;
        saveModels(folder);
        QVERIFY(save(Document::withVolume(lopsided()), folder / "m.glb"));
        writeText(folder / "s.lua", "tuff.open(arg[1]):save(arg[2])");
        const auto words = [&](const char* from, const char* to, const char* flag) {
            return Words{"run", folder / "s.lua", "--read",   folder / "", "--write", folder / "", flag,
                         "--",  folder / from,    folder / to};
        };
        refuses(words("m.glb", "m.glb", "--quiet"), folder / "m.glb", "mesh");
        writeText(folder / "a.kv6", "old");
        refuses(words("two.tuff", "a.kv6", "--strict"), folder / "a.kv6", "merged");
        QVERIFY(cli(words("two.tuff", "a.kv6", "--threads=1")).err.find("a.kv6: merged") !=
                std::string::npos);
    }

    static void whatCannotBeMadeAgainKeepsItsVersions() {
        const TemporaryFolder folder;
        saveModels(folder);
        const std::string edited = readText(folder / "two.tuff");
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(cli({"convert", folder / "one.tuff", folder / "two.tuff"}).status, 0);
        }
        QCOMPARE(historyOf(folder / "two.tuff").size(), 1U);
        QCOMPARE(readText(historyOf(folder / "two.tuff").front().path), edited);
        QCOMPARE(
            cli({"apply", "flip", folder / "one.tuff", folder / "one.tuff", "--axis", "x", "--no-backup"})
                .status,
            0);
        QVERIFY(historyOf(folder / "one.tuff").empty());
    }
};

TUFF_TEST_CASE(OverwritingTest)
#include "overwriting_test.moc"
