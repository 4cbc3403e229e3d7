#include "support/editor.hpp"
#include "tuff/shell/qt_text.hpp"

#include <QMenu>
#include <QMimeData>
#include <QProcess>

using namespace tuff;
using namespace tuff::test;

class FilesTest : public QObject {
    Q_OBJECT

    static void drop(Editor& editor, const Path& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(pathToQt(path))});
        QDragEnterEvent enter({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&editor.window(), &enter);
        QDropEvent dropped({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&editor.window(), &dropped);
        editor.settle();
    }

    static void addVoxel(Editor& editor) { editor.click(editor.at({0.5, 0, 0.5})); }

private Q_SLOTS:
    static void closingAsksAboutChanges() {
        Editor editor;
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
        Editor editor;
        addVoxel(editor);
        writeText(editor.folder / "<b>bad.vox", "VOX \x96");
        editor.willPress("OK");
        drop(editor, editor.folder / "<b>bad.vox");
        QVERIFY(editor.lastMessage().contains("&lt;b&gt;bad.vox: the file is cut short"));
        QCOMPARE(editor.volume().solidCount(), 1U);
    }

    static void aFailedSaveKeepsTheChangesUnsaved() {
        Editor editor;
        const Path path = editor.folder / "a.tuff";
        QVERIFY(save(Document::withVolume({}), path));
        drop(editor, path);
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
        Editor editor;
        QVERIFY(save(Document::withVolume(lopsided()), editor.folder / "r&d.tuff"));
        drop(editor, editor.folder / "r&d.tuff");
        editor.key("Ctrl+N");
        for (QMenu* menu : editor.window().findChildren<QMenu*>()) {
            if (menu->title() == "Open &Recent") {
                Q_EMIT menu->aboutToShow();
                QVERIFY(menu->actions().front()->text().endsWith("/r&&d.tuff"));
                menu->actions().front()->trigger();
            }
        }
        editor.settle();
        QVERIFY(editor.volume() == lopsided());
    }

    static void exportsWriteWhatTheCommandLineWrites() {
        Editor editor;
        editor.load(Document::withVolume(lopsided()));
        for (const auto& [command, name] : {std::pair("export.glb", "a.glb"),
                                            {"export.gltf", "a.gltf"},
                                            {"export.voxlap-vxl", "a.vxl"},
                                            {"export.pvox", "a.pvox"}}) {
            editor.menu(command);
            editor.willChooseFile(editor.folder / name);
            editor.click("form.accept");
            const TemporaryFolder other;
            QVERIFY(save(editor.document(), other / name));
            QCOMPARE(readText(editor.folder / name), readText(other / name));
        }
        editor.key("Del");
        editor.key("Ctrl+E");
        QVERIFY(merged(*load(editor.folder / "a.pvox")).empty());
    }

    static void storedSettingsStillLoad() {
        const TemporaryFolder folder;
        std::filesystem::copy_file(sourceFile("tests/shell/files/settings-1.ini"), folder / "a.ini");
        const Settings settings(folder / "a.ini");
        QVERIFY(settings.recentFiles() == (std::vector<Path>{"/models/a, b.tuff", "/models/木.vox"}));
        QCOMPARE(settings.panelSizes().leftWidth, 300.0);
        QVERIFY(!settings.appearance().shadows && settings.appearance().groundGrid);
    }

    static void anOldOpenGlGivesAMessage() {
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

TUFF_WINDOW_TEST_MAIN(FilesTest)
#include "files_test.moc"
