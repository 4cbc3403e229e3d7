#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QProcess>

#include <csignal>

using namespace tuff;
using namespace tuff::test;
namespace fs = std::filesystem;

class LimitsTest : public QObject {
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

    static void aFullDiskLeavesTheOldFile() {
        const TemporaryFolder folder;
        QVERIFY(save(Document::withVolume(lopsided()), folder / "a.tuff"));
        writeText(folder / "old.glb", "old");
        const Run result = run("sh", {"-c", R"(ulimit -f 1; exec "$0" "$@")", program("tuff-cli"), "convert",
                                      folder / "a.tuff", folder / "old.glb"});
        QVERIFY(result.status == 1 && result.err.find("old.glb: cannot be written") != std::string::npos);
        QCOMPARE(readText(folder / "old.glb"), "old");
        QCOMPARE(folder.names().size(), 2U);
    }
};

TUFF_TEST_CASE(LimitsTest)
#include "limits_test.moc"
