#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/panels/panel_list.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QDialog>
#include <QImageReader>
#include <QKeySequenceEdit>
#include <QMenu>
#include <QProcess>

using namespace tuff;
using namespace tuff::test;

class FilesTest : public QObject {
    Q_OBJECT

    static void addVoxel(WindowRig& editor) { editor.click(editor.at({0.5, 0, 0.5})); }

private Q_SLOTS:
    static void closingAsksAboutChanges() {
        WindowRig editor;
        addVoxel(editor);
        editor.willPress("Cancel");
        editor.key("Ctrl+W");
        QVERIFY(!editor.closed() && editor.volume().solidCount() == 1);
        editor.willPress("Discard");
        editor.key("Ctrl+N");
        QVERIFY(editor.volume().empty());

        addVoxel(editor);
        editor.willPress("Save");
        editor.willChooseFile(editor.folder / "kept.tuff");
        editor.menu("quit");
        QVERIFY(editor.closed());
        QCOMPARE(merged(load(editor.folder / "kept.tuff").value()).solidCount(), 1U);
    }

    static void aDamagedFileLeavesTheDocument() {
        WindowRig editor;
        addVoxel(editor);
        // A message box would read either name as HTML.
        const QString name = onWindows ? "&lt;bad.vox" : "<b>bad.vox";
        writeText(editor.folder / name.toStdString(), "VOX \x96");
        editor.willPress("OK");
        editor.drop({editor.folder / name.toStdString()});
        QVERIFY(editor.lastMessage().contains(name.toHtmlEscaped() + ": the file is cut short"));
        QCOMPARE(editor.volume().solidCount(), 1U);
    }

    static void aFolderIsNamedInItsError() {
        WindowRig editor;
        std::filesystem::create_directory(editor.folder / "props");
        editor.willPress("OK");
        editor.drop({editor.folder / "props/"});
        QVERIFY(editor.lastMessage().contains("“props” could not be opened"));
    }

    static void aFailedSaveKeepsTheChangesUnsaved() {
        WindowRig editor;
        const Path path = editor.folder / "a.tuff";
        QVERIFY(save(Document::withVolume({}), path));
        editor.drop({path});
        addVoxel(editor);
        std::filesystem::permissions(path, std::filesystem::perms::owner_read);
        editor.willPress("Save");
        editor.willPress("OK");
        editor.key("Ctrl+W");
        QVERIFY(editor.lastMessage().contains("read-only"));
        QVERIFY(!editor.closed() && editor.window().isWindowModified());
        QVERIFY(merged(*load(path)).empty());
    }

    static void recentFilesReopen() {
        WindowRig editor;
        QVERIFY(save(Document::withVolume(lopsided()), editor.folder / "r&d.tuff"));
        editor.drop({editor.folder / "r&d.tuff"});
        editor.key("Ctrl+N");
        for (QMenu* menu : editor.window().findChildren<QMenu*>()) {
            if (menu->title() == "Open &Recent") {
                Q_EMIT menu->aboutToShow();
                QVERIFY(menu->actions().front()->text().endsWith(onWindows ? "\\r&&d.tuff" : "/r&&d.tuff"));
                menu->actions().front()->trigger();
            }
        }
        editor.settle();
        QVERIFY(editor.volume() == lopsided());
    }

    static void exportsWriteWhatTheCommandLineWrites() {
        WindowRig editor;
        editor.load(Document::withVolume(lopsided()));
        for (const auto& [command, name] : {std::pair("export.glb", "a.glb"),
                                            {"export.gltf", "a.gltf"},
                                            {"export.voxlap-vxl", "a.vxl"},
                                            {"export.pvox", "a.pvox"}}) {
            editor.menu(command);
            editor.willChooseFile(editor.folder / name);
            if (extensionOf(name) == ".vxl") {
                editor.willPress("Export");
            }
            editor.click("form.accept");
            const TemporaryFolder other;
            QVERIFY(save(editor.document(), other / name));
            QCOMPARE(readText(editor.folder / name), readText(other / name));
        }
        editor.key("Ctrl+A");
        editor.key("Del");
        editor.key("Ctrl+E");
        QVERIFY(merged(*load(editor.folder / "a.pvox")).empty());
    }

    static void savingInTheMiddleOfAMoveFinishesIt() {
        WindowRig editor;
        const Path path = editor.folder / "a.tuff";
        const Box plate{{-20, 0, -20}, {20, 1, 20}};
        QVERIFY(save(Document::withVolume(filled({}, plate, red)), path));
        editor.drop({path});
        editor.key("Ctrl+A");
        editor.key("M");
        editor.press(editor.at({15.5, 1, 15.5}));
        editor.move(editor.at({18.5, 1, 13.5}));
        editor.key("Ctrl+S");
        QVERIFY(merged(*load(path)) == filled({}, plate.moved({3, 0, -2}), red));
        QVERIFY(load(path) == editor.document() && !editor.window().isWindowModified());
        editor.release(editor.at({19.5, 1, 13.5}));
        editor.key("Ctrl+Z");
        QVERIFY(editor.volume() == filled({}, plate, red) && editor.window().isWindowModified());
    }

