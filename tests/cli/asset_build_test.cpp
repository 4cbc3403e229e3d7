#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/export_settings.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/interruptible_process.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <filesystem>

using namespace tuff;
using namespace tuff::test;

namespace {

/// A folder of sources, and one that they are converted into.
struct AssetFolders {
    TemporaryFolder folder;

    AssetFolders() {
        std::filesystem::create_directories(folder / "in/props");
        put("in/a.tuff", 1);
        put("in/props/b.vox", 2);
        writeText(folder / "in/notes.txt", "no model");
    }

    void put(const std::string& name, int edge) const {
        save(Document::withVolume(filled({}, {Int3(0), Int3(edge)}, red)), folder / name).value();
    }

    Run build(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"convert", utf8Of(folder / "in"), utf8Of(folder / "out/models")});
        return cli(options);
    }
};

} // namespace

class AssetBuildTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void onlyWhatHasChangedIsConvertedAgain() {
        const AssetFolders project;
        const TemporaryFolder& folder = project.folder;
        QVERIFY(has(project.build().out, "2 converted, 0 up to date"));
        QCOMPARE(cli({"convert", folder / "in/props/b.vox", folder / "new/b.glb"}).status, 0);
        QVERIFY(readText(folder / "out/models/props/b.glb") == readText(folder / "new/b.glb"));

