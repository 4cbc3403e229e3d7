#include "tests/support/glb.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/pictures.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/tutorial.hpp"

#include <QAction>
#include <QPushButton>

using namespace tuff;
using namespace tuff::test;

namespace {

Path openedVox(WindowRig& editor) {
    const Path path = editor.folder / "scene.vox";
    TUFF_ASSERT(save(Document::withVolume(lopsided()), path));
    editor.drop({path});
    return path;
}

} // namespace

class FirstHourTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theTutorialMakesAChestForGodot() {
        WindowRig editor;
        tutorial::buildChest(editor);
        QCOMPARE(editor.volume().solidCount(), 16U * (7 * 10 + 2 * 8 + 6));
        tutorial::paintBands(editor);
        const Palette palette = *editor.document().palette;
        QVERIFY(editor.volume().at({-5, 9, -3}) == palette.voxel(palette.order[6]));
        QVERIFY(editor.volume().at({-4, 9, -3}) == palette.voxel(palette.order[1]));
        tutorial::addLock(editor);
        tutorial::chooseExport(editor);
        editor.willChooseFile(editor.folder / "chest.glb");
        editor.click("form.accept");
        QCOMPARE(editor.notice(), "Exported chest.glb, chest.glb.import");

        const Glb chest(editor.folder / "chest.glb");
        QVERIFY(Measure(chest.triangles()).spans({-0.8, 0, -0.55}, {0.8, 1, 0.55}));
        QVERIFY(!chest.names("nodes").filter("-convcolonly").empty());
        QVERIFY(std::ranges::any_of(chest.list("materials"), [](const QJsonValue& material) {
            return material["emissiveTexture"].isObject();
        }));
    }

    static void aSheetIsAnimatedAndPaintedInAllItsFrames() {
        WindowRig editor;
        // Three figures, 8, 9 and 10 pixels tall.
        writePng(editor.folder / "coin.png", imageOf(30, 12, [](int x, int y) {
                     return x % 10 > 1 && x % 10 < 8 && y >= 4 - x / 10 ? Pixel{green.colour()} : noPixel;
                 }));
        editor.drop({editor.folder / "coin.png"});
        editor.click("form.accept");
        const auto frames = [&] { return editor.document().layers.front()->asGroup()->children; };
        QCOMPARE(frames().size(), 3U);

        editor.click("frame.all");
        editor.key("G");
        const Box front = editor.volume().bounds();
        editor.click(editor.at({0.5, 2.5, front.max.z}));
        QCOMPARE(editor.steps(), 2U);
        for (int frame = 0; frame < 3; ++frame) {
            QCOMPARE(editor.volume().bounds().size().y, 8 + frame);
            QVERIFY(editor.volume().at({0, 2, front.max.z - 1}).colour() == editor.tools().colour);
            editor.click("frame.next");
        }
        QVERIFY(editor.volume().bounds() == front);
        editor.click("frame.delete");
        QCOMPARE(frames().size(), 2U);
        QCOMPARE(editor.window().files().suggestion(".glb").filename(), "coin.glb");
    }

    static void aRecoveredSceneIsSavedBackAsItsOwnKind() {
        WindowRig editor;
        const Path path = editor.folder / "scene.vox";
        writeText(path, "original");
        abandonJournal(journalFolder(), Document::withVolume(lopsided()), {path, false, true});
        editor.willAnswer([](QWidget& dialog) {
            const QList<QPushButton*> buttons = dialog.findChildren<QPushButton*>();
            (*std::ranges::find(buttons, "Recover", &QPushButton::text))->click();
        });
        editor.menu("file.recover");
        editor.willPress("Replace");
        editor.menu("file.save-back");
        QVERIFY(editor.lastMessage().contains("with the recovered work"));
        QVERIFY(readText(path).starts_with("VOX ") &&
                readText(editor.folder / "scene.vox.bak") == "original");
        QVERIFY(!editor.window().isWindowModified());

        // From now on Save does the same.
        editor.click(editor.at({-2.5, 0, 2.5}));
        editor.key("Ctrl+S");
        QCOMPARE(merged(*load(path)).solidCount(), 8U);
    }

    static void whatTheOriginalCannotKeepStaysUnsaved() {
        WindowRig editor;
        const Path path = editor.folder / "a.kv6";
        QVERIFY(save(Document::withVolume(lopsided()), path));
        editor.drop({path});
        editor.key("Ctrl+L");
        editor.click(editor.at({-2.5, 0, 2.5}));
        editor.willPress("Cancel");
        editor.menu("file.save-back");
        QVERIFY(editor.lastMessage().contains("merged 2 layers") && merged(*load(path)).solidCount() == 7);
        editor.willPress("Save");
        editor.menu("file.save-back");
        QVERIFY(merged(*load(path)).solidCount() == 8 && editor.window().isWindowModified());
    }

    static void savingBackNeitherMergesNorForgetsWhatOnlyTuffKeeps() {
        WindowRig editor;
        const Path path = openedVox(editor);
        editor.key("Ctrl+L");
        editor.click(editor.at({-2.5, 0, 2.5}));
        editor.menu("export.magicavoxel-vox");
        editor.click("merge");
        editor.willChooseFile(editor.folder / "flat.vox");
        editor.click("form.accept");
        editor.menu("file.save-back");
        QVERIFY(load(editor.folder / "flat.vox")->layers.size() == 1 && load(path)->layers.size() == 2);

        Document larger = Document::withVolume(lopsided());
        larger.changeLayer(firstLayer, [](Layer& layer) { layer.voxelSize = {250'000}; });
        editor.load(larger);
        editor.open().markSaved(std::nullopt);
        editor.menu("file.save-back");
        QVERIFY(load(path)->layers.size() == 1 && editor.window().isWindowModified());
        QVERIFY(editor.notice().ends_with("but only a .tuff file keeps the voxel size"));

        Document named = Document::withVolume(lopsided());
        Palette palette = *named.palette;
        palette.entries[1].name = "Oak";
        named.palette = Shared(palette);
        editor.load(named);
        editor.open().markSaved(std::nullopt);
        editor.menu("file.save-back");
        QVERIFY(editor.notice().ends_with("keeps the names of colours") &&
                editor.window().isWindowModified());
    }

    static void saveTakesTheOpenFilesExtensionToo() {
        WindowRig editor;
        openedVox(editor);
        editor.willChooseFile(editor.folder / "copy.vox");
        editor.key("Ctrl+S");
        QVERIFY(readText(editor.folder / "copy.vox").starts_with("VOX "));
        editor.willChooseFile(editor.folder / "copy");
        editor.key("Ctrl+Shift+S");
        QVERIFY(readText(editor.folder / "copy.tuff").starts_with("TUFF"));
        QVERIFY(!editor.workspace().commands.find("file.save-back")->canRun());
    }

    static void anExportNamesEveryFileThatItWrote() {
        WindowRig editor;
        openedVox(editor);
        editor.menu("export.pvox");
        editor.willChooseFile(editor.folder / "scene.pvox");
        editor.click("form.accept");
        QCOMPARE(editor.notice(), "Exported scene.pvox, scene.pvox.json");
        QVERIFY(!editor.window().isWindowModified());
    }

    static void whatIsDisabledSaysWhy() {
        WindowRig editor;
        QCOMPARE(editor.window().findChild<QAction*>("cut")->toolTip(),
                 "Select some voxels of the active layer first");
        editor.key("Ctrl+J");
        QCOMPARE(editor.notice(), "Select some voxels of the active layer first");
        editor.key("Ctrl+Z");
        QCOMPARE(editor.notice(), "There is nothing to undo");
    }

    static void givingUpAPreviewTurnsTheCameraBack() {
        WindowRig editor;
        const QPoint before = editor.at({5, 0, 5});
        writePng(editor.folder / "wall.png",
                 imageOf(200, 200, [](int, int) { return Pixel{green.colour()}; }));
        editor.drop({editor.folder / "wall.png"});
        QVERIFY(editor.at({5, 0, 5}) != before);
        editor.click("form.cancel");
        QCOMPARE(editor.at({5, 0, 5}), before);
    }
};

TUFF_TEST_CASE(FirstHourTest)
#include "first_hour_test.moc"
