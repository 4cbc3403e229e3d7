#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QRegularExpression>
#include <QTest>

using namespace tuff;
using namespace tuff::test;

class RunCommandTest : public QObject {
    Q_OBJECT

    static Path ownPluginFolder(const TemporaryFolder& folder) {
        setVariable("XDG_CONFIG_HOME", folder / "config");
        std::filesystem::create_directories(folder / "config/tuff/plugins");
        return folder / "config/tuff/plugins";
    }

private Q_SLOTS:
    /// Each Lua block is saved under the name in its first line, each shell block is run, and a text block is
    /// what the last one must print.
    static void theManualsExamplesRun() {
        if (onWindows) {
            QSKIP("The examples are for a POSIX shell");
        }
        const TemporaryFolder folder;
        const Path plugins = ownPluginFolder(folder);
        std::map<QString, int> counts;
        std::string printed;
        const QRegularExpression block("```(\\w+)\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
        for (const QRegularExpressionMatch& match :
             block.globalMatch(QString::fromStdString(readText(sourceFile("docs/scripting.md"))))) {
            const QString text = match.captured(2);
            ++counts[match.captured(1)];
            if (match.captured(1) == "lua") {
                const bool declares = text.section('\n', 1, 1).startsWith("tuff.");
                writeText((declares ? plugins : folder / "") / text.section('\n', 0, 0).mid(3).toStdString(),
                          text.toStdString());
            } else if (match.captured(1) == "sh") {
                const Run result = run("/bin/sh", {"-ec", "cd \"$0\"; PATH=$1:$PATH\n" + text.toStdString(),
                                                   folder / "", program("tuff-cli").parent_path()});
                QVERIFY2(result.status == 0 && result.err.empty(), (text.toStdString() + result.err).c_str());
                printed = result.out;
            } else {
                QCOMPARE(QString::fromStdString(printed), text);
            }
        }
        QVERIFY(counts["lua"] >= 7 && counts["sh"] == counts["lua"] && counts["text"] >= 4);
        QCOMPARE(merged(load(folder / "lighthouse.tuff").value()).at({0, 5, 0}).colour(),
                 (Rgb{255, 255, 255}));
        QCOMPARE(merged(load(folder / "topped.tuff").value()).bounds().max.y, 26);
    }

    static void theReferenceAndTheAnnotationsAreCurrent() {
        const TemporaryFolder folder;
        ownPluginFolder(folder);
        QCOMPARE(cli({"list", "lua", "--markdown"}).out, readText(sourceFile("docs/lua-api.md")));
        QCOMPARE(cli({"list", "lua"}).out, readText(sourceFile("docs/tuff.lua")));
    }

    static void aScriptGetsItsInputAndArguments() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.tuff"));
        writeText(folder / "a.lua",
                  "print(document:layer():count(), ...) document:layer():set(0, 0, 0) warn('look')");
        const Run result = cli({"run", folder / "a.lua", "--in", folder / "a.tuff", "one", "--out",
                                folder / "b.vox", "--", "--two", "-3"});
        QCOMPARE(result.out, "7\tone\t--two\t-3\n");
        QVERIFY(result.status == 0 && result.err.ends_with("a.lua: look\n"));
        QCOMPARE(merged(load(folder / "b.vox").value()).solidCount(), 6U);
        QCOMPARE(cli({"run", folder / "a.lua", "--out", folder / "b.nonsense"}).status, 2);
    }

    static void aFailedScriptWritesNothing() {
        const TemporaryFolder folder;
        writeText(folder / "a.lua",
                  "document:layer():set(0, 0, 0, 1)\nlocal function f() error('no') end\nf()");
        const Run result = cli({"run", folder / "a.lua", "--out", folder / "b.tuff"});
        QVERIFY(result.status == 1 && result.err.starts_with("stack traceback:") &&
                result.err.ends_with("a.lua:2: no\n"));
        QCOMPARE(folder.names().size(), 1U);
    }

    static void aBrokenPluginCostsOnlyAWarningAndOnlyWherePluginsAreNeeded() {
        const TemporaryFolder folder;
        writeText(ownPluginFolder(folder) / "bad.lua", "error('oops')");
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.tuff"));
        QCOMPARE(cli({"apply", "flip", folder / "a.tuff", folder / "b.glb", "--voxel-size", "0.5"}).err, "");
        const Run result = cli({"apply", "arch", folder / "a.tuff", folder / "b.tuff", "--thickness", "2"});
        QVERIFY(result.status == 0 &&
                result.err == "tuff-cli: warning: a plugin was left out: bad.lua:1: oops\n");
        QVERIFY(cli({"list", "plugins"}).out.find("broken: bad.lua:1: oops") != std::string::npos);
    }
};

TUFF_TEST_CASE(RunCommandTest)
#include "run_command_test.moc"
