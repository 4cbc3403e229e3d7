#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/worlds.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

class WorldCommandTest : public QObject {
    Q_OBJECT

    TemporaryFolder folder_;
    std::string recipe_ = utf8Of(folder_ / "small.toml");

    Run world(const std::string& output, std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"world", recipe_, utf8Of(folder_ / output)});
        return cli(options);
    }

private Q_SLOTS:
    void initTestCase() { writeText(recipe_, smallWorld); }

    void oneThreadAndTwoWriteTheSameBytes() {
        for (const std::string name : {"w.tuff", "w.glb"}) {
            std::vector<std::string> options{"--threads", "1"};
            if (name.ends_with("glb")) {
                options.insert(options.end(),
                               {"--topology", "smooth", "--rings", "2", "--ring-radius", "4", "--strict"});
            }
            QCOMPARE(world(name, options).status, 0);
            const std::string first = readText(folder_ / name);
            options[1] = "2";
            QVERIFY(world(name, options).status == 0 && readText(folder_ / name) == first);
        }
        QVERIFY(load(folder_ / "w.tuff").value().layers ==
                documentOf(parseRecipe(smallWorld).value()).layers);
    }

    void theTilesThatItListsMakeUpTheWorld() {
        const Run tiles = cli({"world", recipe_, "--tiles", "32"});
        QCOMPARE(tiles.out.c_str(), "0,0,32,32\n32,0,40,32\n0,32,32,36\n32,32,40,36\n");
        Volume joined;
        for (const std::string_view region : splitText(tiles.out, "\n")) {
            QCOMPARE(world("part.tuff", {"--region", std::string(region)}).status, 0);
            joined = overlay(joined, merged(load(folder_ / "part.tuff").value()), Progress()).value();
        }
        QVERIFY(joined == merged(documentOf(parseRecipe(smallWorld).value())));
    }

    void theLayoutIsPrinted() {
        const QJsonDocument layout = QJsonDocument::fromJson(cli({"world", recipe_, "--json"}).out.c_str());
        QVERIFY(layout["size"] == QJsonArray({40, 58, 36}) &&
                layout["strata"][3]["content"] == QJsonArray({2, 13}));
        QVERIFY(layout["passages"][0]["floor"].toArray().last() == layout["passages"][1]["floor"][0]);
        QCOMPARE(layout["passages"][2]["to"].toString(), "deep");
    }

    void anEditedDocumentIsMadeAgain() {
        Document document = documentOf(parseRecipe(smallWorld).value());
        const Voxel flag(1, {255, 0, 255});
        document.setVolume(stratumOf(document, "land").id,
                           filled(voxelsIn(document, "land"), {{1, 160, 1}, {2, 161, 2}}, flag));
        QVERIFY(save(document, folder_ / "edited.tuff"));
        QCOMPARE(world("again.tuff", {"--in", utf8Of(folder_ / "edited.tuff"), "--seed", "6"}).status, 0);
        const Volume again = voxelsIn(load(folder_ / "again.tuff").value(), "land");
        QVERIFY(again.at({1, 160, 1}) == flag && again != voxelsIn(document, "land"));
    }

    void aScriptGivesARecipeAsText() {
        writeText(folder_ / "world.lua", "tuff.operations.generate_world(document, {recipe = [=[" +
                                             std::string(smallWorld) + "]=]})");
        const Run run = cli({"run", folder_ / "world.lua", "--out", folder_ / "lua.tuff"});
        QVERIFY2(run.status == 0, run.err.c_str());
        QVERIFY(merged(load(folder_ / "lua.tuff").value()) ==
                merged(documentOf(parseRecipe(smallWorld).value())));
    }

    void mistakesNameTheFileAndWriteNothing() {
        writeText(folder_ / "bad.toml", "[[stratum]]\ngenerator = 'surface'\nhieght = 3\n");
        const Run bad = cli({"world", folder_ / "bad.toml", folder_ / "bad.tuff"});
        QVERIFY(bad.status == 1 &&
                bad.err.find("bad.toml: line 3: there is no option hieght; the nearest is height") !=
                    std::string::npos);
        for (const char* region : {"1,2,3", "50,0,60,10"}) {
            QCOMPARE(world("bad.tuff", {"--region", region}).status, 2);
        }
        QVERIFY(cli({"world", "atlantis", folder_ / "bad.tuff"}).err.find("one of sky-to-deep, ember-mesa") !=
                std::string::npos);
        QVERIFY(cli({"world", recipe_}).status == 2 && !std::filesystem::exists(folder_ / "bad.tuff"));
    }

    void aPluginsGeneratorIsAStratum() {
        std::filesystem::create_directories(folder_ / "config/tuff/plugins");
        writeText(folder_ / "config/tuff/plugins/slope.lua",
                  "tuff.generator{name = 'slope', title = 'Slope', help = 'A slope.', build = function()\n"
                  "  return function(x, y, z) return y - 1 - x / 7 end\nend}");
        writeText(folder_ / "slope.toml",
                  "width = 7\ndepth = 2\n[[stratum]]\ngenerator = 'slope'\nheight = 4");
        const QByteArray before = qgetenv("XDG_CONFIG_HOME");
        setVariable("XDG_CONFIG_HOME", folder_ / "config");
        const Run made = cli({"world", folder_ / "slope.toml", folder_ / "slope.tuff"});
        const Run meshed = cli(
            {"convert", folder_ / "slope.tuff", folder_ / "slope.glb", "--topology", "smooth", "--strict"});
        qputenv("XDG_CONFIG_HOME", before);
        QVERIFY2(made.status == 0 && meshed.status == 0, (made.err + meshed.err).c_str());
        const Volume slope = merged(load(folder_ / "slope.tuff").value());
        forEachCell({Int3(0), {28, 16, 8}},
                    [&](Int3 cell) { QCOMPARE(slope.at(cell).solid(), 7 * cell.y <= 25 + cell.x); });
        // Without the plugin its voxels still give a mesh.
        QVERIFY(cli({"convert", folder_ / "slope.tuff", folder_ / "slope.glb", "--topology", "smooth"})
                    .err.find("from its voxels") != std::string::npos);
    }
};

TUFF_TEST_CASE(WorldCommandTest)
#include "world_command_test.moc"
