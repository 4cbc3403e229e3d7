#include "engine/platform/file_names.hpp"
#include "engine/platform/file_versions.hpp"
#include "engine/platform/other_programs.hpp"
#include "engine/platform/private_files.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

using namespace tuff;
using namespace tuff::test;

class PathsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void madeUpNamesSuitEverySystem() {
        for (const char* name : {"CON", "nul.glb", "Aux .tar.gz", "com1", "LPT9.vox", "com²", "CONIN$"}) {
            QVERIFY2(isDeviceName(name) && !isDeviceName(portableStem(name)), name);
        }
        for (const char* name : {"console", "com", "com10", "a.con", "_CON", ""}) {
            QVERIFY2(!isDeviceName(name), name);
        }
        QCOMPARE(portableStem("a/b\\c:d*e?\"<>|. \tщ"), "a_b_c_d_e________щ");
    }

    /// Qt has Unicode's own tables.
    static void theCaseKeyJoinsWhatUnicodeDoes() {
        for (char16_t letter = '!'; letter < 0xFFF0; ++letter) {
            if (const QChar own(letter); own.isLetter() && own.unicodeVersion() <= QChar::Unicode_14_0) {
                QCOMPARE(caseKeyOf(QString(own).toStdString()), QString(own.toLower()).toStdString());
            }
        }
        QCOMPARE(caseKeyOf("TÜR ŁÓDŹ ДВЕРЬ Ё ΠΌΡΤΑ CỬA"), "tür łódź дверь ё πόρτα cửa");
    }

    static void exportedLayersGetFilesOfTheirOwn() {
        const TemporaryFolder folder;
        Document document;
        for (const char* name : {"CON", "Дверь", "ДВЕРЬ", "a: b?"}) {
            document.layers.emplace_back(Layer{document.takeLayerId(), name, VolumeContent{lopsided()}});
        }
        QVERIFY(save(document, folder / "m.stl", {{"split_layers", true}}));
        QCOMPARE(folder.names(),
                 (std::vector<std::string>{"m_CON.stl", "m_a__b_.stl", "m_ДВЕРЬ_2.stl", "m_Дверь.stl"}));
    }

    static void aLongPathInAnyScriptWorks() {
        const TemporaryFolder folder;
        Path deep = folder / "模型";
        for (int level = 0; level < 8; ++level) {
            deep /= "папка " + std::string(40, 'x');
        }
        makeFolders(deep);
        const Path file = deep / "🧊 é.tuff";
        QVERIFY(replaceFile(file, bytesOf(std::string("old"))) && keepBackup(file));
        QVERIFY(replaceFile(file, bytesOf(std::string("newer"))));
        QVERIFY(readText(backupOf(file)) == "old" && statusOf(file).size == 5);
        QVERIFY(entriesOf(deep) == (std::vector{file, backupOf(file)}));
        QVERIFY(sameFile(realPath(deep / "none" / ".." / file.filename()), file) &&
                !sameFile(file, backupOf(file)));
        QCOMPARE(textOf(readFileStart(file, 3)), "new");
        removeTree(folder / "模型");
        QVERIFY(folder.names().empty());
    }

    static void aRelativePathLeadsBack() {
        const TemporaryFolder folder;
        const Path way = relativePath(folder / "art/hero.png", folder / "models/people");
        QCOMPARE(portableUtf8Of(way), "../../art/hero.png");
        QVERIFY(resolvePath(way, folder / "models/people") == folder / "art/hero.png");
        QVERIFY(!pathFromUtf8("caf\xE9.png").empty());
    }

    static void aLockHasOneHolder() {
        const TemporaryFolder folder;
        std::optional<FileLock> first = FileLock::take(folder / "a.lock").value();
        QVERIFY(first && first->held() && !FileLock::take(folder / "a.lock").value());
        first.reset();
        QVERIFY(FileLock::take(folder / "a.lock").value());
    }

    static void anotherProgramGetsItsWordsAsTheyAre() {
        const TemporaryFolder folder;
        writeText(folder / "a.lua", "print(table.concat({...}, '|'))");
        const std::vector<std::string> words{"a b", "", "say \"so\"", "ends\\", "\\\"", "%PATH% & $HOME",
                                             "щ"};
        std::vector<std::string> arguments{"run", utf8Of(folder / "a.lua"), "--"};
        arguments.insert(arguments.end(), words.begin(), words.end());
        const Progress progress;
        QVERIFY(runProgram(program("tuff-cli"), arguments, folder / "log", progress).value());
        QCOMPARE(readText(folder / "log"), joinText(words, "|") + "\n");
        QVERIFY(!runProgram(program("tuff-cli"), {"nonsense"}, folder / "log", progress).value());
        QVERIFY(failsWith(runProgram(folder / "none", {}, folder / "log", progress), "cannot be started"));
    }
};

TUFF_TEST_CASE(PathsTest)
#include "paths_test.moc"
