#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/posed_documents.hpp"
#include "tests/support/test_case.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

class CliTest : public QObject {
    Q_OBJECT

    TemporaryFolder folder_;
    std::string model_ = utf8Of(folder_ / "my model 木.TUFF");

    static bool says(const Run& result, int status, std::string_view words) {
        return result.status == status && result.out.empty() && result.err.find(words) != std::string::npos;
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(save(Document::withVolume(lopsided()), model_)); }

    void infoGivesJson() {
        const QJsonDocument info =
            QJsonDocument::fromJson(cli({"info", model_, "--json", "--threads", "1"}).out.c_str());
        QCOMPARE(info["format"], "tuff");
        QCOMPARE(info["voxels"], 7);
        QCOMPARE(info["size"].toArray(), (QJsonArray{3, 2, 4}));
        QCOMPARE(info["colours"], 3);
        QCOMPARE(info["layers"], 1);
        // Scripts store this, so it must never change.
        QCOMPARE(info["content_hash"], "60a53d48d933f464");
    }

    void infoShowsPosesAndChildren() {
        const std::string path = utf8Of(folder_ / "posed.tuff");
        Document document =
            withPose(Document::withVolume(lopsided(), "Body"), {{-3, 0, 0}, {0, 90, 0}, Real3(2)});
        document.layers.emplace_back(Layer{document.takeLayerId(), "Hat"});
        QVERIFY(save(document, path));
        QCOMPARE(cli({"apply", "set-parent", path, path, "--layer", "Hat", "--parent", "Body"}).status, 0);
        const QJsonDocument info = QJsonDocument::fromJson(cli({"info", path, "--json"}).out.c_str());
        QCOMPARE(info["size"].toArray(), (QJsonArray{8, 4, 6}));
        QCOMPARE(info["poses"][0]["position"].toArray(), (QJsonArray{-3, 0, 0}));
        QCOMPARE(info["poses"][0]["children"].toArray(), QJsonArray{"Hat"});
        QCOMPARE(info["poses"][1]["parent"], "Body");
        QVERIFY(
            cli({"info", path}).out.ends_with("rotation 0,-90,0, scale 0.5,0.5,0.5, child of \"Body\"\n"));
    }

    void applyTakesAnOperationsFlags() {
        const std::string out = utf8Of(folder_ / "out.tuff");
        QCOMPARE(cli({"apply", "box", "--start", "-3,0,0", model_, out, "--end=-2,0,0", "--colour", "#0000FF",
                      "--mirror-z"})
                     .status,
                 0);
        QVERIFY(merged(*load(out)) == filled(lopsided(), {{-3, 0, -1}, {-1, 1, 1}}, Voxel(1, {0, 0, 255})));
        QCOMPARE(cli({"apply", "set-layer", out, out, "--layer", "Layer 1", "--no-visible", "--locked=true"})
                     .status,
                 0);
        QVERIFY(!load(out)->layers[0]->visible && load(out)->layers[0]->locked);
        QVERIFY(says(cli({"apply", "clear", out, out}), 1, "is locked"));
    }

    void formatsGoByExtensionUnlessOverridden() {
        QCOMPARE(cli({"convert", model_, folder_ / "data.bin", "--to", "pvox"}).status, 0);
        QVERIFY(cli({"info", folder_ / "data.bin"}).out.starts_with("format: pvox\nvoxels: 7\n"));
        QVERIFY(says(cli({"info", folder_ / "data.bin", "--from", "tuff"}), 1, "not a Tuff document"));
    }

    void wrongUsageExitsWithTwo() {
        const std::string out = utf8Of(folder_ / "never.glb");
        QVERIFY(says(cli({}), 2, "name the command"));
        QVERIFY(says(cli({"apply", "melt", model_, out}), 2, "no operation \"melt\""));
        QVERIFY(says(cli({"convert", model_}), 2, "OUT is required"));
        QVERIFY(says(cli({"convert", model_, folder_ / "a.doc"}), 2, "must end in one of"));
        QVERIFY(says(cli({"convert", model_, out, "--crop"}), 2, "--crop does not apply to glb"));
        QVERIFY(says(cli({"convert", model_, out, "--voxel-size", "nan"}), 2, "--voxel-size cannot be"));
        QVERIFY(says(cli({"apply", "box", model_, out, "--start", "1,2,3"}), 2, "--end is required"));
        QVERIFY(!std::filesystem::exists(out));
    }

