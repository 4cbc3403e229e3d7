#include "engine/document/layer_tree.hpp"
#include "engine/generate/world/recipe_text.hpp"
#include "engine/generate/world/world.hpp"
#include "tests/support/files.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class ErrorTest : public QObject {
    Q_OBJECT

    static std::string starred(std::string_view name) { return fmt::format("*{}*", name); }

private Q_SLOTS:
    static void aFormatGivesCauseParameterAndRemedy() {
        const Error error =
            failUsage("{:>3} is too much for <{}>; lower it; or raise <lods>", 7, "tile_size").value();
        QVERIFY(error.kind == Error::Kind::Usage);
        QCOMPARE(error.parameter, "tile_size");
        QCOMPARE(worded(error.cause), "  7 is too much for tile_size");
        QCOMPARE(worded(error.remedy), "lower it; or raise lods");
        QCOMPARE(error.message(starred), "  7 is too much for *tile_size*; lower it; or raise *lods*");
        QCOMPARE(fail("{{{:<2}}} 1 < 2 > 0", 5).value().message(starred), "{5 } 1 < 2 > 0");
    }

    static void wrappingKeepsAllOfAnError() {
        const Error inner = inFile<void>("a.toml", failUsage("<size> is wrong; lower it")).error();
        const Error outer = withRemedy(prefixed(inner, "line {}: ", 3).value(), "or set <depth>").value();
        QVERIFY(outer.kind == Error::Kind::Usage && outer.parameter == "size");
        QCOMPARE(outer.message(starred), "a.toml: line 3: *size* is wrong; lower it; or set *depth*");
    }

    static void aUsersTextStaysText() {
        const std::string name = fmt::format("--foo <bar>; {0}size{0}", mentionMark);
        const Error error = layerNamed(Document(), name).error();
        QCOMPARE(error.message(starred), "no layer is named \"--foo <bar>;  size \"; there are none");
        QVERIFY(error.parameter.empty() && error.remedy == "there are none");

        const Document named = apply(Document::withVolume(lopsided()), "set-layer", {{"name", name}}).value();
        const Document linked = apply(named, "link-layer").value();
        QCOMPARE(worded(outcomeOf(linked, {"scale", {firstLayer}})->warnings.at(0), starred),
                 "unlinked \"--foo <bar>;  size \" from its copies, which stay as they were");
    }

    static void aRecipesErrorNamesItsKeyInEveryFrontEnd() {
        const WorldRecipe recipe =
            parseRecipe("width = 4000\ndepth = 4000\n[[stratum]]\ngenerator = \"tunnels\"\nspacing = 4",
                        builtinGenerators())
                .value();
        Progress progress;
        const Error error = World::build(recipe, builtinGenerators(), progress).error();
        QVERIFY(error.kind == Error::Kind::Failure && error.parameter == "spacing");
        QVERIFY(error.message(starred).starts_with("line 3: spacing cannot be 4 m"));
        QVERIFY(error.remedy.starts_with("it takes about"));
    }

    static void aWarningKeepsItsMentionInsideAnError() {
        const TemporaryFolder folder;
        const std::string cave = utf8Of(sourceFile("tests/storage/files/525caf7-cave.tuff"));
        for (const char* last : {"--strict", "--no-backup"}) {
            QVERIFY(has(cli({"convert", cave, folder / "a.vxl", last}).err,
                        "(set --buried-colours to all to keep them)"));
        }
    }
};

TUFF_TEST_CASE(ErrorTest)
#include "error_test.moc"
