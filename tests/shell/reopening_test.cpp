#include "engine/platform/file_versions.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/editor/view_state.hpp"

#include <QLabel>

using namespace tuff;
using namespace tuff::test;

/// What a file, its earlier versions and its journal give back.
class ReopeningTest : public QObject {
    Q_OBJECT

    static constexpr LayerId lower{2};
    static constexpr LayerId folder{3};

    static Document layered() {
        Document document = Document::withVolume(lopsided());
        const Layer floor{document.takeLayerId(), "Floor",
                          VolumeContent{filled({}, {{-6, -1, -6}, {6, 0, 6}}, green)}};
        document.layers = {Shared(Layer{document.takeLayerId(), "Props", GroupContent{document.layers}}),
                           Shared(floor)};
        return document;
    }

    static Path opened(WindowRig& editor, const Document& document, const char* name = "a.tuff") {
        const Path path = editor.folder / name;
        TUFF_ASSERT(save(document, path));
        editor.drop({path});
        return path;
    }

    static auto viewOf(WindowRig& editor) {
        const OpenDocument& open = editor.open();
        const ToolSettings& tools = editor.tools();
        return std::tuple(editor.viewport().camera, open.activeLayer(), editor.viewport().clipping, open.solo,
                          open.foldedGroups, tools.material, tools.colour, tools.symmetry);
    }

    static void changeTheView(WindowRig& editor) {
        editor.click("layer.2");
        editor.click("layer.3.fold");
        editor.tools().chooseEntry(*editor.document().palette, 40);
        for (const char* command : {"view.orbit-left", "view.zoom-out", "mirror.x", "clip.plane"}) {
            editor.menu(command);
        }
        const OpenDocument& open = editor.open();
        QVERIFY(open.activeLayer() == lower && open.foldedGroups.contains(folder) &&
                editor.viewport().clipping.clips());
    }

    static auto stampOf(const Path& path) { return versionOf(path).value_or(FileVersion()).stamp; }

private Q_SLOTS:
    static void aSaveWithNoChangeWritesNothing_data() {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("command");
        QTest::newRow("Save") << QByteArray("a.tuff") << QByteArray("file.save");
        QTest::newRow("Save Back") << QByteArray("a.vox") << QByteArray("file.save-back");
    }
    static void aSaveWithNoChangeWritesNothing() {
        QFETCH(const QByteArray, name);
        QFETCH(const QByteArray, command);
        WindowRig editor;
        const Path path = opened(editor, Document::withVolume(lopsided()), name);
        const std::string original = readText(path);
        const auto first = stampOf(path);
        editor.menu(command);
        QVERIFY(stampOf(path) == first && historyOf(path).empty());

        editor.key("Ctrl+A");
        editor.key("Del");
        editor.menu(command);
        const auto second = stampOf(path);
        editor.key("Ctrl+S");
        QVERIFY(stampOf(path) == second && merged(*load(path)).empty());
        editor.menu("view.orbit-left");
        editor.key("Ctrl+S");
        QVERIFY(readText(backupOf(path)) == original && historyOf(path).size() == 1);
    }

    static void theFileAsItWasOpenedOutlastsManySavesAndOpensBesideTheWork() {
        WindowRig editor;
        opened(editor, Document::withVolume(lopsided()));
        for (std::size_t round = 0; round < versionsKept + 3; ++round) {
            editor.core().run("translate", {{"by", Int3(1, 0, 0)}});
            editor.key("Ctrl+S");
        }
        editor.key("Shift+X");
        const Document work = editor.document();
        qsizetype pictures = 0;
        editor.willAnswer([&](QWidget& dialog) {
            pictures = std::ranges::count(dialog.findChildren<QLabel*>("thumbnail"), false,
                                          [](const QLabel* label) { return label->pixmap().isNull(); });
            pressLater(dialog, "Open", versionsKept);
        });
        editor.menu("file.previous");
        QCOMPARE(pictures, versionsKept + 1);
        QVERIFY(editor.document() == work && editor.window().isWindowModified());

        editor.turnTo(1);
        QVERIFY(editor.volume() == lopsided());
        QCOMPARE(editor.window().files().name(), "a (previous).tuff");
        editor.willPress("Cancel");
        editor.key("Ctrl+W");
        QVERIFY(!editor.closed());
    }