        project.put("in/a.tuff", 1);
        QVERIFY(has(project.build().out, "0 converted, 2 up to date"));
        project.put("in/a.tuff", 3);
        QVERIFY(has(project.build().out, "a.glb\n1 converted, 1 up to date"));
        writeText(folder / "out/models/props/b.glb", "spoilt");
        QVERIFY(has(project.build().out, "b.glb\n1 converted, 1 up to date"));
        QVERIFY(has(project.build({"--force"}).out, "2 converted"));
        QVERIFY(has(project.build({"--preset", "godot"}).out, "2 converted"));
        writeText(folder / "out/models/a.glb.import", "as Godot rewrites it");
        QVERIFY(has(project.build({"--preset", "godot"}).out, "0 converted"));
        writeText(folder / "out/models/.tuff-build.json", "{\"outputs\": [1");
        QVERIFY(has(project.build({"--preset", "godot"}).out, "2 converted"));
    }

    static void aProjectThatIsMovedStaysUpToDate() {
        const AssetFolders project;
        const AssetFolders moved;
        QCOMPARE(project.build().status, 0);
        std::filesystem::rename(project.folder / "out", moved.folder / "out");
        QVERIFY(has(moved.build().out, "0 converted, 2 up to date"));
    }

    static void aChangedPictureCountsAsAChangeOfItsModel() {
        const AssetFolders project;
        const TemporaryFolder& folder = project.folder;
        writeText(folder / "in/c.png", readText(sourceFile("resources/sprites/car_red.png")));
        QCOMPARE(cli({"sprite", folder / "in/c.png", folder / "in/c.tuff"}).status, 0);
        QVERIFY(has(project.build().out, "3 converted"));
        writeText(folder / "in/c.png", readText(sourceFile("resources/sprites/tree_oak.png")));
        QVERIFY(has(project.build().out, "c.glb\n1 converted, 2 up to date"));
    }

    static void aBadFileStopsNoOtherAndFailsEachTime() {
        const AssetFolders project;
        writeText(project.folder / "in/bad.vox", "VOX ");
        for (const char* tally : {"2 converted", "2 up to date"}) {
            const Run run = project.build();
            QVERIFY(run.status == 1 && has(run.out, tally) && has(run.err, "bad.vox") &&
                    has(run.err, "1 of 3 files"));
        }
        QCOMPARE(project.build({"--lods", "many"}).status, 2);
        QCOMPARE(cli({"convert", project.folder / "in", project.folder / "x.glb"}).status, 2);
        QCOMPARE(cli({"convert", project.folder / "in", project.folder / "in", "--to", "tuff"}).status, 2);
    }

    static void aDocumentThatWasEditedSinceStays() {
        const AssetFolders project;
        QCOMPARE(project.build({"--to", "tuff"}).status, 0);
        project.put("out/models/props/b.tuff", 5);
        const std::string edited = readText(project.folder / "out/models/props/b.tuff");
        QVERIFY(has(project.build({"--to", "tuff"}).err, "--force replaces it"));
        QVERIFY(readText(project.folder / "out/models/props/b.tuff") == edited);
        QVERIFY(has(project.build({"--to", "tuff", "--force"}).out, "2 converted"));
    }

    static void whatWasExportedAsABreakableIsBuiltAsOne() {
        const AssetFolders project;
        const FormatRegistry formats = builtinFormats();
        Document crate = Document::withVolume(filled({}, {Int3(0), Int3(6)}, red));
        rememberExport(crate.workingState, {"a.glb", formats.find("breakable-glb")});
        rememberExport(crate.workingState, {"a.stl", formats.find("stl")});
        QVERIFY(save(crate, project.folder / "in/a.tuff"));
        QVERIFY(has(cli({"info", project.folder / "in/a.tuff", "--json"}).out,
                    R"("exports": ["stl","breakable-glb"])"));
        QCOMPARE(project.build({"--stored"}).status, 0);
        QVERIFY(has(readText(project.folder / "out/models/a.glb"), "bonds"));
        QVERIFY(!has(readText(project.folder / "out/models/props/b.glb"), "bonds"));
    }

    static void watchingConvertsWhatIsSavedOrAdded() {
        const AssetFolders project;
        InterruptibleProcess process;
        process.start(qtPathOf(program("tuff-cli")), {"convert", qtPathOf(project.folder / "in"),
                                                      qtPathOf(project.folder / "out"), "--watch"});
        std::string printed;
        const auto prints = [&](std::string_view words) {
            while (!has(printed, words) && process.waitForReadyRead(60'000)) {
                printed += process.readAllStandardOutput().toStdString();
            }
            return has(std::exchange(printed, {}), words);
        };
        QVERIFY(prints("watching"));
        project.put("in/props/b.vox", 5);
        QVERIFY(prints("b.glb"));
        project.put("in/c.tuff", 5);
        QVERIFY(prints("c.glb"));
        process.interrupt();
        QVERIFY(process.waitForFinished(60'000) && process.exitCode() == 0);
    }

    static void aProjectHasItsOwnPluginsAndHints() {
        const AssetFolders project;
        const std::string root = utf8Of(project.folder / "in");
        std::filesystem::create_directories(root + "/plugins");
        writeText(root + "/plugins/dot.lua",
                  "tuff.generator{name = 'dot', title = 'Dot', help = 'A floor.', build = function()\n"
                  "  return function(x, y, z) return y - 1 end\nend}");
        QVERIFY(!has(cli({"list", "generators"}).out, "A floor."));
        QCOMPARE(cli({"generate", "dot", project.folder / "d.tuff", "--size", "8", "--project", root}).status,
                 0);

        QCOMPARE(cli({"hints", "--add", "car=tall", "--project=" + root}).status, 0);
        QVERIFY(has(readText(root + "/shape-hints.toml"), "car"));
        const std::string car = utf8Of(sourceFile("resources/sprites/car_red.png"));
        QVERIFY(has(cli({"sprite", car, project.folder / "car.tuff", "--project", root}).out, "tall"));
        QVERIFY(!has(cli({"sprite", car, project.folder / "car.tuff"}).out, "tall"));
        QCOMPARE(cli({"hints", "--project", root + "/missing"}).status, 2);
    }

    static void infoAndLuaGiveTheStartTheMarkersAndTheProperties() {
        const TemporaryFolder folder;
        writeText(folder / "a.lua", R"(
            local floor = document:add_layer("Floor")
            floor:fill({0, -1, 0}, {9, -1, 9}, 0x808080)
            assert(document:start() == nil)
            tuff.operations.set_start(document, {at = {4, 0, 6}, facing = {1, 0, 0}})
            tuff.operations.set_property(floor, {name = "wet", value = true})
            tuff.operations.set_property(floor, {name = "grip", value = 0.5})
            tuff.operations.add_marker(document, {name = "Door", at = {1, 2, 3}, rotation = {0, 180, 0}})
            local marker = document:markers()[1]
            print(document:start().position.z, marker.layer:name(), marker.position.y, floor:properties().grip))");
        const Run script = cli({"run", folder / "a.lua", "--out", folder / "a.tuff"});
        QVERIFY2(script.out == "0.65\tDoor\t0.2\t0.5\n", (script.out + script.err).c_str());
        const QJsonDocument info =
            QJsonDocument::fromJson(cli({"info", folder / "a.tuff", "--json"}).out.c_str());
        QVERIFY(info["start"]["position"] == QJsonArray({0.45, 0, 0.65}) &&
                info["start"]["facing"] == QJsonArray({1, 0, 0}));
        QVERIFY(info["markers"][0]["name"] == "Door" &&
                info["markers"][0]["facing"] == QJsonArray({0, 0, -1}));
        QCOMPARE(info["properties"][0]["values"], QJsonObject({{"wet", true}, {"grip", 0.5}}));
        QVERIFY(has(cli({"info", folder / "a.tuff"}).out, "start: 0.45,0,0.65 m, facing 1,0,0\n"));
    }
};

TUFF_TEST_CASE(AssetBuildTest)
#include "asset_build_test.moc"
