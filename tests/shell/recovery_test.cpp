#include "tests/support/journals.hpp"
#include "tests/support/limits.hpp"
#include "tests/support/noise.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/panels/panel_list.hpp"

#include <QFileDialog>
#include <QLabel>

using namespace tuff;
using namespace tuff::test;
namespace fs = std::filesystem;

class RecoveryTest : public QObject {
    Q_OBJECT

    static void addVoxel(WindowRig& editor, double x = -2.5) { editor.click(editor.at({x, 0, 2.5})); }

    static bool waitFor(const std::function<bool()>& condition) { return QTest::qWaitFor(condition, 60'000); }

    static bool bannerShows(WindowRig& editor, const char* name, const char* words) {
        const bool shown = waitFor([&] { return editor.workspace().messages.banners.contains(name); });
        editor.settle();
        return shown && editor.workspace().messages.banners.at(name).text.find(words) != std::string::npos;
    }

    static Path openedFile(WindowRig& editor, const char* name = "a.tuff") {
        const Path path = editor.folder / name;
        TUFF_ASSERT(save(Document::withVolume(lopsided()), path));
        editor.drop({path});
        return path;
    }

private Q_SLOTS:
    static void workThatWasNeverSavedComesBack() {
        const TemporaryFolder state;
        Document lost;
        {
            WindowRig crashed(state / "");
            crashed.load(everythingDocument());
            crashed.menu("layer.add");
            lost = crashed.document();
        }
        WindowRig editor(state / "");
        bool described = false;
        editor.willAnswer([&](QWidget& dialog) {
            described = dialog.findChild<QLabel*>("time")->text().contains(" at ") &&
                        !dialog.findChild<QLabel*>("thumbnail")->pixmap().isNull();
            pressLater(dialog, "Recover");
        });
        editor.menu("file.recover");
        QVERIFY(described && editor.document() == lost && editor.window().isWindowModified());
        editor.willPress("Discard");
        editor.key("Ctrl+W");
        QVERIFY(waitFor([] { return fs::is_empty(journalFolder()); }));
    }

    static void laterKeepsItAndRecoverAllOpensAWindowForEach() {
        WindowRig editor;
        abandonJournal(journalFolder(), everythingDocument());
        abandonJournal(journalFolder(), Document::withVolume(lopsided()), {.modified = true},
                       std::chrono::seconds(1));
        editor.willAnswer([](QWidget& dialog) { pressLater(dialog, "Later"); });
        editor.menu("file.recover");
        addVoxel(editor);
        editor.willAnswer([](QWidget& dialog) { pressLater(dialog, "Recover All"); });
        editor.menu("file.recover");
        QCOMPARE(editor.volume().solidCount(), 1U);
        editor.turnTo(2);
        QVERIFY(editor.volume() == lopsided());
        editor.menu("file.recover");
        QCOMPARE(editor.workspace().messages.notice()->text, "There is no unsaved work to recover");
    }

    static void discardingAsksFirst() {
        WindowRig editor;
        abandonJournal(journalFolder(), everythingDocument());
        editor.willAnswer([](QWidget& dialog) { pressLater(dialog, "Discard…"); });
        editor.willPress("Discard");
        editor.menu("file.recover");
        editor.menu("file.recover");
        QCOMPARE(editor.workspace().messages.notice()->text, "There is no unsaved work to recover");
    }

    static void theOriginalIsNeverOverwrittenUnasked() {
        WindowRig editor;
        const Path path = editor.folder / "a.tuff";
        writeText(path, "original");
        abandonJournal(journalFolder(), Document::withVolume(lopsided()), {path, true, true});
        editor.willAnswer([](QWidget& dialog) { pressLater(dialog, "Recover"); });
        editor.menu("file.recover");
        QVERIFY(editor.workspace().messages.banners.empty());
        editor.willPress("Cancel");
        editor.key("Ctrl+S");
        QVERIFY(editor.lastMessage().contains("with the recovered work") && readText(path) == "original");
        editor.willPress("Replace");
        editor.key("Ctrl+S");
        QVERIFY(merged(*load(path)) == lopsided() && readText(editor.folder / "a.tuff.bak") == "original");
        QVERIFY(waitFor(
            [] { return journalled(journalFolder()) && !journalled(journalFolder())->origin.modified; }));
    }

    static void aJournalThatFailsIsShownAndEditingGoesOn() {
        if (onWindows) {
            QSKIP("Windows has no limit on file size to stand in for a full disk");
        }
        WindowRig editor;
        QVERIFY(waitFor([&] { return editor.window().journal().upToDate(); }));
        bool shown = false;
        {
            const FullDisk full(100);
            addVoxel(editor);
            shown = bannerShows(editor, "journal", "not safe from a crash");
            addVoxel(editor, 4.5);
        }
        QVERIFY(shown && editor.volume().solidCount() == 2);
        QVERIFY(waitFor([&] { return editor.workspace().messages.banners.empty(); }));
        QVERIFY(journalled(journalFolder())->document == editor.document());
    }

    static void aSaveMarksOnlyWhatItWroteAndQuittingWaitsForIt() {
        WindowRig editor;
        const Path path = openedFile(editor);
        addVoxel(editor);
        const Document written = editor.document();
        editor.workspace().commands.find("file.save")->run();
        editor.core().run("flip", {{"axis", std::string("x")}});
        editor.settle();
        QVERIFY(load(path) == written && editor.window().isWindowModified());
        editor.key("Ctrl+Z");
        QVERIFY(!editor.window().isWindowModified());

        editor.key("Ctrl+Y");
        const Document last = editor.document();
        editor.workspace().commands.find("file.save")->run();
        editor.workspace().commands.find("file.save")->run();
        editor.menu("quit");
        QVERIFY(editor.closed() && load(path) == last);
    }

    static void aChangeByAnotherProgramCanBeReloadedAndThatUndone() {
        WindowRig editor;
        const Path path = openedFile(editor);
        addVoxel(editor);
        const Document mine = editor.document();
        QVERIFY(save(everythingDocument(), path));
        QVERIFY(bannerShows(editor, "file", "Another program has changed"));
        editor.click("banner.file.Reload");
        QVERIFY(editor.document() == everythingDocument() && !editor.window().isWindowModified() &&
                editor.workspace().messages.banners.empty());
        editor.key("Ctrl+Z");
        editor.key("Ctrl+S");
        QVERIFY(load(path) == mine && editor.workspace().messages.banners.empty());
    }

    static void savingOverAnotherProgramsChangeAsks() {
        WindowRig editor;
        const Path path = openedFile(editor);
        writeText(path, readText(path));
        editor.key("Ctrl+S");
        QVERIFY(editor.workspace().messages.banners.empty());

        writeText(path, "theirs");
        QVERIFY(bannerShows(editor, "file", "Another program has changed"));
        editor.click("banner.file.Keep Mine");
        QVERIFY(editor.window().isWindowModified() && editor.workspace().messages.banners.empty());
        editor.willPress("Save As…");
        editor.willChooseFile(editor.folder / "b.tuff");
        editor.key("Ctrl+S");
        QVERIFY(readText(path) == "theirs" && merged(*load(editor.folder / "b.tuff")) == lopsided());

        fs::remove(editor.folder / "b.tuff");
        QVERIFY(bannerShows(editor, "file", "deleted or moved") && editor.window().isWindowModified());
        editor.click("banner.file.Save");
        QVERIFY(merged(*load(editor.folder / "b.tuff")) == lopsided() &&
                editor.workspace().messages.banners.empty());
    }

    static void anExportOverTheOpenFileIsNoOtherProgram() {
        WindowRig editor;
        const Path path = openedFile(editor, "a.pvox");
        addVoxel(editor);
        editor.menu("export.pvox");
        editor.willAnswer([](QWidget& dialog) {
            dynamic_cast<QFileDialog&>(dialog).setOption(QFileDialog::DontConfirmOverwrite);
        });
        editor.willChooseFile(path);
        editor.click("form.accept");
        QVERIFY(waitFor([&] { return merged(*load(path)).solidCount() == 8; }));
        editor.settle();
        QVERIFY(editor.workspace().messages.banners.empty());
    }

    static void aDamagedFileIsSalvagedIntoACopy() {
        WindowRig editor;
        Document document = Document::withVolume(lopsided(), "Small");
        document.layers.emplace_back(
            Layer{document.takeLayerId(), "<i>Large", VolumeContent{noise({Int3(0), Int3(48)})}});
        const Path path = editor.folder / "a.tuff";
        QVERIFY(save(document, path));
        fs::copy_file(path, editor.folder / "a.tuff.bak");
        fs::resize_file(path, fs::file_size(path) / 2);
        editor.willPress("Salvage");
        editor.drop({path});
        QVERIFY(editor.lastMessage().contains("lost all voxels of &quot;&lt;i&gt;Large"));
        QVERIFY(editor.volume() == lopsided() && editor.window().isWindowModified() &&
                !editor.window().files().origin().native);

        editor.willPress("Open Previous Version");
        editor.willAnswer([](QWidget& dialog) { pressLater(dialog, "Open"); });
        editor.drop({path});
        editor.turnTo(1);
        QVERIFY(editor.document() == document);

        writeText(editor.folder / "b.tuff", readText(path).replace(8, 1, "\3"));
        editor.willPress("OK");
        editor.drop({editor.folder / "b.tuff"});
        QVERIFY(editor.lastMessage().contains("a newer Tuff wrote the file"));
    }

    static void damagedSettingsGiveTheDefaults() {
        const TemporaryFolder folder;
        std::mt19937 random(3);
        Bytes garbage(4000);
        std::ranges::generate(garbage, [&] { return static_cast<std::uint8_t>(random()); });
        const OperationRegistry operations = builtinOperations();
        for (const std::string& text :
             {std::string(textOf(garbage)), std::string(500, '\0'),
              std::string("[panels]\nleft_width=nan\nright_width=-4\n[view]\nshadows=@Variant(\\xff\n["
                          "history]\nmegabytes=-1\n"
                          "[tools]\nbrush\\size=99999999999\n[input]\npreset=\"\n[files\n")}) {
            writeText(folder / "tuff.ini", text);
            {
                Settings settings(folder / "tuff.ini");
                QVERIFY(settings.recentFiles().empty() && settings.toolOptions(operations).empty() &&
                        settings.keymap() == Keymap());
                QVERIFY(settings.undoBytes() == defaultUndoBytes() && settings.appearance().shadows);
                QVERIFY(settings.dock() == standardDock());
                settings.setUndoMegabytes(64);
            }
            QVERIFY(readText(folder / "tuff.ini").find("megabytes=64") != std::string::npos);
        }
    }

    static void undoKeepsToTheMemoryThatIsSet() {
        WindowRig editor;
        editor.menu("undo-memory");
        editor.type("16");
        editor.click("form.accept");
        for (std::uint8_t step = 1; step <= 4; ++step) {
            DocumentStore::Transaction change = editor.open().store.begin().value();
            change.document.attachments["large"].bytes = Shared(Bytes(6 << 20, step));
            QVERIFY(change.commit("Large"));
        }
        editor.menu("view.frame");
        QCOMPARE(editor.steps(), 2U);
        QVERIFY(editor.workspace().messages.notice()->text.starts_with("Undo has filled its memory"));
    }
};

TUFF_TEST_CASE(RecoveryTest)
#include "recovery_test.moc"
