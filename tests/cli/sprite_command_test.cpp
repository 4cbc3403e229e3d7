#include "tests/support/sheets.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class SpriteCommandTest : public QObject {
    Q_OBJECT

    TemporaryFolder settings_;

private Q_SLOTS:
    void initTestCase() { setVariable("XDG_CONFIG_HOME", settings_ / ""); }

    static void nothingWritesOverThePictureThatAModelFollows() {
        const TemporaryFolder folder;
        writePng(folder / "a.png", imageOf("rg"));
        const std::string picture = readText(folder / "a.png");
        QCOMPARE(cli({"sprite", folder / "a.png", folder / "a.tuff"}).status, 0);
        for (const char* command : {"convert", "palette"}) {
            QVERIFY(has(cli({command, folder / "a.tuff", folder / "a.png"}).err, "made from this picture"));
        }
        QCOMPARE(cli({"render", folder / "a.tuff", folder / "a.png"}).status, 1);
        QCOMPARE(readText(folder / "a.png"), picture);
    }

    static void itSaysWhichRuleChoseTheShape() {
        const TemporaryFolder folder;
        const std::string picture = utf8Of(folder / "OakTrees.JPG");
        const std::string model = utf8Of(folder / "a.tuff");
        writePng(picture, imageOf("ggg .r."));
        QVERIFY(has(cli({"sprite", picture, model}).out, "cylinder, by the built-in rule for \"tree\""));
        QCOMPARE(cli({"hints", "--add", "oak=flat", "--add", "elm=tall"}).status, 0);
        QVERIFY(has(cli({"sprite", picture, model, "--depth", "3"}).out, "flat, by your rule for \"oak\""));
        QCOMPARE(merged(*load(model)).solidCount(), 12U);
        QCOMPARE(cli({"hints", "--remove", "oak"}).status, 0);
        QVERIFY(has(cli({"hints"}).out, "elm = \"tall\"") && !has(cli({"hints"}).out, "oak"));
        QVERIFY(cli({"hints", "--clear"}).status == 0 && !has(cli({"hints"}).out, "elm"));
        QCOMPARE(cli({"hints", "--add", "oak=round"}).status, 2);
        QCOMPARE(cli({"sprite", picture, model, "--hint", "round"}).status, 2);
        QCOMPARE(cli({"sprite", picture, model, "--hints", folder / "none.toml"}).status, 1);
    }

    static void aSheetIsPointedOutAndCutWhenAsked() {
        const TemporaryFolder folder;
        writePng(folder / "a.png", characterSheet(4));
        QVERIFY(
            has(cli({"sprite", folder / "a.png", folder / "a.tuff"}).err, "add --as character --cell 12x14"));
        QVERIFY(has(cli({"sprite", folder / "a.png", folder / "a.tuff", "--cell", "auto"}).out, "12x14"));
        QCOMPARE(load(folder / "a.tuff")->layers.front()->children().size(), 16U);
        const Run run = cli({"sprite", folder / "a.png", folder / "a.tuff", "--as", "character", "--strict"});
        QVERIFY(run.err.empty() && has(run.out, "front,back,left,right") &&
                load(folder / "a.tuff")->clips.size() == 2);
    }

    static void eachTileGetsAFileWithItsOwnOrigin() {
        const TemporaryFolder folder;
        writePng(folder / "a.png", imageOf("rr..g. rr...."));
        QCOMPARE(cli({"sprite", folder / "a.png", folder / "t.obj", "--as", "tiles", "--cell", "2",
                      "--split-layers", "--colour", "vertex"})
                     .err,
                 "");
        const std::string whole = readText(folder / "t_000.obj");
        const std::string corner = readText(folder / "t_002.obj");
        QVERIFY(has(whole, "v -0.1 0 -0.1") && has(whole, "v 0.1 0.1 0.1"));
        QVERIFY(has(corner, "v -0.1 0 -0.1") && has(corner, "v 0 0.1 0") && !has(corner, "v 0.1"));
    }

    static void aScriptReadsTheAtlasAndKeepsALayersOptions() {
        const TemporaryFolder folder;
        writePng(folder / "a.png", imageOf("rrg"));
        writeText(folder / "a.json",
                  R"({"frames": [{"filename": "gem", "frame": {"x": 2, "y": 0, "w": 1, "h": 1}}]})");
        writeText(folder / "a.lua",
                  fmt::format(R"(local document = tuff.new_document()
            tuff.operations.import_sprite(document, {{source = "{}", hint = "flat", depth = 5}})
            tuff.operations.rebuild_sprite(document)
            document:save("{}"))",
                              portableUtf8Of(folder / "a.png"), portableUtf8Of(folder / "a.tuff")));
        QCOMPARE(cli({"run", folder / "a.lua", "--read", folder / "", "--write", folder / ""}).err, "");
        QCOMPARE(merged(*load(folder / "a.tuff")).solidCount(), 5U);
    }

    static void offersAreWarningsThatNameTheirFlags() {
        const TemporaryFolder folder;
        writePng(folder / "a.png", imageOf("wwwwrrww wwwwrrww"));
        const Run plain =
            cli({"sprite", folder / "a.png", folder / "a.tuff", "--hint", "flat", "--depth", "1"});
        QVERIFY(has(plain.err, "--remove-background") && has(plain.err, "--true-size"));
        QCOMPARE(merged(*load(folder / "a.tuff")).solidCount(), 16U);
        QVERIFY(cli({"sprite", folder / "a.png", folder / "a.tuff", "--hint", "flat", "--depth", "1",
                     "--remove-background", "--true-size"})
                    .err.empty());
        QCOMPARE(merged(*load(folder / "a.tuff")).solidCount(), 1U);
    }

    static void thePictureIsNeverWrittenOverAndIdleOptionsAreNamed() {
        const TemporaryFolder folder;
        writePng(folder / "a.png", imageOf("r."));
        const std::string before = readText(folder / "a.png");
        QCOMPARE(cli({"sprite", folder / "a.png", folder / "a.png"}).status, 1);
        QCOMPARE(cli({"sprite", folder / "", folder / "", "--to", "sprite-sheet"}).status, 1);
        QVERIFY(readText(folder / "a.png") == before);
        QVERIFY(has(cli({"sprite", folder / "a.png", folder / "a.tuff", "--row", "2"}).err,
                    "--row has no effect"));
    }

    static void aFolderIsConvertedPastItsFailures() {
        const TemporaryFolder in;
        const TemporaryFolder out;
        std::filesystem::create_directory(in / "more");
        for (const char* name : {"b.png", "b.TGA", "more/c", "z.png"}) {
            writePng(in / name, imageOf("r."));
        }
        writeText(in / "a.png", "half");
        writePng(in / "empty.png", imageOf("."));
        writeText(in / "notes.txt", "Not a picture");
        const Run result = cli({"sprite", in / "", out / "", "--to", "glb"});
        QCOMPARE(result.status, 1);
        QVERIFY(has(result.err, "a.png: this is not a picture") &&
                has(result.err, "empty.png: the picture is fully transparent"));
        QVERIFY(has(result.err, "2 of 6 pictures"));
        QCOMPARE(out.names(), (std::vector<std::string>{"b.TGA.glb", "b.png.glb", "more", "z.glb"}));
        QVERIFY(std::filesystem::exists(out / "more/c.glb"));
    }

    static void aBuildCanBringADocumentUpToDate() {
        const TemporaryFolder folder;
        const std::string model = utf8Of(folder / "a.tuff");
        writePng(folder / "coin.png", imageOf("r."));
        cli({"sprite", folder / "coin.png", model, "--depth", "2"});
        writePng(folder / "coin.png", imageOf("rr r."));
        QCOMPARE(cli({"apply", "rebuild-sprite", model, model}).status, 0);
        QCOMPARE(merged(*load(model)).solidCount(), 6U);
        writePng(folder / "coin.png", imageOf(".."));
        const Run blank = cli({"info", model});
        QVERIFY(blank.status == 0 && has(blank.err, "kept the old art"));
        std::filesystem::remove(folder / "coin.png");
        const Run missing = cli({"apply", "rebuild-sprite", model, model});
        QVERIFY(missing.status == 1 && has(missing.err, "coin.png"));
    }

    static void optionsChooseBetweenSlicesAndASheet() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.tuff"));
        cli({"convert", folder / "a.tuff", folder / "slices.png"});
        cli({"convert", folder / "a.tuff", folder / "sheet.png", "--directions", "1", "--pitch", "0"});
        QVERIFY(merged(*load(folder / "slices.png")) == lopsided());
        QVERIFY(decodePng(bytesOf(readText(folder / "sheet.png"))).value() == imageOf("b.. grg"));
        QCOMPARE(cli({"sprite", folder / "slices.png", folder / "b.tuff", "--as", "slices"}).status, 0);
        QVERIFY(merged(*load(folder / "b.tuff")).bounds().size() == Int3(3, 2, 4));
    }
};

TUFF_TEST_CASE(SpriteCommandTest)
#include "sprite_command_test.moc"