    static void theViewComesBackAndIsNoChange_data() {
        QTest::addColumn<bool>("saved");
        QTest::newRow("in a copy of the saved file") << true;
        QTest::newRow("without a save") << false;
    }
    static void theViewComesBackAndIsNoChange() {
        QFETCH(const bool, saved);
        WindowRig editor;
        Path path = opened(editor, layered());
        changeTheView(editor);
        editor.key("Ctrl+E");
        editor.willChooseFile(editor.folder / "a.glb");
        editor.click("form.accept");
        QVERIFY(!editor.window().isWindowModified() && editor.steps() == 0);
        const auto view = viewOf(editor);
        if (saved) {
            editor.key("Ctrl+S");
            std::filesystem::copy_file(path, editor.folder / "b.tuff");
            path = editor.folder / "b.tuff";
        }
        editor.key("Ctrl+N");
        editor.tools().chooseEntry(*editor.document().palette, 3);
        editor.drop({path});
        QVERIFY(viewOf(editor) == view && !editor.window().isWindowModified());
        if (!saved) {
            editor.key("Ctrl+E");
            QCOMPARE(editor.notice(), "Exported a.glb");
        }
    }

    static void aStoredViewStillOpens() {
        WindowRig editor;
        editor.drop({sourceFile("tests/shell/files/view-1.tuff")});
        const OpenDocument& open = editor.open();
        const ToolSettings& tools = editor.tools();
        QVERIFY(open.activeLayer() == firstLayer && editor.viewport().camera.yaw == 0.18 &&
                editor.viewport().camera.pitch == 0.64);
        QVERIFY(editor.viewport().clipping.kind == Clipping::Kind::Plane &&
                editor.viewport().clipping.position == 1);
        QVERIFY(tools.material == 67 && tools.colour == Rgb(0x9b, 0x68, 0x41) && tools.symmetry.mirrored[0]);
    }

    static void theViewComesBackAfterACrash() {
        const TemporaryFolder state;
        decltype(viewOf(std::declval<WindowRig&>())) view;
        {
            WindowRig crashed(state / "");
            crashed.load(layered());
            crashed.key("Shift+X");
            changeTheView(crashed);
            view = viewOf(crashed);
            QTRY_VERIFY_WITH_TIMEOUT(journalled(journalFolder()) &&
                                         journalled(journalFolder())->document.workingState ==
                                             workingStateOf(crashed.core()),
                                     60'000);
        }
        WindowRig editor(state / "");
        editor.willAnswer([](QWidget& dialog) { pressLater(dialog, "Recover"); });
        editor.menu("file.recover");
        QVERIFY(viewOf(editor) == view);
    }

    static void aSelectionWithNoStoredLayerFindsItsVoxels() {
        WindowRig editor;
        Document document = layered();
        document.selection = Selection(Box{{-6, -1, -6}, {1, 1, 6}});
        opened(editor, document);
        editor.key("Del");
        QCOMPARE(volumeIn(editor.document(), lower).solidCount(), 5U * 12);
    }

    static void savingBackNamesWhatTheFileLacks() {
        WindowRig editor;
        opened(editor, Document::withVolume(lopsided()), "a.vox");
        editor.core().run("set-layer", {{"locked", true}});
        editor.menu("file.save-back");
        QVERIFY(editor.notice().ends_with("only a .tuff file keeps locks") &&
                editor.window().isWindowModified());
    }

    static void aDamagedJournalSaysSo() {
        WindowRig editor;
        abandonJournal(journalFolder(), layered(), {});
        for (const Path& journal : journalsIn(journalFolder())) {
            if (stateIn(readFile(journal).value_or(Bytes())).value_or(JournalState()).document == layered()) {
                writeText(journal, readText(journal) + std::string(200, 'x'));
            }
        }
        QString problem;
        editor.willAnswer([&](QWidget& dialog) {
            problem = dialog.findChild<QLabel*>("problem")->text();
            pressLater(dialog, "Recover");
        });
        editor.menu("file.recover");
        QVERIFY(problem.contains("damaged") && editor.notice().ends_with("later changes are lost"));
    }
};

TUFF_TEST_CASE(ReopeningTest)
#include "reopening_test.moc"