    static void voxelsArePastedIntoAnotherWindow() {
        WindowRig editor;
        editor.load(Document::withVolume(lopsided()));
        editor.key("Ctrl+A");
        editor.key("Ctrl+X");
        QVERIFY(editor.volume().empty());
        editor.key("Ctrl+Shift+N");
        editor.turnTo(1);
        editor.key("Ctrl+V");
        QVERIFY(editor.volume().bounds() == lopsided().bounds());
        QCOMPARE(editor.volume().solidCount(), lopsided().solidCount());
        forEachCell(lopsided().bounds(), [&](Int3 cell) {
            QVERIFY(editor.volume().at(cell).colour() == lopsided().at(cell).colour());
        });
        editor.key("PgUp");
        QCOMPARE(editor.volume().bounds().min.y, 1);
    }

    static void palettesAreLoadedAndSaved() {
        WindowRig editor;
        writeText(editor.folder / "two.HEX", "#FF0000\r\n00ff7f\r\n");
        editor.willChooseFile(editor.folder / "two.HEX");
        editor.menu("palette.load");
        QVERIFY(editor.tools().colour == (Rgb{255, 0, 0}));
        editor.willChooseFile(editor.folder / "two.pal");
        editor.menu("palette.save");
        QCOMPARE(readText(editor.folder / "two.pal"), "JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n0 255 127\r\n");
        writeText(editor.folder / "one.txt", "; paint.net Palette File\nFF0102AB\n");
        editor.drop({editor.folder / "one.txt"});
        QVERIFY(editor.tools().colour == (Rgb{1, 2, 171}));
        writeText(editor.folder / "voxels.txt", "1 2 3 ff8800\n");
        editor.willChooseFile(editor.folder / "painted.tuff");
        editor.menu("file.save-as");
        editor.drop({editor.folder / "voxels.txt"});
        QVERIFY(editor.volume().at({1, 2, 3}).solid());
    }

    static void theCommandLineRendersWhatAScreenshotShows_data() {
        QTest::addColumn<bool>("transparent");
        QTest::newRow("on the ground") << false;
        QTest::newRow("transparent") << true;
    }
    static void theCommandLineRendersWhatAScreenshotShows() {
        QFETCH(const bool, transparent);
        WindowRig editor;
        const std::string model = utf8Of(editor.folder / "a.tuff");
        QVERIFY(save(Document::withVolume(filled(lopsided(), {{-6, 0, -6}, {0, 9, 2}}, green)), model));
        editor.drop({model});
        editor.key("F12");
        if (transparent) {
            editor.click("transparent");
        }
        editor.willChooseFile(editor.folder / "shot.png");
        editor.click("form.accept");
        const QImage shot(pathToQt(editor.folder / "shot.png"));
        QCOMPARE(shot.pixelColor(0, 0).alpha(), transparent ? 0 : 255);
        const Real2 top = editor.viewport().view().project({-0.3, 0.9, -0.2}).value_or(Real2(0));
        QVERIFY(shows(shot.pixelColor(QPointF(top.x, top.y).toPoint()), green.colour()));

        Words command{"-u", "DISPLAY", program("tuff-cli")};
        command.resize(onWindows ? 0 : command.size());
        command.add({"render", model, editor.folder / "cli.png", "--width", std::to_string(shot.width()),
                     "--height", std::to_string(shot.height()), transparent ? "--transparent" : "--grid"});
        const Run rendered = run(onWindows ? program("tuff-cli") : "/usr/bin/env", command);
        QCOMPARE(rendered.err, "");
        QCOMPARE(QImage(pathToQt(editor.folder / "cli.png")), shot);
    }

    static void aScreenshotCanBeTheWholeClip() {
        WindowRig editor;
        Document document = Document::withVolume(lopsided());
        Clip clip{"turn", 0.3, 10};
        clip.tracks[firstLayer].curves[Channel::Rotation] = {{0, Real3(0)}, {0.3, {0, 90, 0}}};
        document.clips = {Shared(clip)};
        QVERIFY(save(document, editor.folder / "a.tuff"));
        editor.drop({editor.folder / "a.tuff"});
        editor.key("F12");
        editor.click("kind.gif");
        editor.willChooseFile(editor.folder / "turn.gif");
        editor.click("form.accept");
        QImageReader reader(pathToQt(editor.folder / "turn.gif"));
        QCOMPARE(reader.imageCount(), 3);
        QVERIFY(reader.read() != reader.read());
    }

