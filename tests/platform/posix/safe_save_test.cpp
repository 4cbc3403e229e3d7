#include "engine/platform/file_versions.hpp"
#include "engine/storage/document_file.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <fcntl.h>

#include <set>

using namespace tuff;
using namespace tuff::test;
namespace fs = std::filesystem;

namespace {

/// Sees each system call that the engine makes on files, and may make it fail by returning an errno.
thread_local std::function<int(std::string_view call)> saboteur;

template <class Call>
auto intercept(std::string_view name, Call call) -> decltype(call()) {
    // Taken away meanwhile, as it may read files itself.
    auto active = std::exchange(saboteur, nullptr);
    const int error = active ? active(name) : 0;
    saboteur = std::move(active);
    if (error == 0) {
        return call();
    }
    errno = error;
    return -1;
}

} // namespace

// The linker sends the engine's calls here: see --wrap in tests/CMakeLists.txt.
// NOLINTBEGIN(bugprone-macro-parentheses,misc-use-internal-linkage,readability-identifier-naming)
#define WRAP(Returned, name, parameters, arguments, label)                                                   \
    extern "C" Returned real_##name parameters __asm__("__real_" #name);                                     \
    extern "C" Returned wrap_##name parameters __asm__("__wrap_" #name);                                     \
    Returned wrap_##name parameters {                                                                        \
        return intercept(label, [&] { return real_##name arguments; });                                      \
    }

WRAP(int, open, (const char* path, int flags, mode_t mode), (path, flags, mode),
     (flags & O_TMPFILE) == O_TMPFILE ? "open nameless" : "open")
WRAP(ssize_t, write, (int file, const void* bytes, std::size_t count),
     (file, bytes, std::min<std::size_t>(count, 700)), "write")
WRAP(int, fsync, (int file), (file), "fsync")
WRAP(int, close, (int file), (file), "close")
WRAP(int, link, (const char* from, const char* to), (from, to), "link")
WRAP(int, linkat, (int a, const char* from, int b, const char* to, int flags), (a, from, b, to, flags),
     "linkat")
WRAP(int, rename, (const char* from, const char* to), (from, to), "rename")
// NOLINTEND(bugprone-macro-parentheses,misc-use-internal-linkage,readability-identifier-naming)

class SafeSaveTest : public QObject {
    Q_OBJECT

    static Result<Warnings> saveWithBackup(const Document& document, const Path& path) {
        Progress progress;
        Result<Warnings> result = saveDocument(
            document, {.path = path, .format = formats().find("tuff"), .keepBackup = true}, progress);
        saboteur = nullptr;
        return result;
    }

private Q_SLOTS:
    static void aFailureAtAnyStepLeavesAWholeFile_data() {
        QTest::addColumn<bool>("plainFileSystem");
        QTest::addColumn<bool>("lasting");
        for (const bool plain : {false, true}) {
            for (const bool lasting : {false, true}) {
                QTest::addRow("%s, fails %s", plain ? "no links" : "links", lasting ? "from then on" : "once")
                    << plain << lasting;
            }
        }
    }

    /// The disk is also looked at before each step, which is how a kill there would leave it.
    static void aFailureAtAnyStepLeavesAWholeFile() {
        QFETCH(bool, plainFileSystem);
        QFETCH(bool, lasting);
        Progress progress;
        const std::string fresh(textOf(encodeDocument(everythingDocument(), progress).value()));
        std::set<std::string_view> failedCalls;
        for (int failing = 0, steps = 1; failing <= steps; ++failing) {
            const TemporaryFolder folder;
            writeText(folder / "a.tuff", "old");
            writeText(folder / "a.tuff.bak", "older");
            const auto state = [&] {
                return std::pair(readText(folder / "a.tuff"), readText(folder / "a.tuff.bak"));
            };
            bool wholeThroughout = true;
            std::string_view failedCall;
            steps = 0;
            saboteur = [&](std::string_view call) {
                const auto [file, backup] = state();
                wholeThroughout = wholeThroughout && (file == "old" || file == fresh) &&
                                  (backup == "older" || backup == "old");
                if (plainFileSystem && (call == "link" || call == "open nameless")) {
                    return EOPNOTSUPP;
                }
                const int step = steps++;
                failedCall = step == failing ? call : failedCall;
                return step == failing || (lasting && step > failing) ? ENOSPC : 0;
            };
            const Result<Warnings> result = saveWithBackup(everythingDocument(), folder / "a.tuff");
            QVERIFY(wholeThroughout);
            QCOMPARE(folder.names(), (std::vector<std::string>{"a.tuff", "a.tuff.bak"}));
            if (result) {
                QCOMPARE(state(), std::pair(fresh, std::string(result->empty() ? "old" : "older")));
            } else {
                QVERIFY(failsWith(result, "a.tuff: cannot be written: no space left on device"));
                QCOMPARE(state().first, "old");
                failedCalls.insert(failedCall);
            }
        }
        for (const char* call : {"write", "fsync", "close", "rename", plainFileSystem ? "open" : "linkat"}) {
            QVERIFY2(failedCalls.contains(call), call);
        }
    }

    static void theContentIsSyncedBeforeTheRenameAndTheFolderAfter() {
        const TemporaryFolder folder;
        std::string calls;
        saboteur = [&](std::string_view call) {
            calls += call == "write" || call == "fsync" || call == "rename" ? call.substr(0, 1) : "";
            return 0;
        };
        QVERIFY(saveWithBackup(everythingDocument(), folder / "a.tuff"));
        QVERIFY2(calls.ends_with("wwfrf"), calls.c_str());
        QCOMPARE(folder.names(), std::vector<std::string>{"a.tuff"});
    }

    static void linksAreFollowedAndPermissionsKept() {
        const TemporaryFolder folder;
        fs::create_directory(folder / "real");
        writeText(folder / "real/a.tuff", "old");
        const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
        fs::permissions(folder / "real/a.tuff", permissions);
        fs::create_symlink("real/a.tuff", folder / "b.tuff");
        QVERIFY(saveWithBackup(everythingDocument(), folder / "b.tuff") == Warnings());
        QVERIFY(fs::is_symlink(folder / "b.tuff") && load(folder / "real/a.tuff") == everythingDocument());
        QCOMPARE(readText(folder / "real/a.tuff.bak"), "old");
        QCOMPARE(fs::status(folder / "real/a.tuff").permissions(), permissions);
        QCOMPARE(fs::status(folder / "real/a.tuff.bak").permissions(), permissions);
    }

    static void aReadOnlyOrMissingFolderIsAnError() {
        const TemporaryFolder folder;
        QVERIFY(failsWith(saveWithBackup({}, folder / "gone/a.tuff"), "its folder does not exist"));
        writeText(folder / "a.tuff", "old");
        // Permissions would not stop the superuser.
        saboteur = [](std::string_view call) { return call.starts_with("open") ? EACCES : 0; };
        QVERIFY(
            failsWith(saveWithBackup({}, folder / "a.tuff"), "a.tuff: cannot be written: permission denied"));
        QVERIFY(readText(folder / "a.tuff") == "old" && folder.names().size() == 1);
    }

    static void aVersionFollowsTheContentAlone() {
        const TemporaryFolder folder;
        QVERIFY(!versionOf(folder / "a") && !versionOf(folder / ""));
        const auto hashAfterWriting = [&](const std::string& text) {
            writeText(folder / "a", text);
            return versionOf(folder / "a").value_or(FileVersion()).contentHash;
        };
        std::string text(3 << 20, 'a');
        const std::uint64_t first = hashAfterWriting(text);
        QCOMPARE(hashAfterWriting(text), first);
        text[5] = 'b';
        QVERIFY(hashAfterWriting(text) != first);
    }
};

TUFF_TEST_CASE(SafeSaveTest)
#include "safe_save_test.moc"
