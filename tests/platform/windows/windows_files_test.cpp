#include "engine/platform/private_files.hpp"
#include "engine/platform/windows/calls.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/interruptible_process.hpp"
#include "tests/support/test_case.hpp"

#include <aclapi.h>

#include <thread>

using namespace tuff;
using namespace tuff::test;

class WindowsFilesTest : public QObject {
    Q_OBJECT

    static HANDLE hold(const Path& path, DWORD sharing) {
        return CreateFileW(path.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr);
    }
    static Status put(const Path& path, std::string_view text) { return replaceFile(path, bytesOf(text)); }

private Q_SLOTS:
    static void aFileThatIsHeldBrieflyIsWaitedFor() {
        const TemporaryFolder folder;
        writeText(folder / "a.glb", "old");
        const auto holdBriefly = [&] {
            return std::jthread([scanner = hold(folder / "a.glb", 0)] {
                Sleep(200);
                CloseHandle(scanner);
            });
        };
        const std::jthread first = holdBriefly();
        QVERIFY(put(folder / "a.glb", "new"));
        const std::jthread second = holdBriefly();
        QCOMPARE(readText(folder / "a.glb"), "new");
    }

    static void aFileThatStaysOpenIsLeftWhole() {
        const TemporaryFolder folder;
        writeText(folder / "a.glb", "old");
        const native::File engine(hold(folder / "a.glb", FILE_SHARE_READ | FILE_SHARE_WRITE));
        QVERIFY(failsWith(put(folder / "a.glb", "new"), "a.glb: cannot be written: it is open in"));
        QVERIFY(readText(folder / "a.glb") == "old" && folder.names().size() == 1);
    }

    static void theTargetIsUntouchedUntilTheEnd() {
        const TemporaryFolder folder;
        writeText(folder / "a", "old");
        FileReplacement(folder / "a").write(bytesOf(std::string("lost")));
        FileReplacement file(folder / "a");
        file.write(bytesOf(std::string("new")));
        QVERIFY(file.sync() && readText(folder / "a") == "old" && readText(file.pending()) == "new");
        QVERIFY(file.replaceTarget() && readText(folder / "a") == "new" && folder.names().size() == 1);
    }

    static void forbiddenNamesAreRefused() {
        const TemporaryFolder folder;
        for (const char* name : {"CON", "nul.glb", "model.vox:stream", "what?.vox"}) {
            QVERIFY2(failsWith(put(folder / name, "x"), "Windows allows no file of that name"), name);
        }
        QVERIFY(folder.names().empty() && !readFile("NUL"));
    }

    static void aNameInAnotherCaseIsTheSameFile() {
        const TemporaryFolder folder;
        makeFolders(folder / "Art");
        writeText(folder / "Art/Hero.png", "old");
        QVERIFY(absolutePath(folder / "ART/hero.PNG") == absolutePath(folder / "Art") / "Hero.png");
        QVERIFY(put(folder / "art/HERO.png", "new"));
        QVERIFY(entriesOf(folder / "Art") == std::vector{folder / "Art/Hero.png"});
    }

    static void sharesAndDrivesAreKeptApart() {
        const Path share = "\\\\server\\art\\models";
        QVERIFY(isAbsolute(share) && !isAbsolute("\\models") && !isAbsolute("C:models"));
        QCOMPARE(utf8Of(resolvePath("../../../a.png", share)), "\\\\server\\art\\a.png");
        QCOMPARE(utf8Of(resolvePath("//server/art/a.png", "C:\\models")), "\\\\server\\art\\a.png");
        QCOMPARE(portableUtf8Of(relativePath("\\\\SERVER\\art\\a.png", share)), "../a.png");
        QCOMPARE(portableUtf8Of(relativePath("\\\\server\\more\\a.png", share)), "//server/more/a.png");
        QCOMPARE(portableUtf8Of(relativePath("D:\\a.png", "C:\\models")), "D:/a.png");
        QVERIFY(native::extended(share) == L"\\\\?\\UNC\\server\\art\\models");
    }

    static void aPrivateFolderIsForTheUserAndTheSystem() {
        const TemporaryFolder folder;
        QVERIFY(makePrivateFolder(folder / "a/b"));
        PACL list = nullptr;
        PSECURITY_DESCRIPTOR security = nullptr;
        GetNamedSecurityInfoW((folder / "a/b").c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr,
                              nullptr, &list, nullptr, &security);
        const native::Local<void> owner(security);
        QVERIFY(list && list->AceCount == 2);
    }

    static void controlCCancelsAndCleansUp() {
        const TemporaryFolder input;
        const TemporaryFolder output;
        QVERIFY(save(Document::withVolume(filled({}, {Int3(0), Int3(700)}, red)), input / "a.tuff"));
        writeText(output / "a.obj", "old");
        InterruptibleProcess process;
        process.start(qtPathOf(program("tuff-cli")), {"convert", qtPathOf(input / "a.tuff"),
                                                      qtPathOf(output / "a.obj"), "--topology", "cubes"});
        while (output.names().size() < 2) {
            QVERIFY2(!process.waitForFinished(1), process.readAllStandardError());
        }
        process.interrupt();
        QVERIFY(process.waitForFinished(60'000));
        QVERIFY(process.exitCode() == 1 && process.readAllStandardError().contains("cancelled"));
        QVERIFY(readText(output / "a.obj") == "old" && output.names().size() == 1);
    }
};

TUFF_TEST_CASE(WindowsFilesTest)
#include "windows_files_test.moc"