    static void theStartScreenOpensAnExampleAsANewDocument() {
        WindowRig editor;
        editor.menu("start");
        editor.click("start.Cottage");
        QVERIFY(editor.volume() == merged(*load(sourceFile("resources/examples/Cottage.tuff"))));
        editor.willChooseFile(editor.folder / "mine.tuff");
        editor.key("Ctrl+S");
        QVERIFY(load(editor.folder / "mine.tuff"));
    }

    static void aChangedShortcutWorksAndIsKept() {
        WindowRig editor;
        editor.willAnswer([](QWidget& dialog) {
            QTest::keyClicks(dialog.findChild<QWidget*>("commandSearch"), "cone");
            QTest::keyClick(dialog.findChild<QKeySequenceEdit*>(), Qt::Key_B);

            dynamic_cast<QDialog&>(dialog).accept();
        });
        editor.menu("shortcuts");
        editor.key("B");
        QCOMPARE(editor.tools().tool().name, "cone");
        editor.key("Ctrl+Shift+N");
        editor.turnTo(1);
        editor.key("B");
        QCOMPARE(editor.tools().tool().name, "cone");
    }

    static void settingsThatAReleaseWroteStillLoad() {
        const TemporaryFolder folder;
        std::filesystem::copy_file(sourceFile("tests/shell/files/525caf7-settings.ini"), folder / "a.ini");
        const Settings settings(folder / "a.ini");
        QVERIFY(settings.recentFiles() == (std::vector<Path>{"/models/a, b/木.vox", "/models/house.tuff"}));
        QVERIFY(settings.isExportTarget("/game/house.glb", "/models/house.tuff"));
        QCOMPARE(settings.consoleLines(), QStringList{"print(\"a, b\")"});
        Dock dock = settings.dock();
        QVERIFY(dock.columns[0].width == 280 && dock.columns[1].width == 300);
        // Both were made taller than they started, by a ninth and by a fifth.
        QCOMPARE(dock.groupOf("layers")->height, std::round(panelKind("layers").height * 10 / 9));
        QCOMPARE(dock.groupOf("history")->height, std::round(panelKind("history").height * 1.2));
        QVERIFY(settings.appearance() == (Appearance{.shadows = false, .voxelEdges = true}));
        QVERIFY(settings.undoBytes() == 512U << 20 && settings.scrolling() == Scrolling::Orbits);
        const std::map<std::string, Values> options{
            {"box", {{"hollow", true}}},
            {"brush", {{"shape", std::string("sphere")}, {"size", std::int64_t{5}}}}};
        QVERIFY(settings.toolOptions(builtinOperations()) == options);
        QVERIFY(settings.keymap() ==
                (Keymap{"MagicaVoxel", {{"model.check", {"Ctrl+K"}}, {"world.panel", {"F7"}}}}));
    }

    static void storedSettingsStillLoad() {
        const TemporaryFolder folder;
        std::filesystem::copy_file(sourceFile("tests/shell/files/settings-1.ini"), folder / "a.ini");
        const Settings settings(folder / "a.ini");
        QVERIFY(settings.recentFiles() == (std::vector<Path>{"/models/a, b.tuff", "/models/木.vox"}));
        QCOMPARE(settings.dock().columns[0].width, 300.0);
        QVERIFY(settings.dock().columns[1].width == standardDock().columns[1].width &&
                settings.dock().groupOf("layers")->height == 0);
        QVERIFY(!settings.appearance().shadows && settings.appearance().groundGrid);
        QVERIFY(settings.scrolling() == Scrolling::Orbits);
        QVERIFY(settings.toolOptions(builtinOperations()) ==
                (std::map<std::string, Values>{{"brush", {{"size", std::int64_t{7}}}}}));
        QVERIFY(settings.keymap() == (Keymap{"Blender", {{"tool.brush", {"Ctrl+,"}}, {"view.unlit", {}}}}));
    }

    static void anOldOpenGlGivesAMessage() {
        if (onWindows) {
            QSKIP("No variable of a Windows program can choose its version of OpenGL");
        }
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("MESA_GL_VERSION_OVERRIDE", "2.1");
        environment.insert("LIBGL_ALWAYS_SOFTWARE", "1");
        process.setProcessEnvironment(environment);
        process.start(pathToQt(program("tuff")), QStringList());
        process.setReadChannel(QProcess::StandardError);
        QTRY_VERIFY_WITH_TIMEOUT(process.peek(4096).contains("Tuff needs OpenGL 3.3"), 60'000);
        // It is showing the same words in a dialog.
        QVERIFY(!process.waitForFinished(300));
        process.kill();
        process.waitForFinished();
    }
};

TUFF_TEST_CASE(FilesTest)
#include "files_test.moc"
