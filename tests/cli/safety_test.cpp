#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/test_case.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include <csignal>

using namespace tuff;
using namespace tuff::test;
namespace fs = std::filesystem;

class SafetyTest : public QObject {
    Q_OBJECT

    /// Whether the process has a file of that folder open that is not its input.
    static bool isWritingIn(const QProcess& process, const Path& folder) {
        std::error_code error;
        for (fs::directory_iterator entry(fmt::format("/proc/{}/fd", process.processId()), error), end;
             entry != end; entry.increment(error)) {
            if (std::error_code gone; fs::read_symlink(entry->path(), gone).parent_path() == folder) {
                return true;
            }
        }
        return false;
    }

private Q_SLOTS:
    static void anInterruptedWriteLeavesNoPartialFile_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl+C") << SIGINT;
        QTest::newRow("terminate") << SIGTERM;
        QTest::newRow("kill") << SIGKILL;
    }

    static void anInterruptedWriteLeavesNoPartialFile() {
        QFETCH(int, signal);
        const TemporaryFolder input;
        const TemporaryFolder output;
        QVERIFY(save(Document::withVolume(filled({}, {Int3(0), Int3(700)}, red)), input / "a.tuff"));
        writeText(output / "a.obj", "old");
        QProcess process;
        process.start(program("tuff-cli").c_str(), {"convert", (input / "a.tuff").c_str(),
                                                    (output / "a.obj").c_str(), "--topology", "cubes"});
        QVERIFY(process.waitForStarted());
        while (!isWritingIn(process, fs::canonical(output / ""))) {
            QVERIFY2(!process.waitForFinished(1), process.readAllStandardError());
        }
        ::kill(static_cast<pid_t>(process.processId()), signal);
        QVERIFY(process.waitForFinished(60'000));
        QCOMPARE(readText(output / "a.obj"), "old");
        if (signal != SIGKILL) {
            QVERIFY(process.exitCode() == 1 && process.readAllStandardError().contains("cancelled"));
            QCOMPARE(output.names().size(), 1U);
        }
    }

    static void workBeyondTheMemoryIsRefusedInWords() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("AddressSanitizer cannot start in a limited address space");
#endif
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(filled({}, {Int3(0), Int3(1024)}, red)), folder / "a.tuff"));
        const Run result = run(
            "/bin/sh",
            {"-c",
             R"(ulimit -v 200000; exec "$0" apply box "$1" "$1" --threads 2 --start 0,0,0 --end 1023,1023,1023 --mode paint --jitter 1)",
             program("tuff-cli"), folder / "a.tuff"});
        QVERIFY2(result.status == 1 && result.err.find("not enough memory") != std::string::npos,
                 result.err.c_str());
        QCOMPARE(merged(load(folder / "a.tuff").value()).at(Int3(5)), red);
    }

    static void aBackupIsKeptWhenAskedFor() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.tuff"));
        QCOMPARE(cli({"apply", "flip", folder / "a.tuff", folder / "b.tuff", "--axis", "x"}).status, 0);
        QCOMPARE(
            cli({"apply", "flip", folder / "a.tuff", folder / "a.tuff", "--axis", "x", "--backup"}).status,
            0);
        QCOMPARE(folder.names(),
                 (std::vector<std::string>{".tuff-versions", "a.tuff", "a.tuff.bak", "b.tuff"}));
        QVERIFY(merged(*load(folder / "a.tuff.bak")) == lopsided() &&
                merged(*load(folder / "a.tuff")) != lopsided());
    }

    static void aDamagedFileIsSalvagedOnlyWhenAskedFor() {
        const TemporaryFolder folder;
        Document document = Document::withVolume(lopsided(), "Small");
        document.layers.emplace_back(
            Layer{document.takeLayerId(), "Large", VolumeContent{noise({Int3(0), Int3(48)})}});
        QVERIFY(save(document, folder / "a.tuff"));
        fs::resize_file(folder / "a.tuff", fs::file_size(folder / "a.tuff") / 2);
        const Run refused = cli({"convert", folder / "a.tuff", folder / "b.tuff"});
        QVERIFY(refused.status == 1 && refused.err.find("--salvage") != std::string::npos);
        QCOMPARE(cli({"convert", folder / "a.tuff", folder / "b.tuff", "--salvage", "--strict"}).status, 1);
        const Run salvaged = cli({"convert", folder / "a.tuff", folder / "b.tuff", "--salvage"});
        QVERIFY(salvaged.status == 0 &&
                salvaged.err.find("lost all voxels of \"Large\"") != std::string::npos);
        QVERIFY(merged(*load(folder / "b.tuff")) == lopsided());
    }

    static void unsavedWorkIsListedRecoveredAndDiscarded() {
        const TemporaryFolder folder;
        qputenv("XDG_STATE_HOME", (folder / "state").c_str());
        QCOMPARE(cli({"recover", "--json"}).out, "[]\n");
        abandonJournal(folder / "state/tuff/recovery", everythingDocument(),
                       {"/art/a \"b\".tuff", true, true});
        const QJsonObject listed =
            QJsonDocument::fromJson(cli({"recover", "--json"}).out.c_str()).array().at(0).toObject();
        QCOMPARE(listed["file"].toString(), "/art/a \"b\".tuff");
        QCOMPARE(listed["time"].toString(), "2027-01-15T08:00:00Z");
        const std::string id = listed["id"].toString().toStdString();

        writeText(folder / "taken.tuff", "old");
        QCOMPARE(cli({"recover", id, folder / "taken.tuff", "--discard"}).status, 1);
        QCOMPARE(readText(folder / "taken.tuff"), "old");
        QCOMPARE(cli({"recover", id, folder / "new.tuff"}).status, 0);
        QVERIFY(load(folder / "new.tuff") == everythingDocument());
        QVERIFY(cli({"recover"}).out.starts_with(id));
        QCOMPARE(cli({"recover", id, "--discard"}).status, 0);
        QCOMPARE(cli({"recover"}).out, "");
    }
};

TUFF_TEST_CASE(SafetyTest)
#include "safety_test.moc"