    static void aMistypedWordGetsASuggestion() {
        QVERIFY(says(cli({"fracture", "--peices", "4", "a", "b"}), 2,
                     "no option --peices; did you mean --pieces?"));
        QVERIFY(says(cli({"apply", "holow"}), 2, "did you mean hollow?"));
        QVERIFY(says(cli({"conver"}), 2, "did you mean convert?"));
        QVERIFY(says(cli({"info", "a", "--xyzzy=1"}), 2, "no option --xyzzy; see tuff-cli info --help"));
    }

    static void helpLeavesTheFormatsToConvert() {
        const std::string help = cli({"apply", "hollow", "--help"}).out;
        QVERIFY(help.starts_with("Usage: tuff-cli apply hollow IN OUT"));
        QVERIFY(help.find("--thickness") < help.find("--layer") &&
                help.find("--collider") == std::string::npos);
        QVERIFY(cli({"convert", "--help"}).out.find("--collider <none, auto, boxes") != std::string::npos);
        QVERIFY(cli({"--man-page"}).out.find("\\-\\-bore\\-from") != std::string::npos);
    }

    // A parameter that is named as one of the command's own flags would make its operation unusable.
    static void everyOperationHasItsFlags() {
        for (const Operation& operation : operations()) {
            const Run help = cli({"apply", operation.name, "--help"});
            QVERIFY2(help.status == 0 && help.out.starts_with("Usage: tuff-cli apply " + operation.name),
                     operation.name.c_str());
        }
    }

    static void helpShowsACommandsOwnFlagsFirst() {
        for (const auto& [command, own] : {std::pair("info", "--json"),
                                           {"check", "--for-print"},
                                           {"run", "--memory"},
                                           {"render", "--yaw"},
                                           {"world", "--json"}}) {
            const std::string help = cli({command, "--help"}).out;
            QVERIFY2(help.find(own) < help.find("--from") && help.find("--from") < help.find("  --help"),
                     command);
        }
    }

    void applyTakesSeveralLayers() {
        const std::string three = utf8Of(folder_ / "three.tuff");
        Document document = Document::withVolume(lopsided(), "A");
        for (const char* name : {"B", "C"}) {
            document.layers.emplace_back(Layer{document.takeLayerId(), name, VolumeContent{lopsided()}});
        }
        QVERIFY(save(document, three));
        const std::string both = utf8Of(folder_ / "both.tuff");
        const std::string each = utf8Of(folder_ / "each.tuff");
        QCOMPARE(cli({"apply", "flip", "--layer", "A", "--layer", "C", three, both}).status, 0);
        QCOMPARE(cli({"apply", "flip", three, each, "--layer", "A"}).status, 0);
        QCOMPARE(cli({"apply", "flip", each, each, "--layer", "C"}).status, 0);
        QVERIFY(*load(both) == *load(each) && *load(both) != document);
        QVERIFY(says(cli({"apply", "flip", three, three, "--layer", "A", "--layer", "--foo-bar"}), 1,
                     "no layer is named \"--foo-bar\""));
        QVERIFY(*load(three) == document);
    }

