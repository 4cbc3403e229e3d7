#include "engine/platform/file_versions.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

class FileHistoryTest : public QObject {
    Q_OBJECT

    static void replaceKeeping(const Path& path, const std::string& text,
                               VersionKind kind = VersionKind::Saved) {
        QVERIFY(addToHistory(path, kind) && keepBackup(path) && replaceFile(path, bytesOf(text)));
    }

    static std::string contentsOf(const Path& path) {
        std::vector<std::string> texts;
        for (const KeptVersion& version : historyOf(path)) {
            texts.push_back(readText(version.path));
        }
        return joinText(texts, " ");
    }

private Q_SLOTS:
    static void itKeepsTheNewestTheOpenedAndTheOldest() {
        const TemporaryFolder folder;
        writeText(folder / "a.vox", "0");
        for (int next = 1; next <= 30; ++next) {
            replaceKeeping(folder / "a.vox", std::to_string(next),
                           next == 8 ? VersionKind::Opened : VersionKind::Saved);
        }
        QCOMPARE(contentsOf(folder / "a.vox"), "29 28 27 26 25 24 23 22 21 20 7 0");
        QCOMPARE(folder.names(), (std::vector<std::string>{".tuff-versions", "a.vox", "a.vox.bak"}));
    }

    static void aBackupFromElsewhereIsListedAndKept() {
        const TemporaryFolder folder;
        writeText(folder / "a.tuff", "new");
        writeText(folder / "a.tuff.bak", "old");
        const auto written = std::filesystem::last_write_time(folder / "a.tuff.bak") - std::chrono::hours(50);
        std::filesystem::last_write_time(folder / "a.tuff.bak", written);
        QCOMPARE(contentsOf(folder / "a.tuff"), "old");
        replaceKeeping(folder / "a.tuff", "newer");
        QCOMPARE(contentsOf(folder / "a.tuff"), "new old");
        QVERIFY(historyOf(folder / "a.tuff").back().time ==
                std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::to_sys(written)));
    }

    static void aProjectIsLessThanAHome() {
        const QByteArray before = qgetenv("HOME");
        qputenv("HOME", "/home/artist");
        // On Windows, no variable moves it.
        const Path home = QDir::homePath().toStdString();
        QVERIFY(inOneProject(home / "a.tuff", home / "sprites/a.png"));
        QVERIFY(inOneProject(home / "game/models/a.tuff", home / "game/art/a.png"));
        QVERIFY(inOneProject("/srv/game/models/a.tuff", "/srv/game/art/a.png"));
        QVERIFY(!inOneProject(home / "received/a.tuff", home / "received/../sprites/a.png"));
        QVERIFY(!inOneProject("/srv/game/a.tuff", home / "sprites/a.png"));
        qputenv("HOME", before);
    }
};

TUFF_TEST_CASE(FileHistoryTest)
#include "file_history_test.moc"
