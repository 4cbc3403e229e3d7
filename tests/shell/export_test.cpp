#include "engine/formats/export_settings.hpp"
#include "tests/support/clip_scenes.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/editor/view_state.hpp"
#include "ui/modes/check/check_mode.hpp"
#include "ui/modes/export/export_mode.hpp"

using namespace tuff;
using namespace tuff::test;

class ExportTest : public QObject {
    Q_OBJECT

    static Volume plate() { return filled({}, {{-8, 0, -8}, {8, 3, 8}}, red); }
    static AssetStats figures(WindowRig& editor) {
        return editor.mode<ExportMode>()->result()->value().figures.front();
    }

private Q_SLOTS:
    static void theFormShowsTheMeshThatWillBeWritten() {
        WindowRig editor;
        editor.load(Document::withVolume(plate()));
        editor.key("Ctrl+E");
        QCOMPARE(figures(editor).triangles, 12U);
        QVERIFY(shows(editor.pixel({4.5, 3, -3.5}), red.colour()));
        editor.click("topology");
        editor.click("topology.cubes");
        QCOMPARE(figures(editor).triangles, 4 * (256 + 2 * 48U));

        // The wireframe lies on the voxels' edges, and darkens them.
        const auto darkestOnEdge = [&] {
            int darkest = 255;
            for (const double beside : {-0.02, 0.0, 0.02}) {
                darkest = std::min(darkest, editor.pixel({4 + beside, 3, -3.5}).red());
            }
            return darkest;
        };
        QVERIFY(darkestOnEdge() < red.colour().r - 20);
        editor.click("preview.wireframe");
        QVERIFY(darkestOnEdge() > red.colour().r - 5);

        const std::uint64_t shown = figures(editor).triangles;
        editor.willChooseFile(editor.folder / "a.glb");
        editor.click("form.accept");
        QCOMPARE(Glb(editor.folder / "a.glb").triangles().size(), shown);
        QVERIFY(!editor.core().scene(editor.viewport(), 1).assets);
    }

    static void settingsAreSavedAndExportAgainUsesThem() {
        WindowRig editor;
        editor.load(Document::withVolume(plate()));
        editor.menu("export.glb");
        editor.click("collider");
        editor.click("collider.box");
        editor.willChooseFile(editor.folder / "a.glb");
        editor.click("form.accept");
        editor.willChooseFile(editor.folder / "a.tuff");
        editor.key("Ctrl+S");

        editor.key("Ctrl+N");
        std::filesystem::remove(editor.folder / "a.glb");
        editor.drop({editor.folder / "a.tuff"});
        editor.key("Ctrl+E");
        QCOMPARE(Glb(editor.folder / "a.glb").list("meshes").size(), 2);
        QVERIFY(!editor.window().isWindowModified());

        // The command line knows of an export that no save has followed.
        editor.menu("export.glb");
        editor.click("collider");
        editor.click("collider.none");
        editor.willChooseFile(editor.folder / "b.glb");
        editor.click("form.accept");
        QCOMPARE(cli({"convert", editor.folder / "a.tuff", editor.folder / "c.glb", "--stored"}).err, "");
        QCOMPARE(Glb(editor.folder / "c.glb").list("meshes").size(), 1);

        // It also knows of a return to the options that were saved.
        std::filesystem::remove(editor.folder / "a.glb");
        editor.menu("export.glb");
        editor.click("collider");
        editor.click("collider.box");
        editor.willChooseFile(editor.folder / "a.glb");
        editor.click("form.accept");
        QCOMPARE(cli({"convert", editor.folder / "a.tuff", editor.folder / "c.glb", "--stored"}).err, "");
        QCOMPARE(Glb(editor.folder / "c.glb").list("meshes").size(), 2);
    }

    static void aStrangersDocumentCannotChooseTheFile() {
        WindowRig editor;
        Document document = Document::withVolume(plate());
        rememberExport(document.workingState, {editor.folder / "theirs.glb", formats().find("glb")});
        editor.load(document);
        editor.willChooseFile(editor.folder / "mine.glb");
        editor.key("Ctrl+E");
        QVERIFY(std::filesystem::exists(editor.folder / "mine.glb") &&
                !std::filesystem::exists(editor.folder / "theirs.glb"));
    }

    static void aCopyOfTheDocumentAsksBeforeItTakesOverTheFile() {
        WindowRig editor;
        editor.load(Document::withVolume(plate()));
        editor.willChooseFile(editor.folder / "a.tuff");
        editor.key("Ctrl+S");
        editor.key("Ctrl+E");
        editor.willChooseFile(editor.folder / "a.glb");
        editor.click("form.accept");
        editor.willChooseFile(editor.folder / "b.tuff");
        editor.key("Ctrl+Shift+S");
        editor.willChooseFile(editor.folder / "b.glb");
        editor.key("Ctrl+E");
        QVERIFY(std::filesystem::exists(editor.folder / "b.glb"));
    }