    void americanSpellingsGiveTheSameFiles() {
        writeText(folder_ / "colour.toml",
                  "[[stratum]]\ngenerator = \"surface\"\npassage_colour = \"#102030\"");
        writeText(folder_ / "color.toml",
                  "[[stratum]]\ngenerator = \"surface\"\npassage_color = \"#102030\"");
        const auto written = [&](const std::string& colour, const std::string& centre) {
            const std::string out = utf8Of(folder_ / (colour + ".glb"));
            const Run made =
                cli({"apply", "replace-" + colour, model_, out, "--" + colour, hexColour(red.colour()),
                     "--second-" + colour, "010203", "--pivot", "bottom-" + centre, "--quiet"});
            const Run pulled = cli({"apply", "face", model_, folder_ / "pulled.tuff", "--cell", "0,1,0",
                                    "--match", colour, "--no-keep-" + colour + "s"});
            const Run world =
                cli({"world", folder_ / (colour + ".toml"), "--region", "0,0,2,2", folder_ / "world.tuff"});
            return made.err + pulled.err + world.err + cli({"info", out}).out +
                   readText(folder_ / "pulled.tuff") + readText(folder_ / "world.tuff");
        };
        const std::string british = written("colour", "centre");
        QVERIFY(british.starts_with("format: glb") && written("color", "center") == british);
    }

    static void completionOffersWordsOrLeavesItToFiles() {
        QCOMPARE(cli({"--complete", "c"}).out, "check\nconvert\n");
        QCOMPARE(cli({"--complete", "convert", "a", "--coll"}).out, "--collider\n--collider-surface\n");
        QCOMPARE(cli({"--complete", "convert", "--collider", "=", "b"}).out, "box\nboxes\n");
        QCOMPARE(cli({"--complete", "generate", "l"}).out, "lava-tubes\nlimestone\n");
        QCOMPARE(cli({"--complete", "generate", "ice", "l"}).out, "");
        QCOMPARE(cli({"--complete", "convert", ""}).out, "");
    }

    void lossesWarnOrWithStrictRefuse() {
        const std::string out = utf8Of(folder_ / "map.vxl");
        QVERIFY(says(cli({"convert", model_, out, "--strict"}), 1, "grey floor"));
        QVERIFY(!std::filesystem::exists(out));
        QVERIFY(says(cli({"convert", model_, out}), 0, "warning"));
        QCOMPARE(cli({"convert", model_, out, "--quiet"}).err, "");
    }

    void aFailureLeavesTheOldFile() const {
        const TemporaryFolder folder;
        writeText(folder / "old.glb", "old");
        writeText(folder / "bad.vox", "VOX ");
        QVERIFY(says(cli({"convert", folder / "bad.vox", folder / "old.glb"}), 1,
                     "bad.vox: the file is cut short"));
        QVERIFY(says(cli({"apply", "flip", model_, folder / "gone/a.glb"}), 1, "its folder does not exist"));
        QCOMPARE(readText(folder / "old.glb"), "old");
        QCOMPARE(folder.names().size(), 2U);
    }

    void palettesAndModelsAreSuppliedAsFiles() {
        const std::string out = utf8Of(folder_ / "supplied.tuff");
        writeText(folder_ / "two.hex", "ff0000\n00ff00\n");
        QCOMPARE(cli({"apply", "load-palette", model_, out, "--source", folder_ / "two.hex"}).status, 0);
        QCOMPARE(cli({"palette", out}).out, "#ff0000\n#00ff00\n");
        QCOMPARE(cli({"palette", out, folder_ / "two.pal"}).status, 0);
        QCOMPARE(readText(folder_ / "two.pal"), "JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n0 255 0\r\n");
        QCOMPARE(cli({"apply", "paste", model_, out, "--source", model_, "--by", "9,0,0"}).status, 0);
        QCOMPARE(merged(*load(out)).solidCount(), 14U);
    }

    static void theReferencePagesAreCurrent() {
        QCOMPARE(cli({"list", "operations", "--markdown"}).out, readText(sourceFile("docs/operations.md")));
        QCOMPARE(cli({"list", "formats", "--markdown"}).out, readText(sourceFile("docs/formats.md")));
        QCOMPARE(QJsonDocument::fromJson(cli({"list", "formats", "--json"}).out.c_str())[0]["extension"],
                 ".tuff");
    }
};

TUFF_TEST_CASE(CliTest)
#include "cli_test.moc"
