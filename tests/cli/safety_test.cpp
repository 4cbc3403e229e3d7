#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/test_case.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace tuff;
using namespace tuff::test;
namespace fs = std::filesystem;

class SafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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
        setVariable("XDG_STATE_HOME", folder / "state");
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