    static void theFormOutlastsChangesAndTheRedoListOutlastsTheExport() {
        WindowRig editor;
        editor.load(Document::withVolume(plate(), "Roof"));
        editor.key("Ctrl+L");
        editor.key("Ctrl+Z");
        writeText(editor.folder / "a_Roof.glb", "old");
        editor.key("Ctrl+E");
        editor.click("split_layers");
        editor.click("preset");
        for (const char* key : {"Down", "Down", "Return"}) {
            editor.key(key);
        }
        QVERIFY(editor.form()->values().at("preset") == word("unity"));
        for (const char* answer : {"Cancel", "Replace"}) {
            QCOMPARE(readText(editor.folder / "a_Roof.glb"), "old");
            editor.willChooseFile(editor.folder / "a.glb");
            editor.willPress(answer);
            editor.click("form.accept");
            editor.menu("export.glb");
        }
        QCOMPARE(Glb(editor.folder / "a_Roof.glb").triangles().size(), 12U);
        QVERIFY(editor.open().store.history().nextRedo());

        editor.menu("export.glb");
        editor.menu("layer.hide");
        QVERIFY(editor.form() && failsWith(*editor.mode<ExportMode>()->result(), "no visible voxels"));
    }

    static void theFormCountsClipsAndTheDrawCallsOfSkins() {
        WindowRig editor;
        editor.load(walkerScene());
        editor.menu("export.glb");
        QCOMPARE(editor.mode<ExportMode>()->result()->value().clips, 4U);
        const AssetStats apart = figures(editor);
        // Thirteen parts show. Each of the two walkers also has two hidden frames and a hidden sword.
        QCOMPARE(apart.drawCalls, 19U);
        editor.click("rig");
        editor.click("rig.skinned");
        QCOMPARE(figures(editor).drawCalls, 3U);
        QCOMPARE(figures(editor).triangles, apart.triangles);
    }

    static void quickExportAsksBeforeItReplacesAnothersChanges() {
        WindowRig editor;
        editor.load(Document::withVolume(plate()));
        editor.menu("export.obj");
        editor.willChooseFile(editor.folder / "a.obj");
        editor.click("form.accept");
        for (const char* name : {"a.obj", "a_texture.png"}) {
            editor.key("Ctrl+E");
            const std::string own = readText(editor.folder / name);
            writeText(editor.folder / name, "touched up");
            editor.willPress("Cancel");
            editor.key("Ctrl+E");
            QVERIFY(editor.lastMessage().contains(name) && readText(editor.folder / name) == "touched up");
            editor.willPress("Replace");
            editor.key("Ctrl+E");
            QCOMPARE(readText(editor.folder / name), own);
        }

        // Another document that names the same file has not been allowed to write it.
        const Document other = documentToSave(editor.core());
        editor.key("Ctrl+N");
        editor.load(other);
        editor.willChooseFile(editor.folder / "b.obj");
        editor.key("Ctrl+E");
    }

    static void cancellingKeepsTheOldFile() {
        WindowRig editor;
        editor.load(Document::withVolume(plate()));
        writeText(editor.folder / "a.obj", "old");
        Progress progress;
        progress.cancel();
        QVERIFY(failsWith(
            saveDocument(editor.document(), {editor.folder / "a.obj", formats().find("obj")}, progress),
            "cancelled"));
        QCOMPARE(readText(editor.folder / "a.obj"), "old");
        editor.key("Ctrl+E");
        editor.key("Esc");
        QVERIFY(!editor.form() && !editor.window().isWindowModified());
    }

    static void aFlawIsShownMendedAndBroughtBack() {
        WindowRig editor;
        const Volume flawed =
            filled(filled(plate(), {{2, 1, 2}, {4, 2, 4}}, {}), {{30, 9, 0}, {31, 10, 1}}, blue);
        editor.load(Document::withVolume(flawed));
        editor.key("Ctrl+A");
        editor.menu("model.check");
        const auto counts = [&] { return editor.mode<CheckMode>()->result()->inspection.counts; };
        QVERIFY(counts()[0] == 1 && counts()[1] == 1);
        editor.click("check.0");
        QVERIFY(editor.mode<CheckMode>()->shownFlaw()->at == Int3(30, 9, 0));
        editor.click(editor.control("check.fill-cavities", {0.2, 0.5}));
        QVERIFY(glm::distance(editor.viewport().camera.target, Real3(0.3, 0.15, 0.3)) < 1e-9);
        editor.click("check.0.fix");
        QVERIFY(counts()[1] == 0 && editor.volume().at({2, 1, 2}) == red);
        editor.click("check.remove-floating.fix");
        QVERIFY(editor.volume() == plate());
        editor.key("Ctrl+Z");
        editor.key("Ctrl+Z");
        QVERIFY(editor.volume() == flawed && counts()[0] == 1 && counts()[1] == 1);
    }

    static void aVoxelOnACornerFloatsOnlyInAPrint() {
        WindowRig editor;
        const Int3 corner = plate().bounds().max;
        editor.load(Document::withVolume(filled(plate(), {corner, corner + 1}, blue)));
        editor.menu("model.check");
        QCOMPARE(editor.mode<CheckMode>()->result()->inspection.parts, 1U);
        editor.click("check.print");
        QCOMPARE(editor.mode<CheckMode>()->result()->inspection.parts, 2U);
        editor.click("check.remove-floating.fix");
        QVERIFY(editor.volume() == plate());
        QCOMPARE(editor.workspace().messages.notice()->text, "Removed 1 voxel in 1 floating part");
    }
};

TUFF_TEST_CASE(ExportTest)
#include "export_test.moc"
